package service

// While verdicts are hidden, a trial that waited for its author's submission would tell how long that one ran, and a
// submission can make its time depend on anything in a hidden case. So when an account's trials run depends only on
// when it sent things:
//
//   - For a fixed time after each of its submissions, its trials are held, whether or not that has been judged.
//   - After that, those of its submissions that are still unfinished step aside for as long as it has trials.
//
// Its trials wait for the submissions of all other accounts as usual, and for rejudges, which only the jury can time.

import (
	"context"
	"slices"
	"time"

	"queenside/judge/internal/contest/db"
	"queenside/judge/internal/contest/record"
)

const (
	// TrialHold is that fixed time.
	TrialHold = 10 * time.Second
	// asideLead is how long before a trial may start the submissions step aside, so that they have surely stopped.
	asideLead = time.Second
)

// recentSubmitters returns the accounts that have submitted within some time, unless verdicts are shown.
func (c *Contest) recentSubmitters(now time.Time, within time.Duration) map[int64]bool {
	// The log is in the order of storing, which may come well after a submission's time.
	const disorder = 10 * time.Minute
	c.mu.Lock()
	defer c.mu.Unlock()
	recent := map[int64]bool{}
	for _, entry := range slices.Backward(c.log) {
		age := now.Sub(entry.At)
		if age > within+disorder || !c.setup.Load().rules.HidesVerdicts(now) {
			break
		}
		if age < within {
			recent[entry.Account] = true
		}
	}
	return recent
}

func (c *Contest) holdsTrialsOf(account int64, now time.Time) bool {
	return c.recentSubmitters(now, TrialHold)[account]
}

// heldTrials returns a test for those that may not start yet.
func (c *Contest) heldTrials(now time.Time) func(record.Trial) bool {
	hidesVerdicts := c.State().HidesVerdicts(now)
	recent := c.recentSubmitters(now, TrialHold)
	return func(trial record.Trial) bool {
		return hidesVerdicts && (recent[trial.Account] || now.Sub(trial.At) < asideLead)
	}
}

// accountsAside returns those whose submissions are not judged at present.
func (c *Contest) accountsAside(now time.Time) map[int64]bool {
	trials := c.trials.all()
	if len(trials) == 0 || !c.State().HidesVerdicts(now) {
		return nil
	}
	recent := c.recentSubmitters(now, TrialHold-asideLead)
	aside := map[int64]bool{}
	for _, trial := range trials {
		if !recent[trial.Account] {
			aside[trial.Account] = true
		}
	}
	return aside
}

// setAside stops the judgings that step aside, takes them out of jobs, and returns the others.
// A later sweep queues them again.
func (c *Contest) setAside(ctx context.Context, unfinished []db.Judging, jobs map[int64]queuedJob) []db.Judging {
	accounts := c.accountsAside(time.Now())
	if len(accounts) == 0 {
		return unfinished
	}
	stopped := map[int64]queuedJob{}
	others := slices.DeleteFunc(unfinished, func(judging db.Judging) bool {
		isAside := accounts[judging.Account] && !judging.IsRejudge
		if job, isQueued := jobs[judging.ID]; isAside && isQueued {
			stopped[judging.ID] = job
			delete(jobs, judging.ID)
		}
		return isAside
	})
	c.withdraw(ctx, stopped)
	for judging := range stopped {
		c.broker.Interrupt(judging)
	}
	return others
}
