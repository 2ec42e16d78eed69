package rules

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"time"

	"queenside/judge/internal/base/printable"
	"queenside/judge/internal/engine/score"
	"queenside/judge/internal/model/result"
)

// Entry is a submission in the log.
type Entry struct {
	ID, Account int64
	Problem     string
	At          time.Time
	// IsPractice says that it was sent as practice after the contest. It is never ranked, whatever the clock does.
	IsPractice bool
	// Virtual is the id of the virtual sitting that it was sent in, or 0. It is then practice too.
	Virtual int64
	Outcome
}

// Participant is an account that is in the standings.
type Participant struct {
	ID                  int64
	Account, Name       string
	Group, Organisation string
	// Unofficial is listed by its results, but takes no rank and is never first to solve.
	Unofficial bool
}

// Row is a participant's standing.
type Row struct {
	Participant
	// Rank is 0 for an unofficial row.
	Rank, Solved int
	Penalty      int // in minutes
	// Score is the sum of the cells' scores as they are shown.
	Score result.Points
	Cells Cells

	lastSolve int
}

// Cell is a participant's standing on one problem.
type Cell struct {
	// Tries counts the judged attempts, under ICPC rules only those that cost or solved.
	Tries, Pending int
	Solved, First  bool
	Minute         int // of the solve
	Score          result.Points

	best score.Best
}

// IsTried reports whether there is anything to show.
func (cell Cell) IsTried() bool { return cell.Tries+cell.Pending > 0 }

// SameResult reports whether two cells tell the same of their own submissions, whoever was first.
func (cell Cell) SameResult(other Cell) bool {
	return cell.Tries == other.Tries && cell.Pending == other.Pending && cell.Solved == other.Solved &&
		cell.Minute == other.Minute && cell.Score.Cmp(other.Score) == 0
}

// View says whom standings are for.
type View int

// In the public view, a result that is hidden at present counts as pending.
const (
	PublicView View = iota
	JuryView
)

// Standings ranks participants by a log that has each one's submissions in order. Those of different participants may
// be out of order, since one that arrived first may have taken longer to store.
func (c Contest) Standings(participants []Participant, log []Entry, now time.Time, view View) []Row {
	rows, _ := c.standings(participants, log, now, view)
	return rows
}

// standings also returns, for each problem, the submission that was the first to solve it, or may yet be.
func (c *Contest) standings(participants []Participant, log []Entry, now time.Time, view View) ([]Row, []firstSolve) {
	rows := emptyRows(participants, len(c.Problems))
	hiddenFrom, hides := c.HiddenFrom(now)
	hides = hides && view == PublicView

	var pending Outcome
	firsts := make([]firstSolve, len(c.Problems))
	for entry := range c.ranked(participants, log) {
		outcome := &entry.Outcome
		if hides && !entry.At.Before(hiddenFrom) {
			outcome = &pending
		}
		cell := rows[entry.participant].Cells.edit(entry.column)
		c.count(cell, outcome, entry.At)
		if participants[entry.participant].Unofficial {
			continue
		}
		// Nobody is first while an earlier submission may yet turn out right.
		first := &firsts[entry.column]
		isEarliest := first.entry.Entry == nil || entry.isBefore(first.entry)
		if isEarliest && (cell.Solved || outcome.isPending()) {
			*first = firstSolve{entry: entry, isSolved: cell.Solved}
		}
	}
	for _, first := range firsts {
		if first.isSolved && c.Rules != OI {
			rows[first.entry.participant].Cells.edit(first.entry.column).First = true
		}
	}
	for i := range rows {
		c.total(&rows[i])
	}
	c.rank(rows)
	return rows, firsts
}

// HidesResultOf reports whether the public view is the same whatever a submission's result is.
func (c Contest) HidesResultOf(entry Entry, now time.Time) bool {
	if c.Window > 0 && !c.HidesVerdicts(now) { // Each horizon has a public view.
		at, _ := c.RankedAt(&entry)
		return c.IsFrozen(now) && !at.Before(c.FreezeStart())
	}
	hiddenFrom, hides := c.HiddenFrom(now)
	return hides && !entry.At.Before(hiddenFrom)
}

// rankedEntry is a submission that counts, with its indices in the log, the participants and the problems.
type rankedEntry struct {
	*Entry
	// At is when it is ranked, in place of when it was made.
	At time.Time

	index, participant, column int
}

func (e rankedEntry) isBefore(other rankedEntry) bool {
	return cmp.Or(e.At.Compare(other.At), e.index-other.index) < 0
}

// ranked returns the submissions that count.
func (c *Contest) ranked(participants []Participant, log []Entry) iter.Seq[rankedEntry] {
	indexOf := make(map[int64]int, len(participants))
	for i, participant := range participants {
		indexOf[participant.ID] = i
	}
	columnOf := c.columns()
	return func(yield func(rankedEntry) bool) {
		for i := range log {
			entry := &log[i]
			participant, takesPart := indexOf[entry.Account]
			column, isListed := columnOf[entry.Problem]
			at, isRanked := c.RankedAt(entry)
			counts := takesPart && isListed && isRanked && !c.isBeyondHorizon(at)
			if counts && !yield(rankedEntry{Entry: entry, At: at, index: i, participant: participant, column: column}) {
				return
			}
		}
	}
}

