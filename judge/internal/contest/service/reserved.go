package service

// A contest with a clock reserves its problems until it is over. Practice, and contests that are over, withhold them
// meanwhile. Two contests that are both unfinished cannot, so the jury is told of what those share.

import (
	"slices"
	"time"

	"queenside/judge/internal/contest/rules"
)

// Overlap is a problem that a contest has in common with another, which is still to come or running.
type Overlap struct {
	// Problem, Contest and ReservedBy are ids.
	Problem, Contest, ReservedBy string
	// IsWithheld says that only the jury can reach it through Contest.
	IsWithheld bool
}

func (s *setup) reserves(now time.Time) bool {
	return s.rules.Rules != rules.Practice && s.rules.PhaseAt(now) != rules.Over
}

// Overlaps returns the problems of this contest that others have reserved.
func (c *Contest) Overlaps(now time.Time) (overlaps []Overlap) {
	own := c.setup.Load()
	for _, other := range c.site.Contests() {
		theirs := other.setup.Load()
		if other == c || !theirs.reserves(now) {
			continue
		}
		for _, id := range theirs.rules.Problems {
			if slices.Contains(own.rules.Problems, id) {
				overlap := Overlap{Problem: id, Contest: c.id, ReservedBy: other.id, IsWithheld: !own.reserves(now)}
				overlaps = append(overlaps, overlap)
			}
		}
	}
	return overlaps
}

// withoutWithheld returns a state as contestants have it. The other problems keep their labels.
func (c *Contest) withoutWithheld(state State) State {
	overlaps := c.Overlaps(state.Now)
	isWithheld := func(id string) bool {
		return slices.ContainsFunc(overlaps, func(o Overlap) bool { return o.IsWithheld && o.Problem == id })
	}
	if len(overlaps) == 0 {
		return state
	}
	all := len(state.Tasks)
	state.Problems = slices.DeleteFunc(slices.Clone(state.Problems), isWithheld)
	state.Tasks = slices.DeleteFunc(slices.Clone(state.Tasks), func(p Problem) bool { return isWithheld(p.ID) })
	state.Withheld = all - len(state.Tasks)
	return state
}
