package rules_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"queenside/judge/internal/contest/rules"
	"queenside/judge/internal/engine/score"
	"queenside/judge/internal/model/result"
	"queenside/judge/internal/testkit"
)

// frozenContest is frozen from minute 120.
func frozenContest(style rules.Rules) rules.Contest {
	c := fiveHours(style)
	c.Freeze = 3 * time.Hour
	return c
}

func teamsOf(count int) (teams []rules.Participant) {
	for id := range int64(count) {
		teams = append(teams, rules.Participant{ID: id + 1, Account: fmt.Sprint("t", id+1)})
	}
	return teams
}

func placeOf(rows []rules.Row, id int64) int {
	return slices.IndexFunc(rows, func(row rules.Row) bool { return row.ID == id })
}

// afterStep does to a board what the ceremony's page does.
func afterStep(c rules.Contest, before []rules.Row, step rules.Step) []rules.Row {
	rows := slices.Clone(before)
	from := placeOf(rows, step.ID)
	moved := step.Row
	moved.Cells = rows[from].Cells
	if !step.Settles {
		moved.Cells = moved.Cells.With(step.Column, step.Cells.At(step.Column))
	}
	rows = slices.Insert(slices.Delete(rows, from, from+1), step.Place, moved)
	if step.First != 0 {
		cells := &rows[placeOf(rows, step.First)].Cells
		starred := cells.At(step.Column)
		starred.First = true
		*cells = cells.With(step.Column, starred)
	}
	for i := range rows {
		rows[i].Rank = i + 1
		if i > 0 && c.TieKey(rows[i]) == c.TieKey(rows[i-1]) {
			rows[i].Rank = rows[i-1].Rank
		}
	}
	return rows
}

// shown is all that a board shows of some rows.
func shown(rows ...rules.Row) string {
	var text strings.Builder
	for _, row := range rows {
		fmt.Fprint(&text, "\n", row.Rank, " ", row.Account, " ", row.Solved, row.Penalty, row.Score)
		for _, cell := range row.Cells.All() {
			fmt.Fprint(&text, " | ", cell.Tries, cell.Pending, cell.Solved, cell.First, cell.Minute, cell.Score)
		}
	}
	return text.String()
}

// played is a ceremony with its boards: the one at its start, and the one after each step.
type played struct {
	rules.Ceremony
	contest rules.Contest
	teams   []rules.Participant
	log     []rules.Entry
	boards  [][]rules.Row
}

func play(c rules.Contest, teams []rules.Participant, log []rules.Entry) played {
	p := played{Ceremony: c.Ceremony(teams, log), contest: c, teams: teams, log: log}
	p.boards = [][]rules.Row{p.Start}
	for i, step := range p.Steps {
		p.boards = append(p.boards, afterStep(c, p.boards[i], step))
	}
	return p
}

func scoring(points int64) rules.Outcome {
	return rules.Outcome{Verdict: result.WA, Summary: score.Summary{Score: result.WholePoints(points)}}
}

// forRandomCeremonies uses few distinct minutes and scores, so that ties are common.
func forRandomCeremonies(t *testing.T, property func(p played) error) {
	t.Helper()
	t.Parallel()
	worthMore := right
	worthMore.Score = result.WholePoints(150)
	drawn := append([]rules.Outcome{right, right, worthMore, scoring(-30), scoring(-100), {}}, outcomes...)
	for seed := range uint64(testkit.Rounds(900)) {
		rng := rand.New(rand.NewPCG(seed, 17))
		c := frozenContest([]rules.Rules{rules.ICPC, rules.IOI, rules.OI}[seed%3])
		c.Problems = []string{"p", "q", "r"}
		c.Freeze = pick(rng, 0, time.Hour, c.Freeze, c.Freeze, c.Duration)
		log := make([]rules.Entry, rng.IntN(35))
		for i := range log {
			log[i] = sent(1+rng.Int64N(7), pick(rng, c.Problems...), float64(60*rng.IntN(6)), pick(rng, drawn...))
			log[i].IsPractice = rng.IntN(10) == 0
		}
		slices.SortStableFunc(log, func(a, b rules.Entry) int { return a.At.Compare(b.At) })
		if err := property(play(c, teamsOf(rng.IntN(8)), log)); err != nil {
			t.Fatalf("seed %d, under %s rules: %v", seed, c.Rules, err)
		}
	}
}

