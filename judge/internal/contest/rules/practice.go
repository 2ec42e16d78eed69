package rules

import "time"

// After is what contestants can do once the results are out.
type After string

// The choices.
const (
	AfterClosed   After = "closed"
	AfterPractice After = "practice"
)

// OffersPractice reports whether practice is wanted once the results are out. The jury's word overrides the file's.
func (c Contest) OffersPractice() bool {
	if c.After == "" {
		return c.PracticeAfter
	}
	return c.After == AfterPractice
}

// HidesResults reports whether the public standings may lack something that the jury's have.
func (c Contest) HidesResults(now time.Time) bool {
	_, hides := c.HiddenFrom(now)
	return hides
}

// TakesPractice reports whether a contestant's submission would be judged, and not ranked.
func (c Contest) TakesPractice(now time.Time) bool {
	return c.OffersPractice() && c.PhaseAt(now) == Over && !c.HidesResults(now) && !c.Horizon.IsSet
}

// OwnCell is what a participant may know of their own work on a problem. Nobody else's results go into it.
type OwnCell struct {
	// Ranked is their cell in the standings, as it will be after the thaw.
	Ranked Cell
	// Practice is the best of their practice.
	Practice Cell
}

// OwnCells returns one for each problem. They are empty while the account may not see its own verdicts.
func (c Contest) OwnCells(account int64, log []Entry, now time.Time) []OwnCell {
	own := make([]OwnCell, len(c.Problems))
	if c.HidesVerdicts(now) {
		return own
	}
	for i := range own {
		own[i] = OwnCell{Ranked: Cell{Score: noPoints}, Practice: Cell{Score: noPoints}}
	}
	columnOf := c.columns()
	for i := range log {
		entry := &log[i]
		if entry.Account != account {
			continue
		}
		at, isRanked := c.RankedAt(entry)
		switch column, isListed := columnOf[entry.Problem]; {
		case !isListed, c.PhaseAt(entry.At) == Before: // It is a rehearsal's.
		case entry.IsPractice:
			c.countPractice(&own[column].Practice, &entry.Outcome)
		case isRanked:
			c.count(&own[column].Ranked, &entry.Outcome, at)
		}
	}
	return own
}

// countPractice keeps the best, under OI rules too. Under ICPC rules, partial points stay unknown.
func (c *Contest) countPractice(cell *Cell, o *Outcome) {
	var isTry bool
	if c.Rules == ICPC {
		isTry = cell.countUntilSolved(o)
	} else {
		isTry = cell.countBest(o, c.Rules)
	}
	if isTry {
		cell.Tries++
	}
}
