package marking

import (
	"cmp"
	"context"

	"golang.org/x/sync/errgroup"

	"queenside/judge/internal/base/memo"
	"queenside/judge/internal/engine/grade"
	"queenside/judge/internal/engine/lang"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/model/result"
	"queenside/judge/internal/model/source"
)

// task is a distinct submission, with the marks that wait for it.
type task struct {
	problem    *problem.Problem
	submission grade.Submission
	// candidates are the ways in which the files may make up a program, the likeliest first.
	candidates []*source.Program
	// data are the other files of the hand-in that the program names.
	data       []source.File
	marks      []*result.Mark
	buildHints lang.BuildHints

	report    *result.Report
	suspicion suspicion
	compiled  *grade.Compiled // nil unless the cases were run
}

// hasFailed reports whether the submission, and not the judge, is at fault.
func (t *task) hasFailed() bool {
	return t.report.Verdict != result.AC && t.report.Verdict != result.JE
}

func judgeAll(ctx context.Context, grader *grade.Grader, tasks []*task, options Options) error {
	var judging, waiting errgroup.Group
	// With more submissions under way than cores, no core waits for one to be read or explained.
	judging.SetLimit(2 * grader.Jobs())
	for _, t := range tasks {
		finish := func() error {
			defer options.OnStep()
			return t.fillMarks(ctx, grader)
		}
		judging.Go(func() error {
			if err := t.judge(ctx, grader, options); err != nil {
				return err
			}
			// Repeats that wait for the clock must not hold up the next submission.
			if t.suspicion == secondsTick {
				waiting.Go(finish)
				return nil
			}
			return finish()
		})
	}
	judgingErr := judging.Wait()
	waitingErr := waiting.Wait()
	return cmp.Or(judgingErr, waitingErr)
}

func (t *task) judge(ctx context.Context, grader *grade.Grader, options Options) (err error) {
	if err := ctx.Err(); err != nil {
		return err
	}
	judging := grade.Options{
		Cached: true,
		Run:    grade.RunOptions{Overtime: true},
		Build:  t.buildHints,
		Hide:   options.Hide,
	}
	if err := t.chooseCandidate(ctx, grader, judging); err != nil {
		return err
	}
	judging.OnJudged = func(compiled *grade.Compiled, _ *result.Report) { t.compiled = compiled }
	if !t.submission.IsOutputs() {
		t.suspicion = suspicionOf(grader.Languages, t.submission.Program)
	}
	t.report, err = grader.Grade(ctx, t.problem, t.submission, judging)
	if err != nil {
		return err
	}
	return t.tryWithData(ctx, grader, judging)
}

// lacksPart matches the complaint of a build that may only have been given too few files.
var lacksPart = memo.Regexp(`undefined reference|Undefined symbols|undefined: |cannot find symbol|No such file|` +
	`no class has a method`)

// chooseCandidate takes the first candidate that builds. No case has a say in that.
// If none does, it takes the first whose messages are about the code, and not about what was left out.
func (t *task) chooseCandidate(ctx context.Context, grader *grade.Grader, options grade.Options) error {
	if len(t.candidates) < 2 {
		return nil
	}
	var informative *source.Program
	for _, program := range t.candidates {
		t.submission.Program = program
		_, build, fault := grader.Compile(ctx, t.problem, t.submission, options)
		if build.OK || fault != nil { // Grading meets the fault again, and reports it.
			return ctx.Err()
		}
		if informative == nil && !lacksPart().MatchString(build.Log.String()) {
			informative = program
		}
	}
	t.submission.Program = cmp.Or(informative, t.candidates[0])
	return nil
}
