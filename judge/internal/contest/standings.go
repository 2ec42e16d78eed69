package contest

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"queenside/judge/internal/blob"
	"queenside/judge/internal/printable"
	"queenside/judge/internal/result"
)

// Points are in billionths, so that sums are exact and quick.
type Points int64

const onePoint = 1_000_000_000

// PointsOf converts an exact score, which may be unknown.
func PointsOf(score result.Points) Points {
	if score.Exact == nil {
		return 0
	}
	points, _ := strconv.ParseInt(strings.Replace(score.Exact.FloatString(9), ".", "", 1), 10, 64)
	return Points(points)
}

func (p Points) rounded() Points {
	const hundredth = onePoint / 100
	return (p + hundredth/2) / hundredth * hundredth
}

func (p Points) String() string {
	return strconv.FormatFloat(float64(p.rounded())/onePoint, 'f', -1, 64)
}

// Outcome is as much of a result as standings depend on.
type Outcome struct {
	// Verdict is empty until there is one.
	Verdict result.Verdict `json:"verdict"`
	Score   Points         `json:"score"`
	Solved  bool           `json:"solved"`
	// Subtasks is empty unless their points add up to the score. MaxScore and Scheme come with them.
	Subtasks map[string]Points `json:"subtasks,omitempty"`
	MaxScore Points            `json:"max_score,omitempty"`
	// Scheme stands for the names and worths of all subtasks. Only results with one scheme can be put together.
	Scheme string `json:"scheme,omitempty"`
}

// OutcomeOf reduces a report.
func OutcomeOf(report *result.Report) Outcome {
	o := Outcome{Verdict: report.Verdict, Score: PointsOf(report.Score)}
	o.Solved = o.Verdict == result.AC && o.Score >= PointsOf(report.MaxScore)
	subtasks, sum := map[string]Points{}, Points(0)
	worths := map[string]Points{}
	for _, g := range report.Groups {
		worths[g.Name] = PointsOf(g.MaxScore)
		if points := PointsOf(g.Score); points > 0 {
			subtasks[g.Name], sum = points, sum+points
		}
	}
	if sum > 0 && sum.rounded() == o.Score.rounded() {
		o.Subtasks, o.MaxScore, o.Scheme = subtasks, PointsOf(report.MaxScore), blob.DigestOf(worths).String()[:12]
	}
	return o
}

// isPending holds for a judge error too, which costs nothing until the jury has dealt with it.
func (o Outcome) isPending() bool { return o.Verdict == "" || o.Verdict == result.JE }

// Entry is a submission in the log.
type Entry struct {
	ID, Account int64
	Problem     string
	At          time.Time
	Outcome
}

// Entrant is an account that is ranked.
type Entrant struct {
	ID            int64
	Account, Name string
}

// Row is an entrant's standing.
type Row struct {
	Entrant
	Rank, Solved int
	Penalty      int // in minutes
	Score        Points
	// Cells has one for each problem.
	Cells []Cell

	lastSolve int
}

// Cell is an entrant's standing on one problem.
type Cell struct {
	// Tries counts the judged attempts, under ICPC rules only those that cost or solved.
	Tries, Pending int
	Solved, First  bool
	Minute         int // of the solve
	Score          Points

	subtasks map[subtask]Points
}

type subtask struct{ scheme, name string }

// Standings ranks entrants by a log that is in the order of submission. Unless jury is set, what is hidden at that moment counts as pending.
func (c Contest) Standings(entrants []Entrant, log []Entry, now time.Time, jury bool) []Row {
	rows, cells := make([]Row, len(entrants)), make([]Cell, len(entrants)*len(c.Problems))
	rowOf, columnOf := make(map[int64]*Row, len(entrants)), map[string]int{}
	for i, entrant := range entrants {
		rows[i] = Row{Entrant: entrant, Cells: cells[i*len(c.Problems):][:len(c.Problems)]}
		rowOf[entrant.ID] = &rows[i]
	}
	for i, id := range c.Problems {
		columnOf[id] = i
	}
	hiddenFrom, hides := c.HiddenFrom(now)
	firstIsTaken := make([]bool, len(c.Problems))
	for i := range log {
		entry := &log[i]
		row := rowOf[entry.Account]
		column, listed := columnOf[entry.Problem]
		if row == nil || !listed || c.PhaseAt(entry.At) != Running {
			continue
		}
		outcome, cell := entry.Outcome, &row.Cells[column]
		if hides && !jury && !entry.At.Before(hiddenFrom) {
			outcome = Outcome{}
		}
		c.count(cell, outcome, entry.At)
		// Nobody is first while an earlier submission may yet turn out right.
		if !firstIsTaken[column] && (cell.Solved || outcome.isPending()) {
			firstIsTaken[column], cell.First = true, cell.Solved && c.Rules != OI
		}
	}
	for i := range rows {
		c.total(&rows[i])
	}
	c.rank(rows)
	return rows
}

func (c Contest) count(cell *Cell, o Outcome, at time.Time) {
	switch {
	case cell.Solved && c.Rules != OI:
		return
	case o.isPending():
		if cell.Pending++; c.Rules == OI {
			cell.Score, cell.Solved = 0, false
		}
		return
	case c.Rules == ICPC && o.Verdict == result.CE:
		return
	case c.Rules == OI:
		cell.Score, cell.Pending = o.Score, 0
	case c.Rules != ICPC || o.Solved:
		cell.Score = max(cell.Score, o.Score)
	}
	cell.Tries, cell.Solved = cell.Tries+1, o.Solved
	if c.Rules == IOI && len(o.Subtasks) > 0 {
		cell.keepBest(o)
	}
	if cell.Solved && c.Rules != Practice {
		cell.Minute = int(at.Sub(c.Start) / time.Minute)
	}
}

// keepBest takes each subtask from the submission that did best on it. Full marks are a solve, however they came together.
func (cell *Cell) keepBest(o Outcome) {
	if cell.subtasks == nil {
		cell.subtasks = map[subtask]Points{}
	}
	for name, points := range o.Subtasks {
		key := subtask{o.Scheme, name}
		cell.subtasks[key] = max(cell.subtasks[key], points)
	}
	var sum Points
	for key, points := range cell.subtasks {
		if key.scheme == o.Scheme {
			sum += points
		}
	}
	cell.Score = max(cell.Score, sum)
	// Each subtask may have lost a billionth in rounding.
	cell.Solved = cell.Solved || sum+Points(len(cell.subtasks)) >= o.MaxScore
}

func (c Contest) total(row *Row) {
	for _, cell := range row.Cells {
		if row.Score += cell.Score.rounded(); !cell.Solved {
			continue
		}
		if row.Solved++; c.Rules == ICPC {
			row.Penalty += cell.Minute + (cell.Tries-1)*int(c.Penalty/time.Minute)
			row.lastSolve = max(row.lastSolve, cell.Minute)
		}
	}
}

// rank lets equals share a rank, and lists them by account.
func (c Contest) rank(rows []Row) {
	order := func(a, b *Row) int {
		if c.Rules == ICPC {
			return cmp.Or(b.Solved-a.Solved, a.Penalty-b.Penalty, a.lastSolve-b.lastSolve)
		}
		return cmp.Compare(b.Score, a.Score)
	}
	slices.SortFunc(rows, func(a, b Row) int {
		if better := order(&a, &b); better != 0 {
			return better
		}
		return printable.CompareNaturally(a.Account, b.Account)
	})
	for i := range rows {
		if rows[i].Rank = i + 1; i > 0 && order(&rows[i-1], &rows[i]) == 0 {
			rows[i].Rank = rows[i-1].Rank
		}
	}
}
