package cms

// This file reads task-maker's gen/cases.gen, which may name several generators and validators.

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/kballard/go-shellquote"

	"queenside/judge/internal/base/diagnostic"
	"queenside/judge/internal/model/problem"
)

const casesFile = "gen/cases.gen"

// declared are generators or validators, by name. Their arguments are the names of variables.
type declared struct {
	kind   problem.Role
	byName map[string]command
	// usual is the one called default, or else the first.
	usual string
}

// casesGen is the state of reading the file.
type casesGen struct {
	*loader
	at                     diagnostic.Place
	generators, validators declared
	generator              string
	// global constraints hold in every subtask, and local ones in the present one.
	global, local []constraint
}

func (r *loader) readCasesGen() {
	g := &casesGen{
		loader:     r,
		generators: declared{kind: problem.RoleGenerator, byName: map[string]command{}},
		validators: declared{kind: problem.RoleValidator, byName: map[string]command{}},
	}
	for at, line := range r.lines() {
		g.at = at
		line, _, _ = strings.Cut(line, "#")
		if text, isCommand := strings.CutPrefix(line, ":"); isCommand {
			g.readCommand(cutWord(text))
		} else if line != "" {
			g.run(g.generator, line)
		}
	}
}

func cutWord(text string) (first, rest string) {
	text = strings.TrimSpace(text)
	if end := strings.IndexFunc(text, unicode.IsSpace); end >= 0 {
		return text[:end], strings.TrimSpace(text[end:])
	}
	return text, ""
}

func (g *casesGen) errorf(format string, args ...any) { g.Diagnostics.Errorf(g.at, format, args...) }

func (g *casesGen) readCommand(name, text string) {
	first, rest := cutWord(text)
	switch {
	case name == "GEN" && rest != "":
		g.declare(&g.generators, first, rest)
	case name == "VAL" && rest != "":
		g.declare(&g.validators, first, rest)
	case name == "GEN":
		g.find(g.generators, first)
		g.generator = first
	case name == "VAL":
		g.chooseValidator(first)
	case name == "CONSTRAINT":
		g.addConstraint(text)
	case name == "SUBTASK":
		g.startSubtask(first, rest)
	case name == "STDEP":
		owner := g.current(g.at)
		owner.dependencies = append(owner.dependencies, strings.Fields(text)...)
	case name == "COPY":
		g.current(g.at)
		g.addCopy(g.at, text)
	case name == "RUN":
		g.run(first, rest)
	default:
		commands := []string{"GEN", "VAL", "CONSTRAINT", "SUBTASK", "STDEP", "COPY", "RUN"}
		g.errorf("there is no command %.40q; %s", name, diagnostic.Suggest(name, commands))
	}
}

func (g *casesGen) declare(all *declared, name, text string) {
	if _, isTaken := all.byName[name]; isTaken {
		g.errorf("there is already a %s called %.60q", all.kind, name)
	}
	stated, variables := cutWord(text)
	file, _ := g.LocalPath(casesFile, stated)
	all.byName[name] = command{path: file, args: strings.Fields(variables)}
	if all.usual == "" || name == "default" {
		all.usual = name
	}
}

func (g *casesGen) find(all declared, name string) command {
	found, isKnown := all.byName[name]
	switch {
	case isKnown:
	case name == "":
		g.errorf("no %s has been declared; start the file with a line such as `: GEN default gen/generator.py`",
			all.kind)
	default:
		g.errorf("no %s called %.60q has been declared", all.kind, name)
	}
	return found
}

// startSubtask drops the blanks from a name, as task-maker does.
func (g *casesGen) startSubtask(points, name string) {
	g.addSubtask(g.at, points).setName(strings.Join(strings.Fields(name), ""))
	g.generator = g.generators.usual
	g.local = nil
	if g.validators.usual != "" {
		g.chooseValidator(g.validators.usual)
	}
}

// variables are those that every case has. Subtasks count from 0 here.
func (g *casesGen) variables(owner *subtask) map[string]string {
	variables := map[string]string{"INPUT": problem.ValidatedFile, "ST_NUM": strconv.Itoa(len(g.plan.subtasks) - 1)}
	if owner.name != "" {
		variables["ST_NAME"] = owner.name
	}
	return variables
}

func (g *casesGen) chooseValidator(name string) {
	owner := g.current(g.at)
	if len(owner.cases) > 0 {
		g.errorf("a subtask has one validator; choose it before the first case")
	}
	validator := g.find(g.validators, name)
	if len(validator.args) == 0 {
		validator.args = []string{"$INPUT", "$ST_NUM"}
	}
	owner.validator = command{path: validator.path}
	variables := g.variables(owner)
	for _, variable := range validator.args {
		value, isKnown := variables[strings.TrimPrefix(variable, "$")]
		if !isKnown {
			g.errorf("the validator %.60q takes %.60q, which has no value here", name, variable)
		}
		owner.validator.args = append(owner.validator.args, value)
	}
}

func (g *casesGen) run(name, text string) {
	variables := g.variables(g.current(g.at))
	generator := g.find(g.generators, name)
	args, err := shellquote.Split(text)
	if err != nil {
		g.errorf("the arguments cannot be read: %v", err)
	}
	for i := range min(len(args), len(generator.args)) {
		variables[generator.args[i]] = args[i]
	}
	for _, c := range slices.Concat(g.global, g.local) {
		if c.isBrokenBy(variables) {
			g.errorf("the arguments break the constraint %.80q", c.text)
		}
	}
	g.addCase(plannedCase{generator: command{path: generator.path, args: args}, place: g.at})
}

func (g *casesGen) addConstraint(text string) {
	const maxConstraints = 100
	added, ok := parseConstraint(text)
	switch {
	case !ok:
		g.errorf("%.80q is not a constraint such as 1 <= $N <= 1000", text)
	case len(g.global)+len(g.local) == maxConstraints:
		g.errorf("a subtask may have at most %d constraints", maxConstraints)
	case len(g.plan.subtasks) == 0:
		g.global = append(g.global, added)
	default:
		g.local = append(g.local, added)
	}
}
