package problem

import (
	"cmp"
	"math/big"
	"slices"
)

// Node is a part of the tree that decides a submission's verdict and score. It is one case, or else has children.
// Digests hold the rules below as numbers, so a new value goes at the end of its list.
type Node struct {
	// Name is a group's, if the node is to be reported as one.
	Name     string
	Children []*Node

	// Case is the index of a leaf's case. Accepted and Rejected are its points, unless its checker gives some.
	IsCase             bool
	Case               int
	Accepted, Rejected *big.Rat

	OnFailure FailureRule
	Verdict   VerdictRule
	// AcceptIfAny accepts the node if one child is accepted.
	AcceptIfAny bool
	Score       ScoreRule
	// GraderArgs are for the custom grader, under ByGrader.
	GraderArgs []string
	Award      AwardRule
	// Max is the best score, where the leaves do not tell it. It may be nil.
	Max *big.Rat
	// Range changes no score. It is outside the digest, since release 1 stored digests without it.
	Range Range
	// Ignored says that the node is run, and counts for nothing in its parent.
	Ignored bool

	// Needs names earlier nodes that must be accepted.
	Needs       []string
	OnUnmetNeed NeedRule
}

// Range has the scores that a package says an accepted node can get.
type Range struct {
	// Low and High are nil where there is no end.
	Low, High *big.Rat
	// BindsJury says that a jury program gives the scores, so that one outside the range is a judge error.
	BindsJury bool
}

// CountedChildren returns those that the node's score is made of.
func (n *Node) CountedChildren() []*Node {
	return slices.DeleteFunc(slices.Clone(n.Children), func(child *Node) bool { return child.Ignored })
}

// Best returns what the node scores if every case is accepted.
func (n *Node) Best() *big.Rat {
	var points []*big.Rat
	for _, child := range n.CountedChildren() {
		points = append(points, child.Best())
	}
	return cmp.Or(n.Max, n.Accepted, n.Score.Combine(points))
}

// FailureRule says what becomes of the children after one that is not accepted.
type FailureRule int

// The rules.
const (
	Continue FailureRule = iota
	Stop
)

// VerdictRule is how a node's verdict follows from what lies beneath it.
type VerdictRule int

// The rules. Under the first three, the verdict stays open until every child has one.
const (
	FirstFailure VerdictRule = iota
	WorstFailure             // RE, MLE, TLE, OLE, WA, from the worst down
	AlwaysAccept
	// FirstFailedCase goes by the problem's order of cases, and takes in those that count for nothing.
	FirstFailedCase
)

// AwardRule is how a node's verdict changes its score.
type AwardRule int

// The rules.
const (
	AsEarned AwardRule = iota
	ZeroIfRejected
	MaxIfAccepted // whatever the children add up to
)

// NeedRule says what becomes of a node if one that it needs is not accepted.
type NeedRule int

// The rules.
const (
	SkipCases      NeedRule = iota // it is not run, and takes the verdict of that need
	WithholdPoints                 // it is run, and scores nothing
)

// ScoreRule is how a node's score follows from its children's.
type ScoreRule int

// The rules.
const (
	Sum ScoreRule = iota
	Mean
	Min
	Max
	Product
	// ByGrader leaves the score and the verdict to the problem's custom grader. Combine takes it for Sum.
	ByGrader
)

// Combine applies the rule. No scores make zero.
func (rule ScoreRule) Combine(points []*big.Rat) *big.Rat {
	switch {
	case len(points) == 0:
		return new(big.Rat)
	case rule == Min:
		return slices.MinFunc(points, (*big.Rat).Cmp)
	case rule == Max:
		return slices.MaxFunc(points, (*big.Rat).Cmp)
	case rule == Product:
		product := big.NewRat(1, 1)
		for _, p := range points {
			product.Mul(product, p)
		}
		return product
	}
	total := new(big.Rat)
	for _, p := range points {
		total.Add(total, p)
	}
	if rule == Mean {
		total.Quo(total, big.NewRat(int64(len(points)), 1))
	}
	return total
}
