package rules_test

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"time"

	"queenside/judge/internal/contest/rules"
)

// walk is a contest whose end the jury moves about, while time passes and submissions come.
type walk struct {
	rng *rand.Rand
	c   rules.Contest
	log []rules.Entry
	now time.Time
}

// forRandomWalks offers a new end at each step. The property is checked before the end is taken.
func forRandomWalks(t *testing.T, holds func(w walk, next rules.Changes) bool) {
	t.Helper()
	for seed := range uint64(150) {
		rng := rand.New(rand.NewPCG(seed, 17))
		w := walk{rng: rng, c: fiveHours(pick(rng, rules.ICPC, rules.IOI, rules.OI)), now: at(-30)}
		w.c.Freeze = pick(rng, 0, time.Hour, 3*time.Hour, 5*time.Hour)
		for step := range 8 {
			w.passTime()
			next := w.c.EndingAt(at(float64(1+rng.IntN(600))), w.now)
			if !holds(w, next) {
				t.Fatalf("seed %d, step %d: at %v, %+v becomes %+v", seed, step, w.now, w.c, next)
			}
			w.c.Changes = next
			if w.c.PhaseAt(w.now) == rules.Over && rng.IntN(2) == 0 {
				w.c.Changes = w.c.Thawing()
			}
		}
	}
}

func (w *walk) passTime() {
	for range 4 {
		w.now = w.now.Add(time.Duration(1+w.rng.IntN(35)) * time.Minute)
		if w.c.PhaseAt(w.now) == rules.Running {
			entry := sent(1+w.rng.Int64N(4), pick(w.rng, "p", "q"), 0, pick(w.rng, outcomes...))
			entry.At = w.now
			w.log = append(w.log, entry)
		}
	}
	w.now = w.now.Add(time.Second)
}

func (w walk) public(changes rules.Changes, log []rules.Entry) []rules.Row {
	return w.c.With(changes).Standings(participants, log, w.now, rules.PublicView)
}

// redrawnFrom returns the log with other results from a moment on.
func (w walk) redrawnFrom(from time.Time) []rules.Entry {
	other := slices.Clone(w.log)
	for i := range other {
		if !other[i].At.Before(from) {
			other[i].Outcome = pick(w.rng, outcomes...)
		}
	}
	return other
}

func TestNoChangeOfTheEndShowsWhatTheFreezeHides(t *testing.T) {
	frozen := 0
	forRandomWalks(t, func(w walk, next rules.Changes) bool {
		if !w.c.IsFrozen(w.now) {
			return true
		}
		frozen++
		return reflect.DeepEqual(w.public(next, w.log), w.public(next, w.redrawnFrom(w.c.FreezeStart())))
	})
	if frozen < 100 {
		t.Errorf("only %d changes were made in a freeze", frozen)
	}
}

func TestARunningContestIsNeverThawedAndNothingPublicIsFrozen(t *testing.T) {
	forRandomWalks(t, func(w walk, next rules.Changes) bool {
		effect := w.c.EffectOf(next, participants, w.log, w.now)
		hidesAll := effect.After.HidesVerdicts(w.now)
		return (!next.Thawed || effect.IsOver()) && (effect.Hidden == 0 || hidesAll)
	})
}

func TestTheEffectCountsWhatTheStandingsLoseAndGain(t *testing.T) {
	forRandomWalks(t, func(w walk, next rules.Changes) bool {
		unjudged := slices.Clone(w.log)
		for i := range unjudged {
			unjudged[i].Outcome = rules.Outcome{}
		}
		counted := func(changes rules.Changes) (count int) {
			for _, row := range w.public(changes, unjudged) {
				count += row.Cells.At(0).Pending + row.Cells.At(1).Pending
			}
			return count
		}
		effect := w.c.EffectOf(next, participants, w.log, w.now)
		lost := counted(w.c.Changes) - counted(next)
		return effect.LeftOut == max(0, lost) && effect.TakenIn == max(0, -lost)
	})
}

func TestUndoingRestoresTheStandingsExactly(t *testing.T) {
	forRandomWalks(t, func(w walk, _ rules.Changes) bool {
		var clock rules.Clock
		var seen [][]rules.Row
		for range 4 {
			seen = append(seen, w.public(w.c.Changes, w.log))
			clock = clock.After(rules.ClockStep{Kind: rules.SettingEnd, Before: w.c.Changes})
			w.c.Changes = pick(w.rng, w.c.Thawing(), w.c.EndingAt(at(float64(1+w.rng.IntN(600))), w.now))
		}
		for _, want := range slices.Backward(seen) {
			w.c.Changes = w.c.Restoring(clock.LastStep().Before)
			clock = clock.After(rules.ClockStep{Kind: rules.Undoing})
			if !reflect.DeepEqual(w.public(w.c.Changes, w.log), want) {
				return false
			}
		}
		return clock.LastStep() == nil && clock.Version == 8
	})
}

func TestAnEndIsReadInTheContestsZone(t *testing.T) {
	berlin, err := time.LoadLocation("Europe/Berlin")
	if err != nil {
		t.Skip(err)
	}
	c := rules.Contest{Start: start.In(berlin)}
	for text, want := range map[string]string{
		"2027-01-10T15:30":        "2027-01-10 15:30 UTC+01:00",
		"2027-07-10T15:30:05":     "2027-07-10 15:30:05 UTC+02:00",
		"2027-01-10 15:30 +08:00": "2027-01-10 08:30 UTC+01:00",
		"2027-10-31T02:30":        "",
		"15:30":                   "",
	} {
		end, err := c.ParseWall(text)
		if (err != nil) != (want == "") || err == nil && c.Wall(end) != want {
			t.Errorf("%s is read as %s (%v), want %q", text, c.Wall(end), err, want)
		}
	}
	if got := c.Zone(start); got != "UTC+01:00, Europe/Berlin" {
		t.Errorf("the zone is %s", got)
	}
}
