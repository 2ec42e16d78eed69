// Package score turns the verdicts of cases into points. It is pure, and its arithmetic is exact.
//
// Every problem is scored as a tree. Plain groups are a tree of two levels; see problem.ScoreTree.
package score

import (
	"cmp"
	"math/big"
	"slices"

	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/model/result"
)

// Model is the way that one problem is scored.
type Model struct {
	problem *problem.Problem
	root    *problem.Node
	// validators may give points of their own.
	validators []problem.OutputValidator
	// canSkip says that some failure makes other cases needless.
	canSkip bool
	// gradings are nil unless the model is for one submission.
	gradings map[string]result.Grading
}

// For returns a problem's model.
func For(p *problem.Problem) *Model {
	root := p.ScoreTree()
	return &Model{problem: p, root: root, validators: p.OutputValidators(), canSkip: canSkip(root)}
}

func canSkip(n *problem.Node) bool {
	skipsIfBlocked := len(n.Needs) > 0 && n.OnUnmetNeed == problem.SkipCases
	return skipsIfBlocked || n.OnFailure == problem.Stop || slices.ContainsFunc(n.Children, canSkip)
}

// FirstFailureDecides reports whether no later case can change the verdict once one has failed.
func (m *Model) FirstFailureDecides() bool { return m.root.Verdict == problem.FirstFailedCase }

// Skippable returns the indices of the cases that need not run, given the results so far. They are in order.
func (m *Model) Skippable(cases []result.Case) []int {
	if !m.canSkip {
		return nil
	}
	return m.evaluate(cases).skippable
}

// Sheet is a submission's score with its parts.
type Sheet struct {
	Verdict result.Verdict
	Score   result.Points
	Groups  []result.Group
	// Subtasks has the points of each of the model's Subtasks.
	Subtasks map[string]*big.Rat
	// Excess is the jury's fault if a group got more than its stated maximum. The sheet then has that maximum.
	// It is the same if a jury program took a group below its range.
	Excess error
	// OutOfRange is set if any group left its range, even by the points that the problem itself states.
	OutOfRange error
}

// Score takes one result for each of the problem's cases. A case that was not run earns nothing.
func (m *Model) Score(cases []result.Case) Sheet {
	e := m.evaluate(cases)
	root := e.outcomes[m.root]
	sheet := Sheet{
		Verdict:    root.verdict,
		Score:      result.Points{Exact: root.points},
		Groups:     m.groupResults(e),
		Subtasks:   e.subtaskPoints(m.root),
		Excess:     root.excess,
		OutOfRange: e.outOfRange,
	}
	if root.verdict == result.Skip {
		sheet.Verdict = verdictOfChosen(cases)
	}
	if slices.ContainsFunc(cases, func(c result.Case) bool { return c.Verdict == result.JE }) {
		sheet.Withhold()
	}
	return sheet
}

// Withhold makes the sheet that of a judge error, which has no score at all.
func (s *Sheet) Withhold() {
	s.Verdict = result.JE
	s.Score = result.Points{}
	s.Subtasks = nil
	for i := range s.Groups {
		s.Groups[i].Score = result.Points{}
	}
}

// verdictOfChosen is for when only some cases were run. It is the first failure, or else AC if anything was run.
func verdictOfChosen(cases []result.Case) result.Verdict {
	verdict := result.Skip
	for _, c := range cases {
		if c.Verdict.Failed() {
			return c.Verdict
		}
		if c.Verdict == result.AC {
			verdict = result.AC
		}
	}
	return verdict
}

func (m *Model) groupResults(e *evaluation) []result.Group {
	groups := make([]result.Group, len(m.problem.Groups))
	for i, group := range m.problem.Groups {
		groups[i] = m.groupResult(e, group)
	}
	return groups
}

func (m *Model) groupResult(e *evaluation, group problem.Group) result.Group {
	node := e.named[group.Name]
	own := e.outcomes[node]
	shown := result.Group{
		Name:      group.Name,
		Verdict:   cmp.Or(own.verdict, result.Skip),
		Score:     result.Points{Exact: cmp.Or(own.points, new(big.Rat))},
		MaxScore:  result.Points{Exact: group.Points},
		BlockedBy: own.blockedBy,
	}
	if node == nil {
		return shown
	}
	if own.blockedBy != "" && node.OnUnmetNeed == problem.SkipCases {
		shown.Verdict = result.Skip
	}
	if node.Ignored {
		shown.Score.Exact = new(big.Rat)
	} else if !m.isBounded(node) {
		shown.MaxScore = result.Points{}
	}
	return shown
}
