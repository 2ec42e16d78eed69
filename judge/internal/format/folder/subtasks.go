package folder

import (
	"cmp"
	"math/big"
	"slices"

	"queenside/judge/internal/format/packagefiles"
	"queenside/judge/internal/model/problem"
)

// pointsAndLimits are what a config may say of a subtask or of a case. What it does not say is nil or zero.
type pointsAndLimits struct {
	points *big.Rat
	limits problem.Limits
}

type subtask struct {
	pointsAndLimits
	name  string
	rule  problem.ScoreRule
	needs []string
	cases []*testCase
	// allOrNothing says that a case with part of its points leaves the subtask none.
	allOrNothing bool
}

type testCase struct {
	pointsAndLimits
	pair
	// outputName is set if the outputs are handed in.
	outputName string
}

// subtask returns the one of this name, which it adds if need be.
func (r *loader) subtask(name string, rule problem.ScoreRule) *subtask {
	if r.named[name] == nil {
		r.named[name] = &subtask{name: name, rule: rule}
		r.subtasks = append(r.subtasks, r.named[name])
	}
	return r.named[name]
}

func (r *loader) sortSubtasks() {
	slices.SortStableFunc(r.subtasks, func(a, b *subtask) int {
		return cmp.Compare(numberOf(a.name), numberOf(b.name))
	})
}

// sharePoints gives what is left of a total to those without points, in whole numbers, with the remainder on the last
// ones.
func sharePoints(total *big.Rat, all []*pointsAndLimits) {
	left := new(big.Rat).Set(total)
	var open []*pointsAndLimits
	for _, t := range all {
		if t.points == nil {
			open = append(open, t)
		} else {
			left.Sub(left, t.points)
		}
	}
	if left.Sign() < 0 {
		left.SetInt64(0)
	}
	for i, t := range open {
		t.points = new(big.Rat).Quo(left, big.NewRat(int64(len(open)-i), 1))
		if i < len(open)-1 {
			t.points.SetInt(new(big.Int).Quo(t.points.Num(), t.points.Denom()))
		}
		left.Sub(left, t.points)
	}
}

func (s *subtask) shareAmongCases() {
	var cases []*pointsAndLimits
	for _, c := range s.cases {
		cases = append(cases, &c.pointsAndLimits)
		if s.rule == problem.Sum {
			continue
		}
		exceedsSubtask := c.points != nil && s.rule == problem.Min && c.points.Cmp(s.points) > 0
		if c.points == nil || exceedsSubtask {
			c.points = s.points
		}
	}
	sharePoints(s.points, cases)
}

// inheritCases is for judges in which a subtask scores no more, in proportion, than those that it needs.
// Where a case can earn part of its points, that is the same as holding their cases too.
func (r *loader) inheritCases() {
	if !r.givesPartialPoints() {
		return
	}
	// held has the cases of each earlier subtask, with the limits of the subtask that they came from.
	held := map[string][]*testCase{}
	count := 0
	for _, s := range r.subtasks {
		for _, c := range s.cases {
			c.limits = c.limits.Or(s.limits)
		}
		inherited := inheritedBy(s, held)
		held[s.name] = slices.Concat(inherited, s.cases)
		count += len(held[s.name])
		if !r.WithinLimit(r.config, count, packagefiles.MaxCases, "cases") {
			return
		}
		if s.rule != problem.Min || s.allOrNothing {
			continue
		}
		for _, c := range inherited {
			s.cases = append(s.cases, new(*c))
		}
		s.needs = slices.DeleteFunc(s.needs, func(need string) bool { return need != s.name && held[need] != nil })
	}
}

func inheritedBy(s *subtask, held map[string][]*testCase) (inherited []*testCase) {
	seen := map[*testCase]bool{}
	for _, need := range s.needs {
		for _, c := range held[need] {
			if !seen[c] {
				seen[c] = true
				inherited = append(inherited, c)
			}
		}
	}
	return inherited
}

// sumOf returns a subtask without a name, in which each case has points of its own.
func sumOf(cases []*testCase) *subtask {
	all := &subtask{rule: problem.Sum, cases: cases}
	all.points = new(big.Rat)
	for _, c := range cases {
		all.points.Add(all.points, c.points)
	}
	return all
}
