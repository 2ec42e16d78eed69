package cms

// This file finds a task's programs by their names, and reads them.

import (
	"path"
	"slices"
	"strings"

	"queenside/judge/internal/base/memo"
	"queenside/judge/internal/engine/lang"
	"queenside/judge/internal/format/packagefiles"
	"queenside/judge/internal/model/source"
)

func stemOf(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

func isSource(name string) bool { return lang.BuiltIn().OfFile(name) != nil || path.Ext(name) == ".sh" }

// isProgram reports whether a file is a source, a binary or a script.
func (r *loader) isProgram(name string) bool {
	program, err := source.Read(r.FS, name, name)
	if err != nil || program.Folder {
		return false
	}
	_, err = lang.BuiltIn().Detect(program)
	return err == nil
}

// notPrograms are the extensions of what builds and editors leave beside a source.
var notPrograms = strings.Fields(".o .pyc .class .dSYM .ppu .d .orig .bak .txt .md .yaml .toml")

// named returns the files that have one of some paths, but for an extension. Sources beat a binary, which was built
// for another machine. Last come files in unknown languages, so that no checker is passed over.
func (r *loader) named(stems ...string) []string {
	var sources, binaries, others []string
	for _, stem := range stems {
		for _, base := range r.List(path.Dir(stem)) {
			name := path.Join(path.Dir(stem), base)
			extension := path.Ext(name)
			switch {
			case !strings.EqualFold(stemOf(name), stem), packagefiles.IsFolder(r.FS, name):
			case isSource(name):
				sources = append(sources, name)
			case extension == "":
				binaries = append(binaries, name)
			case !slices.Contains(notPrograms, extension) && !slices.Contains(lang.BuiltIn().Headers(), extension):
				others = append(others, name)
			}
		}
	}
	for _, found := range [][]string{sources, binaries} {
		if found != nil {
			return found
		}
	}
	return others
}

// one is named for a role that a single program has. It returns "" if there is none.
func (r *loader) one(stems ...string) string {
	found := r.named(stems...)
	if len(found) == 0 {
		return ""
	}
	if len(found) > 1 {
		r.Errorf(found[0], "has the same role as %s, and nothing tells which is meant; remove one", found[1])
	}
	return found[0]
}

// oldPyPy matches a first line that asks for PyPy by the name of its Python 2.
var oldPyPy = memo.Regexp(`\A#!.*\bpypy[ \t\r]*\n`)

// program returns nil after reporting a file that cannot be read.
func (r *loader) program(name string) *source.Program {
	if program, isRead := r.programs[name]; isRead {
		return program
	}
	program := r.Program(name)
	r.programs[name] = program
	if program != nil && !program.Folder {
		program.Language = r.olderLanguageOf(program)
	}
	return program
}

// olderLanguageOf returns "" if the judge's usual language fits one of the task's own programs.
func (r *loader) olderLanguageOf(program *source.Program) string {
	const mayGuess = true
	language := lang.BuiltIn().OfFile(program.Name)
	switch {
	case language != nil && language.ID == "cpp" && !r.settings.isForTaskMaker():
		return "cpp17" // That is task-maker's default, and C++20 has dropped things that old tasks use.
	case path.Ext(program.Name) != ".py":
		return ""
	case packagefiles.IsPython2(program, mayGuess),
		oldPyPy().MatchString(packagefiles.TextOf(program.Files[0].Content)):
		return "python2"
	}
	return ""
}

// required reads a program that judging needs. It returns nil after reporting why it cannot.
func (r *loader) required(name string) *source.Program {
	if link := r.linkNeededBy(name); link != "" {
		r.Errorf(link, leadsOutAdvice)
		return nil
	}
	return r.program(name)
}

// optional reads a program that only verifying needs. It returns nil after reporting why it cannot.
func (r *loader) optional(name string) *source.Program {
	if link := r.linkNeededBy(name); link != "" {
		r.Warnf(name, "is not run, since %s %s", link, leadsOutAdvice)
		return nil
	}
	return r.program(name)
}
