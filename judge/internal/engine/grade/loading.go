package grade

// This file tells a case that takes too long from a submission that never gets as far as the case.

import (
	"context"
	"sync"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/model/problem"
)

// loadTrials remember, by all that a run has but its case, whether the submission runs out of time while it loads.
type loadTrials struct {
	mutex sync.Mutex
	hangs map[blob.Digest]bool
}

// hangsWhileLoading runs a case that does nothing, in place of one that is code. Where that would take another build,
// it does not try.
func (s *Compiled) hangsWhileLoading(ctx context.Context, c problem.Case) (bool, error) {
	functions := s.executable.Language.Functions
	if c.Code == nil || functions.BuildsCasesIn() || !functions.Runs(problem.Statements) || s.request.Throwaway {
		return false, nil
	}
	s.loads.mutex.Lock()
	defer s.loads.mutex.Unlock()
	key := blob.DigestOf(c.Limits, c.Args, c.Files)
	if hangs, isKnown := s.loads.hangs[key]; isKnown {
		return hangs, nil
	}

	c.Code = &problem.Code{Kind: problem.Statements, Stdin: blob.Of(nil)}
	var output blob.Spool
	defer output.Close()
	r := runner{plan: s.planFor(c), submission: s, testCase: c, output: &output}
	r.job.Limits.CPU = r.limits.CPU
	var done run
	err := s.grader.onACore(ctx, func() (err error) {
		done, err = r.runOnce(ctx)
		return err
	})
	if err != nil {
		return false, err
	}
	s.loads.hangs[key] = done.ranOutOfTime(r.limits)
	return s.loads.hangs[key], nil
}
