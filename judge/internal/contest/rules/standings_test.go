package rules_test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"queenside/judge/internal/contest/rules"
	"queenside/judge/internal/engine/score"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/model/result"
)

func earnsOnly(subtask string, earned int64, verdict result.Verdict) rules.Outcome {
	points := result.WholePoints(earned)
	return rules.Outcome{Verdict: verdict, Summary: score.Summary{
		Score:    points,
		Subtasks: map[string]result.Points{subtask: points},
		MaxScore: result.WholePoints(100),
	}}
}

var (
	start        = time.Date(2027, 1, 10, 9, 0, 0, 0, time.UTC)
	participants = []rules.Participant{
		{ID: 1, Account: "a"},
		{ID: 2, Account: "b"},
		{ID: 3, Account: "c"},
		{ID: 4, Account: "d"},
	}
	right = rules.Outcome{
		Verdict: result.AC,
		Solved:  true,
		Summary: score.Summary{Score: result.WholePoints(100)},
	}
	wrong    = rules.Outcome{Verdict: result.WA}
	low      = earnsOnly("low", 30, result.WA)
	high     = earnsOnly("high", 50, result.TLE)
	rest     = earnsOnly("rest", 20, result.WA)
	broken   = rules.Outcome{Verdict: result.CE}
	failed   = rules.Outcome{Verdict: result.JE}
	outcomes = []rules.Outcome{right, wrong, low, high, rest, broken, failed}
)

func fiveHours(style rules.Rules) rules.Contest {
	return rules.Contest{
		Rules:    style,
		Start:    start,
		Duration: 5 * time.Hour,
		Penalty:  20 * time.Minute,
		Problems: []string{"p", "q"},
	}
}

func at(minute float64) time.Time { return start.Add(time.Duration(minute * float64(time.Minute))) }

func sent(account int64, problem string, minute float64, o rules.Outcome) rules.Entry {
	return rules.Entry{Account: account, Problem: problem, At: at(minute), Outcome: o}
}

func TestEachRulesArithmetic(t *testing.T) {
	log := []rules.Entry{
		sent(
			1,
			"p",
			-1,
			right,
		),
		sent(1, "p", 1, broken),
		sent(1, "p", 2, failed),
		sent(1, "p", 3, low),
		sent(1, "p", 10.99, right),
		sent(1, "p", 11, wrong),
		sent(2, "p", 20, low),
		sent(2, "p", 21, high),
		sent(2, "p", 22, low),
		sent(2, "q", 300, right),
	}
	for style, want := range map[rules.Rules]string{
		rules.ICPC:     "a 1 30 100, b 0 0 0",
		rules.IOI:      "a 1 0 100, b 0 0 80",
		rules.OI:       "b 0 0 30, a 0 0 0",
		rules.Practice: "b 1 0 150, a 1 0 100",
	} {
		var rows []string
		for _, r := range fiveHours(style).Standings(participants[:2], log, at(400), rules.PublicView) {
			rows = append(rows, fmt.Sprintf("%s %d %d %s", r.Account, r.Solved, r.Penalty, r.Score))
		}
		if got := strings.Join(rows, ", "); got != want {
			t.Errorf("%s: %s, want %s", style, got, want)
		}
	}
}

func TestFullMarksFromSeveralSubmissionsAreASolve(t *testing.T) {
	var log []rules.Entry
	earns := func(earned int, names ...string) rules.Outcome {
		p, report := &problem.Problem{}, &result.Report{Verdict: result.WA}
		for _, name := range names {
			p.Groups = append(p.Groups, problem.Group{Name: name, Points: big.NewRat(100, 3)})
			p.Cases = append(p.Cases, problem.Case{Group: name})
			report.Cases = append(report.Cases, result.Case{Group: name, Verdict: result.WA})
		}
		report.Cases[earned].Verdict = result.AC
		return rules.OutcomeOf(p, report)
	}
	for i, earned := range []int{0, 1, 0, 2} {
		log = append(log, sent(1, "p", float64(i), earns(earned, "x", "y", "z")))
	}
	renamed := append(slices.Clone(log[:2]), sent(1, "p", 3, earns(0, "easy", "y", "z")))
	row := fiveHours(rules.IOI).Standings(participants, renamed, at(400), rules.PublicView)[0]
	if row.Solved != 0 || row.Score.String() != "66.67" {
		t.Errorf("a renamed subtask counts twice: %+v", row)
	}
	row = fiveHours(rules.IOI).Standings(participants, log[:3], at(400), rules.PublicView)[0]
	if row.Solved != 0 || row.Score.String() != "66.67" {
		t.Errorf("two thirds give %+v", row)
	}
	rows := fiveHours(rules.IOI).Standings(participants, append(log, sent(2, "p", 9, right)), at(400), rules.PublicView)
	cell := rows[0].Cells.At(0)
	if rows[0].Solved != 1 || !cell.First || cell.Minute != 3 || rows[1].Cells.At(0).First || rows[1].Rank != 1 {
		t.Errorf("three thirds give %+v", rows[:2])
	}
}

func TestTheEarlierLastSolveBreaksATie(t *testing.T) {
	log := []rules.Entry{
		sent(1, "p", 10, right),
		sent(2, "p", 20, right),
		sent(3, "p", 20.5, right),
		sent(3, "q", 30, right),
		sent(2, "q", 30.5, right),
		sent(1, "q", 40, right),
	}
	var got []string
	for _, row := range fiveHours(rules.ICPC).Standings(participants, log, at(400), rules.PublicView) {
		got = append(got, fmt.Sprint(row.Rank, row.Account))
	}
	if fmt.Sprint(got) != "[1b 1c 3a 4d]" {
		t.Errorf("the ranks are %s", got)
	}
}

