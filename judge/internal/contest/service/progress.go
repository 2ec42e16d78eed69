package service

import (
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
	if u.virtualRun() != 0 {
		own, isRanked = u.VirtualResult(standings).OwnRow, true
	}
	var practised []rules.OwnCell
	if !isRanked && !u.account.IsJury() { // Somebody who came after the end has no row, and may yet practise.
		practised = u.ownCells(standings.Problems)
	}
	isShown := make(map[string]bool, len(u.shown.Problems))
	for _, id := range u.shown.Problems {
		isShown[id] = true
	}
	progress := make([]Progress, 0, len(standings.Tasks))
	for i, p := range standings.Tasks {
		if !isShown[p.ID] {
			continue
		}
		next := Progress{Problem: p, Solved: standings.solvers[i]}
		if isRanked {
			next.Own, next.Practice, next.IsOwnHidden = own.Known[i].Ranked, own.Known[i].Practice, own.IsHidden(i)
		} else if practised != nil {
			next.Practice = practised[i].Practice
		}
		progress = append(progress, next)
	}
	return progress, nil
}

// ownLog reads the clock with the log, since a contest that has just been reopened may hide verdicts again.
func (u *User) ownLog() (entries []rules.Entry, present rules.Contest, now time.Time) {
	c := u.contest
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.entriesOf(u.account.ID), c.present(c.setup.Load()), time.Now()
}

func (u *User) ownCells(problems []string) []rules.OwnCell {
	entries, present, now := u.ownLog()
	present.Problems = problems
	return present.OwnCells(u.account.ID, entries, now)
}

// OwnRow is a contestant's row as everybody sees it, with what only they know of each problem.
type OwnRow struct {
	rules.Row
	// Known is never behind the log, although the row may be.
	Known []rules.OwnCell

	isFrozen bool
	// mayBeBehind says that the row is as of a time that has been rounded down.
	mayBeBehind bool
}

// IsHidden reports whether the contestant knows more of a cell than the freeze lets it show.
func (r OwnRow) IsHidden(column int) bool {
	known, shown := r.Known[column].Ranked, r.Cells.At(column)
	return r.isFrozen && shown.Pending > 0 && !known.SameResult(shown)
}

// IsAhead reports whether they know more for that reason, or because their own clock has gone on.
func (r OwnRow) IsAhead(column int) bool {
	return r.IsHidden(column) || r.mayBeBehind && !r.Known[column].Ranked.SameResult(r.Cells.At(column))
}

// HasHidden reports whether that holds for any cell.
func (r OwnRow) HasHidden() bool {
	for column := range r.Known {
		if r.IsAhead(column) {
			return true
		}
	}
	return false
}

// OwnRow finds the user in some standings.
func (u *User) OwnRow(standings *Standings) (_ OwnRow, isRanked bool) {
	row, _, isRanked := standings.RowOf(u.account.ID)
	if !isRanked {
		return OwnRow{}, false
	}
	entries, present, now := u.ownLog()
	present.Problems, present.Horizon = standings.Problems, u.state.Horizon
	own := OwnRow{Row: row, Known: present.OwnCells(u.account.ID, entries, now), isFrozen: standings.Frozen}
	// In a virtual run this is the row of their original time, which is as anybody's.
	if u.state.Own.IsRunningVirtually() || present.HidesVerdicts(now) {
		own.isFrozen = false
	}
	own.mayBeBehind = u.state.Own.ID != 0 && !u.state.Own.IsVirtual
	if present.HidesVerdicts(now) { // They know what they have sent, all of which the public view has as pending.
		whole := present.AsOf(present.End().Sub(present.Start))
		sent := whole.Standings([]rules.Participant{row.Participant}, entries, now, rules.PublicView)[0]
		for column, cell := range sent.Cells.All() {
			own.Known[column].Ranked = cell
		}
	}
	for column, cell := range row.Cells.All() {
		if known := &own.Known[column].Ranked; known.SameResult(cell) {
			*known = cell
		}
	}
	return own, true
}
