// Package problem is the model that the judge works on, whatever file format a
// problem came in. A Problem is never changed once its reader has returned it.
package problem

import (
	"maps"
	"math/big"
	"slices"

	"queenside/judge/internal/blob"
	"queenside/judge/internal/finding"
	"queenside/judge/internal/input"
	"queenside/judge/internal/source"
)

// Problem is a task with its cases and the rules for judging them.
// Fields tagged json:"-" cannot change a verdict, and so stay out of the digest.
type Problem struct {
	ID    string `json:"-"`
	Title string `json:"-"`
	// Spec is the path of the file that defines the problem, as messages show it.
	Spec string `json:"-"`
	// Statements are Markdown, by language tag. The default one has the empty tag.
	Statements map[string]*blob.Blob `json:"-"`
	// Private lists the folders of this machine that no submission or compiler may see.
	Private []string `json:"-"`
	// Reference is nil if the problem has none.
	Reference  *source.Program `json:"-"`
	Solutions  []Solution      `json:"-"`
	Validators []*JuryProgram  `json:"-"`
	// Input is nil unless the problem declares it.
	Input *input.Declaration `json:"-"`

	Limits Limits
	// LanguageLimits replace Limits, whole, for the languages named.
	LanguageLimits map[string]LanguageLimits
	IO             IO
	Checker        Checker
	// Interactor is nil unless the problem is interactive.
	Interactor *JuryProgram
	JuryLimits Limits
	// Without Groups, DefaultPoints are split equally among the cases.
	Groups []Group
	Cases  []Case
}

// DefaultPoints is what a problem without groups is worth.
const DefaultPoints = 100

// Digest identifies everything that a verdict or a score depends on.
func (p *Problem) Digest() blob.Digest { return blob.DigestOf(p) }

// Statement returns the statement in a language, and whether there is one. The default
// statement counts as English; asked for by the empty tag, any statement will do.
func (p *Problem) Statement(tag string) (*blob.Blob, bool) {
	tags := []string{tag}
	switch tag {
	case "en":
		tags = append(tags, "")
	case "":
		tags = append([]string{"", "en"}, slices.Sorted(maps.Keys(p.Statements))...)
	}
	for _, candidate := range tags {
		if statement, ok := p.Statements[candidate]; ok {
			return statement, true
		}
	}
	return nil, false
}

// IO names the files in the working folder that stand in for the standard
// streams. An empty name leaves that stream in use.
type IO struct {
	Input  string
	Output string
}

// Case is one input with its answer.
type Case struct {
	Name   string
	Group  string
	Sample bool
	Input  *blob.Blob
	// Answer may be nil in an interactive problem.
	Answer *blob.Blob
	// Place is where the case is declared: its entry in the spec, or else its input file.
	Place finding.Place `json:"-"`
}

// Group is a subtask.
type Group struct {
	Name    string
	Points  *big.Rat
	Scoring Scoring
	// Needs names the groups that must be accepted in full before this one scores.
	// They never form a cycle.
	Needs []string
	// Input is nil unless the group allows fewer inputs than the problem.
	Input *input.Declaration `json:"-"`
}

// Scoring is how a group's cases earn its points.
type Scoring string

// The ways of scoring.
const (
	ScoreAll  Scoring = "all"  // the worst case decides
	ScoreEach Scoring = "each" // the cases have equal shares
)
