package grade

import (
	"context"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/engine/cache"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/model/result"
)

// Answer runs one case without checking it. It returns the output, or else how the run failed. Outputs are cached.
func (s *Compiled) Answer(ctx context.Context, c problem.Case) (answer *blob.Blob, failed *result.Case, err error) {
	identity := s.runIdentity(c)
	if !s.taskType.RunsAlone() {
		identity = s.Identity(c) // The output is then the jury program's.
	}
	answer, err = s.grader.Cache.CachedFile(cache.Key("answer", identity), func() (*blob.Blob, error) {
		var output blob.Spool
		defer output.Close()
		failed, err = s.AnswerUncached(ctx, c, &output)
		if err != nil || failed != nil {
			return nil, err
		}
		return s.grader.Cache.AddContent(&output)
	})
	return answer, failed, err
}

// AnswerUncached is Answer for a case that will not come again. Unless the run failed, the spool has its output.
func (s *Compiled) AnswerUncached(
	ctx context.Context, c problem.Case, output *blob.Spool,
) (failed *result.Case, err error) {
	if s.outputs != nil {
		return s.copyOutput(c, output)
	}
	return retryInterrupted(func() (*result.Case, error) { return s.answerOnce(ctx, c, output) })
}

func (s *Compiled) answerOnce(ctx context.Context, c problem.Case, output *blob.Spool) (*result.Case, error) {
	done, err := s.run(ctx, c, output)
	if err != nil {
		return nil, err
	}
	limits := s.planFor(c).limits
	outcome := failureOf(done, limits)
	if outcome == nil && output.Size() == 0 {
		outcome = s.refusedMemory(done, limits)
	}
	if outcome == nil {
		// Nothing checks an answer, so even a clean run may have gone wrong.
		return nil, s.ruleOutTier(done)
	}

	if err := s.ruleOutFault(ctx, c, done, outcome.Verdict); err != nil {
		return nil, err
	}
	judged := caseResult(c, done, *outcome)
	judged.Stderr = excerptOfEnd(done.Messages)
	return &judged, nil
}
