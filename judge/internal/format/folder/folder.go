// Package folder reads plain folders of cases, as Hydro, Luogu and the NOI series lay them out.
package folder

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"queenside/judge/internal/format/bundle"
	"queenside/judge/internal/problem"
	"queenside/judge/internal/source"
	"queenside/judge/internal/yamlfile"
)

// Reader reads a folder of cases, with or without a config file.
var Reader = bundle.Reader{Detect: detect, DetectNamed: hasCases, Read: read}

// ExportReader reads a problem that Hydro exported. It must be tried before any other reader of a problem.yaml.
var ExportReader = bundle.Reader{Marked: true, Detect: isExport, Read: read}

// reading is one folder on its way to being a problem.
type reading struct {
	*bundle.Bundle
	contents
	problem  *problem.Problem
	subtasks []*subtask
	rates    []rate
	// extraFiles lie in the folder that a submission runs in.
	extraFiles []source.File
}

func read(b *bundle.Bundle) *problem.Problem {
	r := &reading{Bundle: b}
	r.contents, _ = locate(b.FS) // It has been detected.
	r.problem = &problem.Problem{
		Spec: b.Shown(cmp.Or(r.config, r.dir)), Limits: problem.DefaultLimits, JuryLimits: problem.DefaultJuryLimits, Checker: problem.Checker{Mode: problem.Lines},
	}
	if slices.Contains(r.files, "config.ini") && r.config == "" {
		r.Unsupported(r.in("config.ini"), "a config.ini of Vijos")
	}
	if r.config == "" && r.dir != "." && slices.ContainsFunc(filesIn(b.FS, "."), isSettings) {
		r.Errorf(r.dir, "has the cases, but their config or checker lies outside it; move that in")
	}
	entries := r.settings(r.config)
	switch {
	case len(entries) == 0:
		r.readConventions()
		r.discover()
	case slices.ContainsFunc(entries, r.isLuogu):
		r.readConventions()
		r.readLuogu(entries)
	default:
		r.readHydro(entries)
	}
	if b.Findings.Err() != nil {
		return nil
	}
	r.readTitle()
	r.readReference()
	r.readCases()
	r.applyRates()
	return r.problem
}

func isSettings(name string) bool {
	return name == "config.yaml" || name == "config.yml" || decidingName().MatchString(name)
}

// in returns the path of a file that lies with the cases.
func (r *reading) in(name string) string { return path.Join(r.dir, name) }

// settings returns the keys of a file, which may be absent or empty.
func (r *reading) settings(name string) []yamlfile.Entry {
	if name == "" {
		return nil
	}
	text, ok := r.Text(name)
	if !ok || strings.TrimSpace(text) == "" {
		return nil
	}
	root, ok := yamlfile.Parse(r.Shown(name), []byte(text), &r.Findings)
	if !ok {
		return nil
	}
	return root.Entries()
}

type handlers = map[string]func(yamlfile.Node)

// fields calls the handler of each key that has a value. A nil handler stands for a key that changes no verdict.
func (r *reading) fields(entries []yamlfile.Entry, known handlers) {
	for _, entry := range entries {
		handle, ok := known[entry.Name]
		if !ok {
			r.Findings.Warnf(entry.Key.Place(), "the key %.40q is ignored", entry.Name)
		} else if handle != nil && (entry.Value.IsMap() || entry.Value.IsList() || !slices.Contains([]string{"", "null", "~"}, entry.Value.Text())) {
			handle(entry.Value)
		}
	}
}

func (r *reading) readTitle() {
	if !isExport(r.FS) {
		return
	}
	for _, entry := range r.settings("problem.yaml") {
		if entry.Name == "title" {
			r.problem.Title = entry.Value.Text()
		}
	}
}

// readReference takes the setter's solution, where it has its customary name.
func (r *reading) readReference() {
	for _, dir := range []string{r.dir, "."} {
		for _, name := range filesIn(r.FS, dir) {
			if strings.TrimSuffix(name, path.Ext(name)) == "std" && isSource(name) {
				p, name := r.problem, path.Join(dir, name)
				p.Reference = r.Program(name)
				p.Solutions = []problem.Solution{{Program: p.Reference, Expect: []string{"AC"}, Place: r.Place(name)}}
				return
			}
		}
	}
}
