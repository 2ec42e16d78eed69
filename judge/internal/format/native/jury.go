package native

import (
	"cmp"

	"queenside/judge/internal/base/yamlfile"
	"queenside/judge/internal/model/problem"
)

// juryKeys is a jury program as the spec names it.
type juryKeys struct {
	startKeys
	program  *typedText
	args     []string
	protocol problem.Protocol
	points   problem.PointsUnit
	manager  managerKeys
}

// fields returns the keys that every jury program has.
func (k *juryKeys) fields() fields {
	return fields{
		"program":  func(n yamlfile.Node) { k.program = readText(n) },
		"language": k.readLanguage,
		"main":     k.readMain,
		"args":     func(n yamlfile.Node) { k.args = readWords(n) },
		"protocol": func(n yamlfile.Node) { k.protocol = yamlfile.OneOf(n, problem.Testlib, problem.Kattis) },
	}
}

func readInputValidators(n yamlfile.Node) (validators []*juryKeys) {
	for _, item := range atMost(maxValidators, "validators", n.OneOrMore()) {
		keys := &juryKeys{}
		validators = append(validators, keys.read(item, "a validator", keys.fields()))
	}
	return validators
}

// readOutputValidator reads a program that gives verdicts, and so can also give points.
func readOutputValidator(n yamlfile.Node, what string) *juryKeys {
	keys := &juryKeys{}
	return keys.read(n, what, keys.outputValidatorFields())
}

func (k *juryKeys) outputValidatorFields() fields {
	handlers := k.fields()
	handlers["protocol"] = func(n yamlfile.Node) {
		k.protocol = yamlfile.OneOf(n, problem.Testlib, problem.Kattis, problem.CMS)
	}
	handlers["points"] = func(n yamlfile.Node) {
		k.points = yamlfile.OneOf(n, problem.Fraction, problem.Percent, problem.Absolute, problem.HydroPoints)
	}
	return handlers
}

// read reads a map, or just the program's path. It returns nil if no program is named.
func (k *juryKeys) read(n yamlfile.Node, what string, handlers fields) *juryKeys {
	if !n.IsMap() {
		k.program = readText(n)
		return k
	}
	n.Fields(what, handlers)
	if k.program == nil {
		n.Errorf(`%s has no program; add "program:"`, what)
		return nil
	}
	return k
}

func (l *loader) juryProgram(keys *juryKeys) *problem.JuryProgram {
	jury := keys.withoutFiles()
	if jury != nil {
		jury.Program = keys.apply(l.readProgram(keys.program))
	}
	return jury
}

// checkInteractor reports the keys that cannot go together with "interactor".
func (s *spec) checkInteractor() {
	if s.interactor == nil {
		return
	}
	if s.ioNode != nil {
		s.ioNode.Errorf("an interactive solution talks on its standard streams; remove io")
	}
	printsOutput := s.interactor.manager.PrintsOutput
	leavesOutput := printsOutput || cmp.Or(s.interactor.protocol, problem.Testlib) == problem.Testlib
	canCheckAfterwards := s.checkerProgram != nil && leavesOutput
	switch {
	case printsOutput && s.checkerProgram == nil:
		s.interactor.program.node.Errorf(`"prints_output: true" needs a "checker:" that is a program`)
	case s.checkerNode != nil && !canCheckAfterwards:
		s.checkerNode.Errorf("the interactor gives the verdict; remove checker, or make it a program that reads " +
			`what a testlib interactor wrote, or what a manager with "prints_output: true" printed`)
	}
	s.checker.Mode = ""
}

// withoutFiles returns the program as far as the spec tells it. The keys may be nil.
func (k *juryKeys) withoutFiles() *problem.JuryProgram {
	if k == nil {
		return nil
	}
	defaultPoints := problem.Fraction
	if k.protocol == problem.Kattis {
		defaultPoints = problem.Absolute
	}
	return &problem.JuryProgram{
		Args:     k.args,
		Protocol: cmp.Or(k.protocol, problem.Testlib),
		Points:   cmp.Or(k.points, defaultPoints),
		Place:    k.program.node.Place(),
	}
}
