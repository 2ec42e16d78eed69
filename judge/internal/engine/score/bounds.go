package score

// This file holds a node's score to the bounds that its problem states.

import (
	"cmp"
	"fmt"
	"math/big"

	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/model/result"
)

func heldToMaximum(n *problem.Node, o outcome) outcome {
	wasNotRun := o.verdict == result.Skip && o.points.Sign() == 0
	if n.Max == nil || wasNotRun || o.points.Cmp(n.Max) <= 0 {
		return o
	}
	if o.excess == nil && !isNear(o.points, n.Max) {
		o.excess = pastBound(n, o, "most", n.Max)
	}
	o.points = n.Max
	return o
}

// heldToRange leaves a rejected node alone. It usually has no points, wherever its range starts.
func (e *evaluation) heldToRange(n *problem.Node, o outcome) outcome {
	low, high := n.Range.Low, n.Range.High
	var fault error
	switch {
	case o.verdict != result.AC:
	case low != nil && o.points.Cmp(low) < 0 && !isNear(o.points, low):
		fault = pastBound(n, o, "least", low)
	case high != nil && o.points.Cmp(high) > 0 && !isNear(o.points, high):
		fault = pastBound(n, o, "most", high)
	}
	e.outOfRange = cmp.Or(e.outOfRange, fault)
	if n.Range.BindsJury {
		o.excess = cmp.Or(o.excess, fault)
	}
	return o
}

// isNear forgives one part in a million, since no decimal is a third of 100.
func isNear(points, bound *big.Rat) bool {
	distance := new(big.Rat).Sub(points, bound)
	slack := new(big.Rat).Mul(bound, big.NewRat(1, 1_000_000))
	return distance.Abs(distance).Cmp(slack.Abs(slack)) <= 0
}

func pastBound(n *problem.Node, o outcome, end string, bound *big.Rat) error {
	return fmt.Errorf("the group %s earned %s points, and the problem allows it at %s %s",
		n.Name, result.Points{Exact: o.points}, end, result.Points{Exact: bound})
}
