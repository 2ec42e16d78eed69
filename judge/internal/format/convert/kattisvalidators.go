package convert

import (
	"cmp"
	_ "embed"
	"fmt"
	"math/big"
	"path"
	"slices"
	"strings"

	"queenside/judge/internal/engine/lang"
	"queenside/judge/internal/engine/tasktype"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/model/source"
)

//go:embed _programs/compare.py
var compareProgram string

//go:embed _programs/standard.py
var standardProgram string

// addOutputValidator returns the lines of problem.yaml that go with it.
func (x *exporter) addOutputValidator() (settings string, err error) {
	members := membersOf(x.problem)
	if len(members) == 0 {
		return x.addComparer(x.problem.Checker), nil
	}
	settings = x.validationLine(members)
	first := members[0]
	unwrapped := asFolder(first.Program)
	canStandAlone := len(members) == 1 && !x.givesPoints && speaksKattis(first.JuryProgram) && buildsAsItIs(unwrapped)
	if !canStandAlone || !buildsOnDOMjudge(unwrapped) {
		err = x.addWrapped("output_validators/"+string(first.role), members...)
		if err == nil || !canStandAlone {
			return settings, err
		}
		// Where no script can be written, the other tools may still know the language.
		x.notes.addf("DOMjudge cannot build %s as it is; give its folder a build script", first.Program.Name)
	}
	x.addProgram("output_validators", unwrapped, names{})
	return settings + validatorFlags(first.Args...), nil
}

func (x *exporter) validationLine(members []member) string {
	words := []string{"custom"}
	for _, m := range members {
		words = append(words, validationWords[m.role]...)
	}
	switch {
	case !x.givesPoints:
	case tasktype.Of(x.problem).RunsAlone():
		words = append(words, "score")
	default:
		// DOMjudge takes a problem for interactive only by these very words. Full points then come from accept_score.
		x.notes.addf("problemtools takes no partial points from this interactor, " +
			"since DOMjudge would not see it as one if problem.yaml allowed them")
	}
	return "validation: " + strings.Join(words, " ") + "\n"
}

// speaksKattis reports whether a program has the format's protocol, and arguments that validator_flags can hold.
func speaksKattis(jury *problem.JuryProgram) bool {
	needsQuotes := func(arg string) bool { return len(strings.Fields(arg)) != 1 || strings.TrimSpace(arg) != arg }
	return jury.Protocol == problem.Kattis && !slices.ContainsFunc(jury.Args, needsQuotes)
}

// buildsOnDOMjudge reports whether a validator does without folders, and has a build script or one source that DOMjudge
// can build.
func buildsOnDOMjudge(program *source.Program) bool {
	var sources []string
	for _, file := range program.Files {
		if strings.Contains(file.Path, "/") {
			return false
		}
		if !slices.Contains([]string{".h", ".hh", ".hpp", ".md", ".txt"}, path.Ext(file.Path)) {
			sources = append(sources, path.Ext(file.Path))
		}
	}
	buildable := []string{".c", ".cc", ".cpp", ".java", ".py"}
	return hasScripts(program) || len(sources) == 1 && slices.Contains(buildable, sources[0])
}

// asFolder is for DOMjudge, which wants an output validator in a folder of its own.
func asFolder(program *source.Program) *source.Program {
	if program.Folder || !buildsAsItIs(program) {
		return program
	}
	main := source.File{Path: mainName(program.Files[0]), Content: program.Files[0].Content}
	all := append([]source.File{main}, program.Neighbours...)
	return &source.Program{Name: stemOf(program.Name), Folder: true, Files: all}
}

func validatorFlags(flags ...string) string {
	if len(flags) == 0 {
		return ""
	}
	return "validator_flags: " + quoted(strings.Join(flags, " ")) + "\n"
}

func (x *exporter) addComparer(c problem.Checker) (settings string) {
	if !defaultIsExact(c) {
		x.files.text("output_validators/compare/main.py", comparer(c))
		return "validation: custom\n"
	}
	return validatorFlags(defaultFlags(c)...)
}

