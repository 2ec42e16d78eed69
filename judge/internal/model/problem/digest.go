package problem

import (
	"math/big"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/base/unit"
	"queenside/judge/internal/model/source"
)

// Digest identifies everything that a verdict or a score depends on.
//
// Results are stored with it, and a contest shows a result as outdated once it differs. So the types in this file are
// a stored format: keep their names and order, and give a new field omitempty.
func (p *Problem) Digest() blob.Digest {
	return blob.DigestOf(problemIdentity{
		Limits:         p.Limits,
		LanguageLimits: languageLimitsIdentity(withoutLate(p.LanguageLimits, p.LateLanguages)),
		IO:             p.IO,
		Checker:        *p.Checker.identity(),
		Interactor:     p.Interactor.identity(),
		JuryLimits:     p.JuryLimits,
		Groups:         identities(p.Groups, Group.identity),
		Cases:          identities(p.Cases, Case.identity),
		Tree:           p.Tree.identity(),
		CustomGrader:   p.CustomGrader.identity(),
		TimeRule:       p.TimeRule,
		Included:       withoutLate(p.Included, p.LateLanguages),
		Languages:      identities(p.Languages, p.LateLanguages.formerName),
		CodeLimit:      p.CodeLimit,
		IncludedAtRun:  p.IncludedAtRun,
		Communication:  p.Communication,
		Passes:         p.Passes,
		Graders:        p.Graders,
		Data:           p.Data,
		Points:         p.Points,
		Defines:        p.Defines,
		TwoSteps:       p.TwoSteps,
		OutputOnly:     p.OutputOnly,
		Neighbours:     p.Neighbours,
		Scripts:        p.Scripts,
		OutputToken:    p.OutputToken,
		BinaryOutputs:  p.BinaryOutputs,
	})
}

// Digest identifies the checker's behaviour, wherever it is declared.
func (c *Checker) Digest() blob.Digest { return blob.DigestOf(c.identity()) }

type problemIdentity struct {
	Limits         Limits
	LanguageLimits map[string]Limits
	IO             IO
	Checker        checkerIdentity
	Interactor     *juryProgramIdentity
	JuryLimits     Limits
	Groups         []groupIdentity
	Cases          []caseIdentity
	Tree           *nodeIdentity            `json:",omitempty"`
	TimeRule       *TimeRule                `json:",omitempty"`
	Included       map[string][]source.File `json:",omitempty"`
	Languages      []string                 `json:",omitempty"`
	CodeLimit      unit.Bytes               `json:",omitempty"`
	IncludedAtRun  bool                     `json:",omitempty"`
	Communication  *Communication           `json:",omitempty"`
	Passes         *Passes                  `json:",omitempty"`
	Graders        map[string]Grader        `json:",omitempty"`
	Data           []source.File            `json:",omitempty"`
	Points         *big.Rat                 `json:",omitempty"`
	OutputOnly     bool                     `json:",omitempty"`
	Defines        []string                 `json:",omitempty"`
	TwoSteps       bool                     `json:",omitempty"`
	BinaryOutputs  bool                     `json:",omitempty"`
	Neighbours     []source.File            `json:",omitempty"`
	Scripts        map[string]Script        `json:",omitempty"`
	OutputToken    string                   `json:",omitempty"`
	CustomGrader   *juryProgramIdentity     `json:",omitempty"`
}

// identities keeps a nil list apart from an empty one, as the stored digests do.
func identities[T, I any](list []T, identity func(T) I) []I {
	if list == nil {
		return nil
	}
	converted := make([]I, len(list))
	for i, item := range list {
		converted[i] = identity(item)
	}
	return converted
}

func languageLimitsIdentity(byLanguage map[string]LanguageLimits) map[string]Limits {
	if byLanguage == nil {
		return nil
	}
	converted := map[string]Limits{}
	for language, special := range byLanguage {
		converted[language] = special.Limits
	}
	return converted
}

