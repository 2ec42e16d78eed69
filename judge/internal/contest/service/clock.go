package service

import (
	"fmt"
	"strconv"
	"time"

	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/contest/rules"
)

// ClockChange is what a juror wants done to the clock.
type ClockChange struct {
	Kind rules.StepKind
	// Minutes is for an extension, and End for setting the end. That is as the juror wrote it.
	Minutes int
	End     string
}

// ClockPlan is what a change would do now.
type ClockPlan struct {
	rules.Effect
	// Last is the jury's latest change that stands, or nil.
	Last  *rules.ClockStep
	Basis Basis
}

// Clock returns the history of the clock.
func (c *Contest) Clock() rules.Clock {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.clock
}

// PlanClock changes nothing.
func (j *Jury) PlanClock(change ClockChange) (ClockPlan, error) {
	j.contest.writing.Lock()
	defer j.contest.writing.Unlock()
	return j.contest.planClock(change)
}

// planClock needs the lock for writing, under which the clock and the log stand still.
func (c *Contest) planClock(change ClockChange) (ClockPlan, error) {
	state := c.State()
	changes, err := change.madeTo(state, c.clock)
	if err != nil {
		return ClockPlan{}, err
	}
	participants, _, err := c.participants()
	if err != nil {
		return ClockPlan{}, err
	}
	effect := state.EffectOf(changes, participants, c.log, state.Now)
	return ClockPlan{Effect: effect, Last: c.clock.LastStep(), Basis: clockBasis(c.clock, effect)}, nil
}

// clockBasis also changes when time alone makes it another action, as when an extension comes to reopen the contest.
// Of the counts it has only whether they are zero, since in a running contest they never stand still.
func clockBasis(clock rules.Clock, e rules.Effect) Basis {
	return Basis(fmt.Sprintf("%d-%s-%s-%t-%t",
		clock.Version, e.Before.PhaseAt(e.Now), e.After.PhaseAt(e.Now), e.Shown > 0, e.LeftOut > 0))
}

// ChangeClock carries a plan out, unless it has become stale.
func (j *Jury) ChangeClock(change ClockChange, confirmed Basis) error {
	c := j.contest
	c.writing.Lock()
	defer c.writing.Unlock()
	plan, err := c.planClock(change)
	if err != nil {
		return err
	}
	if err := confirmed.check(plan.Basis); err != nil {
		return err
	}
	step := rules.ClockStep{Kind: change.Kind, By: j.account.Name, At: plan.Now, Before: plan.Before.Changes}
	action := j.action(record.KindOfStep(change.Kind), plan.values(change))
	return c.setClock(c.clock.After(step), plan.After.Changes, action)
}

func (p ClockPlan) values(change ClockChange) record.Values {
	values := record.Values{"from": p.Before.Wall(p.Before.End()), "to": p.After.Wall(p.After.End())}
	switch change.Kind {
	case rules.Extending:
		values["minutes"] = strconv.Itoa(change.Minutes)
	case rules.Undoing:
		values["step"] = string(p.Last.Kind)
	}
	if p.Reopens() {
		values["reopened"] = "yes"
	}
	if p.LeftOut > 0 {
		values["left_out"] = strconv.Itoa(p.LeftOut)
	}
	return values
}

// KeepChoice takes the notice of changed times off the jury's page.
func (j *Jury) KeepChoice() error {
	c := j.contest
	c.writing.Lock()
	defer c.writing.Unlock()
	clock := c.clock
	if clock.Carried == nil {
		return nil
	}
	clock.Carried = nil
	return c.setClock(clock, c.State().Changes, j.action(record.ChoiceKept, nil))
}

func (c *Contest) setClock(clock rules.Clock, changes rules.Changes, action record.Action) error {
	before := c.State().Contest
	notice := noticeOfEnd(before.End(), before.With(changes).End())
	if err := c.db.SetClock(clock, changes, notice, action); err != nil {
		return err
	}
	next := *c.setup.Load()
	next.rules.Changes = changes
	c.update(func() {
		c.clock = clock
		c.setup.Store(&next)
	})
	c.site.notifyAll() // Other contests may withhold its problems until its end.
	c.logger.Info("changed the clock", "action", action.Kind, "by", action.Name)
	return nil
}

// madeTo returns the changes as they would then be, or says why this one cannot be made.
func (change ClockChange) madeTo(s State, clock rules.Clock) (none rules.Changes, _ error) {
	if s.Rules == rules.Practice {
		return none, Refusef(Invalid, "practice has no clock")
	}
	switch change.Kind {
	case rules.Extending:
		return s.extended(change.Minutes)
	case rules.SettingEnd:
		return s.endingAt(change.End)
	case rules.Thawing:
		return s.thawed()
	case rules.Choosing:
		if clock.Carried == nil || clock.Carried.Other == nil {
			return none, Refusef(Conflict, "there is no other choice to take; somebody may have dealt with it")
		}
		return s.Restoring(*clock.Carried.Other), nil
	}
	if clock.LastStep() == nil {
		return none, Refusef(Conflict, "there is no change of the clock to undo; somebody may have undone it")
	}
	return s.Restoring(clock.LastStep().Before), nil
}

func (s State) extended(minutes int) (none rules.Changes, _ error) {
	const maxMinutes = 7 * 24 * 60
	if minutes < 1 || minutes > maxMinutes {
		return none, Refusef(Invalid, "a contest can be extended by 1 to %d minutes", maxMinutes)
	}
	return s.Extended(time.Duration(minutes)*time.Minute, s.Now), nil
}

func (s State) endingAt(text string) (none rules.Changes, _ error) {
	const maxDays = 366
	end, err := s.ParseWall(text)
	switch {
	case err != nil:
		return none, Refusef(Invalid, "write the end as a date and a time that comes exactly once in the zone %s",
			s.Zone(s.End()))
	case !end.After(s.Start):
		return none, Refusef(Invalid, "the end must come after the start, which is at %s", s.Wall(s.Start))
	case end.After(s.End().AddDate(0, 0, maxDays)):
		return none, Refusef(Invalid, "the end can be moved by at most %d days at a time", maxDays)
	case end.Equal(s.End()):
		return none, Refusef(Conflict, "the end is at %s already", s.Wall(end))
	}
	return s.EndingAt(end, s.Now), nil
}

func (s State) thawed() (none rules.Changes, _ error) {
	switch {
	case s.Phase != rules.Over:
		return none, Refusef(Conflict, "the standings can be thawed once the contest is over")
	case !s.IsFrozen(s.Now):
		return none, Refusef(Conflict, "the standings are not frozen; somebody may have thawed them")
	}
	return s.Thawing(), nil
}
