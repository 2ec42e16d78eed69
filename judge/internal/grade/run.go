package grade

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"time"

	"queenside/judge/internal/blob"
	"queenside/judge/internal/lang"
	"queenside/judge/internal/problem"
	"queenside/judge/internal/sandbox"
	"queenside/judge/internal/unit"
)

// run is the facts of a submission's run on one input.
type run struct {
	sandbox.Usage
	outputMissing bool  // the problem's output file was not written
	refusal       error // the system would not start the contestant's own executable
}

// scratchRoom is how much a submission may write beside its output.
const scratchRoom = 64 * unit.MiB

func sandboxLimits(limits problem.Limits, files problem.IO) sandbox.Limits {
	box := sandbox.Limits{CPU: limits.Time, Wall: wallLimit(limits.Time), Memory: limits.Memory, Output: limits.Output, Work: limits.Output + scratchRoom}
	if files.Output != "" {
		box.FileAllowance = limits.Output + unit.MiB
	}
	return box
}

// wallLimit is the backstop for a program that waits instead of computing.
func wallLimit(cpu time.Duration) time.Duration { return 2*cpu + time.Second }

// runFairly keeps a verdict from depending on what else was running. Neighbours
// share caches and cores, and so inflate CPU time: a run that passed its time
// limit in company is repeated with the machine to itself.
func (e *Entrant) runFairly(ctx context.Context, c problem.Case, output *blob.Spool) (done run, err error) {
	attempt := func() error {
		return despiteLostBoxes(func() (err error) {
			done, err = e.runOnce(ctx, c, output)
			return err
		})
	}
	// A slow submission will likely be slow again, so it skips the first attempt.
	hadCompany, err := e.grader.cores.use(ctx, e.provenSlow.Load(), attempt)
	if err == nil && hadCompany && done.CPU > e.limits.Time {
		_, err = e.grader.cores.use(ctx, true, attempt)
	}
	if done.CPU > e.limits.Time {
		e.provenSlow.Store(true)
	}
	return done, err
}

// despiteLostBoxes tries again when a sandbox dies, which says nothing about the program in it.
func despiteLostBoxes(attempt func() error) (err error) {
	const attempts = 3
	for range attempts {
		if err = attempt(); !errors.Is(err, sandbox.ErrLost) {
			break
		}
	}
	return err
}

func (e *Entrant) runOnce(ctx context.Context, c problem.Case, output *blob.Spool) (done run, err error) {
	if err := output.Close(); err != nil {
		return run{}, err
	}
	job, files := e.job, e.problem.IO
	job.Stdin, job.Stdout = c.Input, output
	if files.Input != "" {
		job.Stdin, job.Files = nil, []sandbox.File{{Path: files.Input, Content: c.Input}}
		job.Limits.Work += unit.Bytes(c.Input.Size())
	}
	if files.Output != "" {
		job.Stdout = io.Discard
		job.Collect = func(work sandbox.Folder) error {
			file, err := work.Open(files.Output)
			if done.outputMissing = errors.Is(err, fs.ErrNotExist); done.outputMissing {
				return nil
			} else if err != nil {
				return err
			}
			defer file.Close()
			_, err = io.Copy(output, io.LimitReader(file, int64(e.limits.Output)+1))
			return err
		}
	}
	done.Usage, err = e.grader.Pool.Run(ctx, job)
	if e.executable.Language.ID == lang.ReadyMade && isMalformed(err) {
		return run{refusal: err}, nil
	}
	done.OutputCapped = done.OutputCapped || unit.Bytes(output.Size()) > e.limits.Output
	done.OutOfMemory = done.OutOfMemory || e.executable.RanOutOfMemory(done.Usage)
	return done, explainRefusal(err)
}
