package packagefiles

import (
	"math/big"
	"slices"

	"queenside/judge/internal/model/problem"
)

// Subtask is cases with points of their own, and the rule that combines them: Sum, Min, Max or Product.
type Subtask struct {
	// Name is empty for cases that are reported in no group.
	Name  string
	Rule  problem.ScoreRule
	Needs []string
	Cases []ScoredCase
	// AllOrNothing says that a case with part of its points leaves the subtask none.
	AllOrNothing bool
}

// ScoredCase is a case, by its index among the problem's, with its points.
type ScoredCase struct {
	Index  int
	Points *big.Rat
}

func (s Subtask) maxPoints() *big.Rat {
	points := make([]*big.Rat, len(s.Cases))
	for i, c := range s.Cases {
		points[i] = c.Points
	}
	return s.Rule.Combine(points)
}

// group is the flat group that comes nearest.
func (s Subtask) group() problem.Group {
	group := problem.Group{Name: s.Name, Points: s.maxPoints(), Scoring: problem.ScoreAll, Needs: s.Needs}
	if s.Rule == problem.Sum {
		group.Scoring = problem.ScoreEach
	}
	return group
}

// isEven reports whether a flat group scores the same.
func (s Subtask) isEven() bool {
	if s.AllOrNothing {
		return false
	}
	if len(s.Cases) == 1 {
		return true
	}
	differsFromFirst := func(c ScoredCase) bool { return c.Points.Cmp(s.Cases[0].Points) != 0 }
	isFlatRule := s.Rule == problem.Sum || s.Rule == problem.Min
	return isFlatRule && !slices.ContainsFunc(s.Cases, differsFromFirst)
}

// needsTree reports whether groups cannot express the subtask.
func (s Subtask) needsTree() bool {
	hasPointsOutsideGroups := s.Name == "" && s.maxPoints().Sign() != 0
	return !s.isEven() || hasPointsOutsideGroups
}

// Score gives a problem the simplest scoring that equals the subtasks, which hold each of its cases once.
// Diagnostics are about the file at name.
func (pkg *Package) Score(p *problem.Problem, name string, subtasks []Subtask) {
	ordered, ok := pkg.sortByNeeds(name, subtasks)
	if !ok || isDefault(p, subtasks) {
		return
	}
	addGroups(p, subtasks)
	if slices.ContainsFunc(subtasks, Subtask.needsTree) {
		buildTree(p, ordered)
	}
}

// ScoreByTree is Score for a format that has further rules to add to the tree. It has a node for each subtask.
func (pkg *Package) ScoreByTree(p *problem.Problem, name string, subtasks []Subtask) (ok bool) {
	ordered, ok := pkg.sortByNeeds(name, subtasks)
	if ok {
		addGroups(p, subtasks)
		buildTree(p, ordered)
	}
	return ok
}

func addGroups(p *problem.Problem, subtasks []Subtask) {
	for _, s := range subtasks {
		for _, c := range s.Cases {
			p.Cases[c.Index].Group = s.Name
		}
		if s.Name != "" {
			p.Groups = append(p.Groups, s.group())
		}
	}
}

// isDefault reports whether the subtasks say no more than having no groups does.
func isDefault(p *problem.Problem, subtasks []Subtask) bool {
	if len(subtasks) != 1 {
		return false
	}
	only := subtasks[0]
	if only.Name != "" || only.Rule != problem.Sum || !only.isEven() {
		return false
	}
	hasSamples := slices.ContainsFunc(p.Cases, func(c problem.Case) bool { return c.Sample })
	return !hasSamples && only.maxPoints().Cmp(big.NewRat(problem.DefaultPoints, 1)) == 0
}

// buildTree gives the problem a tree, and puts its cases in the order of the leaves.
func buildTree(p *problem.Problem, subtasks []Subtask) {
	p.Tree = &problem.Node{}
	cases := make([]problem.Case, 0, len(p.Cases))
	for _, s := range subtasks {
		node := &problem.Node{Name: s.Name, Score: s.Rule, Needs: s.Needs, AcceptIfAny: s.Rule == problem.Max}
		if s.AllOrNothing {
			node.Award = problem.ZeroIfRejected
		}
		for _, scored := range s.Cases {
			leaf := &problem.Node{IsCase: true, Case: len(cases), Accepted: scored.Points}
			node.Children = append(node.Children, leaf)
			c := p.Cases[scored.Index]
			if c.Worth == nil {
				c.Worth = scored.Points
			}
			cases = append(cases, c)
		}
		p.Tree.Children = append(p.Tree.Children, node)
	}
	p.Cases = cases
}

// sortByNeeds moves each subtask behind those that it needs, and otherwise keeps their order.
func (pkg *Package) sortByNeeds(name string, subtasks []Subtask) (ordered []Subtask, ok bool) {
	if !pkg.WithinLimit(name, len(subtasks), MaxGroups, "groups") {
		return nil, false
	}
	placed := map[string]bool{}
	isUnplaced := func(name string) bool { return !placed[name] }
	isReady := func(s Subtask) bool { return !slices.ContainsFunc(s.Needs, isUnplaced) }
	rest := slices.Clone(subtasks)
	for len(rest) > 0 {
		at := slices.IndexFunc(rest, isReady)
		if at < 0 {
			pkg.Errorf(name, "the group %q needs %q, among which one has no cases or needs itself",
				rest[0].Name, rest[0].Needs)
			return nil, false
		}
		if placed[rest[at].Name] {
			pkg.Errorf(name, "two groups are named %q; rename one", rest[at].Name)
			return nil, false
		}
		placed[rest[at].Name] = true
		ordered = append(ordered, rest[at])
		rest = slices.Delete(rest, at, at+1)
	}
	return ordered, true
}
