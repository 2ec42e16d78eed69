package service

import (
	"context"
	"fmt"
	"time"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/base/unit"
	"queenside/judge/internal/contest/db"
	"queenside/judge/internal/contest/queue"
	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/engine/score"
)

// queuedJob is what is known of a judging in the queue. The zero value is that of one on its way there.
type queuedJob struct {
	sequence uint64
	// digest is that of the problem that it is to be judged on.
	digest blob.Digest
	// size is that of its source.
	size unit.Bytes
}

func (j queuedJob) isPublished() bool { return j.sequence != 0 }

// publishNew leaves a failure to the sweep, since the submission is safe.
func (c *Contest) publishNew(s record.Submission) {
	source, err := c.db.Source(s.ID)
	if err != nil {
		c.forgetJob(s.Judging)
		c.site.sweepSoon()
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	judging := db.Judging{ID: s.Judging, Submission: s.ID, Problem: s.Problem, Language: s.Language, File: s.File}
	if err := c.publish(ctx, c.State(), judging, source); err != nil {
		c.site.sweepSoon()
	}
}

// publish queues a judging that the caller has claimed. If that fails, the claim is given up.
func (c *Contest) publish(ctx context.Context, state State, j db.Judging, source []byte) error {
	p, isListed := state.problem(j.Problem)
	switch {
	case !isListed:
		c.forgetJob(j.ID)
		return fmt.Errorf("the contest has no problem %s", j.Problem)
	case c.signatures[j.Language] == "":
		c.forgetJob(j.ID)
		return fmt.Errorf("submission %d is in %s, which is no longer a known language", j.Submission, j.Language)
	}
	job := queue.Job{
		Judging:   j.ID,
		Problem:   j.Problem,
		Digest:    p.Digest,
		Language:  j.Language,
		File:      j.File,
		Source:    source,
		IsRejudge: j.IsRejudge,
		FailFast:  state.FailsFast() && score.For(p.Problem).FirstFailureDecides(),
	}
	job.IsVerdictHidden = state.HidesVerdicts(state.Now)
	for _, id := range append(c.juryLanguages(p), c.runtimesOf(p, j.Language)...) {
		job.Signatures = append(job.Signatures, c.signatures[id])
	}
	sequence, err := c.broker.Publish(ctx, job, p.forWorkers)
	c.noteJob(j.ID, queuedJob{sequence: sequence, digest: p.Digest, size: unit.Bytes(len(source))})
	return err
}

// claim reports whether nobody else is queueing a judging.
func (c *Contest) claim(judging int64) bool {
	c.writing.Lock() // A submission claims its judging before it lets go of this.
	defer c.writing.Unlock()
	c.mu.Lock()
	defer c.mu.Unlock()
	_, isTaken := c.jobs[judging]
	if !isTaken {
		c.jobs[judging] = queuedJob{}
	}
	return !isTaken
}

// noteJob forgets a job that was not published. One that has been judged meanwhile stays forgotten.
func (c *Contest) noteJob(judging int64, job queuedJob) {
	c.mu.Lock()
	defer c.mu.Unlock()
	_, isUnfinished := c.jobs[judging]
	if isUnfinished && job.isPublished() {
		c.jobs[judging] = job
	} else {
		delete(c.jobs, judging)
	}
}

func (c *Contest) forgetJob(judging int64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.jobs, judging)
}