func (c *Contest) columns() map[string]int {
	columnOf := make(map[string]int, len(c.Problems))
	for i, id := range c.Problems {
		columnOf[id] = i
	}
	return columnOf
}

// firstSolve is the earliest submission that has solved a problem, or may yet.
type firstSolve struct {
	entry    rankedEntry
	isSolved bool
}

// noPoints is shared by all cells that have none.
var noPoints = result.WholePoints(0)

func emptyRows(participants []Participant, problems int) []Row {
	rows := make([]Row, len(participants))
	for i, participant := range participants {
		rows[i] = Row{Participant: participant, Cells: Cells{columns: problems}}
	}
	return rows
}

// count adds a submission to a cell.
func (c *Contest) count(cell *Cell, o *Outcome, at time.Time) {
	var isTry bool
	switch c.Rules {
	case ICPC:
		isTry = cell.countUntilSolved(o)
	case OI:
		isTry = cell.countLast(o)
	default:
		isTry = cell.countBest(o, c.Rules)
	}
	if !isTry {
		return
	}
	cell.Tries++
	if cell.Solved && c.Rules != Practice {
		cell.Minute = int(at.Sub(c.Start) / time.Minute)
	}
}

// countUntilSolved is ICPC's way: only a solve earns anything, and what does not compile is free.
func (cell *Cell) countUntilSolved(o *Outcome) (isTry bool) {
	switch {
	case cell.Solved, o.Verdict == result.CE:
		return false
	case o.isPending():
		cell.Pending++
		return false
	case o.Solved:
		cell.Solved = true
		cell.Score = cell.Score.AtLeast(o.Score)
	}
	return true
}

// countLast is OI's way: each submission replaces the one before.
func (cell *Cell) countLast(o *Outcome) (isTry bool) {
	if o.isPending() {
		cell.Pending++
		cell.Score = noPoints
		cell.Solved = false
		return false
	}
	cell.Pending = 0
	cell.Score = cmp.Or(o.Score, noPoints)
	cell.Solved = o.hasFullMarks()
	return true
}

// countBest keeps the highest score. Under IOI rules, that may be put together from several submissions.
func (cell *Cell) countBest(o *Outcome, rules Rules) (isTry bool) {
	switch {
	case cell.Solved:
		cell.Score = cell.Score.AtLeast(o.Score) // The problem may since have come to be worth more.
		return false
	case o.isPending():
		cell.Pending++
		return false
	case rules == IOI:
		completesMax := cell.best.Add(o.Summary)
		cell.Solved = completesMax || o.hasFullMarks()
		cell.Score = cell.Score.AtLeast(cell.best.Score())
	default:
		cell.Solved = o.hasFullMarks()
		cell.Score = cell.Score.AtLeast(o.Score)
	}
	return true
}

// hasFullMarks is what a solve means where points decide. A problem without a maximum has none.
func (o *Outcome) hasFullMarks() bool { return o.Solved && !o.Unbounded }

func (c *Contest) total(row *Row) {
	row.Solved, row.Penalty, row.lastSolve = 0, 0, 0
	var sum result.Sum
	for i := range row.Cells.stored {
		cell := &row.Cells.stored[i]
		if cell.Score != noPoints {
			sum.AddRounded(cell.Score)
		}
		if !cell.Solved {
			continue
		}
		row.Solved++
		if c.Rules == ICPC {
			row.Penalty += cell.Minute + (cell.Tries-1)*int(c.Penalty/time.Minute)
			row.lastSolve = max(row.lastSolve, cell.Minute)
		}
	}
	row.Score = noPoints
	if sum.Cmp(noPoints) != 0 {
		row.Score = sum.Points()
	}
}

// rank lets equals share a rank, and lists them by account.
func (c *Contest) rank(rows []Row) {
	slices.SortFunc(rows, func(a, b Row) int { return c.order(&a, &b) })
	var above *Row
	official := 0
	for i := range rows {
		row := &rows[i]
		if row.Unofficial {
			continue
		}
		official++
		row.Rank = official
		if above != nil && c.compare(above, row) == 0 {
			row.Rank = above.Rank
		}
		above = row
	}
}

func (c *Contest) order(a, b *Row) int {
	if order := c.compare(a, b); order != 0 {
		return order
	}
	return cmp.Or(printable.CompareNaturally(a.Account, b.Account), cmp.Compare(a.ID, b.ID))
}

// compare puts the better row first.
func (c *Contest) compare(a, b *Row) int {
	if c.Rules == ICPC {
		return cmp.Or(b.Solved-a.Solved, a.Penalty-b.Penalty, a.lastSolve-b.lastSolve)
	}
	return b.Score.Cmp(a.Score)
}

// TieKey is the same for two rows exactly if they share a rank.
func (c Contest) TieKey(row Row) string {
	if c.Rules == ICPC {
		return fmt.Sprint(row.Solved, row.Penalty, row.lastSolve)
	}
	return row.Score.String()
}
