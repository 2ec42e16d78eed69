package kattis

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"queenside/judge/internal/base/diagnostic"
	"queenside/judge/internal/format/packagefiles"
	"queenside/judge/internal/model/source"
)

// languageID returns the judge's name for one of the format's language codes.
func languageID(code string) string {
	return cmp.Or(map[string]string{"python3": "python", "cppgmp": "cpp", "cgmp": "c"}[code], code)
}

// builtIn has the extensions of the languages that need no definition by the user.
var builtIn = map[string]string{
	".c": "c", ".cc": "cpp", ".cpp": "cpp", ".cxx": "cpp", ".c++": "cpp", ".C": "cpp", ".go": "go", ".java": "java",
	".js": "javascript", ".py": "python", ".py2": "python2", ".py3": "python", ".rs": "rust",
}

var notPrograms = []string{
	"", ".h", ".hpp", ".hh", ".md", ".txt", ".yaml", ".in", ".ans", ".out", ".pdf", ".class", ".pyc", ".o", ".exe",
}

// programsIn lists a folder's programs, without the notes, headers and binaries that get left among them.
func (r *loader) programsIn(folder string) (names []string) {
	if r.hasScripts(folder) {
		return []string{folder}
	}
	for _, name := range r.List(folder) {
		name = path.Join(folder, name)
		isProgramFile := !packagefiles.IsFolder(r.FS, name) && !slices.Contains(notPrograms, path.Ext(name))
		if isProgramFile || r.isSubmittedAnswer(name) || len(r.List(name)) > 0 {
			names = append(names, name)
		}
	}
	return names
}

// hasScripts is never true of a submission, which may not build itself.
func (r *loader) hasScripts(folder string) bool {
	if strings.HasPrefix(folder, "submissions/") {
		return false
	}
	return slices.ContainsFunc([]string{"build", "run"}, func(script string) bool {
		name := path.Join(folder, script)
		return packagefiles.Has(r.FS, name) && !packagefiles.IsFolder(r.FS, name)
	})
}

// optionalProgram reads a program that judging can do without. Archives often link a header from outside the package.
func (r *loader) optionalProgram(name string) (program *source.Program) {
	r.readOptional("is not run", func() { program = r.program(name) })
	return program
}

// readOptional turns the errors of a reading into warnings that say what follows from them.
func (r *loader) readOptional(consequence string, read func()) (ok bool) {
	before := len(r.Diagnostics)
	read()
	ok = true
	for i := before; i < len(r.Diagnostics); i++ {
		if found := &r.Diagnostics[i]; found.Severity != diagnostic.Warning {
			found.Severity = diagnostic.Warning
			found.Message = consequence + ": " + found.Message
			ok = false
		}
	}
	return ok
}

func (r *loader) program(name string) *source.Program {
	program := r.Program(name)
	if program == nil {
		return nil
	}
	r.substituteIn(program.Files)
	r.substituteIn(program.Neighbours)
	extension := path.Ext(name)
	switch {
	case r.hasScripts(name):
		program.Language = "scripts"
	case program.Folder:
		chooseSources(program)
	case builtIn[extension] == "" && extension != ".sh" && hasShebang(program.Files[0]):
		// It would pass for a ready-made program, whose interpreter the sandbox may lack.
		program.Language = cmp.Or(scriptLanguages[extension], extension[1:])
	}
	mayBePython := program.Language == "" || program.Language == "python"
	if mayBePython && packagefiles.IsPython2(program, r.version == legacy) {
		program.Language = "python2"
	}
	return program
}

// scriptLanguages are the format's codes for some languages that are not built in.
var scriptLanguages = map[string]string{".rb": "ruby", ".pl": "perl", ".hs": "haskell"}

func hasShebang(file source.File) bool {
	return strings.HasPrefix(packagefiles.TextOf(file.Content), "#!")
}

// chooseSources follows problemtools: the language with the most files wins, and without a main file the first one
// starts.
func chooseSources(program *source.Program) {
	sources := map[string][]string{}
	commonest := ""
	for _, file := range program.Files {
		if id := builtIn[path.Ext(file.Path)]; id != "" {
			sources[id] = append(sources[id], file.Path)
			if len(sources[id]) > len(sources[commonest]) {
				commonest = id
			}
		}
	}
	if len(sources) > 1 {
		program.Language = commonest
	}
	if len(sources[commonest]) > 1 && !slices.ContainsFunc(sources[commonest], source.IsMain) {
		program.Main = sources[commonest][0]
	}
}

func (r *loader) readIncluded() {
	r.problem.OnlyMainIsDriver = r.version == current
	for _, code := range r.List("include") {
		name := path.Join("include", code)
		if len(r.List(name)) == 0 {
			continue
		}
		included := r.Files(name)
		r.substituteIn(included)
		if r.problem.Included == nil {
			r.problem.Included = map[string][]source.File{}
		}
		if code == "default" {
			code = ""
		}
		r.problem.Included[languageID(code)] = included
		r.problem.IncludedAtRun = true
	}
}
