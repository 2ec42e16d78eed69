package folder

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"queenside/judge/internal/base/printable"
	"queenside/judge/internal/format/packagefiles"
	"queenside/judge/internal/model/problem"
)

// LemonLime's task types.
const (
	lemonTraditional = iota
	lemonAnswersOnly
	lemonLibrary
	lemonCommunication
	lemonCommunicationExec
)

// lemonLoader is one task on its way to being a problem.
type lemonLoader struct {
	*loader
	task LemonTask
	// listed has the names in the folders that have been looked into.
	listed map[string]spellings
}

// ReadLemon reads the task with this id, from among all those of the contest file at name.
func ReadLemon(pkg *packagefiles.Package, name string, tasks []LemonTask, id string) *problem.Problem {
	matching := slices.DeleteFunc(slices.Clone(tasks), func(t LemonTask) bool { return t.ID() != id })
	if len(matching) != 1 {
		pkg.Errorf(name, "has %s whose source is named %.60q; give each its own name",
			printable.Count(len(matching), "task"), id)
		return nil
	}
	cases := caseFolder{dir: packagefiles.PathAsSpelt(pkg.FS, ".", LemonData), config: name}
	r := &lemonLoader{loader: newLoader(pkg, cases), task: matching[0], listed: map[string]spellings{}}
	r.problem.Title = printable.Line(r.task.ProblemTitle)
	if r.task.TaskType != lemonAnswersOnly {
		r.readStreams()
		r.readCompilers()
	}
	r.readType()
	r.readComparison()
	r.readSubtasks()
	if tasks[0].ID() == id {
		r.checkUnlisted(tasks)
	}
	if pkg.Diagnostics.Err() != nil {
		return nil
	}
	r.readCases()
	return r.problem
}

func (r *lemonLoader) errorf(format string, args ...any) {
	r.Errorf(r.config, "in the task %.60q, %s", r.task.ID(), fmt.Sprintf(format, args...))
}

func (r *lemonLoader) unsupported(feature string) {
	r.Unsupported(r.config, fmt.Sprintf("in the task %.60q, %s", r.task.ID(), feature))
}

// file returns a path from the data folder. Most contests are made on Windows, where letter case does not count.
func (r *lemonLoader) file(name string) string {
	cleaned, ok := r.LocalPath(r.config, name)
	if !ok || packagefiles.Has(r.FS, r.in(cleaned)) {
		return cleaned
	}
	found := "."
	for part := range strings.SplitSeq(cleaned, "/") {
		if r.listed[found] == nil {
			r.listed[found] = spellingsOf(r.List(r.in(found)))
		}
		found = path.Join(found, cmp.Or(r.listed[found].first([]string{part}), part))
	}
	return found
}

func (r *lemonLoader) readStreams() {
	var input, output string
	if !r.task.StandardInputCheck {
		input = r.task.InputFileName
	}
	if !r.task.StandardOutputCheck {
		output = r.task.OutputFileName
	}
	lacksInputName := input == "" && !r.task.StandardInputCheck
	lacksOutputName := output == "" && !r.task.StandardOutputCheck
	if lacksInputName || lacksOutputName {
		r.errorf("the input or the output is a file that has no name")
	}
	r.problem.IO = r.Streams(r.config, input, output)
}

// lemonCompilers are the names that LemonLime's wizard gives to compilers, and the usual others.
var lemonCompilers = map[string]string{
	"gcc": "c", "c": "c", "g++": "cpp", "c++": "cpp", "fpc": "pascal", "fbc": "basic",
	"jdk": "java", "java": "java", "python": "python", "python3": "python",
}

// readCompilers restricts the languages where a compiler is switched off. What else a name means is not in the file.
func (r *lemonLoader) readCompilers() {
	configured := r.task.CompilerConfiguration
	restricts := slices.Contains(slices.Collect(maps.Values(configured)), "disable")
	for _, compiler := range slices.Sorted(maps.Keys(configured)) {
		configuration := configured[compiler]
		if configuration == "disable" {
			continue
		}
		if configuration != "default" {
			r.Warnf(r.config, "the flags of %.40q for %.40q are not in this file, so those of the language files apply",
				configuration, compiler)
		}
		// The wizard names the configurations of g++ after their standards, as in "C++14 O2".
		r.problem.Dialect = cmp.Or(packagefiles.CppDialect(configuration), r.problem.Dialect)
		language, known := lemonCompilers[strings.ToLower(compiler)]
		switch {
		case !restricts:
		case !known:
			r.errorf("only some compilers are allowed, and the language of %.40q is unknown; name it gcc, g++, "+
				"jdk or python", compiler)
		case !slices.Contains(r.problem.Languages, language):
			r.problem.Languages = append(r.problem.Languages, language)
		}
	}
	if restricts && len(r.problem.Languages) == 0 {
		r.errorf("no known compiler is allowed")
	}
}

func (r *lemonLoader) readType() {
	switch r.task.TaskType {
	case lemonTraditional:
	case lemonLibrary:
		r.readLibrary()
	case lemonAnswersOnly:
		r.problem.OutputOnly = true
	case lemonCommunication:
		r.readCommunication()
	case lemonCommunicationExec:
		r.unsupported("communication between separate executables")
	default:
		r.unsupported(fmt.Sprint("the task type ", r.task.TaskType))
	}
}
