package tasktype

import (
	"context"
	"slices"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/sandbox"
)

// twoSteps is a task in which a program runs twice. The first run reads the input and writes a file, and the second
// reads only that file and writes the output. Each gets its index and the file's name as arguments.
type twoSteps struct{ batch }

const intermediateFile = "intermediate.data"

func newTwoSteps(p *problem.Problem) Type {
	if !p.TwoSteps {
		return nil
	}
	return twoSteps{batch{wholeProgram{p}}}
}

// Run holds the two runs together to the time limit.
func (twoSteps) Run(ctx context.Context, a Attempt) (Run, error) {
	var intermediate blob.Spool
	defer intermediate.Close()
	toFile := a
	toFile.Job = stepJob(a.Job, "0")
	toFile.Output = &intermediate
	first, err := newBatch(&problem.Problem{IO: problem.IO{Output: intermediateFile}}).Run(ctx, toFile)
	first.Pass = 1
	if err != nil || a.HasFailed(first.Usage) || first.MissingFile != "" {
		return first, err
	}

	job := stepJob(a.Job, "1")
	job.NewBox = true
	job.AddFile(intermediateFile, &intermediate)
	job.Stdout = a.Output
	second, err := a.Sandbox.Run(ctx, job)
	both := mergeUsage(first.Usage, second)
	both.CPU = first.CPU + second.CPU
	both.Wall = first.Wall + second.Wall
	return Run{Usage: both, Pass: 2}, err
}

func stepJob(job sandbox.Job, index string) sandbox.Job {
	job.Args = append(slices.Clip(job.Args), index, intermediateFile)
	return job
}
