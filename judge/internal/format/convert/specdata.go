package convert

// This file carries over what a problem gives to submissions and contestants, and the languages that it takes.

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/base/refusal"
	"queenside/judge/internal/engine/lang"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/model/source"
)

// keepKnownLanguages drops those that a package may name and a spec may not. No submission could be in them.
func keepKnownLanguages(p *problem.Problem, languages lang.Catalog, notes *Notes) error {
	var known []string
	for _, id := range p.Languages {
		// A spec chooses a dialect by listing it.
		if language, err := languages.Named(id); err == nil && language.ID == id {
			id = languages.InDialect(language, p.Dialect).ID
		}
		switch {
		case slices.Contains(known, id):
		case slices.Contains(languages.IDs(), id):
			known = append(known, id)
		default:
			notes.addf("the language %s is no longer among those allowed, since this judge does not know it", id)
		}
	}
	if len(known) == 0 && len(p.Languages) > 0 {
		return refusal.Errorf("it takes only %s, which this judge does not know", strings.Join(p.Languages, ", "))
	}
	if p.Dialect != "" && !slices.Contains(known, p.Dialect) {
		notes.addf("submissions are no longer built as %s unless they name that language", p.Dialect)
	}
	p.Languages = known
	return nil
}

func refuseDataInFolders(p *problem.Problem) error {
	for _, c := range p.Cases {
		for _, file := range c.Files {
			if strings.Contains(file.Path, "/") {
				return refusal.Errorf("the case %s gives a submission the file %s, and a spec's data has no subfolders",
					c.Name, file.Path)
			}
		}
	}
	return nil
}

func (w *specWriter) writeSharedKeys() {
	p := w.problem
	if p.Points != nil {
		w.linef("points: %s", decimal(p.Points))
	}
	if len(p.Languages) > 0 {
		w.linef("languages: %s", list(p.Languages, scalar))
	}
	if len(p.Defines) > 0 {
		w.linef("defines: %s", list(p.Defines, scalar))
	}
	if len(p.Data) > 0 {
		w.linef("data: %s", w.placeFiles("testcases", "data", p.Data))
	}
	if len(p.Attachments) > 0 {
		w.linef("attachments: %s", w.placeFiles("reference", w.taken.claim("attachments", ""), p.Attachments))
	}
}

// argsAndDataKeys is for a case that has this name in the spec.
func (w *specWriter) argsAndDataKeys(c problem.Case, name string) (keys []string) {
	if len(c.Args) > 0 {
		keys = append(keys, "args: "+list(c.Args, scalar))
	}
	if len(c.Files) > 0 {
		keys = append(keys, "data: "+w.placeFiles("testcases", path.Join("case-data", name), c.Files))
	}
	return keys
}

// placeFiles copies files into a subfolder of one of the problem's folders, and returns the list that names them.
func (w *specWriter) placeFiles(top, subfolder string, placed []source.File) string {
	var paths []string
	for _, file := range placed {
		name := path.Join(subfolder, file.Path)
		w.files[path.Join(top, w.ID, name)] = file.Content
		paths = append(paths, name)
	}
	return list(paths, scalar)
}

// contentsOfCase has an empty file for an answer that the case lacks.
func contentsOfCase(c problem.Case) []*blob.Blob {
	return append(contentsOfFiles(c.Files), c.Input, cmp.Or(c.Answer, blob.Of(nil)))
}

func contentsOfFiles(all []source.File) (contents []*blob.Blob) {
	for _, file := range all {
		contents = append(contents, file.Content)
	}
	return contents
}
