package score

import (
	"cmp"
	"math/big"
	"slices"

	"queenside/judge/internal/model/problem"
)

// subtask is groups or cases whose points are added, and count as one.
type subtask struct {
	name  string
	parts []*problem.Node
	// above are the sums that it lies in, any of which may score zero as a whole.
	above []*problem.Node
}

// Subtasks returns the names of the parts that the score is the sum of. Only of those can the best be taken from
// different submissions. There are none if it is no sum.
func (m *Model) Subtasks() (names []string) {
	for _, s := range subtasksOf(m.root) {
		names = append(names, s.name)
	}
	return names
}

func subtasksOf(root *problem.Node) []subtask {
	if !isSumOfGroups(root) {
		return nil
	}
	return split(root, nil)
}

// split goes down as far as the score is a sum. Cases that lie beside groups make one subtask.
func split(n *problem.Node, above []*problem.Node) (subtasks []subtask) {
	if !isSumOfGroups(n) {
		return []subtask{{name: n.Name, parts: []*problem.Node{n}, above: above}}
	}
	own := subtask{name: n.Name, above: append(slices.Clip(above), n)}
	for _, child := range n.CountedChildren() {
		if child.IsCase {
			own.parts = append(own.parts, child)
		} else {
			subtasks = append(subtasks, split(child, own.above)...)
		}
	}
	if len(own.parts) > 0 {
		subtasks = append(subtasks, own)
	}
	return subtasks
}

// isSumOfGroups holds for the lone child of any fixed rule too. A sum of nothing but cases is one subtask.
func isSumOfGroups(n *problem.Node) bool {
	children := n.CountedChildren()
	hasGroup := slices.ContainsFunc(children, func(child *problem.Node) bool { return !child.IsCase })
	addsUp := n.Score == problem.Sum || len(children) == 1 && n.Score != problem.ByGrader
	return hasGroup && addsUp && n.Award != problem.MaxIfAccepted
}

// subtaskPoints returns what each subtask adds to the score.
func (e *evaluation) subtaskPoints(root *problem.Node) map[string]*big.Rat {
	scoresZero := func(n *problem.Node) bool {
		return n.Award == problem.ZeroIfRejected && e.outcomes[n].verdict.Failed()
	}
	points := map[string]*big.Rat{}
	for _, s := range subtasksOf(root) {
		sum := cmp.Or(points[s.name], new(big.Rat))
		if !slices.ContainsFunc(s.above, scoresZero) {
			for _, part := range s.parts {
				sum.Add(sum, e.outcomes[part].points)
			}
		}
		points[s.name] = sum
	}
	return points
}
