package rules_test

import (
	"encoding/json"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"queenside/judge/internal/contest/rules"
	"queenside/judge/internal/engine/score"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/model/result"
	"queenside/judge/internal/testkit"
)

// forEveryShape draws problems, each with the reports of one contestant.
func forEveryShape(t *testing.T, property func(t *testing.T, d drawn, p *problem.Problem, reports []*result.Report)) {
	t.Parallel()
	shapes := map[string]bool{}
	seeds := uint64(40)
	if testkit.Thorough() {
		seeds = 1000
	}
	for seed := range seeds {
		rng := rand.New(rand.NewPCG(seed, 13))
		d := pick(rng, drawNative, drawLegacy, drawLegacy, drawLegacy, drawCurrent)(rng)
		p, err := d.load(t)
		if err != nil {
			t.Fatalf("seed %d: %v\n%v", seed, err, d.files)
		}
		var reports []*result.Report
		for range 12 {
			reports = append(reports, drawReport(rng, p, pick(rng, 0.1, 0.3, 0.6)))
		}
		property(t, d, p, append(reports, drawReport(rng, p, 0)))
		if t.Failed() {
			t.Fatalf("seed %d draws %v", seed, d.files)
		}
		shapes[d.shape] = true
	}
	if len(shapes) != 8 {
		t.Errorf("only these shapes were drawn: %v", shapes)
	}
}

// cellsAfterEach returns the contestant's cell as it is after each report.
func cellsAfterEach(style rules.Rules, p *problem.Problem, reports []*result.Report) (cells []rules.Cell) {
	var log []rules.Entry
	for i, report := range reports {
		log = append(log, sent(1, "p", float64(i), rules.OutcomeOf(p, report)))
		cells = append(cells, fiveHours(style).Standings(participants[:1], log, at(400), rules.JuryView)[0].Cells.At(0))
	}
	return cells
}

func TestAScoreNeverPassesABoundedMaximum(t *testing.T) {
	forEveryShape(t, func(t *testing.T, d drawn, p *problem.Problem, reports []*result.Report) {
		maximum := score.For(p).Max()
		if d.unbounded != (maximum.Exact == nil) {
			t.Errorf("the maximum is %s, and unbounded is %t", maximum, d.unbounded)
		}
		if maximum.Exact == nil {
			return
		}
		for _, report := range reports {
			if report.Verdict != result.JE && report.Score.Exact.Cmp(maximum.Exact) > 0 {
				t.Errorf("a submission scores %s of %s", report.Score, maximum)
			}
		}
		for _, style := range []rules.Rules{rules.ICPC, rules.IOI, rules.OI, rules.Practice} {
			for _, cell := range cellsAfterEach(style, p, reports) {
				if cell.Score.Cmp(stored(maximum)) > 0 {
					t.Errorf("under %s the board has %s of %s", style, cell.Score, maximum)
				}
			}
		}
		flawless := reports[len(reports)-1]
		if d.plain && !rules.OutcomeOf(p, flawless).Solved {
			t.Errorf("a flawless submission scores %s of %s", flawless.Score, maximum)
		}
	})
}

func TestAScoreNeverFallsWithAFurtherSubmission(t *testing.T) {
	forEveryShape(t, func(t *testing.T, _ drawn, p *problem.Problem, reports []*result.Report) {
		for _, style := range []rules.Rules{rules.IOI, rules.Practice} {
			var before rules.Cell
			for i, cell := range cellsAfterEach(style, p, reports) {
				if cell.Score.Cmp(before.Score) < 0 || before.Solved && !cell.Solved {
					t.Errorf("under %s, %+v is followed by %+v", style, before, cell)
				}
				if cell.Score.Cmp(stored(reports[i].Score)) < 0 {
					t.Errorf("under %s, a submission of %s leaves %s on the board", style, reports[i].Score, cell.Score)
				}
				before = cell
			}
		}
	})
}

