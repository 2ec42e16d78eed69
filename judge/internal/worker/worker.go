// Package worker takes jobs from a queue, and judges them. It knows nothing of the contest, and has no way to its database.
package worker

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"slices"
	"sync"
	"time"

	"queenside/judge/internal/blob"
	"queenside/judge/internal/grade"
	"queenside/judge/internal/memo"
	"queenside/judge/internal/printable"
	"queenside/judge/internal/problem"
	"queenside/judge/internal/queue"
	"queenside/judge/internal/result"
	"queenside/judge/internal/source"
)

// Worker judges jobs in the languages that this machine has.
type Worker struct {
	Name   string
	Line   *queue.Line
	Grader *grade.Grader
	Log    *slog.Logger
	// Local, if set, returns a problem that need not be fetched, or nil.
	Local func(blob.Digest) *problem.Problem
	// Hide is what no submission may see, beyond the problems.
	Hide []string

	problems memo.Map[blob.Digest, *problem.Problem]
	mu       sync.Mutex
	pulse    queue.Pulse
	held     []*queue.Delivery
}

// Run works until ctx ends. Jobs that are under way then go back to the queue.
func (w *Worker) Run(ctx context.Context) error {
	// With more jobs than cores, no core waits for the queue.
	slots := make(chan struct{}, 2*w.Grader.Jobs())
	w.pulse = queue.Pulse{ID: rand.Text(), Name: w.Name, Sandbox: string(w.Grader.Pool.Tier()), Languages: w.Grader.Languages.Installed(), Slots: cap(slots)}
	for _, language := range w.Grader.Languages {
		if slices.Contains(w.pulse.Languages, language.ID) {
			w.pulse.Signatures = append(w.pulse.Signatures, language.Signature())
		}
	}
	if err := w.Line.Serve(ctx, w.pulse.Signatures); err != nil {
		return err
	}
	var working sync.WaitGroup
	defer working.Wait()
	working.Go(func() {
		for ticks := time.Tick(queue.PulseInterval); ctx.Err() == nil; {
			w.beat(func() {})
			w.keepAll()
			select {
			case <-ctx.Done():
			case <-ticks:
			}
		}
	})
	for {
		slots <- struct{}{}
		d := w.Line.Next(ctx)
		if d == nil {
			return nil
		}
		w.beat(func() { w.held = append(w.held, d) })
		working.Go(func() {
			finished := w.work(ctx, d)
			w.mu.Lock()
			if w.held = slices.DeleteFunc(w.held, func(other *queue.Delivery) bool { return other == d }); finished {
				w.pulse.Judged++
			}
			w.mu.Unlock()
			<-slots
		})
	}
}

// beat changes what the worker holds, and says so.
func (w *Worker) beat(change func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	change()
	w.pulse.Judging = nil
	for _, d := range w.held {
		w.pulse.Judging = append(w.pulse.Judging, d.Judging)
	}
	w.Line.Pulse(w.pulse)
}

func (w *Worker) keepAll() {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, d := range w.held {
		d.Keep()
	}
}

// A job is set aside once the judge has failed on it so often, or once so many workers have died holding it.
const mostFaults, mostDeliveries = 3, 10

func (w *Worker) work(ctx context.Context, d *queue.Delivery) (finished bool) {
	report, err := w.judge(ctx, d)
	if ctx.Err() != nil {
		d.Return(0)
		return false
	} else if err != nil {
		report = &result.Report{Format: result.Format, Problem: d.Problem, ProblemDigest: d.Digest.String(), Verdict: result.JE, Fault: printable.Text(err.Error())}
	}
	if report.Verdict == result.JE {
		w.Log.Warn("the judge failed", "judging", d.Judging, "delivery", d.Count, "cause", report.Fault)
		if d.Count < mostFaults {
			d.Return(queue.PulseInterval)
			return false
		}
	}
	report.DropExcerpts()
	if err := w.Line.Finish(ctx, d, w.Name, report); err != nil {
		w.Log.Warn("a result was not acknowledged", "judging", d.Judging, "cause", err)
		d.Return(0)
		return false
	}
	return true
}

func (w *Worker) judge(ctx context.Context, d *queue.Delivery) (*result.Report, error) {
	if d.Count > mostDeliveries {
		return nil, fmt.Errorf("%d workers took this job, and none finished it", mostDeliveries)
	}
	p, err := w.problem(ctx, d.Job)
	if err != nil {
		return nil, fmt.Errorf("fetch the problem: %w", err)
	}
	program := &source.Program{Name: d.File, Files: []source.File{{Path: d.File, Content: blob.Of(d.Source)}}}
	submission, err := grade.Identify(w.Grader.Languages, program, d.Language)
	if err != nil {
		return nil, err
	}
	return w.Grader.Grade(ctx, p, submission, grade.Options{FailFast: d.FailFast, Measure: true, OneOfMany: submission.Language.HasUsualHeader(program), Hide: w.Hide})
}

func (w *Worker) problem(ctx context.Context, job queue.Job) (*problem.Problem, error) {
	if w.Local != nil {
		if p := w.Local(job.Digest); p != nil {
			return p, nil
		}
		return nil, errors.New("it has changed")
	}
	return w.problems.Get(job.Digest, func() (*problem.Problem, error) {
		p := &problem.Problem{ID: job.Problem}
		err := w.Line.Fetch(ctx, job.Digest, func(r io.Reader) error { return json.NewDecoder(r).Decode(p) })
		if err == nil {
			err = blob.Each(p, func(b *blob.Blob) error { return w.fill(ctx, b) })
		}
		if err == nil && p.Digest() != job.Digest {
			err = errors.New("it reads otherwise here; run the same release of the judge as the server")
		}
		if err == nil {
			introduce(p.Checker.Program, job.CheckerLanguage)
			introduce(p.Interactor, job.InteractorLanguage)
		}
		return p, err
	})
}

// introduce gives a fetched program, if there is one, a name for messages and the language that the server takes it to be in.
func introduce(jury *problem.JuryProgram, language string) {
	if jury != nil {
		jury.Program.Name, jury.Program.Language = jury.Program.Files[0].Path, language
	}
}

// fill gives a blob its content, from the cache if that has it.
func (w *Worker) fill(ctx context.Context, b *blob.Blob) error {
	content, ok := w.Grader.Store.File(b.Digest())
	if !ok {
		if err := w.Line.Fetch(ctx, b.Digest(), func(r io.Reader) (err error) {
			content, err = w.Grader.Store.AddFile(r)
			return err
		}); err != nil {
			return err
		}
	}
	*b = *content
	return nil
}
