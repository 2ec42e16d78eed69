package rules

// This file has the jury's changes to the clock, and what each does to the submissions so far.

import (
	"slices"
	"time"
)

// Clock is the history of the jury's changes, and of the contest file's times.
type Clock struct {
	// Version rises with every change.
	Version int64 `json:"version"`
	// Times are the file's, as it was last served. Release 1 did not keep them.
	Times Times `json:"times,omitzero"`
	// Steps can be undone, the last one first.
	Steps []ClockStep `json:"steps,omitempty"`
	// Carried is set from a change of the file's times until the jury has dealt with it.
	Carried *Carried `json:"carried,omitempty"`
	// Earlier are the other contests that this data has been served for, with the changes that were set aside.
	Earlier []Run `json:"earlier,omitempty"`
}

// ClockStep is one change of the jury's.
type ClockStep struct {
	Kind StepKind  `json:"kind"`
	By   string    `json:"by"`
	At   time.Time `json:"at"`
	// Before is what undoing it restores.
	Before Changes `json:"before"`
}

// StepKind says what the jury did.
type StepKind string

// The kinds. They are stored.
const (
	Extending  StepKind = "extended"
	SettingEnd StepKind = "end-set"
	Thawing    StepKind = "thawed"
	// Choosing takes the other choice after the file's times have changed.
	Choosing StepKind = "other-choice"
	Undoing  StepKind = "undone"
)

// LastStep returns the one that can be undone, or nil.
func (k Clock) LastStep() *ClockStep {
	if len(k.Steps) == 0 {
		return nil
	}
	return &k.Steps[len(k.Steps)-1]
}

// After returns the history with one more step. A step of Undoing takes the last one off instead.
func (k Clock) After(step ClockStep) Clock {
	const maxSteps = 100
	k.Version++
	k.Carried = nil
	if step.Kind == Undoing {
		k.Steps = k.Steps[:len(k.Steps)-1]
		return k
	}
	kept := k.Steps[max(0, len(k.Steps)-maxSteps+1):]
	k.Steps = append(slices.Clone(kept), step)
	return k
}

// With returns the contest under other changes.
func (c Contest) With(changes Changes) Contest {
	c.Changes = changes
	return c
}

// FreezeStart returns when the freeze begins, or began. It means nothing if the contest has no freeze. Under a window
// it is the last part of each contestant's time, and this is when it begins for one who starts at once.
func (c Contest) FreezeStart() time.Time {
	switch {
	case c.Window > 0:
		return c.Start.Add(c.Window - c.Freeze)
	case c.FrozenAt.IsZero():
		return c.End().Add(-c.Freeze)
	}
	return c.FrozenAt
}

// IsFrozen reports whether the freeze has begun, and has not been thawed.
func (c Contest) IsFrozen(now time.Time) bool {
	if c.Horizon.IsSet {
		return c.Freeze > 0 && c.Horizon.Elapsed >= c.FreezeStart().Sub(c.Start)
	}
	return c.Freeze > 0 && !c.Thawed && !now.Before(c.FreezeStart())
}

// EndingAt returns the changes after moving the end. The freeze keeps hidden all that it hides, and does not reach
// back over what the public has seen.
func (c Contest) EndingAt(end, now time.Time) Changes {
	moved := c
	moved.Extension += end.Sub(c.End())
	switch {
	case c.IsFrozen(now):
		moved.FrozenAt = c.FreezeStart()
	case c.Thawed && end.After(c.End()): // All so far has been seen, and the rest is the last stretch again.
		moved.FrozenAt = c.End()
		moved.Thawed = false
	case moved.IsFrozen(now) && !c.HidesVerdicts(now):
		moved.FrozenAt = now
	}
	return moved.Changes
}

// Extended returns the changes after adding some time.
func (c Contest) Extended(by time.Duration, now time.Time) Changes {
	return c.EndingAt(c.End().Add(by), now)
}

// Thawing returns the changes after the thaw.
func (c Contest) Thawing() Changes {
	c.Thawed = true
	return c.Changes
}

// Restoring returns the changes with the clock as other ones have it. Practice stays open or closed.
func (c Contest) Restoring(other Changes) Changes {
	other.After = c.After
	other.OpenedAt = c.OpenedAt
	return other
}

// Effect is what a change of the clock does at one moment.
type Effect struct {
	Before, After Contest
	Now           time.Time
	// LeftOut counts the submissions that stop counting, and TakenIn those that begin to.
	LeftOut, TakenIn int
	// Shown counts those whose results become public, and Hidden those whose public results become pending.
	Shown, Hidden int
}

// EffectOf compares the contest with what it would be under other changes.
func (c Contest) EffectOf(changes Changes, participants []Participant, log []Entry, now time.Time) Effect {
	e := Effect{Before: c, After: c.With(changes), Now: now}
	before := e.Before.sights(participants, log, now)
	for i, is := range e.After.sights(participants, log, now) {
		was := before[i]
		switch {
		case was != sightNone && is == sightNone:
			e.LeftOut++
		case was == sightNone && is != sightNone:
			e.TakenIn++
		}
		switch {
		case was != sightShown && is == sightShown:
			e.Shown++
		case was == sightShown && is == sightPending:
			e.Hidden++
		}
	}
	return e
}

// sight is what the public standings have of a submission.
type sight int

const (
	sightNone sight = iota
	sightPending
	sightShown
)

func (c *Contest) sights(participants []Participant, log []Entry, now time.Time) []sight {
	hiddenFrom, hides := c.HiddenFrom(now)
	sights := make([]sight, len(log))
	for entry := range c.ranked(participants, log) {
		sights[entry.index] = sightShown
		if hides && !entry.At.Before(hiddenFrom) {
			sights[entry.index] = sightPending
		}
	}
	return sights
}

// Reopens reports whether a contest that is over runs again.
func (e Effect) Reopens() bool { return e.Before.PhaseAt(e.Now) == Over && !e.IsOver() }

// Closes reports whether it is over at once.
func (e Effect) Closes() bool { return e.Before.PhaseAt(e.Now) != Over && e.IsOver() }

// IsOver reports whether it is over after the change.
func (e Effect) IsOver() bool { return e.After.PhaseAt(e.Now) == Over }
