package review

import (
	"cmp"
	"errors"

	"queenside/judge/internal/engine/cache"
	"queenside/judge/internal/engine/grade"
	"queenside/judge/internal/model/input"
	"queenside/judge/internal/model/problem"
)

// ValidateInputs holds every input to the declaration and to every validator.
func (r *Reviewer) ValidateInputs() (ok bool) {
	before := len(r.Result.Findings)
	if r.Problem.Input != nil {
		r.checkDeclaration()
	}
	for _, validator := range r.Validators {
		r.runValidator(validator)
	}
	return len(r.Result.Findings) == before
}

func (r *Reviewer) runValidator(validator *grade.JuryProgram) {
	complaints := EachCase(r, func(_ int, c problem.Case) (string, error) { return validator.Validate(r.Ctx, c) })
	for i, complaint := range complaints {
		c := r.Problem.Cases[i]
		if complaint.Err != nil {
			r.FaultOn(c, complaint.Err)
			return
		}
		if complaint.Value != "" {
			r.Errorf(r.Draft.Origins[i].InputPlace, refusedInput, validator.Name(), c.Name, complaint.Value)
		}
	}
}

const refusedInput = "the validator %s refuses the input of the case %s: %s"

// ValidateInput holds a case that is not among the problem's to every validator.
func (r *Reviewer) ValidateInput(c problem.Case) {
	for _, validator := range r.Validators {
		complaint, err := validator.Validate(r.Ctx, c)
		if err != nil {
			r.FaultOn(c, err)
		} else if complaint != "" {
			r.Errorf(c.Place, refusedInput, validator.Name(), c.Name, complaint)
		}
	}
}

// fit is how an input fits a declaration.
type fit struct {
	Reach     input.Reach
	Violation *input.Violation
}

func (r *Reviewer) fitTo(declaration *input.Declaration, c problem.Case) (fit, error) {
	return cache.Cached(r.Grader.Cache, cache.Key("conform", declaration, c.Input), func() (fit, error) {
		reach, err := declaration.Validate(c.Input)
		if violation, ok := errors.AsType[*input.Violation](err); ok {
			return fit{Reach: reach, Violation: violation}, nil
		}
		return fit{Reach: reach}, err
	})
}

// caseFit is how a case fits the problem's declaration, and its group's.
type caseFit struct{ problem, group fit }

func (r *Reviewer) fitCase(_ int, c problem.Case) (found caseFit, err error) {
	found.problem, err = r.fitTo(r.Problem.Input, c)
	if err != nil {
		return found, err
	}
	for _, g := range r.Problem.Groups {
		if g.Name == c.Group && g.Input != nil {
			found.group, err = r.fitTo(g.Input, c)
			break
		}
	}
	return found, err
}

func (r *Reviewer) checkDeclaration() {
	for i, outcome := range EachCase(r, r.fitCase) {
		c := r.Problem.Cases[i]
		found := outcome.Value
		at := r.Draft.Origins[i].InputPlace
		violation := cmp.Or(found.problem.Violation, found.group.Violation)
		if violation != nil && at.File != r.Problem.Spec {
			at.Line, at.Column = violation.Line, violation.Column
		}
		switch {
		case outcome.Err != nil:
			r.FaultOn(c, outcome.Err)
		case found.problem.Violation != nil:
			r.Errorf(at, "the input of the case %s breaks its declaration at %v", c.Name, violation)
		case found.group.Violation != nil:
			r.Errorf(at, "the case %s does not belong to the group %s: at %v", c.Name, c.Group, violation)
		default:
			r.Reaches = append(r.Reaches, found.problem.Reach)
		}
	}
	// A case that breaks the declaration breaks every "where" too, and has been reported.
	if r.AllInputsFit() {
		r.checkNeededCases()
	}
}

// AllInputsFit reports whether ValidateInputs found every input to fit a declaration.
func (r *Reviewer) AllInputsFit() bool {
	return r.Problem.Input != nil && len(r.Reaches) == len(r.Problem.Cases)
}
