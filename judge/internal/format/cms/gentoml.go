package cms

// This file reads task-maker's gen/gen.toml, where subtasks include groups of cases.

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"queenside/judge/internal/base/diagnostic"
	"queenside/judge/internal/base/unit"
	"queenside/judge/internal/format/packagefiles"
	"queenside/judge/internal/model/problem"
)

const genTOMLFile = "gen/gen.toml"

// tomlScope is what the file states for all its groups, and each may state anew.
type tomlScope struct {
	generator, validator string
	validatorArgs        []string
	// constants are the innermost first.
	constants []map[string]tomlValue
}

type tomlGroup struct {
	cases    []int
	includes []string
}

// genTOML is the state of reading the file.
type genTOML struct {
	*loader
	at     diagnostic.Place
	global tomlScope
	groups map[string]*tomlGroup
	// paths are those of the programs in gen/, by name.
	paths map[string]string
}

func (r *loader) readGenTOML() {
	root, text, ok := r.parseTOML(genTOMLFile)
	if !ok {
		return
	}
	g := &genTOML{loader: r, at: r.Place(genTOMLFile), groups: map[string]*tomlGroup{}, paths: map[string]string{}}
	g.global = tomlScope{
		generator: "generator", validator: "validator", validatorArgs: []string{"$FILENAME#", "$SUBTASK_NAME#"},
	}
	var groups, subtasks map[string]tomlValue
	keys := g.global.keys()
	keys["samples"] = g.readSamples
	keys["group"] = func(v tomlValue) { groups = v.fields(nil) }
	keys["subtask"] = func(v tomlValue) { subtasks = v.fields(nil) }
	g.global.read(root, keys)
	if len(subtasks) == 0 {
		r.Errorf(genTOMLFile, "has no subtask; add a table such as [subtask.all], with a score and testcases")
	}
	isWithinLimit := r.WithinLimit(genTOMLFile, len(groups)+len(subtasks), packagefiles.MaxGroups, "groups")
	if !isWithinLimit || r.Diagnostics.Err() != nil {
		return
	}

	// The cases are numbered in this order, and a generator often takes the number for its seed.
	for _, name := range tablesInOrder(text, "group") {
		scope := g.global
		g.readGroup(name, groups[name], &scope, tomlKeys{"generator": scope.keys()["generator"]})
	}
	for _, name := range tablesInOrder(text, "subtask") {
		g.readSubtask(name, subtasks[name])
	}
	if r.Diagnostics.Err() == nil {
		g.resolveIncludes()
	}
}

func (s *tomlScope) keys() tomlKeys {
	return tomlKeys{
		"generator":      func(v tomlValue) { s.generator = v.text() },
		"validator":      func(v tomlValue) { s.validator = v.text() },
		"validator_args": func(v tomlValue) { s.validatorArgs = argumentsOf(v) },
	}
}

// read takes every key that is not known for a constant, so it warns of one that looks misspelt.
func (s *tomlScope) read(table tomlValue, keys tomlKeys) {
	own := table.fields(keys)
	s.constants = append([]map[string]tomlValue{own}, s.constants...)
	known := slices.Sorted(maps.Keys(keys))
	for name, value := range own {
		if nearest, isNear := diagnostic.Nearest(name, known); isNear && name == strings.ToLower(name) {
			table.pkg.Warnf(table.file, "%.80q is taken for a constant; did you mean %q?", value.key, nearest)
		}
	}
}

func argumentsOf(v tomlValue) []string {
	if text, isText := v.value.(string); isText {
		return strings.Fields(text)
	}
	return v.texts()
}

// expand replaces the arguments that are variables.
func (s *tomlScope) expand(owner tomlValue, args []string, special map[string]string) []string {
	expanded := slices.Clone(args)
	for i, arg := range args {
		name, isVariable := strings.CutPrefix(arg, "$")
		value, isSpecial := special[name]
		level := slices.IndexFunc(s.constants, func(each map[string]tomlValue) bool { return each[name].value != nil })
		switch {
		case !isVariable:
		case isSpecial:
			expanded[i] = value
		case level >= 0:
			expanded[i] = s.constants[level][name].word()
		default:
			owner.errorf("%.60q has no value here", arg)
		}
	}
	return expanded
}

func (g *genTOML) group(name string) *tomlGroup {
	if g.groups[name] == nil {
		g.groups[name] = &tomlGroup{}
	}
	return g.groups[name]
}

// add reports whether the reading may go on.
func (g *genTOML) add(c plannedCase, groups ...string) (ok bool) {
	for _, name := range groups {
		group := g.group(name)
		group.cases = append(group.cases, len(g.plan.cases))
	}
	c.place = g.at
	g.plan.cases = append(g.plan.cases, c)
	return g.WithinLimit(genTOMLFile, len(g.plan.cases), packagefiles.MaxCases, "cases")
}

