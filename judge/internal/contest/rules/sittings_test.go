package rules_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"queenside/judge/internal/contest/rules"
)

// forRandomContests draws plain contests of five hours, with logs in the order of their times.
func forRandomContests(t *testing.T, property func(rng *rand.Rand, c rules.Contest, log []rules.Entry)) {
	t.Parallel()
	for seed := range uint64(150) {
		rng := rand.New(rand.NewPCG(seed, 18))
		c := fiveHours(pick(rng, rules.ICPC, rules.IOI, rules.OI))
		c.Freeze = pick(rng, 0, time.Hour)
		var log []rules.Entry
		for range 30 {
			log = append(log, sent(1+rng.Int64N(4), pick(rng, "p", "q"), 320*rng.Float64(), pick(rng, outcomes...)))
		}
		slices.SortFunc(log, func(a, b rules.Entry) int { return a.At.Compare(b.At) })
		property(rng, c, log)
		if t.Failed() {
			t.Fatalf("seed %d, under %s with a freeze of %s", seed, c.Rules, c.Freeze)
		}
	}
}

func startedAt(c rules.Contest, account int64, s rules.Sitting) rules.Contest {
	c.OwnClocks = c.OwnClocks.With(account, func(own *rules.OwnClock) { own.Sittings = append(own.Sittings, s) })
	return c
}

// staggered makes a plain contest the window of one of a day, in which each does the same from a start of their own.
func staggered(rng *rand.Rand, c rules.Contest, log []rules.Entry) (rules.Contest, []rules.Entry) {
	c.Window, c.Duration = c.Duration, 24*time.Hour
	for _, p := range participants {
		c = startedAt(c, p.ID, rules.Sitting{ID: p.ID, Start: at(pick(rng, 0, 1000*rng.Float64()))})
	}
	log = slices.Clone(log)
	for i, e := range log {
		s, _ := c.SittingOf(e.Account)
		log[i].At = s.Start.Add(e.At.Sub(start))
	}
	slices.SortFunc(log, func(a, b rules.Entry) int { return a.At.Compare(b.At) })
	return c, log
}

func until(log []rules.Entry, now time.Time) []rules.Entry {
	return slices.DeleteFunc(slices.Clone(log), func(e rules.Entry) bool { return !e.At.Before(now) })
}

func wantSame[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n%+v\nwant\n%+v", what, got, want)
	}
}

func TestAWindowRanksAsIfAllHadStartedTogether(t *testing.T) {
	forRandomContests(t, func(rng *rand.Rand, plain rules.Contest, plainLog []rules.Entry) {
		c, log := staggered(rng, plain, plainLog)
		for _, view := range []rules.View{rules.PublicView, rules.JuryView} {
			wantSame(t, "the standings", c.Standings(participants, log, c.End(), view),
				plain.Standings(participants, plainLog, plain.End(), view))
		}
		wantSame(t, "the ceremony", c.Ceremony(participants, log), plain.Ceremony(participants, plainLog))
		wantSame(t, "own cells", c.OwnCells(1, log, c.End()), plain.OwnCells(1, plainLog, plain.End()))
	})
}

// The log has all that anybody will ever send, so a view that looked past its reader's time would differ.
func TestAContestantSeesWhatTheyWouldAtTheSameTimeOfAPlainContest(t *testing.T) {
	forRandomContests(t, func(rng *rand.Rand, plain rules.Contest, plainLog []rules.Entry) {
		c, log := staggered(rng, plain, plainLog)
		s, _ := c.SittingOf(1)
		then := at(300 * rng.Float64())
		now := s.Start.Add(then.Sub(start))
		seen, own := c.SeenBy(1, now)
		wantSame(t, "the standings", seen.Standings(participants, log, now, rules.PublicView),
			plain.Standings(participants, until(plainLog, then), then, rules.PublicView))
		wantSame(t, "the clock", own, rules.Own{Sitting: s, Phase: rules.Running, End: s.Start.Add(c.Window)})
		wantSame(t, "hidden verdicts", seen.HidesVerdicts(now), plain.HidesVerdicts(then))
		wantSame(t, "the freeze", seen.IsFrozen(now), plain.IsFrozen(then))
	})
}

func TestWhoeverHasNotStartedSeesNothing(t *testing.T) {
	forRandomContests(t, func(rng *rand.Rand, plain rules.Contest, plainLog []rules.Entry) {
		c, log := staggered(rng, plain, plainLog)
		now := at(1400 * rng.Float64())
		for _, reader := range []int64{0, 5} {
			seen, _ := c.SeenBy(reader, now)
			wantSame(t, "the standings", seen.Standings(participants, log, now, rules.PublicView),
				seen.Standings(participants, nil, now, rules.PublicView))
		}
		for _, row := range c.Standings(participants, log, now, rules.PublicView) {
			if row.Solved > 0 || row.Score.IsPositive() {
				t.Errorf("without a horizon the public view has %+v", row)
			}
		}
	})
}

func TestAResultThatIsCalledHiddenChangesNoHorizonsView(t *testing.T) {
	forRandomContests(t, func(rng *rand.Rand, plain rules.Contest, plainLog []rules.Entry) {
		c, log := staggered(rng, plain, plainLog)
		now := at(1430)
		other := slices.Clone(log)
		for i := range other {
			if c.HidesResultOf(other[i], now) {
				other[i].Outcome = pick(rng, outcomes...)
			}
		}
		seen := c.AsOf(time.Duration(rng.Int64N(int64(6 * time.Hour))))
		wantSame(t, "the standings", seen.Standings(participants, other, now, rules.PublicView),
			seen.Standings(participants, log, now, rules.PublicView))
	})
}

