package service

import (
	"context"
	"slices"
	"time"

	"queenside/judge/internal/contest/queue"
	"queenside/judge/internal/contest/record"
)

func (c *Contest) TrialSource() queue.TrialSource { return trialSource{c.site} }

func (c *Contest) TendTrialsAt(now time.Time) { c.tendTrials(now) }

// TurnsAt says whether an account's trials are held at a moment, and whether its submissions step aside.
func (c *Contest) TurnsAt(now time.Time, account record.Account) (isHeld, isAside bool) {
	holds := c.site.holdsAt(now)
	for _, trial := range c.trials.all() {
		isHeld = isHeld || trial.Account == account.ID && holds.isHeld(trial.Account, trial.At)
	}
	return isHeld, holds.isAside(account.ID)
}

// QueueAt does all that Dispatch would, with the holds of some moment, and returns the submissions in the queue.
func (c *Contest) QueueAt(ctx context.Context, now time.Time) (submissions []int64, err error) {
	err = c.site.sweep(ctx)
	for _, class := range classes {
		c.site.feed(ctx, class, now)
	}
	c.site.enforceHolds(ctx, now)
	for _, p := range c.site.backlog.published() {
		submissions = append(submissions, p.Submission)
	}
	slices.Sort(submissions)
	return submissions, err
}
