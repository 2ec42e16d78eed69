package service

// The list of submissions and a rejudge of all that match both choose through this file, so they cannot differ.

import (
	"strings"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/contest/db"
	"queenside/judge/internal/contest/record"
)

// Matches are the submissions that a filter chose for a rejudge at one moment.
type Matches struct {
	Count int
	// Unlisted is how many more the filter chose that are to problems which the contest no longer has.
	Unlisted int
	// Newest keeps out of the rejudge what arrives after the list was shown.
	Newest int64
	Basis  Basis
}

// Matches returns what a rejudge with a filter would take now.
func (j *Jury) Matches(filter record.Filter) (Matches, error) {
	filter.Before = 0
	submissions, err := j.contest.rejudgeable(j.state, filter)
	if err != nil {
		return Matches{}, err
	}
	matches := matchesOf(submissions)
	selection, err := j.contest.selectionOf(j.state, filter)
	if err != nil {
		return Matches{}, err
	}
	selection.NotAmong = j.state.Problems
	matches.Unlisted, err = j.contest.db.Count(selection)
	return matches, err
}

// matchesOf takes the submissions' ids, in order.
func matchesOf(submissions []int64) Matches {
	if len(submissions) == 0 {
		return Matches{}
	}
	basis := Basis(blob.DigestOf(submissions).String())
	return Matches{Count: len(submissions), Newest: submissions[len(submissions)-1], Basis: basis}
}

// rejudgeable returns the ids of the submissions that a filter chooses, in order. It leaves out those to a problem
// that the contest no longer has, such as a rehearsal's: they could not be judged, so it would never be ready.
func (c *Contest) rejudgeable(state State, filter record.Filter) ([]int64, error) {
	selection, err := c.selectionOf(state, filter)
	if err != nil {
		return nil, err
	}
	selection.Among = state.Problems
	return c.db.IDs(selection)
}

// selectionOf looks up the accounts that a part of a name stands for. SQLite knows the cases of ASCII only.
func (c *Contest) selectionOf(state State, filter record.Filter) (db.Selection, error) {
	selection := state.selection(filter)
	if filter.Name == "" {
		return selection, nil
	}
	accounts, err := c.db.Accounts()
	for _, account := range accounts {
		if hasInName(account, filter.Name) {
			selection.Named = append(selection.Named, account.ID)
		}
	}
	return selection, err
}

func hasInName(account record.Account, part string) bool {
	part = record.Folded(part)
	name, fullName := record.Folded(account.Name), record.Folded(account.FullName)
	return strings.Contains(name, part) || strings.Contains(fullName, part)
}