func TestAVirtualRunRepeatsTheContestAndChangesNoOtherView(t *testing.T) {
	forRandomContests(t, func(rng *rand.Rand, c rules.Contest, log []rules.Entry) {
		c.Thawed = true
		live := c.With(rules.Changes{})
		run := rules.Sitting{ID: 7, Start: at(5000), IsVirtual: true}
		then := at(300 * rng.Float64())
		now := run.Start.Add(then.Sub(start))
		sat, satLog := startedAt(c, 1, run), slices.Clone(log)
		for _, e := range until(log, then) { // They do all again that they did at the time.
			if e.Account == 1 {
				e.At, e.IsPractice, e.Virtual = run.Start.Add(e.At.Sub(start)), true, run.ID
				satLog = append(satLog, e)
			}
		}
		for _, view := range []rules.View{rules.PublicView, rules.JuryView} {
			others, _ := sat.SeenBy(2, now)
			wantSame(t, "another's view", others.Standings(participants, satLog, now, view),
				c.Standings(participants, log, now, view))
		}
		wantSame(t, "the ceremony", sat.Ceremony(participants, satLog), c.Ceremony(participants, log))

		seen, _ := sat.SeenBy(1, now)
		rows := seen.Standings(participants, satLog, now, rules.PublicView)
		wantSame(t, "the original", rows, live.Standings(participants, until(log, then), then, rules.PublicView))
		wantSame(t, "hidden verdicts", seen.HidesVerdicts(now), c.Rules == rules.OI)

		original := rows[slices.IndexFunc(rows, func(row rules.Row) bool { return row.ID == 1 })]
		row := seen.VirtualRow(participants[0], run, satLog, now, rules.PublicView)
		rank, of := seen.RankAmong(rows, row)
		wantSame(t, "the rank", fmt.Sprint(rank, of, c.TieKey(row)), fmt.Sprint(original.Rank, 4, c.TieKey(original)))
		for column, cell := range row.Cells.All() {
			if !cell.SameResult(original.Cells.At(column)) || cell.First {
				t.Errorf("the run has %+v, and the original %+v", cell, original.Cells.At(column))
			}
		}
	})
}

func TestAWindowEndsWithItsTimeOrWithTheContest(t *testing.T) {
	c := fiveHours(rules.ICPC)
	c.Window = 2 * time.Hour
	c = startedAt(c, 1, rules.Sitting{ID: 1, Start: at(-500)}) // It is a rehearsal's.
	c = startedAt(c, 2, rules.Sitting{ID: 2, Start: at(10)})
	c = startedAt(c, 3, rules.Sitting{ID: 3, Start: at(10)})
	c.OwnClocks = c.OwnClocks.With(3, func(own *rules.OwnClock) { own.Extra = 30 * time.Minute })
	for _, test := range []struct {
		account           int64
		now, end, horizon float64
		phase             rules.Phase
	}{
		{1, 20, 140, 0, rules.Before},
		{1, 250, 300, 0, rules.Before},
		{2, 129, 130, 119, rules.Running},
		{2, 130, 130, 120, rules.Over},
		{2, 299, 130, 120, rules.Over},
		{3, 150, 160, 140, rules.Running},
	} {
		seen, own := c.SeenBy(test.account, at(test.now))
		isAtHorizon := seen.Horizon.Elapsed == at(test.horizon).Sub(start)
		if own.Phase != test.phase || !own.End.Equal(at(test.end)) || !isAtHorizon {
			t.Errorf("%+v: the clock is %+v, and the horizon %+v", test, own, seen.Horizon)
		}
	}
	if seen, own := c.SeenBy(2, at(300)); seen.Horizon.IsSet || own != (rules.Own{}) {
		t.Errorf("after the end there is %+v and %+v", own, seen.Horizon)
	}
}

func TestAStartOutlastsACorrectedFileButNotARehearsal(t *testing.T) {
	c := fiveHours(rules.ICPC)
	c.Window = 2 * time.Hour
	c = startedAt(c, 1, rules.Sitting{ID: 1, Start: at(5)})
	clock, changes := c.Resume(rules.Clock{}, rules.Changes{}, at(0))
	for newStart, isKept := range map[float64]bool{-10: true, 10: true, 60: false, 2000: false} {
		edited := c
		edited.Start = at(newStart)
		_, edited.Changes = edited.Resume(clock, changes, at(20))
		if _, hasStarted := edited.SittingOf(1); hasStarted != isKept {
			t.Errorf("with the start at minute %v, the sitting counts: %t", newStart, hasStarted)
		}
	}
}

func TestAWindowMustFitItsContest(t *testing.T) {
	const timed = "start: 2027-01-10T09:00:00Z\nduration: 5h\n"
	for file, want := range map[string]string{
		timed + "window: 6h":             "longer than the duration",
		timed + "window: 0m":             "must last some time",
		timed + "window: 1h\nfreeze: 2h": "each window",
		"rules: practice\nwindow: 1h":    "no window",
	} {
		_, err := rules.Parse("c.yaml", []byte(file), rules.Choices{})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", file, err, want)
		}
	}
	c, err := rules.Parse("c.yaml", []byte(timed+"window: 3h\nvirtual: false"), rules.Choices{})
	if err != nil || c.Window != 3*time.Hour || c.TakesVirtual(at(400)) {
		t.Errorf("it is read as %+v (%v)", c, err)
	}
}
