package convert

// This file turns a scoring tree into a sum of parts, from the leaves up. A case is one part.
// A sum of children is their parts side by side, their minimum is one all-or-nothing part,
// and "stop at the first failure" becomes needs. regroup then makes the parts groups.

import (
	"fmt"
	"math/big"
	"slices"

	"queenside/judge/internal/base/refusal"
	"queenside/judge/internal/model/problem"
)

// part is a group in the making. A tree that can be flattened is a sum of parts.
type part struct {
	name   string
	points *big.Rat
	each   bool
	cases  []int
	needs  []*part
	// isBareCases says that it is a case or a run of cases, and no inner node of its own.
	isBareCases bool
}

// flatNode is what a node became.
type flatNode struct {
	parts []*part
	// A strict node fails as soon as one of its cases does, and a lenient one never fails. Some are neither.
	strict, lenient bool
}

// flattener holds the named nodes so far, which later ones may need.
type flattener struct{ named map[string]flatNode }

func total(parts []*part) *big.Rat {
	points := new(big.Rat)
	for _, p := range parts {
		points.Add(points, p.points)
	}
	return points
}

func scale(parts []*part, factor *big.Rat) {
	for _, p := range parts {
		p.points = new(big.Rat).Mul(p.points, factor)
	}
}

// requireAccepted makes parts score only if all of another node is accepted.
func requireAccepted(parts []*part, by flatNode) {
	for _, p := range parts {
		if p.points.Sign() > 0 && !by.lenient {
			p.needs = append(p.needs, by.parts...)
		}
	}
}

// flatten goes by the shape of a tree. Whether the parts score as it does is tried afterwards.
func (f *flattener) flatten(node *problem.Node) (flat flatNode, err error) {
	switch {
	case node.Award == problem.MaxIfAccepted:
		err = inexpressible("its score is not the sum of its cases' points")
	case node.IsCase:
		flat, err = flattenCase(node)
	default:
		flat, err = f.flattenChildren(node)
	}
	if err != nil {
		return flat, err
	}
	for _, need := range node.Needs {
		needed := f.named[need]
		if !needed.strict && !needed.lenient {
			return flat, inexpressible(fmt.Sprintf("%s needs only some case of %s to pass", node.Name, need))
		}
		requireAccepted(flat.parts, needed)
	}
	if node.Name != "" {
		f.named[node.Name] = flat
		for _, p := range flat.parts {
			if p.name == "" || len(flat.parts) == 1 && p.isBareCases {
				p.name = node.Name
			}
		}
	}
	return flat, nil
}

func inexpressible(what string) error { return refusal.Errorf("%s, which groups cannot express", what) }

func flattenCase(leaf *problem.Node) (flatNode, error) {
	scoresFailure := leaf.Rejected != nil && leaf.Rejected.Sign() != 0
	if scoresFailure || leaf.Accepted.Sign() < 0 {
		return flatNode{}, inexpressible("it gives points for a failed case, or negative ones")
	}
	only := &part{points: leaf.Accepted, cases: []int{leaf.Case}, isBareCases: true}
	return flatNode{parts: []*part{only}, strict: true}, nil
}

func (f *flattener) flattenChildren(node *problem.Node) (flat flatNode, err error) {
	var children, counted []flatNode
	for _, childNode := range node.Children {
		child, err := f.flatten(childNode)
		if err != nil {
			return flat, err
		}
		children = append(children, child)
		if childNode.Ignored {
			scale(child.parts, new(big.Rat))
		} else {
			counted = append(counted, child)
		}
	}
	allCount := len(counted) == len(children)
	flat.lenient = node.Verdict == problem.AlwaysAccept
	failsWithAnyChild := !flat.lenient && (!node.AcceptIfAny || len(counted) < 2)
	allAreStrict := !slices.ContainsFunc(counted, func(child flatNode) bool { return !child.strict })
	flat.strict = failsWithAnyChild && allCount && allAreStrict
	switch {
	case len(counted) < 2:
	case node.Score == problem.Product:
		return flat, inexpressible("it multiplies the scores of its cases")
	case node.Score == problem.Min && allCount:
		flat.parts = minOf(counted)
		return flat, nil
	case node.Score == problem.Min, node.Score == problem.Max:
		return flat, inexpressible("it scores by the best of several cases, or by the worst of only some")
	}
	flat.parts = sum(node, children, len(counted))
	if node.Award == problem.ZeroIfRejected && failsWithAnyChild {
		flat.parts = allOrNothing(flat.parts, counted)
	}
	for _, p := range flat.parts {
		p.isBareCases = false
	}
	return flat, nil
}

