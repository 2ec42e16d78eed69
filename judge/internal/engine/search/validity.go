package search

import (
	"context"
	"math"
	"slices"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/engine/grade"
	"queenside/judge/internal/model/problem"
)

// CompileValidators compiles all of a problem's input validators.
func CompileValidators(ctx context.Context, grader *grade.Grader, p *problem.Problem) ([]*grade.JuryProgram, error) {
	var validators []*grade.JuryProgram
	for _, declared := range p.Validators {
		validator, err := grader.CompileJuryProgram(ctx, p, declared, problem.RoleValidator)
		if err != nil {
			return nil, err
		}
		validators = append(validators, validator)
	}
	return validators, nil
}

// probeValidators learns how the validators treat an input that should be valid: the smallest stored case.
// One that cannot do without its --group would otherwise refuse every new input.
func (s *Searcher) probeValidators(ctx context.Context) {
	stored := slices.MinFunc(s.problem.Cases, byInputSize)
	ungrouped := stored
	ungrouped.Group = ""
	// A validator that crashes here does so in the search too, where that is reported.
	s.acceptsStored, _ = grade.AllAccept(ctx, s.validators, ungrouped)
	if !s.acceptsStored && stored.Group != "" {
		s.acceptsStored, _ = grade.AllAccept(ctx, s.validators, stored)
		s.needsGroup = s.acceptsStored
	}
	// Outside a group, an input would get past these unseen.
	isForGroups := func(v *problem.JuryProgram) bool { return v.Groups != nil && !slices.Contains(v.Groups, "") }
	s.needsGroup = s.needsGroup || slices.ContainsFunc(s.problem.Validators, isForGroups)
}

func (s *Searcher) fitsDeclaration(content *blob.Blob) bool {
	_, violation := s.problem.Input.Validate(content)
	return violation == nil
}

// IsValid reports whether the validators accept a case's input.
func (s *Searcher) IsValid(ctx context.Context, c problem.Case) (bool, error) {
	valid, err := s.askValidators(ctx, c)
	s.validated.Add(1)
	if !valid {
		s.validated.Store(math.MinInt64 / 2)
	}
	return valid, err
}

func (s *Searcher) askValidators(ctx context.Context, c problem.Case) (bool, error) {
	if !s.needsGroup {
		return grade.AllAccept(ctx, s.validators, c)
	}
	for _, g := range slices.Backward(s.problem.Groups) {
		c.Group = g.Name
		valid, err := grade.AllAccept(ctx, s.validators, c)
		if valid || err != nil {
			return valid, err
		}
	}
	return false, nil
}
