package jury

// This file has the checkers of HUSTOJ, QDUOJ and SYZOJ, as Hydro runs them.

import (
	"context"
	"math/big"
	"slices"
	"strings"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/model/problem"
)

// exitCodeCheck asks a checker that rejects with any exit code but 0.
func (p *Program) exitCodeCheck(ctx context.Context, data CaseData, output blob.Sized) (Outcome, error) {
	args := []string{inWork(inputFile), inWork(answerFile), inWork(outputFile)}
	if p.Protocol == problem.QDUOJ {
		args = slices.Delete(args, 1, 2)
	}
	job := p.caseJob(data, args...)
	job.AddFile(outputFile, output)
	run, err := p.run(ctx, job)
	if err == nil {
		err = p.abnormal(run)
	}
	if err == nil {
		err = p.unfinished(run)
	}
	switch {
	case err != nil:
		return Outcome{}, err
	case run.ExitCode != 0:
		return p.rejected(gist(run.Messages)), nil
	}
	return accepted(gist(run.Messages)), nil
}

// syzojCheck asks a checker that opens its files by name, and prints a percentage.
func (p *Program) syzojCheck(ctx context.Context, data CaseData, output blob.Sized) (Outcome, error) {
	var printed strings.Builder
	job := p.caseJob(data)
	job.AddFile("user_out", output)
	job.Stdout = &printed
	run, err := p.run(ctx, job)
	if err == nil {
		err = p.abnormal(run)
	}
	if err == nil && run.ExitCode != 0 {
		err = p.failf(run, "exited with code %d, and the syzoj protocol has only 0", run.ExitCode)
	}
	if err != nil {
		return Outcome{}, err
	}
	credit, err := p.parseNumber(run, strings.TrimSpace(printed.String()))
	if err != nil {
		return Outcome{}, err
	}
	credit.Quo(credit, big.NewRat(100, 1))
	if isPartial := credit.Cmp(big.NewRat(1, 1)) < 0; isPartial {
		credit = p.roundedCredit(credit, data.Worth)
	}
	return p.awardCredit(run, credit, gist(run.Messages))
}
