package rules

// This file decides what becomes of the jury's changes when the contest file's times change.
//
// A corrected start must keep an extension, and a rehearsal's thaw must never reach the real contest. So the new times
// are the same contest's if they overlap the old ones, unless a contest that had begun is yet to begin under them.
// Otherwise they are another contest's, and the changes are set aside. No thaw is kept for a contest that is not over.

import (
	"slices"
	"time"

	"queenside/judge/internal/base/phrase"
)

// Times are what a contest file says of the clock.
type Times struct {
	Start    time.Time     `json:"start"`
	Duration time.Duration `json:"duration_ns"`
	Freeze   time.Duration `json:"freeze_ns"`
}

// Times returns the file's.
func (c Contest) Times() Times { return Times{Start: c.Start, Duration: c.Duration, Freeze: c.Freeze} }

// Equal does not mind the time zone.
func (t Times) Equal(other Times) bool {
	return t.Start.Equal(other.Start) && t.Duration == other.Duration && t.Freeze == other.Freeze
}

// Run is a file's times, with the jury's changes to them.
type Run struct {
	Times   Times   `json:"times"`
	Changes Changes `json:"changes"`
}

// Carried tells what became of the jury's changes.
type Carried struct {
	Fate Fate `json:"fate"`
	From Run  `json:"from"`
	// KeepsFreeze says that the freeze had begun, and was not moved with the end.
	KeepsFreeze bool `json:"keeps_freeze,omitempty"`
	// DropsThaw says that the standings had been thawed, and no longer are.
	DropsThaw bool `json:"drops_thaw,omitempty"`
	// Other is what the jury may choose instead, or nil.
	Other *Changes `json:"other,omitempty"`
}

// Fate is which contest the new times were taken for.
type Fate string

// The fates. They are stored.
const (
	// Kept is for the same contest.
	Kept Fate = "kept"
	// SetAside is for another one.
	SetAside Fate = "set-aside"
)

// IsNone reports whether the file's times hold as they are.
func (c Changes) IsNone() bool { return c.isLike(Changes{}) }

func (c Changes) isLike(other Changes) bool {
	return c.Extension == other.Extension && c.FrozenAt.Equal(other.FrozenAt) && c.Thawed == other.Thawed
}

// Resume returns the history and the changes for the file's present times, given those that were stored.
func (c Contest) Resume(clock Clock, stored Changes, now time.Time) (Clock, Changes) {
	times := c.Times()
	if c.Rules == Practice {
		times = Times{}
	}
	last := Run{Times: clock.Times, Changes: stored}
	// Release 1 kept only the start, and took any other for another contest's.
	switch isFirst := clock.Version == 0; {
	case isFirst && (stored.For.Equal(times.Start) || stored.IsNone()):
		last.Times = times
		last.Changes.For = times.Start
	case isFirst:
		last.Times = Times{Start: stored.For}
	}
	if last.Times.Equal(times) {
		clock.Version = max(1, clock.Version)
		clock.Times = times
		return clock, last.Changes
	}

	next := Clock{Version: clock.Version + 1, Times: times, Earlier: clock.Earlier}
	if !c.continues(last, now) {
		last = next.exchange(last)
	}
	changes, carried := c.carry(last, now)
	if !last.Changes.IsNone() || carried.KeepsFreeze {
		next.Carried = &carried
	}
	return next, changes
}

// exchange remembers a run that is left. It returns the one that was left with the present start, or else the same.
func (k *Clock) exchange(left Run) Run {
	const maxEarlier = 20
	resumed := left
	var rest []Run
	for _, run := range k.Earlier {
		if run.Times.Start.Equal(k.Times.Start) {
			resumed = run
		} else {
			rest = append(rest, run)
		}
	}
	if !left.Changes.IsNone() {
		rest = append(rest, left)
	}
	k.Earlier = slices.Clone(rest[max(0, len(rest)-maxEarlier):])
	return resumed
}

// EndIn returns the end that a run had, if its times are known and this contest continues it.
func (c Contest) EndIn(run Run, now time.Time) (end time.Time, isSame bool) {
	return c.as(run).End(), run.Times.Duration > 0 && c.continues(run, now)
}