func (g *genTOML) readSamples(v tomlValue) {
	count, group := 0, "samples"
	pattern := "statement/" + g.settings.name + ".input$#.txt"
	if v.isTable() {
		v.onlyFields(tomlKeys{
			"num":        func(v tomlValue) { count = v.count() },
			"group_name": func(v tomlValue) { group = v.text() },
			"pattern":    func(v tomlValue) { pattern = v.text() },
		})
	} else {
		count = v.count()
	}
	g.group(group)
	for i := range count {
		g.add(plannedCase{copyOf: strings.ReplaceAll(pattern, "$#", strconv.Itoa(i)), isPublic: true}, group)
	}
}

func (g *genTOML) readGroup(name string, table tomlValue, scope *tomlScope, keys tomlKeys) {
	if g.Diagnostics.Err() != nil {
		return
	}
	group := g.group(name)
	repeat := 1
	var copies []string
	var cases []tomlValue
	keys["repeat"] = func(v tomlValue) { repeat = v.count() }
	keys["include"] = func(v tomlValue) { group.includes = append(group.includes, v.texts()...) }
	keys["copy"] = func(v tomlValue) { copies = v.texts() }
	keys["testcases"] = func(v tomlValue) { cases = v.list() }
	scope.read(table, keys)
	for _, file := range copies {
		if !g.add(plannedCase{copyOf: file, isPublic: isPublished(file)}, name) {
			return
		}
	}
	for _, each := range cases {
		if !g.readCase(each, name, *scope, repeat) {
			return
		}
	}
}

func (g *genTOML) readCase(v tomlValue, group string, scope tomlScope, repeat int) (ok bool) {
	const maxArguments = 100
	groups := []string{group}
	var args []string
	if v.isTable() {
		v.onlyFields(tomlKeys{
			"args":       func(v tomlValue) { args = argumentsOf(v) },
			"generator":  scope.keys()["generator"],
			"repeat":     func(v tomlValue) { repeat = v.count() },
			"group_name": func(v tomlValue) { groups = append(groups, v.text()) },
		})
	} else {
		args = argumentsOf(v)
	}
	g.WithinLimit(genTOMLFile, len(args), maxArguments, "arguments for a generator")
	generator := g.pathOf(scope.generator)
	for range repeat {
		number := map[string]string{"#": strconv.Itoa(len(g.plan.cases))}
		planned := plannedCase{generator: command{path: generator, args: scope.expand(v, args, number)}}
		if !g.add(planned, groups...) || g.Diagnostics.Err() != nil {
			return false
		}
	}
	return true
}

// pathOf finds a program by its name without an extension. If there is none, the path is that of a missing file.
func (g *genTOML) pathOf(name string) string {
	if g.paths[name] == "" {
		stem, _ := g.LocalPath(genTOMLFile, "gen/"+name)
		g.paths[name] = cmp.Or(g.one(stem), stem+".*")
	}
	return g.paths[name]
}

func (g *genTOML) readSubtask(name string, table tomlValue) {
	added := &subtask{group: numberedGroup(len(g.plan.subtasks)), place: g.at}
	added.setName(name)
	g.plan.subtasks = append(g.plan.subtasks, added)
	scope := g.global
	keys := scope.keys()
	keys["score"] = func(v tomlValue) { added.points = convertTOML(v, unit.ParseDecimal) }
	keys["always_show_testcases"] = func(tomlValue) {} // That is about a contest's feedback.
	g.readGroup(name, table, &scope, keys)
	if g.Diagnostics.Err() != nil {
		return
	}
	if added.points == nil {
		table.errorf("a subtask needs a score")
	}
	g.groups[added.group] = g.group(name)

	special := map[string]string{"FILENAME#": problem.ValidatedFile, "SUBTASK_NAME#": name}
	added.validator = command{path: g.pathOf(scope.validator), args: scope.expand(table, scope.validatorArgs, special)}
	if g.Lacks(added.validator.path) {
		g.Warnf(added.validator.path, "is missing, so no input is held to it")
		added.validator = command{}
	}
}

// resolveIncludes gives each subtask the cases of the groups that it includes, and of those that they do.
func (g *genTOML) resolveIncludes() {
	all := slices.Sorted(maps.Keys(g.groups))
	includesOf := func(name string) []string { return g.groups[name].includes }
	isUsed := map[int]bool{}
	total := 0
	for _, s := range g.plan.subtasks {
		included, unknown, isKnown := reachable(s.group, all, includesOf)
		if !isKnown {
			g.Errorf(genTOMLFile, "the subtask %.60q includes %.60q, and no group has that name", s.group, unknown)
			return
		}
		for _, name := range included {
			s.cases = append(s.cases, g.groups[name].cases...)
		}
		slices.Sort(s.cases)
		s.cases = slices.Compact(s.cases)
		total += len(s.cases)
		if !g.WithinLimit(genTOMLFile, total, packagefiles.MaxCases, "cases") {
			return
		}
		for _, index := range s.cases {
			isUsed[index] = true
		}
		if len(s.cases) == len(g.plan.cases) {
			g.plan.looseValidator = s.validator
		}
	}
	for _, name := range all {
		if slices.ContainsFunc(g.groups[name].cases, func(index int) bool { return !isUsed[index] }) {
			g.Errorf(genTOMLFile, "no subtask includes the group %.60q; add it to the include of one", name)
		}
	}
}
