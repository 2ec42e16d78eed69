package grade

import (
	"context"
	"slices"

	"queenside/judge/internal/engine/lang"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/model/result"
)

// Options change how one submission is judged.
type Options struct {
	// Limits replace the problem's, where they are not zero.
	Limits problem.Limits
	// Hide is what the submission must not see, beyond the problem's own files.
	Hide  []string
	Build lang.BuildHints
	Run   RunOptions
	Keep  Keep

	// Only names the cases to run and to report. Empty means all.
	Only []string
	// FailFast skips the cases after the first that fails.
	FailFast bool
	// Cached takes results from the cache, where nothing that they depend on has changed.
	Cached bool

	// Pace is given the build and each case as a step, which it may put off. It must run each, at once if ctx ends.
	Pace func(ctx context.Context, step func())

	// OnBuild is called once the submission is compiled, with the report so far.
	OnBuild func(*result.Report)
	// OnCase is called for each case that was run, in order, as soon as all before it are known.
	OnCase func(result.Case)
	// OnJudged is called last, if the submission compiled and the judge did not fail, to look into the result.
	OnJudged func(*Compiled, *result.Report)
}

// RunOptions change how each case is run.
type RunOptions struct {
	// Overtime lets a slow run go on for OvertimeFactor times its limit, to see by how much it misses.
	Overtime bool
	// Transcript records what the submission and a jury program say to each other.
	Transcript bool
	// AsReference keeps the program in boxes of its own, so that it is not copied in again after each submission.
	AsReference bool
	// AsTrial keeps it out of the boxes of submissions. Their counters, such as that of process ids, could tell it
	// of a hidden case.
	AsTrial bool
}

// OvertimeFactor is how many times its limit a run may take under RunOptions.Overtime.
const OvertimeFactor = 2

func (o Options) selects(name string) bool { return len(o.Only) == 0 || slices.Contains(o.Only, name) }

func (o Options) pace(ctx context.Context, step func()) {
	if o.Pace == nil {
		step()
		return
	}
	o.Pace(ctx, step)
}
