package native

import (
	"cmp"
	"maps"
	"math/big"
	"slices"
	"strings"

	"queenside/judge/internal/base/yamlfile"
	"queenside/judge/internal/model/problem"
)

// checkerKeys are the keys of a checker's map. An option is nil unless it is in force.
type checkerKeys struct {
	mode                              problem.Mode
	ignoreCase, spaces, exactIntegers *yamlfile.Node
	tolerance, absolute, relative     *yamlfile.Node
}

// readChecker returns a built-in checker, or else a program.
func readChecker(n yamlfile.Node) (problem.Checker, *juryKeys) {
	switch {
	case namesProgram(n):
		return problem.Checker{}, readOutputValidator(n, "a checker that is a program")
	case n.IsMap():
		// The key is never met there, and is listed so that a slip for it is recognised.
		return readOptions(n, fields{"program": nil}), nil
	}
	return problem.Checker{Mode: readMode(n)}, nil
}

// namesProgram tells a checker of the author's own from a built-in one.
func namesProgram(checker yamlfile.Node) bool {
	if !checker.IsMap() {
		return !checker.IsList() && strings.ContainsAny(checker.Text(), "./")
	}
	isProgramKey := func(key yamlfile.Entry) bool { return key.Name == "program" || key.Name == "protocol" }
	return slices.ContainsFunc(checker.Entries(), isProgramKey)
}

func readOptions(n yamlfile.Node, handlers fields) problem.Checker {
	keys := checkerKeys{mode: problem.Tokens}
	maps.Copy(handlers, fields{
		"mode":           func(n yamlfile.Node) { keys.mode = readMode(n) },
		"ignore_case":    func(n yamlfile.Node) { keys.ignoreCase = ifTrue(n) },
		"spaces":         func(n yamlfile.Node) { keys.spaces = ifTrue(n) },
		"exact_integers": func(n yamlfile.Node) { keys.exactIntegers = ifTrue(n) },
		"tolerance":      func(n yamlfile.Node) { keys.tolerance = &n },
		"absolute":       func(n yamlfile.Node) { keys.absolute = &n },
		"relative":       func(n yamlfile.Node) { keys.relative = &n },
	})
	n.Fields("checker", handlers)
	keys.refuseAnyOption()
	keys.refuseUselessOptions()
	checker := problem.Checker{Mode: keys.mode, IgnoreCase: keys.ignoreCase != nil, Spaces: keys.spaces != nil}
	if keys.anyBound() != nil {
		checker.Tolerance = &problem.Tolerance{
			Absolute:      readBound(cmp.Or(keys.absolute, keys.tolerance)),
			Relative:      readBound(cmp.Or(keys.relative, keys.tolerance)),
			ExactIntegers: keys.exactIntegers != nil,
		}
	}
	return checker
}

func (k checkerKeys) anyBound() *yamlfile.Node { return cmp.Or(k.tolerance, k.absolute, k.relative) }

// refuseAnyOption is for the modes that take none.
func (k checkerKeys) refuseAnyOption() {
	switch option := cmp.Or(k.ignoreCase, k.spaces, k.anyBound()); {
	case option == nil:
	case k.mode.IsStandard():
		option.Errorf("%s has testlib's rules, and takes no options; use mode tokens", k.mode)
	case k.mode == problem.Values:
		option.Errorf("values takes no options; use mode tokens")
	}
}

// refuseUselessOptions reports options that would have no effect, since their author expects one.
func (k checkerKeys) refuseUselessOptions() {
	if k.ignoreCase != nil && k.mode == problem.Numbers {
		k.ignoreCase.Errorf("numbers looks at no letters; remove ignore_case")
	}
	if k.ignoreCase != nil && k.mode == problem.Regex {
		k.ignoreCase.Errorf("regex takes no ignore_case; start the pattern with (?i)")
	}
	comparesText := k.mode == problem.Lines || k.mode == problem.Exact || k.mode == problem.WhiteDiff ||
		k.mode.Searches()
	if k.spaces != nil && (comparesText || k.mode == problem.Numbers) {
		k.spaces.Errorf("%s has its own rule for whitespace; use mode tokens", k.mode)
	}
	if k.ignoreCase != nil && k.mode == problem.Exact {
		k.ignoreCase.Errorf("exact compares bytes, so it cannot ignore case; use mode lines or tokens")
	}
	if k.anyBound() != nil && comparesText {
		k.anyBound().Errorf("%s compares numbers as text, so it cannot have a tolerance; use mode tokens", k.mode)
	}
	if k.tolerance != nil && cmp.Or(k.absolute, k.relative) != nil {
		k.tolerance.Errorf("tolerance sets both absolute and relative; give either it or them")
	}
	if k.exactIntegers != nil && k.anyBound() == nil {
		k.exactIntegers.Errorf("without a tolerance, integers are already exact; " +
			"add a tolerance, or remove exact_integers")
	}
}

func readMode(n yamlfile.Node) problem.Mode {
	own := []problem.Mode{
		problem.Tokens, problem.Lines, problem.Exact, problem.WhiteDiff, problem.Values,
		problem.Numbers, problem.Contains, problem.Regex,
	}
	return yamlfile.OneOf(n, slices.Concat(own, problem.StandardModes)...)
}

func ifTrue(n yamlfile.Node) *yamlfile.Node {
	if !n.Bool() {
		return nil
	}
	return &n
}

// readBound returns one bound of a tolerance. An absent bound allows no difference.
func readBound(n *yamlfile.Node) *big.Rat {
	if n == nil {
		return new(big.Rat)
	}
	return readDecimal(*n, "a tolerance", "0.001 or 1e-6")
}
