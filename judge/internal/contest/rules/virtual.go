package rules

// This file ranks a virtual run. Its submissions are practice to everything else, so no other view can depend on them.

import (
	"slices"
	"time"
)

// TakesVirtual reports whether the contest can be sat virtually. Its results must be out, or the run would show them.
func (c Contest) TakesVirtual(now time.Time) bool {
	c.Horizon = Horizon{}
	return !c.RefusesVirtual && c.PhaseAt(now) == Over && !c.HidesResults(now)
}

// lastVirtualOf finds none while the contest runs again, or is frozen again.
func (c *Contest) lastVirtualOf(account int64, now time.Time) (_ Sitting, hasRun bool) {
	for _, s := range slices.Backward(c.OwnClocks[account].Sittings) {
		if s.IsVirtual {
			return s, !s.Start.Before(c.Start) && c.TakesVirtual(now)
		}
	}
	return Sitting{}, false
}

// VirtualRow returns a run's row, as if it had begun with the contest. It has no rank, and is never first to solve.
// In the public view its results are hidden as the contest's were, unless the contest has no horizon.
func (c Contest) VirtualRow(p Participant, run Sitting, log []Entry, now time.Time, view View) Row {
	var shifted []Entry
	for _, e := range log {
		if e.Virtual == run.ID {
			e.At = c.Start.Add(e.At.Sub(run.Start))
			e.IsPractice = false
			shifted = append(shifted, e)
		}
	}
	c.FrozenAt = c.FreezeStart()
	c.Window = 0
	if c.Horizon.IsSet {
		c = c.AsOf(c.Length())
	}
	p.Unofficial = true
	return c.Standings([]Participant{p}, shifted, now, view)[0]
}

// RankAmong returns the rank that a row would have among others, and the number that would be
// ranked. It takes the place of the same participant's row there.
func (c Contest) RankAmong(rows []Row, row Row) (rank, of int) {
	rank, of = 1, 1
	for i := range rows {
		other := &rows[i]
		if other.Unofficial || other.ID == row.ID {
			continue
		}
		of++
		if c.compare(other, &row) < 0 {
			rank++
		}
	}
	return rank, of
}
