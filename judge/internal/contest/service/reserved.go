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

func reserves(contest rules.Contest, now time.Time) bool {
	return contest.Rules != rules.Practice && contest.PhaseAt(now) != rules.Over
}

// claim reserves problems that a file may be meant to give its contest, and that the contest does not have as it is
// served. Otherwise a slip in that file would give them away, and so would the moment until the file is taken up.
type claim struct {
	contest  string
	problems []string
}

func (s *Site) claimsOf(files contestFiles) (claims []claim) {
	add := func(id string, problems []string) {
		var has []string
		if c := s.Contest(id); c != nil {
			has = c.setup.Load().rules.Problems
		}
		isServed := func(problem string) bool { return slices.Contains(has, problem) }
		if lacking := slices.DeleteFunc(slices.Clone(problems), isServed); len(lacking) > 0 {
			claims = append(claims, claim{contest: id, problems: lacking})
		}
	}
	for _, listing := range files.listings {
		add(listing.ID, listing.Mentioned)
		if reserves(listing.Settings, time.Now()) {
			add(listing.ID, listing.Settings.Problems)
		}
	}
	for _, file := range files.broken {
		add(file.ID, file.Mentioned)
	}
	return claims
}

func (s *Site) presentClaims() []claim {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.claims
}

func (s *Site) setClaims(claims []claim) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.claims = claims
}

// Overlaps returns the problems of this contest that others have reserved.
func (c *Contest) Overlaps(now time.Time) (overlaps []Overlap) {
	own := c.setup.Load().rules
	withholds := !reserves(own, now)
	add := func(other string, problems []string) {
		for _, id := range problems {
			if other != c.id && slices.Contains(own.Problems, id) {
				overlap := Overlap{Problem: id, Contest: c.id, ReservedBy: other, IsWithheld: withholds}
				overlaps = append(overlaps, overlap)
			}
		}
	}
	// The claims are read first, since one ends only after its contest has got the problems.
	if withholds {
		for _, claim := range c.site.presentClaims() {
			add(claim.contest, claim.problems)
		}
	}
	for _, other := range c.site.Contests() {
		if theirs := other.setup.Load().rules; reserves(theirs, now) {
			add(other.id, theirs.Problems)
		}
	}
	return overlaps
}

// withoutWithheld returns a state as contestants have it. The other problems keep their labels.
func (c *Contest) withoutWithheld(state State) State {
	for _, overlap := range c.Overlaps(state.Now) {
		if overlap.IsWithheld {
			state.withheldIDs = append(state.withheldIDs, overlap.Problem)
		}
	}
	if len(state.withheldIDs) == 0 {
		return state
	}
	isWithheld := func(id string) bool { return slices.Contains(state.withheldIDs, id) }
	all := len(state.Tasks)
	state.Problems = slices.DeleteFunc(slices.Clone(state.Problems), isWithheld)
	state.Tasks = slices.DeleteFunc(slices.Clone(state.Tasks), func(p Problem) bool { return isWithheld(p.ID) })
	state.Withheld = all - len(state.Tasks)
	return state
}
