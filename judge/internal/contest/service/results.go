package service

import (
	"maps"
	"time"

	"queenside/judge/internal/contest/db"
	"queenside/judge/internal/contest/queue"
	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/model/result"
)

// onResult drops that of a discarded judging. If the database cannot say whose it is, a sweep queues it again.
func (s *Site) onResult(r queue.Result) {
	if c := s.contestOf(r.Judging); c != nil {
		c.onResult(r)
	}
}

// contestOf returns a judging's contest, or nil.
func (s *Site) contestOf(judging int64) *Contest {
	id, err := s.db.ContestOf(judging)
	if err != nil {
		return nil
	}
	return contestWithID(s.startedContests(), id)
}

func (c *Contest) onResult(r queue.Result) {
	if r.Unfetched != "" {
		c.onUnfetched(r)
		return
	}
	// The sweep queues a job again whose problem has been edited, or whose run may have failed on a removed one.
	p, isListed := c.State().problem(r.Problem)
	if p.Digest != r.Digest && (isListed || r.Report.Verdict == result.JE) {
		c.site.sweepSoon()
		return
	}
	c.broker.DropSource(r.Judging)
	// Sending the job back would only use up its tries, and end in JE.
	if err := c.storeResult(r); err != nil {
		c.logger.Error("cannot store a result", "judging", r.Judging, "cause", err)
		c.mu.Lock()
		defer c.mu.Unlock()
		c.unstored[r.Judging] = r
	}
}

// onUnfetched queues a job again, once its problem has been shared again.
func (c *Contest) onUnfetched(r queue.Result) {
	if p := c.site.backlog.placementOf(r.Judging); p != nil {
		c.logger.Warn("a worker could not fetch a file from the queue", "worker", r.Worker, "judging", r.Judging)
		c.broker.Doubt(r.Problem, r.Unfetched)
		c.site.backlog.putBack(p, time.Time{})
		c.site.reroute()
	}
}

func (c *Contest) hasUnstored(judging int64) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	_, isWaiting := c.unstored[judging]
	return isWaiting
}

// storeWaiting tries again to store the results that the disk had no room for.
func (c *Contest) storeWaiting() {
	c.mu.Lock()
	waiting := maps.Clone(c.unstored)
	c.mu.Unlock()
	for judging, r := range waiting {
		if err := c.storeResult(r); err != nil {
			c.logger.Error("cannot store waiting results", "count", len(waiting), "cause", err)
			break
		}
		delete(waiting, judging)
	}
}

func (c *Contest) storeResult(r queue.Result) error {
	c.writing.Lock()
	defer c.writing.Unlock()
	recorded, err := c.db.SetResult(db.Result{
		Judging:  r.Judging,
		Attempt:  r.Attempt,
		Report:   (*result.Report)(r.Report),
		Outcome:  r.Outcome,
		Judged:   record.Stamp{By: r.Worker, At: time.Now()},
		FailFast: r.FailFast,
	})
	if err != nil {
		return err
	}

	c.site.backlog.finish(r.Judging)
	c.site.feedSoon()

	var owner int64
	c.mu.Lock()
	delete(c.unstored, r.Judging)
	if recorded.Counts {
		owner = c.setOutcome(recorded.Submission, r.Outcome)
	}
	c.mu.Unlock()
	if isSecondResult := recorded.Submission == 0; isSecondResult {
		return nil
	}
	if isVoid := recorded.Counts && owner == 0; isVoid {
		void, _ := c.db.Submission(recorded.Submission) // At worst, only the jury is notified.
		owner = void.Account
	}
	toNotify := wholeJury
	// Even the moment of a notification would tell something of a hidden verdict.
	if owner != 0 && !c.State().as(record.Account{ID: owner}).HidesVerdicts(time.Now()) {
		toNotify = owner
	}
	c.logger.Info("judged", "judging", r.Judging, "submission", recorded.Submission, "verdict", r.Report.Verdict)
	c.notifier.notify(toNotify)
	return nil
}
