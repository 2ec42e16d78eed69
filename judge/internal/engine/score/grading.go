package score

// This file leaves some nodes to a problem's custom grader. The caller runs that, and hands back what it says.

import (
	"math/big"
	"slices"

	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/model/result"
)

// Ungraded is a node that waits for the custom grader.
type Ungraded struct {
	Node *problem.Node
	// Children are the results of those that were judged, in their order.
	Children []result.Grading
}

// WithGradings returns the model for one submission, given what the custom grader has said of it. The map is shared,
// so the model sees what is added to it later.
func (m *Model) WithGradings(gradings map[string]result.Grading) *Model {
	graded := *m
	graded.gradings = gradings
	return &graded
}

// NextUngraded returns the first node whose children all have their results, and that has no grading. It may be nil.
func (m *Model) NextUngraded(cases []result.Case) *Ungraded { return m.evaluate(cases).ungraded }

// grading is SKIP with no points until the grader has spoken.
func (e *evaluation) grading(n *problem.Node, verdicts []result.Verdict, points []*big.Rat) result.Grading {
	if known, isGraded := e.gradings[n.Name]; isGraded {
		return known
	}
	isDue := len(verdicts) > 0 && !slices.Contains(verdicts, result.Skip)
	if isDue && e.ungraded == nil {
		e.ungraded = &Ungraded{Node: n}
		for i, verdict := range verdicts {
			e.ungraded.Children = append(e.ungraded.Children, result.Grading{Verdict: verdict, Points: points[i]})
		}
	}
	return result.Grading{Verdict: result.Skip, Points: new(big.Rat)}
}