type checkerIdentity struct {
	Program    *juryProgramIdentity
	Mode       Mode
	IgnoreCase bool
	Spaces     bool `json:",omitempty"`
	Tolerance  *Tolerance
}

func (c *Checker) identity() *checkerIdentity {
	if c == nil {
		return nil
	}
	return &checkerIdentity{
		Program: c.Program.identity(), Mode: c.Mode, IgnoreCase: c.IgnoreCase, Spaces: c.Spaces, Tolerance: c.Tolerance,
	}
}

type juryProgramIdentity struct {
	Program       *source.Program
	Args          []string
	Protocol      Protocol
	Points        PointsUnit
	StdinAsOutput bool            `json:",omitempty"`
	Data          []source.File   `json:",omitempty"`
	Helper        *source.Program `json:",omitempty"`
}

func (j *JuryProgram) identity() *juryProgramIdentity {
	if j == nil {
		return nil
	}
	return &juryProgramIdentity{
		Program: j.Program, Args: j.Args, Protocol: j.Protocol, Points: j.Points, StdinAsOutput: j.StdinAsOutput,
		Data: j.Data, Helper: j.Helper,
	}
}

type groupIdentity struct {
	Name    string
	Points  *big.Rat
	Scoring Scoring
	Needs   []string
}

func (g Group) identity() groupIdentity {
	return groupIdentity{Name: g.Name, Points: g.Points, Scoring: g.Scoring, Needs: g.Needs}
}

type caseIdentity struct {
	Name       string
	Group      string
	Sample     bool
	Input      *blob.Blob
	Answer     *blob.Blob
	Limits     Limits           `json:",omitzero"`
	Checker    *checkerIdentity `json:",omitempty"`
	Args       []string         `json:",omitempty"`
	Files      []source.File    `json:",omitempty"`
	JuryArgs   []string         `json:",omitempty"`
	Worth      *big.Rat         `json:",omitempty"`
	Code       *Code            `json:",omitempty"`
	Repeats    string           `json:",omitempty"`
	OutputName string           `json:",omitempty"`
}

func (c Case) identity() caseIdentity {
	return caseIdentity{
		Name: c.Name, Group: c.Group, Sample: c.Sample, Input: c.Input, Answer: c.Answer,
		Limits: c.Limits, Checker: c.Checker.identity(),
		Args: c.Args, Files: c.Files, JuryArgs: c.JuryArgs, Worth: c.Worth, Code: c.Code, Repeats: c.Repeats,
		OutputName: c.OutputName,
	}
}

type nodeIdentity struct {
	Name               string
	Children           []*nodeIdentity
	IsCase             bool
	Case               int
	Accepted, Rejected *big.Rat
	StopAtFailure      bool
	Verdict            VerdictRule
	Score              ScoreRule
	AcceptIfAny        bool
	VoidIfRejected     bool
	Ignored            bool
	Needs              []string
	Most               *big.Rat
	FullIfAccepted     bool     `json:",omitempty"`
	OnUnmetNeed        NeedRule `json:",omitempty"`
	GraderArgs         []string `json:",omitempty"`
}

func (n *Node) identity() *nodeIdentity {
	if n == nil {
		return nil
	}
	return &nodeIdentity{
		Name:           n.Name,
		Children:       identities(n.Children, (*Node).identity),
		IsCase:         n.IsCase,
		Case:           n.Case,
		Accepted:       n.Accepted,
		Rejected:       n.Rejected,
		StopAtFailure:  n.OnFailure == Stop,
		Verdict:        n.Verdict,
		Score:          n.Score,
		AcceptIfAny:    n.AcceptIfAny,
		VoidIfRejected: n.Award == ZeroIfRejected,
		Ignored:        n.Ignored,
		Needs:          n.Needs,
		Most:           n.Max,
		FullIfAccepted: n.Award == MaxIfAccepted,
		OnUnmetNeed:    n.OnUnmetNeed,
		GraderArgs:     n.GraderArgs,
	}
}
