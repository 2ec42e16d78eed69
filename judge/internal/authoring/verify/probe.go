package verify

// This file shows the jury's programs what a careless contestant or author might.

import (
	"slices"

	"queenside/judge/internal/authoring/review"
	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/engine/grade"
	"queenside/judge/internal/engine/jury"
	"queenside/judge/internal/engine/tasktype"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/model/result"
	"queenside/judge/internal/model/source"
)

// garbage has no number, and its control character is in no problem's alphabet.
const garbage = "zq!? ~garbage\x01 @@ -- %%\n"

// probeValidators warns if garbage gets past all of them. It never gets past a declaration.
func (v *verifier) probeValidators() {
	allCompiled := len(v.Validators) == len(v.Problem.Validators)
	if v.Problem.Input != nil || len(v.Validators) == 0 || !allCompiled {
		return
	}
	probe := problem.Case{Group: v.Problem.Cases[0].Group, Input: blob.Of([]byte(garbage))}
	for _, validator := range v.Validators {
		// A crash keeps an input out as well as a refusal does.
		complaint, err := validator.Validate(v.Ctx, probe)
		if complaint != "" || err != nil {
			return
		}
	}
	first := v.Problem.Validators[0]
	v.Warnf(first.Place, "the validator %s accepts garbage as an input; "+
		"make it read the whole input, and refuse what does not belong", first.Program.Name)
}

// probeChecker reports whether the checker is fit to judge solutions with.
func (v *verifier) probeChecker() (ok bool) {
	checker := v.Problem.Checker.Program
	if checker == nil {
		return true
	}
	if taskType := tasktype.Of(v.Problem); !taskType.NeedsAnswers() {
		if taskType.RunsAlone() {
			v.probeCheckerWith("garbage", garbage, spread(v.Problem.Cases))
		}
		return true
	}
	outcomes := review.EachCase(v.Reviewer, func(_ int, c problem.Case) (jury.Outcome, error) {
		return v.Jury.Check(v.Ctx, c, c.Answer)
	})
	for i, outcome := range outcomes {
		c := v.Problem.Cases[i]
		if outcome.Err != nil {
			v.FaultWhile("given the answer itself "+review.OnCase(c), outcome.Err)
			return false
		}
		if rejection := review.DescribeRejection(outcome.Value); rejection != "" {
			v.Errorf(v.Draft.Origins[i].AnswerPlace, "the checker %s rejects the answer itself on the case %s (%s)",
				checker.Program.Name, c.Name, rejection)
		}
	}
	hasBlankAnswer := func(c problem.Case) bool { return review.IsBlank(c.Answer) }
	needOutput := slices.DeleteFunc(slices.Clone(v.Problem.Cases), hasBlankAnswer)
	v.probeCheckerWith("empty output", "", spread(needOutput))
	v.probeCheckerWith("garbage", garbage, spread(v.Problem.Cases))
	return true
}

func (v *verifier) probeCheckerWith(what, output string, cases []problem.Case) {
	checker := v.Problem.Checker.Program
	outcomes := review.InParallel(cases, len(cases), func(_ int, c problem.Case) (jury.Outcome, error) {
		return v.Jury.Check(v.Ctx, c, blob.Of([]byte(output)))
	})
	for i, outcome := range outcomes {
		if outcome.Err != nil {
			v.Warnf(checker.Place, "%s would get a contestant a judge error, where it should get WA: %s%v",
				what, review.OnCase(cases[i]), outcome.Err)
			return
		}
		if outcome.Value.Verdict != result.WA {
			v.Warnf(checker.Place, "the checker %s accepts %s on the case %s; make it reject what it cannot read",
				checker.Program.Name, what, cases[i].Name)
			return
		}
	}
}

// probeInteractor is for a jury program that takes part in the run, as an interactor does or the checker of several
// passes, and so cannot be shown a ready output.
func (v *verifier) probeInteractor() {
	if tasktype.Of(v.Problem).RunsAlone() {
		return
	}
	v.probeInteractorWith("a solution that says nothing", ":")
	v.probeInteractorWith("garbage", "printf %s '"+garbage+"'")
}

func (v *verifier) probeInteractorWith(what, command string) {
	script := source.File{Path: "probe", Content: blob.Of([]byte("#!/bin/sh\n" + command + "\n"))}
	submission := grade.Submission{
		Program:  &source.Program{Files: []source.File{script}},
		Language: v.Grader.Languages.Executables(),
	}
	options := grade.Options{Cached: true}
	for _, c := range spread(v.Problem.Cases) {
		options.Only = append(options.Only, c.Name)
	}
	inAnyLanguage := new(*v.Problem)
	inAnyLanguage.Languages = nil
	inAnyLanguage.Graders = nil
	report, err := v.Grader.Grade(v.Ctx, inAnyLanguage, submission, options)
	if err != nil {
		return
	}
	validator := v.Problem.OutputValidators()[0]
	if report.Verdict == result.JE {
		v.Warnf(validator.Place, "%s would get a judge error, where it should get WA: %s", what, report.Fault)
		return
	}
	if accepted := firstWithVerdict(report.Cases, result.AC, result.PC); accepted != nil {
		v.Warnf(validator.Place, "the %s %s accepts %s on the case %s",
			validator.Role, validator.Program.Name, what, accepted.Name)
	}
}

// spread picks a few cases, from the first to the last.
func spread(cases []problem.Case) []problem.Case {
	const wanted = 8
	if len(cases) <= wanted {
		return cases
	}
	picked := make([]problem.Case, wanted)
	for i := range picked {
		picked[i] = cases[i*(len(cases)-1)/(wanted-1)]
	}
	return picked
}
