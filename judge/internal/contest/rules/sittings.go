package rules

// This file has contestants' own clocks. A submission made some time into one is ranked as if it had been made that
// long after the contest's start. So minutes, penalties, the freeze and the ceremony need not know of them.

import (
	"maps"
	"slices"
	"time"
)

// Sitting is one run of a contestant's own clock, in a contest's window or virtually after its end.
type Sitting struct {
	// ID is 0 for none.
	ID        int64
	Start     time.Time
	IsVirtual bool
	// GivenUp is zero unless a virtual one was ended early, or the jury has taken a start back.
	GivenUp time.Time
}

// OwnClock is what is stored of one account.
type OwnClock struct {
	// Extra is what the jury has added to its window.
	Extra time.Duration
	// Sittings are in the order of their starts, and may include a rehearsal's.
	Sittings []Sitting
}

// OwnClocks has them by account. It is never changed, so that a Contest can be shared.
type OwnClocks map[int64]OwnClock

// With returns a copy in which one account's has been changed.
func (clocks OwnClocks) With(account int64, change func(*OwnClock)) OwnClocks {
	own := clocks[account]
	own.Sittings = slices.Clone(own.Sittings)
	change(&own)
	changed := OwnClocks{}
	if clocks != nil {
		changed = maps.Clone(clocks)
	}
	changed[account] = own
	return changed
}

// SetGivenUp changes one sitting's.
func (own *OwnClock) SetGivenUp(sitting int64, at time.Time) {
	for i := range own.Sittings {
		if own.Sittings[i].ID == sitting {
			own.Sittings[i].GivenUp = at
		}
	}
}

// SittingOf returns an account's start in the window.
func (c *Contest) SittingOf(account int64) (_ Sitting, hasStarted bool) {
	for _, s := range c.OwnClocks[account].Sittings {
		if c.isStart(s) && s.GivenUp.IsZero() {
			return s, true
		}
	}
	return Sitting{}, false
}

// StartsTakenBack returns an account's starts that the jury could restore.
func (c *Contest) StartsTakenBack(account int64) (starts []Sitting) {
	for _, s := range c.OwnClocks[account].Sittings {
		if c.isStart(s) && !s.GivenUp.IsZero() {
			starts = append(starts, s)
		}
	}
	return starts
}

// isStart does not hold for a rehearsal's.
func (c *Contest) isStart(s Sitting) bool {
	return c.Window > 0 && !s.IsVirtual && !s.Start.Before(c.earliestStart())
}

func (c *Contest) earliestStart() time.Time {
	if !c.OpenedAt.IsZero() && c.OpenedAt.Before(c.Start) {
		return c.OpenedAt
	}
	return c.Start
}

// Length is how long a contestant has who starts in good time, and gets no extra.
func (c Contest) Length() time.Duration {
	whole := c.End().Sub(c.Start)
	if c.Window > 0 {
		return min(c.Window, whole)
	}
	return whole
}

// EndOf returns the first moment at which nothing can be submitted in an account's sitting. No window outlasts the
// contest, since the results come out then.
func (c *Contest) EndOf(account int64, s Sitting) time.Time {
	if s.IsVirtual {
		return earlier(s.Start.Add(c.Length()), s.GivenUp)
	}
	return earlier(s.Start.Add(c.Window+c.OwnClocks[account].Extra), c.End())
}

// earlier passes over a second moment that is zero.
func earlier(a, b time.Time) time.Time {
	if !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}

// RankedAt returns the time at which a submission is ranked, unless it lies outside its author's time or is practice.
func (c *Contest) RankedAt(e *Entry) (at time.Time, isRanked bool) {
	isInContest := !e.IsPractice && c.PhaseAt(e.At) == Running
	if c.Window == 0 || !isInContest {
		return e.At, isInContest
	}
	s, hasStarted := c.SittingOf(e.Account)
	isInWindow := hasStarted && !e.At.Before(s.Start) && e.At.Before(c.EndOf(e.Account, s))
	return c.Start.Add(e.At.Sub(s.Start)), isInWindow
}

// PrecedesOwnStart reports whether a submission is from before its author's start, as when one has been taken back.
func (c *Contest) PrecedesOwnStart(e Entry) bool {
	s, hasStarted := c.SittingOf(e.Account)
	return c.Window > 0 && !e.IsPractice && (!hasStarted || e.At.Before(s.Start))
}

// Horizon is how far into the contest a reader may see. The zero value sees all.
type Horizon struct {
	IsSet   bool
	Elapsed time.Duration
}

// AsOf returns the contest as it is for somebody whose own clock has run for so long. Later submissions do not exist,
// and results are hidden as they were at that time.
func (c Contest) AsOf(elapsed time.Duration) Contest {
	c.Horizon = Horizon{IsSet: true, Elapsed: elapsed}
	return c
}

func (c *Contest) isBeyondHorizon(at time.Time) bool {
	return c.Horizon.IsSet && at.Sub(c.Start) >= c.Horizon.Elapsed
}

// HasOpenWindow reports whether some contestants may be further into the contest than others.
func (c Contest) HasOpenWindow(now time.Time) bool { return c.Window > 0 && c.PhaseAt(now) != Over }

// Own is an account's own clock at one moment. The zero value is for somebody who goes by the contest's.
type Own struct {
	Sitting
	// Phase is Before until they have started. End is then when their time would end if they started now.
	Phase Phase
	End   time.Time
}

// IsAwaited reports whether the contestant has yet to start.
func (o Own) IsAwaited() bool { return o.Phase == Before }

// IsRunningVirtually reports whether what the contestant submits belongs to a virtual run.
func (o Own) IsRunningVirtually() bool { return o.IsVirtual && o.Phase == Running }

// SeenBy returns the contest as an account that is not the jury's may see it, and their own clock. The account 0 is a
// visitor, who never starts.
func (c Contest) SeenBy(account int64, now time.Time) (Contest, Own) {
	if c.HasOpenWindow(now) {
		return c.inWindow(account, now)
	}
	run, hasRun := c.lastVirtualOf(account, now)
	if !hasRun {
		return c, Own{}
	}
	own := c.ownIn(account, run, now)
	if own.Phase == Over {
		return c, own
	}
	return c.AsOf(now.Sub(run.Start)), own
}

// RunningClocks returns the time used on each own clock that runs, in no order.
func (c Contest) RunningClocks(now time.Time) (elapsed []time.Duration) {
	for account := range c.OwnClocks {
		if _, own := c.SeenBy(account, now); own.Phase == Running {
			elapsed = append(elapsed, now.Sub(own.Start))
		}
	}
	return elapsed
}

func (c Contest) inWindow(account int64, now time.Time) (Contest, Own) {
	s, hasStarted := c.SittingOf(account)
	switch {
	case c.PhaseAt(now) == Before:
		return c.AsOf(0), Own{}
	case !hasStarted:
		return c.AsOf(0), Own{Phase: Before, End: c.EndOf(account, Sitting{Start: now})}
	}
	own := c.ownIn(account, s, now)
	return c.AsOf(earlier(now, own.End).Sub(s.Start)), own
}

func (c *Contest) ownIn(account int64, s Sitting, now time.Time) Own {
	own := Own{Sitting: s, Phase: Running, End: c.EndOf(account, s)}
	if !now.Before(own.End) {
		own.Phase = Over
	}
	return own
}
