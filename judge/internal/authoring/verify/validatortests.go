package verify

// This file runs the cases with which a package tests its own validators.

import (
	"errors"

	"queenside/judge/internal/engine/jury"
	"queenside/judge/internal/engine/tasktype"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/model/result"
)

func (v *verifier) testValidators() {
	for _, test := range v.Problem.ValidatorTests {
		if test.Kind == problem.InvalidInput {
			v.testInvalidInput(test.Case)
			continue
		}
		v.ValidateInput(test.Case)
		v.testOutput(test)
	}
}

// testInvalidInput takes a crash for a refusal, as the format does, since many validators refuse by a failed assertion.
func (v *verifier) testInvalidInput(c problem.Case) {
	for _, validator := range v.Validators {
		complaint, err := validator.Validate(v.Ctx, c)
		if complaint != "" || errors.As(err, new(*jury.Failure)) {
			return
		}
		if err != nil {
			v.FaultOn(c, err)
			return
		}
	}
	if len(v.Validators) < len(v.Problem.Validators) {
		v.Warnf(c.Place, "should be refused, and none of the input validators that could be run refuses it")
		return
	}
	v.Errorf(c.Place, "should be refused, but no input validator refuses it")
}

func (v *verifier) testOutput(test problem.ValidatorTest) {
	c := test.Case
	if !tasktype.Of(v.Problem).RunsAlone() {
		v.Warnf(c.Place, "is not used, since this problem's output validator takes part in each run")
		return
	}
	outcome, err := v.Jury.Check(v.Ctx, c, test.Output)
	isAccepted := outcome.Verdict == result.AC
	switch {
	case err != nil:
		v.FaultOn(c, err)
	case isAccepted && test.Kind == problem.InvalidOutput:
		v.Errorf(c.Place, "the output of the case %s should be rejected, but is accepted", c.Name)
	case !isAccepted && test.Kind == problem.ValidOutput:
		v.Errorf(c.Place, "the output of the case %s should be accepted, but gets %s: %s",
			c.Name, outcome.Verdict, outcome.Message)
	}
}
