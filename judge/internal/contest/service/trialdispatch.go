package service

// This file gives trials to workers, and sees that each comes to an end.

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/kballard/go-shellquote"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/base/printable"
	"queenside/judge/internal/base/unit"
	"queenside/judge/internal/contest/queue"
	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/engine/tasktype"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/model/result"
)

// A trial ends in JE after so many failures, or if no worker has it so long after it was sent.
const (
	maxTrialFailures = 3
	maxTrialWait     = 15 * time.Minute
)

// startTrials queues those that the last server left unfinished.
func (c *Contest) startTrials() error {
	unfinished, err := c.db.UnfinishedTrials()
	if err != nil {
		return err
	}
	for _, trial := range unfinished {
		c.trials.add(trial)
	}
	return nil
}

func (c *Contest) queueTrial(trial record.Trial, p Problem) {
	c.trials.add(trial)
	if _, isShared := c.broker.SharedAs(p.forWorkers); !isShared {
		c.site.sweepSoon()
	}
	c.broker.AnnounceTrials()
}

// shareForTrials lets remote workers fetch the problems that trials wait for.
func (c *Contest) shareForTrials(ctx context.Context, state State) (err error) {
	for _, trial := range c.trials.all() {
		if p, isListed := state.problem(trial.Problem); isListed {
			err = cmp.Or(err, c.broker.Share(ctx, p.forWorkers))
		}
	}
	return err
}

// watchTrials does what is due, until ctx ends.
func (s *Site) watchTrials(ctx context.Context) {
	ticks := time.Tick(asideLead / 5)
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
		}
		now := time.Now()
		for _, c := range s.startedContests() {
			c.tendTrials(now)
		}
	}
}

func (c *Contest) tendTrials(now time.Time) {
	c.trials.expireLeases(now)
	state := c.State()
	someWait := false
	for _, trial := range c.trials.all() {
		_, isListed := state.problem(trial.Problem)
		failed := &record.TrialResult{Trial: result.Trial{Verdict: result.JE}}
		switch {
		case trial.lease != "":
		case trial.failures >= maxTrialFailures, !isListed:
			_ = c.endTrial(trial.Trial, failed) // It is tried again at the next tick.
		case now.Sub(trial.At) > maxTrialWait:
			failed.Expired = true
			_ = c.endTrial(trial.Trial, failed)
		default:
			someWait = true
		}
	}
	if someWait {
		c.broker.AnnounceTrials()
	}
}

func (c *Contest) endTrial(trial record.Trial, ended *record.TrialResult) error {
	err := c.db.FinishTrial(trial, ended)
	if err == nil {
		c.trials.remove(trial.ID)
	}
	return err
}

func (c *Contest) leaseTrial(signatures []string) *queue.Trial {
	state := c.State()
	holds := c.site.trialHoldsAt(state.Now)
	isMissing := func(id string) bool { return !slices.Contains(signatures, c.signatures[id]) }
	leased, found := c.trials.lease(state.Now, func(trial record.Trial) (Problem, bool) {
		p, isListed := state.problem(trial.Problem)
		if !isListed || holds.isHeld(trial.Account, trial.At) {
			return p, false
		}
		_, isShared := c.broker.SharedAs(p.forWorkers)
		return p, isShared && !slices.ContainsFunc(c.languagesOfTrial(p, trial), isMissing)
	})
	if !found {
		return nil
	}
	trial, err := c.forWorker(leased)
	if err != nil {
		c.logger.Error("cannot hand a trial out", "trial", leased.ID, "cause", err)
		c.trials.fail(leased.lease)
	}
	return trial
}

func (c *Contest) languagesOfTrial(p Problem, trial record.Trial) []string {
	if trial.HasOwnInput {
		return c.runtimesOf(p, trial.Language)
	}
	return append(c.juryLanguages(p), c.runtimesOf(p, trial.Language)...)
}

