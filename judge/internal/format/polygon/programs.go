package polygon

import (
	"path"
	"slices"
	"strings"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/format/packagefiles"
	"queenside/judge/internal/model/source"
)

// sourceType is one of Polygon's, whose start tells the language.
type sourceType struct{ prefix, example, language string }

var sourceTypes = []sourceType{
	{"cpp.", "cpp.g++17", "cpp"}, {"c.", "c.gcc", "c"}, {"java", "java11", "java"},
	{"python.", "python.3", "python"}, {"go", "go", "go"}, {"rust", "rust", "rust"},
}

// lateTypes are the types that the first release did not know. Their sources go by their extensions.
var lateTypes = []sourceType{
	{"kotlin", "kotlin", "kotlin"}, {"csharp.", "csharp.mono", "csharp"}, {"pas.", "pas.fpc", "pascal"},
	{"haskell.", "haskell.ghc", "haskell"}, {"ruby", "ruby", "ruby"}, {"php.", "php.5", "php"},
}

// dialect returns the id of the dialect that a source is built in, or "".
func (f file) dialect() string {
	if strings.HasPrefix(f.Type, "pas.") {
		return "delphi" // Codeforces runs Free Pascal with -Mdelphi too.
	}
	return packagefiles.CppDialect(f.Type)
}

// isPython2 finds what would be taken for Python 3 by its extension.
func (f file) isPython2() bool {
	return f.Type == "python.2" || strings.HasPrefix(f.Type, "python.pypy2")
}

// skipPython2 is for a program that judging can do without, since few machines can run it.
func (r *loader) skipPython2(f file) {
	r.Warnf(f.Path, "is not run, since it is in Python 2, and judging does not need it")
}

// program returns nil for what it has reported.
func (r *loader) program(f file) *source.Program {
	name, ok := r.LocalPath(specFile, f.Path)
	if program, known := r.programs[name]; known || !ok {
		return program
	}
	program := r.Program(name, "files")
	at := slices.IndexFunc(sourceTypes, func(d sourceType) bool { return strings.HasPrefix(f.Type, d.prefix) })
	if program != nil && at >= 0 && !strings.HasPrefix(f.Type, "javascript") {
		program.Language = sourceTypes[at].language
	}
	if program != nil && f.isPython2() {
		program.Language = "python2"
	}
	if program != nil {
		program.Dialect = f.dialect()
	}
	r.programs[name] = program
	return program
}

// readGraderFiles finds the resources that are built or run with submissions.
func (r *loader) readGraderFiles() {
	p := r.problem
	var atRun []source.File
	for _, resource := range r.spec.Resources {
		if !has(resource.Assets, "solution") {
			continue
		}
		name, ok := r.LocalPath(specFile, resource.Path)
		if !ok {
			continue
		}
		added := source.File{Path: path.Base(name), Content: r.Data(blob.Binary, name)[0]}
		if has(resource.Stages, "run") {
			atRun = append(atRun, added)
		}
		// A module is found beside the script, whichever stage asks for it.
		isModule := path.Ext(name) == ".py"
		isBuilt := isModule || len(resource.Stages) == 0 || has(resource.Stages, "compile")
		for _, d := range sourceTypes {
			if isBuilt && resource.isFor(d) {
				r.include(d.language, added)
			}
		}
		for _, d := range lateTypes {
			if isBuilt && resource.isFor(d) {
				r.include(d.language, added)
				p.LateLanguages.Add(d.language, "")
			}
		}
	}
	for i := range p.Cases {
		p.Cases[i].Files = atRun
	}
}

func (r *loader) include(language string, file source.File) {
	p := r.problem
	if p.Included == nil {
		p.Included = map[string][]source.File{}
	}
	p.Included[language] = append(p.Included[language], file)
}

func (r resource) isFor(d sourceType) bool {
	return slices.ContainsFunc(strings.Split(r.ForTypes, ";"), func(pattern string) bool {
		pattern = strings.TrimSpace(pattern)
		matches, _ := path.Match(pattern, d.example) // A malformed pattern matches nothing.
		return matches || r.ForTypes == "" || strings.HasPrefix(pattern, d.prefix)
	})
}

func has(elements []named, name string) bool { return slices.Contains(elements, named{Name: name}) }
