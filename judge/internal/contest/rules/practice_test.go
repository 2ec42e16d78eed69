package rules_test

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"queenside/judge/internal/contest/rules"
)

func TestPracticeWaitsUntilTheResultsAreOut(t *testing.T) {
	for _, style := range []rules.Rules{rules.ICPC, rules.IOI, rules.OI} {
		c := frozenContest(style)
		wants := func(minute float64, want bool) {
			t.Helper()
			if got := c.TakesPractice(at(minute)); got != want {
				t.Errorf("at minute %v it is %t for %+v", minute, got, c)
			}
		}
		c.PracticeAfter = true
		for _, minute := range []float64{-1, 10, 299, 300, 9000} {
			wants(minute, false)
		}
		c.Thawed = true
		wants(300, true)
		c.After = rules.AfterClosed
		wants(300, false)
		c.After, c.PracticeAfter, c.Freeze, c.Thawed = rules.AfterPractice, false, 0, false
		wants(-1, false)
		wants(299.99, false)
		wants(300, true)
		c.After = ""
		wants(300, false)
	}
}

// Practice lies within the contest's time once that has been extended over it.
func TestPracticeNeverReachesTheStandings(t *testing.T) {
	forRandomLogs(t, func(rng *rand.Rand, c rules.Contest, log []rules.Entry) bool {
		c.Freeze = frozenContest(c.Rules).Freeze
		for i := range log {
			log[i].IsPractice = rng.IntN(2) == 0
		}
		ranked := slices.DeleteFunc(slices.Clone(log), func(e rules.Entry) bool { return e.IsPractice })
		now, view := at(pick(rng, 250.0, 400)), pick(rng, rules.PublicView, rules.JuryView)
		want := c.Standings(participants, ranked, now, view)
		return reflect.DeepEqual(c.Standings(participants, log, now, view), want)
	})
}

func TestOwnCellsAreTheFinalOnesButTellNothingOfOthers(t *testing.T) {
	forRandomLogs(t, func(_ *rand.Rand, c rules.Contest, log []rules.Entry) bool {
		rows := c.Standings(participants, log, at(400), rules.JuryView)
		own := c.OwnCells(1, log, at(400))
		for column, final := range rows[placeOf(rows, 1)].Cells.All() {
			if !own[column].Ranked.SameResult(final) || own[column].Ranked.First {
				return false
			}
		}
		return len(own) == len(c.Problems)
	})
}

func TestOwnPracticeKeepsTheBestAndIsHiddenWithTheVerdicts(t *testing.T) {
	log := []rules.Entry{sent(1, "p", -5, right), sent(1, "p", 310, high), sent(1, "p", 320, low)}
	for i := range log {
		log[i].IsPractice = true
	}
	for style, want := range map[rules.Rules]string{rules.ICPC: "0", rules.IOI: "80", rules.OI: "50"} {
		own := fiveHours(style).OwnCells(1, log, at(400))[0]
		if own.Practice.Score.String() != want || own.Practice.Tries != 2 || own.Ranked.IsTried() {
			t.Errorf("under %s rules it is %+v", style, own)
		}
	}
	reopened := fiveHours(rules.OI)
	reopened.Duration *= 2
	if own := reopened.OwnCells(1, log, at(400))[0]; own.Practice.IsTried() || own.Practice.Score.IsPositive() {
		t.Errorf("under hidden verdicts it is %+v", own)
	}
}
