// Package problem is the model that the judge works on, whatever file format a
// problem came in. A Problem is never changed once its reader has returned it.
package problem

import (
	"math/big"

	"queenside/judge/internal/blob"
	"queenside/judge/internal/finding"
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
	Reference *source.Program `json:"-"`

	Limits Limits
	// LanguageLimits replace Limits, whole, for the languages named.
	LanguageLimits map[string]LanguageLimits
	IO             IO
	Checker        Checker
	// Without Groups, DefaultPoints are split equally among the cases.
	Groups []Group
	Cases  []Case
}

// DefaultPoints is what a problem without groups is worth.
const DefaultPoints = 100

// Digest identifies everything that a verdict or a score depends on.
func (p *Problem) Digest() blob.Digest { return blob.DigestOf(p) }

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
}

// Scoring is how a group's cases earn its points.
type Scoring string

// The ways of scoring.
const (
	ScoreAll  Scoring = "all"  // the worst case decides
	ScoreEach Scoring = "each" // the cases have equal shares
)

// Checker says when an output counts as the answer.
type Checker struct {
	Mode       Mode
	IgnoreCase bool
	// Tolerance is nil when numbers are compared as text.
	Tolerance *Tolerance
}

// Mode is a built-in way to compare.
type Mode string

// The modes.
const (
	Tokens Mode = "tokens" // whitespace only separates
	Lines  Mode = "lines"  // blanks at line ends and empty lines at the end do not count
	Exact  Mode = "exact"  // every byte counts
)

// Tolerance accepts a number that is within either bound of the answer, inclusive.
// The bounds are exact, so that 0.1 means one tenth; neither is nil.
type Tolerance struct {
	Absolute *big.Rat
	Relative *big.Rat
	// ExactIntegers compares as text where the answer's token is a plain integer.
	ExactIntegers bool
}
