package rules

import (
	"time"

	"queenside/judge/internal/model/result"
)

// Tally is what one submission does to its cell in a view of the standings.
type Tally struct {
	// Index is the submission's in the log.
	Index int
	// At is when it is ranked.
	At time.Time
	// IsPending says that the view has no result of it.
	IsPending bool
	// WasSolved is of the cell before the submission. IsSolved and Score are of the cell after it.
	WasSolved, IsSolved bool
	Score               result.Points
	// IsReplaced says that a later submission counts in its place, as under OI rules.
	IsReplaced bool
}

// Tallies returns one for each submission that counts, in the order of the log.
func (c Contest) Tallies(participants []Participant, log []Entry, now time.Time, view View) (tallies []Tally) {
	rows := emptyRows(participants, len(c.Problems))
	hiddenFrom, hides := c.HiddenFrom(now)
	hides = hides && view == PublicView
	tallies = make([]Tally, 0, len(log))
	latestOf := map[[2]int]int{}
	for entry := range c.ranked(participants, log) {
		outcome := &entry.Outcome
		if hides && !entry.At.Before(hiddenFrom) {
			outcome = &Outcome{}
		}
		cell := rows[entry.participant].Cells.edit(entry.column)
		tally := Tally{Index: entry.index, At: entry.At, IsPending: outcome.isPending(), WasSolved: cell.Solved}
		c.count(cell, outcome, entry.At)
		tally.IsSolved, tally.Score = cell.Solved, cell.Score
		if place := [2]int{entry.participant, entry.column}; c.Rules == OI {
			if earlier, exists := latestOf[place]; exists {
				tallies[earlier].IsReplaced = true
			}
			latestOf[place] = len(tallies)
		}
		tallies = append(tallies, tally)
	}
	return tallies
}