func sameBoards(got, want []rules.Row) error {
	if shown(got...) != shown(want...) {
		return fmt.Errorf("the board is%s\nwant%s", shown(got...), shown(want...))
	}
	return nil
}

func TestACeremonyLeadsFromThePublicStandingsToTheFinalOnes(t *testing.T) {
	forRandomCeremonies(t, func(p played) error {
		if err := sameBoards(p.Start, p.contest.Standings(p.teams, p.log, at(400), rules.PublicView)); err != nil {
			return err
		}
		p.contest.Thawed = true
		if err := sameBoards(p.contest.Ceremony(p.teams, p.log).Start, p.Start); err != nil {
			return fmt.Errorf("after the thaw: %w", err)
		}
		return sameBoards(p.boards[len(p.Steps)], p.contest.Standings(p.teams, p.log, at(400), rules.PublicView))
	})
}

// This covers the order, the ties and the marks for the first to solve, none of which may rest on a hidden result.
func TestEachBoardOfACeremonyIsTheStandingsOfWhatHasBeenRevealed(t *testing.T) {
	forRandomCeremonies(t, func(p played) error {
		known := slices.Clone(p.log)
		for i := range known {
			if !known[i].At.Before(p.contest.End().Add(-p.contest.Freeze)) {
				known[i].Outcome = rules.Outcome{}
			}
		}
		for i, step := range p.Steps {
			for j, entry := range p.log {
				if !step.Settles && entry.Account == step.ID && entry.Problem == p.contest.Problems[step.Column] {
					known[j] = entry
				}
			}
			want := p.contest.Standings(p.teams, known, at(400), rules.JuryView)
			if err := sameBoards(p.boards[i+1], want); err != nil {
				return fmt.Errorf("after step %d: %w", i, err)
			}
		}
		return nil
	})
}

func TestRowsAreSettledFromTheBottomAndKeepTheirPlaceAndRank(t *testing.T) {
	forRandomCeremonies(t, func(p played) error {
		unsettled := len(p.teams)
		for i, step := range p.Steps {
			if !step.Settles {
				continue
			}
			unsettled--
			settled := p.boards[i][unsettled]
			if step.Place != unsettled || settled.ID != step.ID {
				return fmt.Errorf("step %d settles %s at %d", i, step.Account, step.Place)
			}
			for _, board := range p.boards[i:] {
				if row := board[unsettled]; row.ID != settled.ID || row.Rank != settled.Rank {
					return fmt.Errorf("the settled row%s\ngives way to%s", shown(settled), shown(row))
				}
			}
			revealsMore := func(later rules.Step) bool { return later.ID == step.ID }
			if slices.ContainsFunc(p.Steps[i+1:], revealsMore) {
				return fmt.Errorf("%s has a step after it is settled", step.Account)
			}
		}
		if unsettled != 0 {
			return fmt.Errorf("%d rows are never settled", unsettled)
		}
		return nil
	})
}

func script(c rules.Contest, teams int, log ...rules.Entry) string {
	var steps []string
	for _, step := range c.Ceremony(teamsOf(teams), log).Steps {
		text := fmt.Sprintf("%s %s to %d", step.Account, c.Problems[step.Column], step.Place+1)
		switch {
		case step.Settles:
			text = step.Account + " stays"
		case step.First != 0:
			text += fmt.Sprint(" ★t", step.First)
		}
		steps = append(steps, text)
	}
	return strings.Join(steps, ", ")
}

