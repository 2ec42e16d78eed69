package convert

import (
	"slices"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/model/problem"
)

// This file makes the problem's own what all its cases have in common.

func hasOwnRules(c problem.Case) bool {
	return c.Limits != problem.Limits{} || c.Checker != nil || len(c.JuryArgs) > 0
}

// shared reports whether all cases have the same value.
func shared[T any](cases []problem.Case, value func(problem.Case) T) bool {
	first := blob.DigestOf(value(cases[0]))
	return !slices.ContainsFunc(cases, func(c problem.Case) bool { return blob.DigestOf(value(c)) != first })
}

// hoistRules makes the problem's own whatever rule all its cases have.
func hoistRules(p *problem.Problem) {
	hoistLimits(p)
	hoistChecker(p)
	hoistJuryArgs(p)
}

func hoistLimits(p *problem.Problem) {
	if len(p.LanguageLimits) > 0 {
		return
	}
	allAreAlike := shared(p.Cases, func(c problem.Case) problem.Limits { return c.Limits })
	if allAreAlike {
		p.Limits = p.Cases[0].Limits.Or(p.Limits)
	}
	for i, c := range p.Cases {
		if allAreAlike || c.Limits == p.Limits {
			p.Cases[i].Limits = problem.Limits{}
		}
	}
}

func hoistChecker(p *problem.Problem) {
	common := p.Cases[0].Checker
	if common == nil || !shared(p.Cases, func(c problem.Case) *problem.Checker { return c.Checker }) {
		return
	}
	p.Checker = *common
	for i := range p.Cases {
		p.Cases[i].Checker = nil
	}
}

func hoistJuryArgs(p *problem.Problem) {
	if !shared(p.Cases, func(c problem.Case) []string { return c.JuryArgs }) {
		return
	}
	for _, v := range p.OutputValidators() {
		p.SetOutputValidator(v.Role, withArgs(v.JuryProgram, p.Cases[0].JuryArgs))
	}
	for i := range p.Cases {
		p.Cases[i].JuryArgs = nil
	}
}

func withArgs(jury *problem.JuryProgram, args []string) *problem.JuryProgram {
	extended := new(*jury)
	extended.Args = slices.Concat(jury.Args, args)
	return extended
}

// hoistValidatorArgs leaves out a validator whose arguments differ by case, since without them it might refuse valid
// inputs.
func hoistValidatorArgs(p *problem.Problem, notes *Notes) {
	var kept []*problem.JuryProgram
	for i, v := range p.Validators {
		argsOf := func(c problem.Case) []string { return c.ValidatorArgs[i] }
		saysMore := func(c problem.Case) bool {
			args := c.ValidatorArgs[i]
			return len(args) > 0 && (len(args) != 2 || args[0] != "--group")
		}
		switch {
		case v.Protocol == problem.CMS, v.Groups != nil, v.Env != nil, v.Data != nil:
			notes.addf("the validator %s is left out: a spec cannot call it as its own judge does", v.Program.Name)
		case shared(p.Cases, argsOf):
			kept = append(kept, withArgs(v, p.Cases[0].ValidatorArgs[i]))
		case slices.ContainsFunc(p.Cases, saysMore):
			notes.addf("the validator %s is left out: its arguments differ from case to case", v.Program.Name)
		default:
			kept = append(kept, v)
			if v.Protocol != problem.Testlib {
				notes.addf("the validator %s is no longer told each case's group", v.Program.Name)
			}
		}
	}
	p.Validators = kept
}
