package worker

import (
	"bytes"
	"context"
	"slices"

	"queenside/judge/internal/contest/queue"
	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/engine/grade"
	"queenside/judge/internal/engine/tasktype"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/model/result"
)

// failures collects the failed cases of one judging that the jury is likeliest to look at.
type failures struct {
	cases []result.Case
	// outputSize is how much of their outputs is held.
	outputSize int

	// These are for running a case again.
	problem    *problem.Problem
	submission grade.Submission
	options    grade.Options
}

// watch returns the options under which a judging hands its failures over.
func (f *failures) watch(p *problem.Problem, s grade.Submission, options grade.Options) grade.Options {
	f.problem = p
	f.submission = s
	f.options = options
	options.Keep = grade.Keep{
		Output:     record.MaxFailedOutput,
		Stderr:     record.MaxShown,
		OfFailures: true,
		If: func(c result.Case) bool {
			f.add(c)
			return false // The report itself needs none.
		},
	}
	return options
}

// add keeps the first few failures, and the first of each subtask and of each verdict.
func (f *failures) add(c result.Case) {
	const firstFew = 3
	isOfNewGroup := !slices.ContainsFunc(f.cases, func(kept result.Case) bool { return kept.Group == c.Group })
	isOfNewVerdict := !slices.ContainsFunc(f.cases, func(kept result.Case) bool { return kept.Verdict == c.Verdict })
	isWanted := len(f.cases) < firstFew || isOfNewGroup || isOfNewVerdict
	if !isWanted || len(f.cases) == record.MaxFailures {
		return
	}
	streams := *c.Streams // The cases that repeat this one have the same.
	if room := f.roomForOutput(); len(streams.Output.Content) > room {
		streams.Output.Content = bytes.Clone(streams.Output.Content[:room])
	}
	f.outputSize += len(streams.Output.Content)
	c.Streams = &streams
	f.cases = append(f.cases, c)
}

func (f *failures) roomForOutput() int {
	if tasktype.Of(f.problem).TakesOutputs() {
		return int(record.MaxShown) // The submission has the whole, which later ones may share.
	}
	return max(int(record.MaxFailedOutput)-f.outputSize, int(record.MaxShown))
}

// sendFailures follows a result that the server has.
func (w *Worker) sendFailures(ctx context.Context, d *queue.Delivery, f *failures) {
	if len(f.cases) == 0 {
		return
	}
	packed, err := w.pack(ctx, d.Job, f)
	if err == nil {
		err = w.Queue.SendFailures(ctx, d, packed)
	}
	if err != nil && ctx.Err() == nil {
		w.Log.Warn("the outputs of failed cases were not sent", "judging", d.Judging, "cause", err)
	}
}

func (w *Worker) pack(ctx context.Context, job queue.Job, f *failures) (all []record.PackedFailure, _ error) {
	for i, judged := range f.cases {
		at := slices.IndexFunc(f.problem.Cases, func(c problem.Case) bool { return c.Name == judged.Name })
		c := f.problem.Cases[at]
		failure := record.Failure{Input: c.InputDigest(), Streams: *judged.Streams}
		if c.Answer != nil {
			failure.Answer = c.Answer.Digest()
		}
		// The wait of its author's trial would tell of a second run. Only the jury can time a rejudge.
		if i == 0 && (job.Priority == queue.Rejudge || !job.IsVerdictHidden) {
			failure.Rerun = w.transcribe(ctx, f, judged)
		}
		packed, err := failure.Pack(c.Name)
		if err != nil {
			return nil, err
		}
		all = append(all, packed)
	}
	return all, nil
}

// transcribe runs a case again for what the programs say to each other. It returns nil if they say nothing, and after
// TLE, since a recorded run could then hold a core for several times the limit.
func (w *Worker) transcribe(ctx context.Context, f *failures, judged result.Case) *record.Rerun {
	if tasktype.Of(f.problem).RunsAlone() || judged.Verdict == result.TLE {
		return nil
	}
	options := f.options
	options.Only = []string{judged.Name}
	options.Run = grade.RunOptions{Transcript: true}
	report, err := w.Grader.Grade(ctx, f.problem, f.submission, options)
	if err != nil || len(report.Cases) == 0 || report.Cases[0].Verdict == result.Skip {
		return nil
	}
	return &record.Rerun{Verdict: report.Cases[0].Verdict, Transcript: report.Cases[0].Transcript}
}
