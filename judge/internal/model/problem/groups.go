package problem

import (
	"cmp"
	"math/big"
	"slices"

	"queenside/judge/internal/model/input"
)

// DefaultPoints is what a problem without groups is worth, unless it says otherwise.
const DefaultPoints = 100

// UngroupedPoints returns what the problem is worth if it has no groups.
func (p *Problem) UngroupedPoints() *big.Rat { return cmp.Or(p.Points, big.NewRat(DefaultPoints, 1)) }

// Group is a subtask.
type Group struct {
	Name    string
	Points  *big.Rat
	Scoring Scoring
	// Needs names the groups that must be accepted in full before this one scores.
	// They never form a cycle.
	Needs []string
	// Input is nil unless the group allows fewer inputs than the problem.
	Input *input.Declaration
}

// Scoring is how a group's cases earn its points.
type Scoring string

// The ways of scoring.
const (
	ScoreAll  Scoring = "all"  // the worst case decides
	ScoreEach Scoring = "each" // the cases have equal shares
)

// ScoreTree returns the tree that the problem is scored by: its own, or else the one that its groups stand for.
func (p *Problem) ScoreTree() *Node {
	switch {
	case p.Tree != nil:
		return p.Tree
	case len(p.Groups) == 0:
		return p.treeOfCases()
	}
	return p.treeOfGroups()
}

// treeOfCases gives each case an equal share. Samples have none, unless there is nothing else.
func (p *Problem) treeOfCases() *Node {
	points := p.UngroupedPoints()
	hasHidden := slices.ContainsFunc(p.Cases, func(c Case) bool { return !c.Sample })
	root := &Node{Verdict: FirstFailedCase, Score: Mean, Max: points}
	for i, c := range p.Cases {
		leaf := &Node{IsCase: true, Case: i, Accepted: points, Ignored: c.Sample && hasHidden}
		root.Children = append(root.Children, leaf)
	}
	return root
}

func (p *Problem) treeOfGroups() *Node {
	root := &Node{Verdict: FirstFailedCase}
	nodes := map[string]*Node{}
	for _, g := range GroupsAfterNeeds(p.Groups) {
		node := &Node{
			Name: g.Name, Verdict: FirstFailedCase, Score: Min, Max: g.Points,
			Needs: g.Needs, OnUnmetNeed: WithholdPoints,
		}
		if g.Scoring == ScoreEach {
			node.Score = Mean
		}
		nodes[g.Name] = node
		root.Children = append(root.Children, node)
	}
	nothing := new(big.Rat)
	for i, c := range p.Cases {
		if group, isGrouped := nodes[c.Group]; isGrouped {
			group.Children = append(group.Children, &Node{IsCase: true, Case: i, Accepted: group.Max})
		} else {
			root.Children = append(root.Children, &Node{IsCase: true, Case: i, Accepted: nothing, Ignored: true})
		}
	}
	return root
}

// GroupsAfterNeeds puts each group behind those that it needs.
func GroupsAfterNeeds(groups []Group) (ordered []Group) {
	unplaced := map[string]Group{}
	for _, g := range groups {
		unplaced[g.Name] = g
	}
	var place func(name string)
	place = func(name string) {
		g, ok := unplaced[name]
		if !ok {
			return
		}
		delete(unplaced, name)
		for _, need := range g.Needs {
			place(need)
		}
		ordered = append(ordered, g)
	}
	for _, g := range groups {
		place(g.Name)
	}
	return ordered
}

// GroupsNeeding returns, in their order, the groups that score only if one is accepted: those that need it,
// those that need them, and so on. The Input of each is what it asks of the needed group's cases.
func (p *Problem) GroupsNeeding(needed Group) (needing []Group) {
	neededBy := map[string][]string{}
	for _, g := range p.Groups {
		for _, need := range g.Needs {
			neededBy[need] = append(neededBy[need], g.Name)
		}
	}
	found := map[string]bool{}
	for queue := []string{needed.Name}; len(queue) > 0; queue = queue[1:] {
		for _, other := range neededBy[queue[0]] {
			if !found[other] {
				found[other] = true
				queue = append(queue, other)
			}
		}
	}
	for _, g := range p.Groups {
		if found[g.Name] {
			g.Input = g.Input.Above(needed.Input)
			needing = append(needing, g)
		}
	}
	return needing
}
