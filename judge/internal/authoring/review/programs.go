package review

import (
	"strings"

	"queenside/judge/internal/base/diagnostic"
	"queenside/judge/internal/engine/grade"
	"queenside/judge/internal/engine/lang"
	"queenside/judge/internal/engine/tasktype"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/model/source"
)

// CompileJury compiles the checker and the interactor.
func (r *Reviewer) CompileJury() (ok bool) {
	var err error
	r.Jury, err = r.Grader.CompileJury(r.Ctx, r.Problem)
	if err != nil {
		r.reportFailure(err)
	}
	return err == nil
}

// CompileValidators leaves out the validators that cannot be compiled.
func (r *Reviewer) CompileValidators() {
	for _, declared := range r.Problem.Validators {
		if r.SkipsUnrunnable(declared.Program, declared.Place) {
			continue
		}
		validator, err := r.Grader.CompileJuryProgram(r.Ctx, r.Problem, declared, problem.RoleValidator)
		if err != nil {
			r.reportFailure(err)
			continue
		}
		r.Validators = append(r.Validators, validator)
	}
}

// compileGenerators compiles each generator once, however many cases it makes.
func (r *Reviewer) compileGenerators() (generators map[*source.Program]*grade.JuryProgram, ok bool) {
	generators = map[*source.Program]*grade.JuryProgram{}
	ok = true
	for _, origin := range r.Draft.Origins {
		if origin.Generator == nil {
			continue
		}
		program := origin.Generator.Program
		if _, isKnown := generators[program]; isKnown {
			continue
		}
		withoutArgs := &problem.JuryProgram{Program: program, Place: origin.Generator.Place}
		compiled, err := r.Grader.CompileJuryProgram(r.Ctx, r.Problem, withoutArgs, problem.RoleGenerator)
		generators[program] = compiled
		if err != nil {
			r.reportFailure(err)
			ok = false
		}
	}
	return generators, ok
}

// compileReference returns nil after reporting why that cannot be done.
func (r *Reviewer) compileReference() *grade.Compiled {
	reference := r.Problem.Reference
	if reference == nil {
		r.Errorf(r.SpecPlace(), `there is no reference to give the answers; `+
			`add reference/%s/solution.cpp or the like, or name one with "reference:"`, r.Problem.ID)
		return nil
	}
	submission, err := grade.IdentifySolution(r.Grader.Languages, r.Problem, reference, "")
	if err != nil {
		r.Errorf(PlaceOf(reference), "%v", err)
		return nil
	}
	compiled, build, err := r.Grader.Compile(r.Ctx, r.Problem, submission, grade.Options{})
	if err != nil {
		r.Fault(err)
	} else if compiled == nil {
		r.Errorf(PlaceOf(reference), "the reference does not compile\n%s", strings.TrimSpace(build.Log.String()))
	}
	return compiled
}

// SkipsUnrunnable reports, with a warning, whether a program is from another judge's package and this machine cannot
// run it. Its jury wrote for other machines, so that is no fault of the package.
func (r *Reviewer) SkipsUnrunnable(program *source.Program, at diagnostic.Place) bool {
	if !r.Draft.Foreign || tasktype.IsOutputs(r.Problem, program) {
		return false
	}
	language, err := r.Grader.Languages.DetectValidator(program)
	if err != nil {
		r.Warnf(at, "is not run, since its language is not defined; add that to a language file")
		return true
	}
	if r.Grader.Builder.Lacks(r.Ctx, language) == nil {
		return false
	}
	if lang.DescribesInput(program) {
		r.Warnf(at, "is not run, since there is no %s on PATH", language.Tool)
		return true
	}
	r.Warnf(at, "is not run, since this machine has no working %s; "+
		"install it, or name another tool for %s in a language file", language.Tool, language.ID)
	return true
}
