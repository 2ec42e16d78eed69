package search

// This file takes one input from the validators, through the reference, to a submission.

import (
	"context"
	"fmt"
	"slices"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/engine/grade"
	"queenside/judge/internal/engine/tasktype"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/model/result"
)

// Prepare gives a new case its answer, and reports whether it is worth trying. A validator often costs more than all
// the rest, so once it has accepted the first few inputs it is asked only about those on which something fails.
func (s *Searcher) Prepare(ctx context.Context, c *problem.Case) (bool, error) {
	const trustedAfter = 24
	if c.Checker == nil && c.JuryArgs == nil {
		c.Checker = s.defaults.Checker
		c.JuryArgs = s.defaults.JuryArgs
	}
	if s.generator != nil && !s.fitsDeclaration(c.Input) {
		return false, nil
	}
	if s.validated.Load() < trustedAfter {
		valid, err := s.IsValid(ctx, *c)
		if !valid {
			return false, err
		}
	}
	if !tasktype.Of(s.problem).NeedsAnswers() {
		return true, nil
	}
	var err error
	c.Answer, err = s.answer(ctx, *c)
	return c.Answer != nil, err
}

// answer returns nil for an input that is not valid.
func (s *Searcher) answer(ctx context.Context, c problem.Case) (*blob.Blob, error) {
	const maxMemoizedBytes = 200
	if c.Input.Size() > maxMemoizedBytes {
		return s.runReference(ctx, c)
	}
	return s.answers.Get(c.Input.Digest(), func() (*blob.Blob, error) { return s.runReference(ctx, c) })
}

func (s *Searcher) runReference(ctx context.Context, c problem.Case) (*blob.Blob, error) {
	var output blob.Spool
	defer output.Close()
	failed, err := s.reference.AnswerUncached(ctx, c, &output)
	if err != nil {
		return nil, err
	}
	if failed == nil {
		return output.Blob()
	}
	valid, err := s.IsValid(ctx, c)
	if !valid {
		return nil, err
	}
	return nil, s.referenceFault(c, *failed)
}

// Try returns nil if a submission passes a prepared case, or if that turns out not to be valid.
func (s *Searcher) Try(ctx context.Context, submission *grade.Compiled, c problem.Case) (*Failure, error) {
	var output blob.Spool
	defer output.Close()
	judged, judgeErr := submission.JudgeUncached(ctx, c, &output)
	passed := judgeErr == nil && !judged.Verdict.Failed()
	if passed || ctx.Err() != nil {
		return nil, ctx.Err()
	}
	// The stored cases are what submissions are held to, whatever a validator thinks of them.
	if !isStored(c) {
		valid, err := s.IsValid(ctx, c)
		if !valid {
			return nil, err
		}
	}
	if judgeErr != nil {
		return nil, judgeErr
	}
	if err := s.confirmSolvable(ctx, c); err != nil {
		return nil, err
	}
	got, err := blob.Head(&output, maxShownBytes)
	return &Failure{Case: c, Judged: judged, Got: got}, err
}

// confirmSolvable judges the reference on a case, unless it has run there already to give the answer.
func (s *Searcher) confirmSolvable(ctx context.Context, c problem.Case) error {
	if tasktype.Of(s.problem).NeedsAnswers() {
		return nil
	}
	judged, err := s.reference.Judge(ctx, c)
	if err != nil || judged.Verdict == result.AC {
		return err
	}
	return s.referenceFault(c, judged)
}

// isStored tells the problem's own cases, which have a place in its files, from those that a search makes.
func isStored(c problem.Case) bool { return c.Place.File != "" }

// ReferenceFault is a valid input on which the reference itself fails.
type ReferenceFault struct {
	Reference string
	Input     *blob.Blob
	Failure   result.Case
	Seed      uint64
	// LacksAnswer says that the stored cases have answers, which the reference could not make for this one.
	LacksAnswer bool
}

func (s *Searcher) referenceFault(c problem.Case, failure result.Case) *ReferenceFault {
	hasAnswer := func(c problem.Case) bool { return c.Answer != nil && c.Answer.Size() > 0 }
	makesAnswers := tasktype.Of(s.problem).NeedsAnswers()
	return &ReferenceFault{
		Reference:   s.problem.Reference.Name,
		Input:       c.Input,
		Failure:     failure,
		Seed:        s.options.Seed,
		LacksAnswer: !makesAnswers && !hasAnswer(c) && slices.ContainsFunc(s.problem.Cases, hasAnswer),
	}
}

func (f *ReferenceFault) Error() string {
	excerpt, _ := grade.Excerpt(f.Input) // It is in memory.
	if f.LacksAnswer {
		return fmt.Sprintf("the reference %s gets %s (%s) on this new input, found with --seed %d; "+
			"a new input of this type of task has no answer file, so the jury's program must do without one; "+
			"if it does, mend the reference, or narrow what is valid\n%s",
			f.Reference, f.Failure.Verdict, f.Failure.Message, f.Seed, excerpt)
	}
	return fmt.Sprintf("the problem is at fault: its reference %s gets %s (%s) on this valid input, "+
		"found with --seed %d; mend the reference, or narrow what is valid\n%s",
		f.Reference, f.Failure.Verdict, f.Failure.Message, f.Seed, excerpt)
}
