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
	// A problem that was edited under a run can fail it. The sweep queues that again, once for each edit.
	p, _ := c.State().problem(r.Problem)
	if r.Report.Verdict == result.JE && p.Digest != r.Digest {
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

// storeWaiting tries again to store the results that the disk had no room for, and returns those that still wait.
func (c *Contest) storeWaiting() map[int64]queue.Result {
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
	return waiting
}

func (c *Contest) storeResult(r queue.Result) error {
	c.writing.Lock()
	defer c.writing.Unlock()
	submission, err := c.db.SetResult(db.Result{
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

	c.mu.Lock()
	delete(c.jobs, r.Judging)
	delete(c.unstored, r.Judging)
	owner := c.setOutcome(submission, r.Outcome)
	c.mu.Unlock()
	if isVoid := submission != 0 && owner == 0; isVoid {
		void, _ := c.db.Submission(submission) // At worst, only the jury is notified.
		owner = void.Account
	}
	toNotify := wholeJury
	// Even the moment of a notification would tell something of a hidden verdict.
	if owner != 0 && !c.State().as(record.Account{ID: owner}).HidesVerdicts(time.Now()) {
		toNotify = owner
	}
	c.logger.Info("judged", "judging", r.Judging, "submission", submission, "verdict", r.Report.Verdict)
	c.notifier.notify(toNotify)
	return nil
}
