package rules

// The ceremony works as the ICPC's resolver does. It looks at the lowest row that is not settled, and reveals its
// hidden cells from left to right. A row that rises leaves its other cells for later, and the row that takes its
// place comes next. A row with nothing left to reveal is settled.
//
// A settled row keeps its place and its rank, so two things come before that. Rows that it ties with are revealed,
// since they may yet leave it behind. So are rows that will fall to it or below it, as a negative score can under OI
// rules.

import (
	"cmp"
	"slices"

	"queenside/judge/internal/model/result"
)

// Ceremony leads from the frozen standings to the final ones.
type Ceremony struct {
	Start []Row
	Steps []Step
	// Unjudged and JudgeErrors count the ranked submissions that have no result to reveal.
	Unjudged, JudgeErrors int
}

// Step either reveals one cell of a row, or settles the row.
type Step struct {
	// Row is as the step leaves it, but has no rank, since that changes with other rows. Its cells mark no new first.
	Row
	Settles bool
	// Column is that of the revealed cell, and Place is the row's index in the standings after the step.
	Column, Place int
	// First is the participant who is now known to have solved that problem first, or 0.
	First int64
}

// Ceremony is for a contest that is over. It is the same after the thaw as before.
func (c Contest) Ceremony(participants []Participant, log []Entry) Ceremony {
	c.Thawed = false
	start, _ := c.standings(participants, log, c.End(), PublicView)
	final, firsts := c.standings(participants, log, c.End(), JuryView)
	r := newResolver(&c, start, final)
	r.stars = make([]star, len(firsts))
	ceremony := Ceremony{Start: start}
	hiddenFrom, hides := c.HiddenFrom(c.End())
	for entry := range c.ranked(participants, log) {
		switch entry.Verdict {
		case "":
			ceremony.Unjudged++
		case result.JE:
			ceremony.JudgeErrors++
		}
		first := firsts[entry.column]
		isHidden := hides && !entry.At.Before(hiddenFrom)
		mayBeFirst := isHidden && !participants[entry.participant].Unofficial
		if mayBeFirst && first.isSolved && c.Rules != OI && !first.entry.isBefore(entry) {
			r.stars[entry.column].await(first.entry.Account, entry.Account)
		}
	}
	r.run()
	ceremony.Steps = r.steps
	return ceremony
}

// star is a hidden first solve. To mark it would tell that all earlier submissions failed, so it awaits their cells.
type star struct {
	owner   int64
	awaited map[int64]bool
}

func (s *star) await(owner, account int64) {
	if s.awaited == nil {
		*s = star{owner: owner, awaited: map[int64]bool{}}
	}
	s.awaited[account] = true
}

// reveal returns the owner if that was the last cell to be awaited, or else 0.
func (s *star) reveal(account int64) int64 {
	wasLast := s.awaited[account] && len(s.awaited) == 1
	delete(s.awaited, account)
	if !wasLast {
		return 0
	}
	return s.owner
}

// resolvingRow is a row on its way to the final one.
type resolvingRow struct {
	Row
	final *Row
	// hidden has the columns that are still to be revealed, in order.
	hidden []int
}

type resolver struct {
	contest *Contest
	// unsettled are the rows above the settled ones, in their present order.
	unsettled []*resolvingRow
	// falling are the rows with a hidden cell that loses points.
	falling []*resolvingRow
	stars   []star
	steps   []Step
}

func newResolver(c *Contest, start, final []Row) *resolver {
	finalOf := make(map[int64]*Row, len(final))
	for i := range final {
		finalOf[final[i].ID] = &final[i]
	}
	r := &resolver{contest: c}
	for _, frozen := range start {
		row := &resolvingRow{Row: frozen, final: finalOf[frozen.ID]}
		row.Rank = 0
		gains, losses := hiddenColumns(frozen.Cells, row.final.Cells)
		// Losses come last, so that a row is never lower than both its start and its end.
		row.hidden = slices.Concat(gains, losses)
		r.unsettled = append(r.unsettled, row)
		if len(losses) > 0 {
			r.falling = append(r.falling, row)
		}
	}
	return r
}

func hiddenColumns(frozen, final Cells) (gains, losses []int) {
	for i, cell := range frozen.All() {
		switch {
		case final.At(i).Score.Cmp(cell.Score) < 0:
			losses = append(losses, i)
		case cell.Pending > 0, !cell.SameResult(final.At(i)):
			gains = append(gains, i)
		}
	}
	return gains, losses
}

func (r *resolver) run() {
	for len(r.unsettled) > 0 {
		lowest := r.unsettled[len(r.unsettled)-1]
		if row := cmp.Or(r.hiddenTie(lowest), r.fallingTo(lowest)); row != nil {
			r.reveal(row)
		} else {
			r.settle(lowest)
		}
	}
}

// hiddenTie returns the last row that has a hidden cell and the lowest rank, or nil.
func (r *resolver) hiddenTie(lowest *resolvingRow) *resolvingRow {
	for _, row := range slices.Backward(r.unsettled) {
		if !r.ties(row, lowest) {
			break
		}
		if len(row.hidden) > 0 {
			return row
		}
	}
	return nil
}

// fallingTo returns a row that has a hidden cell and will end no better than the lowest, or nil.
func (r *resolver) fallingTo(lowest *resolvingRow) *resolvingRow {
	for _, row := range slices.Backward(r.falling) {
		if len(row.hidden) > 0 && r.contest.compare(row.final, &lowest.Row) >= 0 {
			return row
		}
	}
	return nil
}

func (r *resolver) ties(a, b *resolvingRow) bool { return r.contest.compare(&a.Row, &b.Row) == 0 }

func (r *resolver) reveal(row *resolvingRow) {
	from := r.placeFor(row)
	r.unsettled = slices.Delete(r.unsettled, from, from+1)

	column := row.hidden[0]
	row.hidden = row.hidden[1:]
	cell := row.final.Cells.At(column)
	cell.First = row.Cells.At(column).First
	row.Cells = row.Cells.With(column, cell)
	r.contest.total(&row.Row)

	to := r.placeFor(row)
	r.unsettled = slices.Insert(r.unsettled, to, row)
	r.steps = append(r.steps, Step{Row: row.Row, Column: column, Place: to, First: r.stars[column].reveal(row.ID)})
}

func (r *resolver) placeFor(row *resolvingRow) int {
	byOrder := func(a, b *resolvingRow) int { return r.contest.order(&a.Row, &b.Row) }
	place, _ := slices.BinarySearchFunc(r.unsettled, row, byOrder)
	return place
}

// settle takes the lowest row and those that tie with it, one step for each.
func (r *resolver) settle(lowest *resolvingRow) {
	for place, row := range slices.Backward(r.unsettled) {
		if !r.ties(row, lowest) {
			break
		}
		r.steps = append(r.steps, Step{Row: row.Row, Settles: true, Place: place})
		r.unsettled = r.unsettled[:place]
	}
}