func TestTheOrderOfACeremony(t *testing.T) {
	for _, c := range []struct {
		name  string
		rules rules.Rules
		log   []rules.Entry
		want  string
	}{
		{
			name:  "a row that rises leaves its other cell for later, and its star awaits an earlier try",
			rules: rules.ICPC,
			log: []rules.Entry{
				sent(1, "p", 10, right), sent(2, "p", 20, wrong), sent(2, "p", 110, right),
				sent(3, "p", 121, right), sent(1, "q", 130, wrong), sent(3, "q", 140, right),
			},
			want: "t3 p to 2, t2 stays, t3 q to 1, t1 q to 2 ★t3, t1 stays, t3 stays",
		},
		{
			name:  "a rank is not announced while a tie may be broken",
			rules: rules.IOI,
			log:   []rules.Entry{sent(1, "p", 200, low), sent(2, "q", 200, wrong)},
			want:  "t2 q to 2, t1 p to 1, t3 stays, t2 stays, t1 stays",
		},
		{
			name:  "a row that falls does so before those that it passes are settled",
			rules: rules.OI,
			log:   []rules.Entry{sent(1, "p", 10, high), sent(2, "p", 10, low), sent(1, "q", 200, scoring(-60))},
			want:  "t1 q to 3, t1 stays, t3 stays, t2 stays",
		},
		{
			name:  "a row that has risen may yet fall",
			rules: rules.OI,
			log:   []rules.Entry{sent(2, "p", 10, low), sent(1, "p", 200, high), sent(1, "q", 200, scoring(-30))},
			want:  "t1 p to 1, t3 stays, t1 q to 2, t1 stays, t2 stays",
		},
		{
			name:  "a loss is revealed last",
			rules: rules.OI,
			log:   []rules.Entry{sent(2, "p", 10, low), sent(1, "p", 200, scoring(-60)), sent(1, "q", 200, high)},
			want:  "t1 q to 1, t1 p to 3, t1 stays, t3 stays, t2 stays",
		},
	} {
		if got := script(frozenContest(c.rules), 3, c.log...); got != c.want {
			t.Errorf("%s:\n%s, want\n%s", c.name, got, c.want)
		}
	}
}

func TestACeremonyCountsRankedSubmissionsWithoutAResult(t *testing.T) {
	log := []rules.Entry{
		sent(1, "p", 10, failed), sent(2, "p", 200, failed), sent(2, "q", 210, rules.Outcome{}),
		sent(9, "p", 220, failed), sent(1, "q", 301, failed),
	}
	if got := frozenContest(rules.ICPC).Ceremony(participants, log); got.Unjudged != 1 || got.JudgeErrors != 2 {
		t.Errorf("%d are unjudged, and %d are judge errors", got.Unjudged, got.JudgeErrors)
	}
}

// BenchmarkCeremony has 13 problems, and 20 submissions for each team, all of them frozen.
func BenchmarkCeremony(b *testing.B) {
	for _, style := range []rules.Rules{rules.ICPC, rules.IOI, rules.OI} {
		for _, count := range []int{1000, 4000} {
			rng := rand.New(rand.NewPCG(1, 2))
			c := fiveHours(style)
			c.Freeze = c.Duration
			c.Problems = strings.Split("abcdefghijklm", "")
			teams := teamsOf(count)
			log := make([]rules.Entry, 20*count)
			for i := range log {
				minute := 300 * float64(i) / float64(len(log))
				log[i] = sent(pick(rng, teams...).ID, pick(rng, c.Problems...), minute, pick(rng, outcomes[:6]...))
			}
			b.Run(fmt.Sprint(style, "/", count), func(b *testing.B) {
				before := cpuTime(b)
				for b.Loop() {
					c.Ceremony(teams, log)
				}
				b.ReportMetric((cpuTime(b)-before).Seconds()*1000/float64(b.N), "cpu-ms/op")
			})
		}
	}
}