// sum adds children up, or takes the mean of the counted ones.
func sum(node *problem.Node, children []flatNode, counted int) (parts []*part) {
	for i, child := range children {
		if node.Score == problem.Mean && counted > 0 {
			scale(child.parts, big.NewRat(1, int64(counted)))
		}
		// Needs pass on, so the nearest earlier child that scores stands for those before it.
		for j := i - 1; node.OnFailure == problem.Stop && j >= 0; j-- {
			requireAccepted(child.parts, children[j])
			if !children[j].lenient && total(children[j].parts).Sign() > 0 {
				break
			}
		}
		for _, p := range child.parts {
			parts = join(parts, p)
		}
	}
	return parts
}

// allOrNothing makes one part of the children in which any failure voids the score, and has the others need it.
func allOrNothing(parts []*part, children []flatNode) (kept []*part) {
	fatal := map[*part]bool{}
	for _, child := range children {
		for _, p := range child.parts {
			fatal[p] = child.strict
		}
	}
	var merged *part
	for _, p := range parts {
		switch {
		case !fatal[p]:
			kept = append(kept, p)
		case merged == nil:
			merged = p
			merged.each = false
			kept = append(kept, merged)
		default:
			merged.name = ""
			merged.needs = append(merged.needs, p.needs...)
			merged.absorb(p, new(big.Rat).Add(merged.points, p.points))
		}
	}
	if merged == nil {
		return kept
	}
	isMerged := func(p *part) bool { return p == merged }
	merged.needs = slices.DeleteFunc(withCases(merged.needs), isMerged)
	others := slices.DeleteFunc(slices.Clone(kept), isMerged)
	requireAccepted(others, flatNode{parts: []*part{merged}})
	return kept
}

// absorb takes over another part's cases. That is left empty and needs this one, since others may need it.
func (p *part) absorb(other *part, points *big.Rat) {
	p.points = points
	p.cases = append(p.cases, other.cases...)
	*other = part{points: new(big.Rat), needs: []*part{p}}
}

// join adds a part to a sum. Neighbouring cases of equal worth become one group, in equal shares.
func join(parts []*part, p *part) []*part {
	if len(parts) == 0 || !p.canJoin() {
		return append(parts, p)
	}
	last := parts[len(parts)-1]
	share := new(big.Rat).Quo(last.points, big.NewRat(int64(len(last.cases)), 1))
	if !last.canJoin() || share.Cmp(p.points) != 0 {
		return append(parts, p)
	}
	last.each = share.Sign() > 0
	last.absorb(p, new(big.Rat).Add(last.points, p.points))
	return parts
}

func (p *part) canJoin() bool { return p.isBareCases && p.name == "" && len(p.needs) == 0 }

// minOf makes one group of children that are all or nothing. Where one child is not, the others only guard it.
func minOf(children []flatNode) (parts []*part) {
	divisible := func(child flatNode) bool {
		return len(child.parts) != 1 || child.parts[0].each || child.parts[0].needs != nil
	}
	at := slices.IndexFunc(children, divisible)
	if at < 0 {
		merged := &part{points: children[0].parts[0].points}
		for _, child := range children {
			lower := slices.MinFunc([]*big.Rat{merged.points, child.parts[0].points}, (*big.Rat).Cmp)
			merged.absorb(child.parts[0], lower)
		}
		return []*part{merged}
	}
	for i, child := range children {
		parts = append(parts, child.parts...)
		if i != at {
			scale(child.parts, new(big.Rat))
			requireAccepted(children[at].parts, flatNode{parts: child.parts})
		}
	}
	return parts
}
