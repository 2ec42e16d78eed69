package score

import (
	"cmp"
	"math/big"
	"slices"

	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/model/result"
)

// Max returns the highest score. It is unknown if there is none, because a jury program may give any number of points
// for a case that counts, and no group above that case states a maximum.
func (m *Model) Max() result.Points {
	if !m.isBounded(m.root) {
		return result.Points{}
	}
	return m.NominalMax()
}

// NominalMax is Max as if no jury program gave a case more than the problem states for it.
func (m *Model) NominalMax() result.Points {
	// What does not compile scores 0, also where all points are negative.
	return result.Points{Exact: higher(ceilingOf(m.root).either(), new(big.Rat))}
}

func (m *Model) isBounded(n *problem.Node) bool {
	switch {
	case n.Max != nil:
		return true
	case n.Score == problem.ByGrader:
		return false
	case n.IsCase:
		return !m.takesAnyPoints(m.problem.Cases[n.Case])
	}
	return !slices.ContainsFunc(n.CountedChildren(), func(child *problem.Node) bool { return !m.isBounded(child) })
}

func (m *Model) takesAnyPoints(c problem.Case) bool {
	return slices.ContainsFunc(m.validators, func(v problem.OutputValidator) bool {
		return v.Points == problem.Unbounded || v.Points == problem.Optional && c.Worth == nil
	})
}

// ceiling bounds a node's score. A failure can pay more than a success: it may have points of its own, or stop the
// node before a child that would lower the mean or the minimum.
type ceiling struct {
	accepted *big.Rat
	rejected *big.Rat // nil if the node cannot be rejected
}

func (c ceiling) either() *big.Rat { return higher(c.accepted, c.rejected) }

func ceilingOf(n *problem.Node) ceiling {
	var c ceiling
	switch {
	case n.Max != nil:
		c = ceiling{accepted: n.Max, rejected: n.Max}
	case n.IsCase:
		c = ceiling{accepted: n.Accepted, rejected: cmp.Or(n.Rejected, new(big.Rat))}
	default:
		c = ceilingOfChildren(n)
	}
	if n.Award == problem.ZeroIfRejected {
		c.rejected = new(big.Rat)
	}
	return c
}

func ceilingOfChildren(n *problem.Node) ceiling {
	var children []ceiling
	var accepted, either []*big.Rat
	for _, child := range n.CountedChildren() {
		own := ceilingOf(child)
		children = append(children, own)
		accepted = append(accepted, own.accepted)
		either = append(either, own.either())
	}
	c := ceiling{accepted: n.Score.Combine(accepted), rejected: n.Score.Combine(either)}
	if n.OnFailure == problem.Stop {
		c.rejected = bestStop(n.Score, children)
	}
	switch {
	case n.Verdict == problem.AlwaysAccept:
		return ceiling{accepted: c.either()}
	case n.AcceptIfAny:
		c.accepted = c.either()
	}
	return c
}

// bestStop returns the highest score of a node that stops at one of its children, or nil if none can fail.
func bestStop(rule problem.ScoreRule, children []ceiling) (best *big.Rat) {
	running := rule
	if rule == problem.Mean {
		running = problem.Sum
	}
	var before []*big.Rat // one number for all the children so far
	for i, child := range children {
		if child.rejected != nil {
			points := running.Combine(append(before, child.rejected))
			if rule == problem.Mean {
				points.Quo(points, big.NewRat(int64(i+1), 1))
			}
			best = higher(best, points)
		}
		before = []*big.Rat{running.Combine(append(before, child.accepted))}
	}
	return best
}

// higher takes nil for less than any number.
func higher(a, b *big.Rat) *big.Rat {
	if a == nil || b != nil && b.Cmp(a) > 0 {
		return b
	}
	return a
}
