package service

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"sync"
	"time"

	"queenside/judge/internal/base/unit"
	"queenside/judge/internal/contest/db"
	"queenside/judge/internal/contest/queue"
)

// maxQueued is where a rejudge waits for a later sweep. The queue has a copy of each submission, whose outputs
// take room only once in the database.
const maxQueued = 256 * unit.MiB

// Dispatch keeps every unfinished judging in the queue, for the problem as it now is, until ctx ends.
func (s *Site) Dispatch(ctx context.Context) {
	var watching sync.WaitGroup
	defer watching.Wait()
	watching.Go(func() { s.watchTrials(ctx) })

	ticks := time.Tick(5 * time.Second)
	for ctx.Err() == nil {
		select {
		case <-ctx.Done():
			return
		case <-s.sweepRequests:
		case <-ticks:
		}
		err := s.sweep(ctx)
		if err != nil && ctx.Err() == nil {
			s.logger.Error("cannot queue jobs", "cause", err)
		}
	}
}

func (s *Site) sweepSoon() { signal(s.sweepRequests) }

// backlog is what a sweep knows of a contest's judgings.
type backlog struct {
	unstored   map[int64]queue.Result
	jobs       map[int64]queuedJob
	unfinished []db.Judging
}

// sweep brings the queue into line with the database. The judgings of a contest that is not served wait outside it.
func (s *Site) sweep(ctx context.Context) (firstErr error) {
	backlogs := map[string]*backlog{}
	contests := s.startedContests()
	var jobs int
	for _, c := range contests {
		b := &backlog{unstored: c.storeWaiting()}
		c.mu.Lock()
		b.jobs = maps.Clone(c.jobs)
		c.mu.Unlock()
		backlogs[c.id] = b
		jobs += len(b.jobs)
	}
	length, lengthErr := s.broker.Length(ctx)
	unfinished, err := s.db.Unfinished()
	if err := errors.Join(lengthErr, err); err != nil {
		return err
	}
	for _, judging := range unfinished {
		if b := backlogs[judging.Contest]; b != nil && s.Contest(judging.Contest) != nil {
			b.unfinished = append(b.unfinished, judging)
		}
	}
	someAreLost := length < jobs
	isHeld := func(job queuedJob) bool { return !someAreLost || s.broker.Holds(ctx, job.sequence) }
	for _, c := range contests {
		firstErr = cmp.Or(firstErr, c.sweep(ctx, backlogs[c.id], isHeld))
	}
	return firstErr
}

func (c *Contest) sweep(ctx context.Context, b *backlog, isHeld func(queuedJob) bool) error {
	state := c.State()
	jobs := b.jobs
	unfinished := c.setAside(ctx, b.unfinished, jobs)

	var queued unit.Bytes
	for _, job := range jobs {
		queued += job.size
	}

	var firstErr error
	for _, judging := range unfinished {
		job, isKnown := jobs[judging.ID]
		delete(jobs, judging.ID)
		_, isJudged := b.unstored[judging.ID]
		p, isListed := state.problem(judging.Problem)
		switch {
		case isJudged, !isListed: // It waits for room on the disk, or until the contest has that problem again.
			continue
		case !isKnown && judging.IsRejudge && queued >= maxQueued:
			continue
		case !isKnown:
			if !c.claim(judging.ID) {
				continue
			}
		case !job.isPublished(): // It is on its way.
			continue
		case job.digest == p.Digest && isHeld(job):
			continue
		default:
			c.broker.Withdraw(ctx, job.sequence)
		}

		source, err := c.db.Source(judging.Submission)
		if err != nil {
			c.forgetJob(judging.ID)
			return err
		}
		queued += unit.Bytes(len(source)) - job.size
		// One that cannot be queued, for a language that is gone, must not hold up the rest.
		shareErr := c.broker.Share(ctx, p.forWorkers)
		publishErr := c.publish(ctx, state, judging, source)
		firstErr = cmp.Or(firstErr, shareErr, publishErr)
	}
	c.withdraw(ctx, jobs) // What is left has been finished or discarded.
	return cmp.Or(firstErr, c.shareForTrials(ctx, state))
}

func (c *Contest) withdraw(ctx context.Context, jobs map[int64]queuedJob) {
	for judging, job := range jobs {
		c.forgetJob(judging)
		c.broker.DropSource(judging)
		if job.isPublished() {
			c.broker.Withdraw(ctx, job.sequence)
		}
	}
}
