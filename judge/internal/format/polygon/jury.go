package polygon

import (
	"slices"
	"strings"

	"queenside/judge/internal/format/packagefiles"
	"queenside/judge/internal/model/problem"
)

func (r *loader) juryProgram(f file) *problem.JuryProgram {
	points := problem.Absolute
	if r.spec.Judging.Percent {
		points = problem.Percent
	}
	return &problem.JuryProgram{
		Program:  r.program(f),
		Protocol: problem.Testlib,
		Points:   points,
		Place:    r.Place(f.Path),
	}
}

func (r *loader) readInteractor() {
	if declared := r.spec.Assets.InteractorAsset; declared != nil {
		r.problem.Interactor = r.juryProgram(declared.Source)
	}
}

func (r *loader) readChecker() {
	if declared := r.spec.Assets.CheckerAsset; declared != nil {
		r.problem.Checker = r.checker(*declared)
		return
	}
	if len(r.problem.OutputValidators()) == 0 {
		r.Errorf(specFile, "names no checker; choose one in Polygon, and make the package again")
	}
}

// checker prefers the built-in equal of a standard checker, which saves compiling testlib.
func (r *loader) checker(declared asset) problem.Checker {
	name, isStandard := strings.CutPrefix(declared.Name, "std::")
	mode := problem.Mode(strings.TrimSuffix(name, ".cpp"))
	if isStandard && mode.IsStandard() {
		return problem.Checker{Mode: mode}
	}
	if declared.Type != "" && declared.Type != "testlib" {
		r.Unsupported(specFile, "a checker whose type is not testlib")
	}
	return problem.Checker{Program: r.juryProgram(declared.Source)}
}

func (r *loader) readValidators() {
	for _, declared := range slices.Concat(r.spec.Assets.Validator, r.spec.Assets.Validators) {
		if declared.Source.isPython2() {
			r.skipPython2(declared.Source)
			continue
		}
		validator := r.juryProgram(declared.Source)
		validator.Points = ""
		r.problem.Validators = append(r.problem.Validators, validator)
	}
}

func (r *loader) checkOtherAssets() {
	for _, other := range r.spec.Assets.Others {
		if name := other.XMLName.Local; name == "scorer" {
			r.Unsupported(specFile, "a scorer")
		} else {
			r.Warnf(specFile, "the asset %.40q is ignored", name)
		}
	}
}

// checkerAsksForGroup reports whether the checker wants to be told a test's testset and group.
func (r *loader) checkerAsksForGroup() bool {
	checker := r.problem.Checker.Program
	if checker == nil {
		return false
	}
	return packagefiles.Mentions(checker.Program, "checker.group()") ||
		packagefiles.Mentions(checker.Program, "checker.testset()")
}

// passGroupArgs gives each test's testset and group to the validators, and to a checker that asks: an older testlib
// would refuse them.
func (r *loader) passGroupArgs() {
	p := r.problem
	asks := r.checkerAsksForGroup()
	// A case has one list of arguments for all of its output validators.
	if asks && len(p.OutputValidators()) > 1 {
		r.Unsupported(specFile, "an interactive problem whose checker asks for the test's group")
	}
	for group, tests := range r.groups {
		args := []string{"--testset", r.testset.Name}
		if group != "" {
			args = append(args, "--group", group)
		}
		validatorArgs := map[int][]string{}
		for index := range p.Validators {
			validatorArgs[index] = args
		}
		for _, i := range tests {
			p.Cases[i].ValidatorArgs = validatorArgs
			if asks {
				p.Cases[i].JuryArgs = args
			}
		}
	}
}
