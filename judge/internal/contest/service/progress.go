package service

import (
	"slices"
	"time"

	"queenside/judge/internal/contest/rules"
)

// Progress is how a problem has fared in the standings that a user sees.
type Progress struct {
	Problem
	// Own is the user's cell, with the results of the freeze if they may see their own verdicts.
	Own rules.Cell
	// IsOwnHidden says that others do not see all of that yet.
	IsOwnHidden bool
	// Practice is the best of what the user has sent as practice.
	Practice rules.Cell
	// Solved counts the participants who have.
	Solved int
}

// Progress returns that of each problem, once they are out.
func (u *User) Progress() ([]Progress, error) {
	standings, err := u.Standings(rules.JuryView)
	if err != nil || !u.seesProblems() {
		return nil, err
	}
	own, isRanked := u.OwnRow(standings)
	progress := make([]Progress, len(standings.Tasks))
	for i, p := range standings.Tasks {
		progress[i].Problem = p
		for _, row := range standings.Rows {
			if row.Cells[i].Solved {
				progress[i].Solved++
			}
		}
		if isRanked {
			progress[i].Own = own.Known[i].Ranked
			progress[i].IsOwnHidden = own.IsHidden(i)
			progress[i].Practice = own.Known[i].Practice
		}
	}
	isWithheld := func(p Progress) bool { return !slices.Contains(u.shown.Problems, p.ID) }
	return slices.DeleteFunc(progress, isWithheld), nil
}

// OwnRow is a contestant's row as everybody sees it, with what only they know of each problem.
type OwnRow struct {
	rules.Row
	Known []rules.OwnCell
}

// IsHidden reports whether the contestant knows more of a cell than it shows.
func (r OwnRow) IsHidden(column int) bool { return !r.Known[column].Ranked.SameResult(r.Cells[column]) }

// HasHidden reports whether that holds for any cell.
func (r OwnRow) HasHidden() bool {
	return !slices.EqualFunc(r.Known, r.Cells, func(known rules.OwnCell, shown rules.Cell) bool {
		return known.Ranked.SameResult(shown)
	})
}

// OwnRow finds the user in some standings.
func (u *User) OwnRow(standings *Standings) (_ OwnRow, isRanked bool) {
	at := slices.IndexFunc(standings.Rows, func(row rules.Row) bool { return row.ID == u.account.ID })
	if at < 0 {
		return OwnRow{}, false
	}
	c := u.contest
	c.mu.Lock()
	defer c.mu.Unlock()
	// The clock is read with the log, since a contest that has just been reopened may hide verdicts again.
	present := c.setup.Load().rules
	present.Problems = standings.Problems
	now := time.Now()
	own := OwnRow{Row: standings.Rows[at], Known: present.OwnCells(u.account.ID, c.log, now)}
	if !standings.Frozen || present.HidesVerdicts(now) {
		for i, cell := range own.Cells {
			own.Known[i].Ranked = cell
		}
	}
	return own, true
}
