package polygon

import (
	"path"
	"slices"
	"strings"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/model/source"
)

// dialect is one of Polygon's source types, whose start tells the language.
type dialect struct{ prefix, example, language string }

var dialects = []dialect{
	{"cpp.", "cpp.g++17", "cpp"}, {"c.", "c.gcc", "c"}, {"java", "java11", "java"},
	{"python.", "python.3", "python"}, {"go", "go", "go"}, {"rust", "rust", "rust"},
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
	at := slices.IndexFunc(dialects, func(d dialect) bool { return strings.HasPrefix(f.Type, d.prefix) })
	if program != nil && at >= 0 && !strings.HasPrefix(f.Type, "javascript") {
		program.Language = dialects[at].language
	}
	if program != nil && f.isPython2() {
		program.Language = "python2"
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
		for _, d := range dialects {
			if isBuilt && resource.isFor(d) {
				if p.Included == nil {
					p.Included = map[string][]source.File{}
				}
				p.Included[d.language] = append(p.Included[d.language], added)
			}
		}
	}
	for i := range p.Cases {
		p.Cases[i].Files = atRun
	}
}

func (r resource) isFor(d dialect) bool {
	return slices.ContainsFunc(strings.Split(r.ForTypes, ";"), func(pattern string) bool {
		pattern = strings.TrimSpace(pattern)
		matches, _ := path.Match(pattern, d.example) // A malformed pattern matches nothing.
		return matches || r.ForTypes == "" || strings.HasPrefix(pattern, d.prefix)
	})
}

func has(elements []named, name string) bool { return slices.Contains(elements, named{Name: name}) }
