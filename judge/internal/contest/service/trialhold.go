package service

// While verdicts are hidden, a trial that waited for its author's submission would tell how long that one ran, and a
// submission can make its time depend on anything in a hidden case. So would a submission to a contest that shows its
// verdicts. Those two are an account's visible work, in any contest, and when it runs depends only on when the account
// sent things:
//
//   - For a fixed time after each hidden submission, its visible work is held, whether or not that has been judged.
//   - After that, its hidden submissions that are still unfinished step aside for as long as it has visible work.
//
// That work waits for the submissions of all other accounts as usual, and for rejudges, which only the jury can time.

import (
	"context"
	"slices"
	"time"

	"queenside/judge/internal/contest/db"
)

const (
	// TrialHold is that fixed time.
	TrialHold = 10 * time.Second
	// asideLead is how long before visible work may start the submissions step aside, so that they have surely stopped.
	asideLead = time.Second
)

// holds says whose work must wait at a moment.
type holds struct {
	now time.Time
	// hiding are the contests that hide their verdicts.
	hiding []*Contest
	// hasVisibleWork is by account.
	hasVisibleWork map[int64]bool
}

// trialHoldsAt is enough for isHeld, and takes no lock of the backlog's.
func (s *Site) trialHoldsAt(now time.Time) holds {
	showsVerdicts := func(c *Contest) bool { return !c.setup.Load().rules.HidesVerdicts(now) }
	return holds{now: now, hiding: slices.DeleteFunc(slices.Clone(s.Contests()), showsVerdicts)}
}

func (s *Site) holdsAt(now time.Time) holds {
	h := s.trialHoldsAt(now)
	if len(h.hiding) == 0 {
		return h
	}
	h.hasVisibleWork = map[int64]bool{}
	for _, c := range s.Contests() {
		for _, trial := range c.trials.all() {
			h.hasVisibleWork[trial.Account] = true
		}
		if !slices.Contains(h.hiding, c) {
			for _, account := range s.backlog.sendersIn(c.db.Number()) {
				h.hasVisibleWork[account] = true
			}
		}
	}
	return h
}

// lastHidden returns when an account last sent a hidden submission, or zero.
func (h holds) lastHidden(account int64) (last time.Time) {
	for _, c := range h.hiding {
		if at := c.lastSubmittedBy(account); at.After(last) {
			last = at
		}
	}
	return last
}

func (c *Contest) lastSubmittedBy(account int64) time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	if places := c.placesOf[account]; len(places) > 0 {
		return c.log[places[len(places)-1]].At
	}
	return time.Time{}
}

func (h holds) isRecent(account int64) bool { return h.now.Sub(h.lastHidden(account)) < TrialHold }

// isHeld reports whether visible work that an account sent at some time may not start yet.
func (h holds) isHeld(account int64, sent time.Time) bool {
	return h.isRecent(account) || h.now.Sub(sent) < asideLead && !h.lastHidden(account).IsZero()
}

// isAside reports whether an account's hidden submissions are not judged at present.
func (h holds) isAside(account int64) bool {
	return h.hasVisibleWork[account] && h.now.Sub(h.lastHidden(account)) >= TrialHold-asideLead
}

// stops reports whether a judging must be neither in the queue nor under way.
func (h holds) stops(j db.Judging) bool {
	switch {
	case j.Rejudge != 0, !h.hasVisibleWork[j.Account]:
		return false
	case slices.ContainsFunc(h.hiding, func(c *Contest) bool { return c.db.Number() == j.Contest }):
		return h.isAside(j.Account)
	}
	return h.isHeld(j.Account, j.At)
}

func (c *Contest) holdsTrialsOf(account int64, now time.Time) bool {
	return c.site.trialHoldsAt(now).isRecent(account)
}

// watchHolds stops judgings as they come to be held or to step aside, until ctx ends.
func (s *Site) watchHolds(ctx context.Context) {
	ticks := time.Tick(asideLead / 5)
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
			s.enforceHolds(ctx, time.Now())
		}
	}
}

func (s *Site) enforceHolds(ctx context.Context, now time.Time) {
	h := s.holdsAt(now)
	if len(h.hasVisibleWork) == 0 {
		return
	}
	for _, p := range s.backlog.published() {
		if h.stops(p.Judging) {
			s.stop(ctx, p)
			s.backlog.putBack(p, time.Time{})
		}
	}
	s.feedSoon()
}
