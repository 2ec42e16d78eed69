package service

import (
	"context"
	"time"

	"queenside/judge/internal/contest/queue"
	"queenside/judge/internal/contest/record"
)

func (c *Contest) TrialSource() queue.TrialSource { return trialSource{c.site} }

func (c *Contest) TendTrialsAt(now time.Time) { c.tendTrials(now) }

// TurnsAt says whether an account's trials are held at a moment, and whether its submissions step aside.
func (c *Contest) TurnsAt(now time.Time, account record.Account) (isHeld, isAside bool) {
	for _, trial := range c.trials.all() {
		isHeld = isHeld || trial.Account == account.ID && c.heldTrials(now)(trial.Trial)
	}
	return isHeld, c.accountsAside(now)[account.ID]
}

func (c *Contest) Sweep(ctx context.Context) error { return c.site.sweep(ctx) }