// defaultIsExact reports whether the default validator can do as a checker does. With a tolerance it cannot: it rounds
// to doubles, and takes 0x10 for a number.
func defaultIsExact(c problem.Checker) bool {
	return c.Mode == problem.Exact || c.Mode == problem.Tokens && c.Tolerance == nil
}

func defaultFlags(c problem.Checker) (flags []string) {
	if !c.IgnoreCase {
		flags = append(flags, "case_sensitive")
	}
	if c.Spaces || c.Mode == problem.Exact {
		flags = append(flags, "space_change_sensitive")
	}
	return flags
}

// comparer returns a Python program that does as a built-in checker does.
func comparer(c problem.Checker) string {
	settings := fmt.Sprintf("MODE: str = %q", c.Mode)
	if c.Mode.IsStandard() {
		return strings.Replace(standardProgram, "# SETTINGS", settings, 1)
	}
	t := cmp.Or(c.Tolerance, &problem.Tolerance{Absolute: new(big.Rat), Relative: new(big.Rat)})
	settings += "\nIGNORE_CASE: bool = " + pythonBool(c.IgnoreCase)
	settings += "\nSPACES: bool = " + pythonBool(c.Spaces)
	settings += "\nTOLERANT: bool = " + pythonBool(c.Tolerance != nil)
	settings += "\nABSOLUTE: str = " + quoted(decimal(t.Absolute))
	settings += "\nRELATIVE: str = " + quoted(decimal(t.Relative))
	settings += "\nEXACT_INTEGERS: bool = " + pythonBool(t.ExactIntegers)
	return strings.Replace(compareProgram, "# SETTINGS", settings, 1)
}

// validatesByGroup reports whether the input validators are told each case's group.
func (x *exporter) validatesByGroup() bool {
	p := x.problem
	if !x.scoring || len(p.Groups) == 0 {
		return false
	}
	narrowsInput := func(g problem.Group) bool { return g.Input != nil }
	takesGroup := func(v *problem.JuryProgram) bool { return v.Protocol == problem.Testlib }
	return slices.ContainsFunc(p.Groups, narrowsInput) || slices.ContainsFunc(p.Validators, takesGroup)
}

const inputValidators = "input_validators"

func (x *exporter) addInputValidators() {
	p := x.problem
	taken := names{}
	hasSome := false
	if p.Input != nil {
		x.files.text(taken.claim(inputValidators+"/declared", ".py"), declaredValidator(p.Input, p.Groups))
		hasSome = true
	}
	for _, v := range p.Validators {
		if err := x.addInputValidator(v, taken); err != nil {
			x.notes.addf("a validator is left out: %v", err)
			continue
		}
		hasSome = true
	}
	if !hasSome {
		const takesAll = "#!/usr/bin/env python3\n\"\"\"Take every input.\"\"\"\n\nimport sys\n\nsys.exit(42)\n"
		x.files.text(inputValidators+"/anything.py", takesAll)
		x.notes.addf("the format requires an input validator and the problem has none, " +
			"so the package's takes every input")
	}
}

func (x *exporter) addInputValidator(v *problem.JuryProgram, taken names) error {
	// The format hands a case's arguments to validators too.
	hasArgs := func(c problem.Case) bool { return len(c.Args) > 0 }
	takesNoArgs := len(v.Args) == 0 && !x.validatesByGroup() && !slices.ContainsFunc(x.problem.Cases, hasArgs)
	isBuilt := buildsAsItIs(v.Program) && (x.Format != Kattis2025 || needsNoScripts(v.Program))
	if lang.DescribesInput(v.Program) || v.Protocol == problem.Kattis && takesNoArgs && isBuilt {
		x.addProgram(inputValidators, v.Program, taken)
		return nil
	}
	folder := taken.claim(path.Join(inputValidators, safeName(stemOf(v.Program.Name))), "")
	return x.addWrapped(folder, member{role: problem.RoleValidator, JuryProgram: v})
}

// validationWords are what a role adds to the value of "validation", or of "type", in problem.yaml.
var validationWords = map[problem.Role][]string{problem.RoleInteractor: {"interactive"}}
