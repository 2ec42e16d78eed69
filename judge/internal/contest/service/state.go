package service

import (
	"slices"
	"strings"
	"time"

	"queenside/judge/internal/contest/db"
	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/contest/rules"
)

// State is the contest at one moment.
type State struct {
	rules.Contest
	ID  string
	Now time.Time
	// Phase is the contest's, but is Before for somebody who has yet to start their window.
	Phase rules.Phase
	// Own is the user's own clock, if they have one.
	Own rules.Own
	// Tasks are the problems whose ids are in Problems. So many more are Withheld for other contests.
	Tasks    []Problem
	Withheld int

	// IsOutsider says that the user is logged in, and takes no part in this contest.
	IsOutsider bool

	setup       *setup
	withheldIDs []string
}

// State returns the present one, whole. Pages get theirs from a User.
func (c *Contest) State() State {
	s := c.setup.Load()
	now := time.Now()
	return State{Contest: c.present(s), ID: c.id, Now: now, Phase: s.rules.PhaseAt(now), Tasks: s.problems, setup: s}
}

func (s State) problem(id string) (Problem, bool) {
	return s.find(func(p Problem) bool { return p.ID == id })
}

// problemCalled finds the problem that a person means, by its id or else its letter.
func (s State) problemCalled(name string) (Problem, bool) {
	if p, ok := s.problem(name); ok {
		return p, true
	}
	return s.find(func(p Problem) bool { return strings.EqualFold(p.Label, name) })
}

func (s State) find(matches func(Problem) bool) (Problem, bool) {
	at := slices.IndexFunc(s.Tasks, matches)
	if at < 0 {
		return Problem{}, false
	}
	return s.Tasks[at], true
}

// conditions returns what a result must have been judged under, or else be outdated.
func (s State) conditions() db.Conditions {
	present := db.Conditions{Digests: map[string]string{}, FailFast: s.FailsFast()}
	for _, p := range s.Tasks {
		present.Digests[p.ID] = p.Digest.String()
	}
	return present
}

func (s State) selection(filter record.Filter) db.Selection {
	return db.Selection{Filter: filter, Present: s.conditions()}
}