func TestTheFirstToSolveIsTheFirstToArriveNotToBeStored(t *testing.T) {
	for _, c := range []struct {
		earlier rules.Outcome
		want    string
	}{{right, "[b]"}, {rules.Outcome{}, "[]"}} {
		log := []rules.Entry{sent(1, "p", 10.5, right), sent(2, "p", 10.25, c.earlier)}
		var firsts []string
		for _, row := range fiveHours(rules.ICPC).Standings(participants, log, at(400), rules.JuryView) {
			if row.Cells.At(0).First {
				firsts = append(firsts, row.Account)
			}
		}
		if fmt.Sprint(firsts) != c.want {
			t.Errorf("after %q the first is %s, want %s", c.earlier.Verdict, firsts, c.want)
		}
	}
}

// forRandomLogs uses few distinct minutes, so that ties are common.
func forRandomLogs(t *testing.T, property func(rng *rand.Rand, c rules.Contest, log []rules.Entry) bool) {
	t.Helper()
	for seed := range uint64(1500) {
		rng := rand.New(rand.NewPCG(seed, 7))
		c := fiveHours([]rules.Rules{rules.ICPC, rules.IOI, rules.OI}[seed%3])
		log := make([]rules.Entry, rng.IntN(25))
		for i := range log {
			log[i] = sent(
				1+rng.Int64N(4),
				c.Problems[rng.IntN(2)],
				float64(60*rng.IntN(5)),
				outcomes[rng.IntN(len(outcomes))],
			)
		}
		slices.SortStableFunc(log, func(a, b rules.Entry) int { return a.At.Compare(b.At) })
		if !property(rng, c, log) {
			t.Fatalf("it fails for seed %d under %s rules: %+v", seed, c.Rules, log)
		}
	}
}

func TestTheOrderOfJudgingNeverAwardsAFirstTooSoon(t *testing.T) {
	forRandomLogs(t, func(rng *rand.Rand, c rules.Contest, log []rules.Entry) bool {
		firsts := func(rows []rules.Row) (holders []string) {
			for _, row := range rows {
				for i, cell := range row.Cells.All() {
					if cell.First {
						holders = append(holders, fmt.Sprint(row.Account, i))
					}
				}
			}
			return holders
		}
		final, partial := c.Standings(participants, log, at(400), rules.JuryView), slices.Clone(log)
		for i := range partial {
			partial[i].Outcome = rules.Outcome{}
		}
		var rows []rules.Row
		for _, i := range rng.Perm(len(log)) {
			partial[i] = log[i]
			rows = c.Standings(participants, partial, at(400), rules.JuryView)
			if slices.ContainsFunc(
				firsts(rows),
				func(holder string) bool { return !slices.Contains(firsts(final), holder) },
			) {
				return false
			}
		}
		return len(log) == 0 || reflect.DeepEqual(rows, final)
	})
}

func TestARankCountsThoseWhoAreBetter(t *testing.T) {
	forRandomLogs(t, func(_ *rand.Rand, c rules.Contest, log []rules.Entry) bool {
		merit := func(r rules.Row) []int {
			if c.Rules == rules.ICPC {
				return []int{r.Solved, -r.Penalty, -max(r.Cells.At(0).Minute, r.Cells.At(1).Minute)}
			}
			points, _ := strconv.Atoi(r.Score.String())
			return []int{points}
		}
		rows := c.Standings(participants, log, at(400), rules.JuryView)
		for _, row := range rows {
			notBetter := func(other rules.Row) bool { return slices.Compare(merit(other), merit(row)) <= 0 }
			if row.Rank != 1+len(slices.DeleteFunc(slices.Clone(rows), notBetter)) {
				return false
			}
		}
		return slices.IsSortedFunc(rows, func(a, b rules.Row) int { return a.Rank - b.Rank })
	})
}

func TestAFrozenBoardDoesNotDependOnFrozenResults(t *testing.T) {
	forRandomLogs(t, func(rng *rand.Rand, c rules.Contest, log []rules.Entry) bool {
		open, other := c.Standings(participants, log, at(400), rules.PublicView), slices.Clone(log)
		c.Freeze = 2 * time.Hour
		for i := range other {
			if !other[i].At.Before(at(180)) {
				other[i].Outcome = outcomes[rng.IntN(len(outcomes))]
			}
		}
		hides := reflect.DeepEqual(
			c.Standings(participants, log, at(400), rules.PublicView),
			c.Standings(participants, other, at(400), rules.PublicView),
		)
		jurySeesAll := reflect.DeepEqual(c.Standings(participants, log, at(400), rules.JuryView), open)
		c.Thawed = true
		return hides && jurySeesAll &&
			reflect.DeepEqual(c.Standings(participants, log, at(400), rules.PublicView), open)
	})
}

func TestAnExtensionAfterTheThawFreezesAgain(t *testing.T) {
	c := fiveHours(rules.ICPC)
	c.Freeze, c.Thawed = time.Hour, true
	c.Changes = c.Extended(30*time.Minute, at(310))
	if from, hidden := c.HiddenFrom(at(311)); !hidden || !from.Equal(at(300)) {
		t.Errorf("hidden is %t, from %v", hidden, from)
	}
}