func TestOnlyASumOfSubtasksIsPutTogether(t *testing.T) {
	forEveryShape(t, func(t *testing.T, d drawn, p *problem.Problem, reports []*result.Report) {
		reports = reports[:4]
		best, bestOfGroup := new(big.Rat), map[string]*big.Rat{}
		for _, report := range reports {
			if report.Verdict == result.JE || report.Score.Exact.Sign() <= 0 {
				continue
			}
			best = higher(best, report.Score.Exact)
			for _, g := range report.Groups {
				bestOfGroup[g.Name] = higher(bestOfGroup[g.Name], g.Score.Exact)
			}
		}
		together := new(big.Rat)
		for _, points := range bestOfGroup {
			together.Add(together, points)
		}
		if !d.unbounded && together.Cmp(score.For(p).NominalMax().Exact) > 0 {
			together = score.For(p).NominalMax().Exact
		}
		wants := map[rules.Rules]*big.Rat{rules.Practice: best}
		if d.addsUp {
			wants[rules.IOI] = together
		} else if d.neverAddsUp {
			wants[rules.IOI] = best
		}
		for style, want := range wants {
			got := cellsAfterEach(style, p, reports)[len(reports)-1].Score
			if got.String() != (result.Points{Exact: want}).String() {
				t.Errorf("under %s the board has %s, want %s", style, got, result.Points{Exact: want})
			}
		}
	})
}

// stored rounds points as an outcome does.
func stored(points result.Points) result.Points { return result.FromBillionths(points.Billionths()) }

func higher(a, b *big.Rat) *big.Rat {
	if a == nil || b.Cmp(a) > 0 {
		return b
	}
	return a
}

// Every rule ranks the higher score first, so such a problem must not reach the standings.
func TestAProblemWhereLowerIsBetterIsRefused(t *testing.T) {
	for seed := range uint64(10) {
		d := drawLegacy(rand.New(rand.NewPCG(seed, 13)))
		d.files["p/problem.yaml"] += "grading: {objective: min}\n"
		if _, err := d.load(t); err == nil || !strings.Contains(err.Error(), "better when lower") {
			t.Errorf("seed %d: the error is %v", seed, err)
		}
	}
}

func TestPointsOfAnySizeAreShownAndStoredExactly(t *testing.T) {
	for text, shown := range map[string]string{
		"10000000000": "10000000000", "123456789012345678901234567890.125": "123456789012345678901234567890.13",
		"-2.005": "-2.01", "-0.001": "0", "100/3": "33.33", "0": "0",
	} {
		exact, _ := new(big.Rat).SetString(text)
		written, err := json.Marshal(rules.Outcome{Summary: score.Summary{Score: result.Points{Exact: exact}}})
		testkit.Must(t, err)
		var read rules.Outcome
		testkit.Must(t, json.Unmarshal(written, &read))
		if got := read.Score.Rounded().String(); got != shown {
			t.Errorf("%s is shown as %s, want %s", text, got, shown)
		}
	}
}

func TestAnOutcomeIsStoredAsItAlwaysWas(t *testing.T) {
	p := &problem.Problem{
		Groups: []problem.Group{{Name: "x", Points: big.NewRat(200, 3)}, {Name: "y", Points: big.NewRat(100, 3)}},
		Cases:  []problem.Case{{Group: "x"}, {Group: "y"}},
	}
	cases := []result.Case{{Group: "x", Verdict: result.AC}, {Group: "y", Verdict: result.WA}}
	for verdict, want := range map[result.Verdict]string{
		result.JE: `{"verdict":"JE","score":0,"solved":false}`,
		result.WA: `{"verdict":"WA","score":66666666667,"solved":false,"subtasks":{"x":66666666667},` +
			`"max_score":100000000000,"scheme":"323f0ce619b4"}`,
	} {
		got, err := json.Marshal(rules.OutcomeOf(p, &result.Report{Verdict: verdict, Cases: cases}))
		if err != nil || string(got) != want {
			t.Errorf("it is stored as %s (%v), want %s", got, err, want)
		}
	}
}