// as returns the contest as it was in a run.
func (c Contest) as(run Run) Contest {
	c.Start = run.Times.Start
	c.Duration = run.Times.Duration
	c.Freeze = run.Times.Freeze
	return c.With(run.Changes)
}

// continues reports whether the file's times are taken for those of the same contest as a run's.
func (c Contest) continues(run Run, now time.Time) bool {
	old := c.as(run)
	switch {
	case c.Rules == Practice:
		return false
	case old.Start.Equal(c.Start):
		return true
	case old.Duration == 0: // It was practice, or its times are not known.
		return false
	}
	overlaps := c.Start.Before(old.End()) && old.Start.Before(c.Start.Add(c.Duration))
	beginsAgain := !now.Before(old.Start) && now.Before(c.Start)
	return overlaps && !beginsAgain
}

func (c Contest) carry(from Run, now time.Time) (Changes, Carried) {
	none := Changes{For: c.Start}
	carried := Carried{Fate: SetAside, From: from}
	chosen, other := none, none
	if c.continues(from, now) {
		carried.Fate = Kept
		chosen = c.keeping(from, now)
		carried.KeepsFreeze = !chosen.FrozenAt.Equal(from.Changes.FrozenAt) && !chosen.FrozenAt.IsZero()
		other.Thawed = chosen.Thawed && c.With(none).PhaseAt(now) == Over
	} else if c.Rules != Practice {
		other.Extension = c.possible(from.Changes.Extension)
	}
	carried.DropsThaw = from.Changes.Thawed && !chosen.Thawed
	if !other.isLike(chosen) {
		carried.Other = &other
	}
	return chosen, carried
}

// keeping returns a run's changes, as far as they are safe under the present times.
func (c Contest) keeping(from Run, now time.Time) Changes {
	old := c.as(from)
	kept := c.With(from.Changes)
	kept.For = c.Start
	kept.Extension = c.possible(kept.Extension)
	// Those who have started their window must not get a second one.
	if opened := old.earliestStart(); c.Window > 0 && opened.Before(c.Start) {
		kept.OpenedAt = opened
	}
	// An organiser who changes the freeze itself means it to move.
	wouldShow := old.IsFrozen(now) && old.Freeze == c.Freeze && kept.FreezeStart().After(old.FreezeStart())
	switch {
	case kept.Thawed && kept.PhaseAt(now) != Over:
		kept.Thawed = false
		kept.FrozenAt = time.Time{}
	case wouldShow && c.Window == 0:
		kept.FrozenAt = old.FreezeStart()
	}
	return kept.Changes
}

// possible drops an earlier end that would leave the contest no time.
func (c Contest) possible(extension time.Duration) time.Duration {
	if c.Duration+extension <= 0 {
		return 0
	}
	return extension
}

// Explain tells the organiser and the jury what became of the changes, in sentences.
func (c Contest) Explain(carried Carried) (sentences []*phrase.Phrase) {
	add := func(sentence *phrase.Phrase) { sentences = append(sentences, sentence) }
	from := carried.From
	minutes := int(from.Changes.Extension.Round(time.Minute) / time.Minute)
	isKept := carried.Fate == Kept && c.Extension == from.Changes.Extension
	if carried.Fate == Kept {
		add(phrase.New("The times in the contest file have changed, and are taken for those of the same contest."))
	} else {
		add(phrase.New("The times in the contest file are taken for another contest than the one that started at %s.",
			c.Wall(from.Times.Start)))
	}
	switch {
	case from.Changes.Extension == 0:
	case isKept:
		add(phrase.New("The jury's change of the end, by %+d min, is kept, so the end is at %s.",
			minutes, c.Wall(c.End())))
	default:
		add(phrase.New("The jury's change of the end, by %+d min, is set aside.", minutes))
	}
	switch {
	case carried.DropsThaw:
		add(phrase.New("The thaw is set aside, so the standings freeze as the file says."))
	case from.Changes.Thawed:
		add(phrase.New("The thaw is kept."))
	case !c.FrozenAt.IsZero():
		add(phrase.New("The freeze had begun, and still dates from %s.", c.Wall(c.FrozenAt)))
	}
	return sentences
}
