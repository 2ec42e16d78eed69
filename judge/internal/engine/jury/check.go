package jury

import (
	"cmp"
	"context"
	"math/big"
	"slices"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/sandbox"
)

// CaseData is what a checker or an interactor gets to see of a case.
type CaseData struct {
	Input  *blob.Blob
	Answer *blob.Blob // may be nil
	// Worth is the case's points, against which absolute points are measured.
	Worth *big.Rat
	// Args come after the program's own.
	Args []string
}

// The files of a jury program's work folder.
const inputFile, outputFile, answerFile, feedbackDir = "input", "output", "answer", "feedback"

func inWork(name string) string { return sandbox.WorkDir + "/" + name }

// Check asks a checker about an output.
func (p *Program) Check(ctx context.Context, data CaseData, output blob.Sized) (Outcome, error) {
	switch p.Protocol {
	case problem.CMS:
		return p.cmsCheck(ctx, data, output)
	case problem.HUSTOJ, problem.QDUOJ:
		return p.exitCodeCheck(ctx, data, output)
	case problem.Terry:
		return p.terryCheck(ctx, data, output)
	case problem.SYZOJ:
		return p.syzojCheck(ctx, data, output)
	}
	var job sandbox.Job
	var files feedback
	if p.Protocol == problem.Kattis {
		job = p.kattisJob(data)
		job.Stdin = output
		job.Collect = files.collect
	} else {
		job = p.testlibJob(data)
		job.AddFile(outputFile, output)
	}
	if p.Protocol == problem.Lemon {
		job.Args = append(job.Args, lemonArgs(data.Worth)...)
		job.Collect = files.collect
	}

	run, err := p.run(ctx, job)
	if err != nil {
		return Outcome{}, err
	}
	return p.outcome(run, files, data.Worth)
}

// caseJob returns a run with the case's files in place. The protocol's arguments come before all others.
func (p *Program) caseJob(data CaseData, protocolArgs ...string) sandbox.Job {
	job := p.Job
	job.AddFile(inputFile, data.Input)
	job.AddFile(answerFile, cmp.Or(data.Answer, blob.Of(nil)))
	job.Files = append(job.Files, sandbox.File{Path: feedbackDir})
	job.Args = slices.Concat(job.Args, protocolArgs, p.Args, data.Args)
	return job
}