func (c *Contest) forWorker(leased queuedTrial) (*queue.Trial, error) {
	p := leased.triedOn
	// The problem may have been edited since the trial was sent.
	draft := TrialDraft{Args: leased.Args}
	files, err := c.db.TrialFiles(leased.Trial)
	draft.Input = files.Input
	if err := cmp.Or(err, draft.checkFor(p)); err != nil {
		return nil, err
	}

	trial := &queue.Trial{
		Job: queue.Job{
			Problem: p.ID, Digest: p.Digest, Language: leased.Language, File: leased.File, Source: files.Source,
		},
		Lease:  leased.lease,
		Input:  files.Input,
		Output: leased.shareOf(record.MaxTrialOutput),
		Stderr: leased.shareOf(record.MaxTrialStderr),
	}
	trial.SharedAs, _ = c.broker.SharedAs(p.forWorkers)
	trial.Args, _ = shellquote.Split(leased.Args) // It has just been checked.
	if !leased.HasOwnInput {
		for _, sample := range tasktype.PublicSamples(p.Problem) {
			trial.Public = append(trial.Public, sample.Name)
		}
	}
	return trial, nil
}

// shareOf returns how much each of a trial's runs may keep of a stream.
func (t queuedTrial) shareOf(most unit.Bytes) unit.Bytes {
	var samples unit.Bytes
	for _, c := range t.triedOn.Cases {
		if c.Sample && !t.HasOwnInput {
			samples++
		}
	}
	return most * record.TrialShares / max(samples, record.TrialShares)
}

func (c *Contest) renewTrial(lease string) bool {
	now := time.Now()
	trial, isLeased := c.trials.renew(lease, now)
	if isLeased && c.holdsTrialsOf(trial.Account, now) {
		c.trials.takeBack(lease)
		return false
	}
	return isLeased
}

func (c *Contest) finishTrial(lease string, tried *result.Trial) {
	trial, isLeased := c.trials.find(hasLease(lease))
	if !isLeased {
		return
	}
	if tried.Verdict == result.JE && trial.failures+1 < maxTrialFailures {
		c.trials.fail(lease)
		return
	}
	if err := c.endTrial(trial.Trial, trial.resultFrom(tried)); err != nil {
		c.logger.Error("cannot store a trial's result", "trial", trial.ID, "cause", err)
		c.trials.fail(lease)
	}
}

// resultFrom puts beside each run what the statement shows of its sample, which need not be what it is judged by.
func (t queuedTrial) resultFrom(tried *result.Trial) *record.TrialResult {
	const shownOfInput = 16 * unit.KiB
	whole := &record.TrialResult{Trial: *tried}
	if t.HasOwnInput {
		return whole
	}
	room := t.shareOf(record.MaxTrialOutput)
	public := tasktype.PublicSamples(t.triedOn.Problem)
	lastNumber := len(public)
	for i, run := range whole.Runs {
		whole.Runs[i].Transcript = printable.Clip(run.Transcript, int(room))
		at := slices.IndexFunc(public, func(s problem.Sample) bool { return s.Name == run.Sample })
		if at < 0 {
			lastNumber++
			whole.Samples = append(whole.Samples, record.TriedSample{Number: lastNumber})
			continue
		}
		whole.Samples = append(whole.Samples, record.TriedSample{
			Number:      at + 1,
			Input:       startOf(public[at].Input, min(room, shownOfInput)),
			Answer:      startOf(public[at].Output, room),
			Interaction: startOf(public[at].Interaction, room),
			Mode:        public[at].Mode,
		})
	}
	return whole
}

// startOf returns nil for no content. A file that has changed meanwhile is shown as cut.
func startOf(content *blob.Blob, room unit.Bytes) *result.Kept {
	if content == nil {
		return nil
	}
	start, _ := blob.Head(content, int64(room))
	return &result.Kept{Content: start, Size: content.Size()}
}
