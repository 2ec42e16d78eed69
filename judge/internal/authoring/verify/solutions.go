package verify

import (
	"path"
	"slices"

	"queenside/judge/internal/authoring/review"
	"queenside/judge/internal/engine/grade"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/model/result"
)

// judgedSolution is a solution with what it earned.
type judgedSolution struct {
	problem.Solution
	report *result.Report
}

// judgeSolutions holds each solution to what the spec expects of it, and returns those that met it.
func (v *verifier) judgeSolutions() (asExpected []judgedSolution) {
	solutions := slices.DeleteFunc(solutionsOf(v.Problem), func(s problem.Solution) bool {
		return v.SkipsUnrunnable(s.Program, s.Place)
	})
	if len(solutions) == 0 {
		v.warnOfNoSolution()
	}
	reports := review.InParallel(solutions, 2*v.Grader.Jobs(), func(_ int, s problem.Solution) (*result.Report, error) {
		return v.judge(s, v.optionsFor(s))
	})
	for i, report := range reports {
		if report.Err != nil {
			v.Errorf(solutions[i].Place, "%v", report.Err)
			continue
		}
		errorsBefore := v.ErrorCount()
		s := judgedSolution{Solution: solutions[i], report: report.Value}
		s = v.allowForSlowRuntime(s)
		s = v.retryWithGrace(s)
		v.checkSolution(s)
		ok := v.ErrorCount() == errorsBefore
		v.Result.Solutions = append(v.Result.Solutions, result.Summarise(s.report, ok))
		if ok {
			v.checkSlowness(s)
			asExpected = append(asExpected, s)
		}
	}
	return asExpected
}

// solutionsOf lists the reference first. It must be accepted, whatever the spec says of it.
func solutionsOf(p *problem.Problem) []problem.Solution {
	others := slices.Clone(p.Solutions)
	if p.Reference == nil {
		return others
	}
	reference := problem.Solution{Program: p.Reference, Place: review.PlaceOf(p.Reference)}
	if at := slices.IndexFunc(others, func(s problem.Solution) bool { return s.Program == p.Reference }); at >= 0 {
		reference = others[at]
		others = slices.Delete(others, at, at+1)
	}
	return slices.Insert(others, 0, reference)
}

// warnOfNoSolution points at where one would go.
func (v *verifier) warnOfNoSolution() {
	at := v.SpecPlace()
	if !v.Draft.Foreign {
		at.File = v.Draft.Shown(path.Join("reference", v.Problem.ID))
	}
	v.Warnf(at, "no solution was run, so nothing shows that the answers are right; add one that must be accepted")
}

func (v *verifier) optionsFor(s problem.Solution) grade.Options {
	options := grade.Options{Cached: true, Run: grade.RunOptions{Overtime: !v.Draft.Foreign}}
	// The limit was made to fit this solution, so the runs that measured it will do.
	if rule := v.Draft.Problem.TimeRule; rule != nil && s.SetsTime && s.TimedCases == nil {
		options.Limits.Time = rule.Patience
	}
	return options
}

func (v *verifier) judge(s problem.Solution, options grade.Options) (*result.Report, error) {
	submission, err := grade.IdentifySolution(v.Grader.Languages, v.Problem, s.Program, "")
	if err != nil {
		return nil, err
	}
	return v.Grader.Grade(v.Ctx, v.Problem, submission, options)
}

// firstCase returns the first case that matches, or nil.
func firstCase(cases []result.Case, matches func(result.Case) bool) *result.Case {
	if at := slices.IndexFunc(cases, matches); at >= 0 {
		return &cases[at]
	}
	return nil
}

func firstWithVerdict(cases []result.Case, verdicts ...result.Verdict) *result.Case {
	return firstCase(cases, func(c result.Case) bool { return slices.Contains(verdicts, c.Verdict) })
}

func isAmong(verdict result.Verdict, names []string) bool {
	return slices.Contains(names, string(verdict))
}
