package polygon

import (
	"slices"

	"queenside/judge/internal/model/problem"
)

// readRuns reads what Polygon calls running solutions twice.
func (r *loader) readRuns() {
	const twice = 2
	p := r.problem
	count := r.spec.Judging.RunCount
	// Packages from before run-count have only a tag, and their interactor takes part in both runs.
	if count == 0 && slices.Contains(r.spec.Tags, problemTag{Value: "run-twice"}) {
		count = twice
		if interactor := r.spec.Assets.InteractorAsset; interactor != nil {
			interactor.Runs = []int{1, twice}
		}
	}
	if count < twice {
		return
	}
	p.Passes = &problem.Passes{Max: twice, Handover: problem.PolygonHandover}
	switch interactor := r.spec.Assets.InteractorAsset; {
	case count > twice:
		r.Unsupported(specFile, "a run-count above 2")
	case interactor == nil:
		r.checkRunsWithoutInteractor()
	case len(interactor.Runs) == 0, slices.Equal(interactor.Runs, []int{1}):
		p.Passes.Handover = problem.PolygonFirstInteractive
	case !slices.Equal(interactor.Runs, []int{1, twice}):
		r.Errorf(specFile, "the interactor's <runs> must be 1, or 1 and 2")
	}
}

// checkRunsWithoutInteractor is for a checker that prints the second input, and that needs the answer to get that far.
func (r *loader) checkRunsWithoutInteractor() {
	p := r.problem
	if p.Checker.Mode != "" {
		r.Errorf(specFile, "with run-count 2 and no interactor, the checker must print the second run's input, "+
			"and a standard checker prints none")
	}
	if slices.ContainsFunc(p.Cases, func(c problem.Case) bool { return c.Pending }) {
		r.Errorf(specFile, "with run-count 2 and no interactor, the answers cannot be worked out; "+
			"download the full package, which has them")
	}
}
