package convert

import (
	"path"
	"slices"

	"queenside/judge/internal/base/refusal"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/model/source"
)

const outputValidator = "output_validator"

func (x *exporter2025) addOutputValidator() error {
	p := x.problem
	members := membersOf(p)
	if len(members) == 0 {
		return x.addComparer()
	}
	if len(members) > 1 && x.isMultiPass() {
		return refusal.Errorf("it has several passes with both an interactor and a checker, " +
			"and the Kattis format has one program for the two")
	}
	first := members[0]
	unwrapped := asFolder(first.Program)
	canStandAlone := len(members) == 1 && !x.givesPoints && first.Protocol == problem.Kattis
	if canStandAlone && needsNoScripts(unwrapped) {
		x.addFiles(outputValidator, unwrapped.Files)
		return nil
	}
	if at := slices.IndexFunc(p.Cases, hasOwnRules); at >= 0 {
		return refusal.Errorf("the case %s has checker settings of its own, which the wrapper of %s cannot pass on",
			p.Cases[at].Name, first.Program.Name)
	}
	x.isWrapped = true
	return x.addWrapped(outputValidator, members...)
}

// addComparer needs to add nothing where the default validator is exact.
func (x *exporter2025) addComparer() error {
	p := x.problem
	needsProgram := func(c problem.Case) bool { return !defaultIsExact(p.CheckerOn(c)) }
	if !slices.ContainsFunc(p.Cases, needsProgram) {
		return nil
	}
	if at := slices.IndexFunc(p.Cases, hasOwnRules); at >= 0 {
		return refusal.Errorf("the case %s has a checker of its own, and an export can vary only tokens and exact, "+
			"without a tolerance", p.Cases[at].Name)
	}
	x.files.text(outputValidator+"/compare.py", comparer(p.Checker))
	return nil
}

// outputValidatorArgs returns those of a case in a group. The zero case has the group's.
func (x *exporter2025) outputValidatorArgs(c problem.Case, g testGroup) []string {
	validators := x.problem.OutputValidators()
	checker := x.problem.CheckerOn(c)
	switch {
	case x.givesPoints:
		return []string{string(g.how), decimal(g.worth)}
	case x.isWrapped:
	case len(validators) > 0:
		return slices.Concat(validators[0].Args, c.JuryArgs)
	case defaultIsExact(checker):
		return defaultFlags(checker)
	}
	return nil
}

// needsNoScripts reports whether a validator has one of the forms that every judge of 2025-09 can build: one file of
// Python 3, sources in C or C++, or scripts of its own.
func needsNoScripts(program *source.Program) bool {
	if !buildsAsItIs(program) || firstIgnored(program.Files) != "" {
		return false
	}
	isLonePython := len(program.Files) == 1 && len(program.Neighbours) == 0 && path.Ext(program.Files[0].Path) == ".py"
	if isLonePython {
		return program.Language != "python2"
	}
	isNotC := func(file source.File) bool {
		return !slices.Contains([]string{".c", ".cc", ".cpp", ".cxx", ".h", ".hh", ".hpp"}, path.Ext(file.Path))
	}
	return hasScripts(program) || !slices.ContainsFunc(program.Files, isNotC)
}
