package cms

// This file reads what contestants are given.

import (
	"io/fs"
	"path"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/model/source"
)

var statementFolders = []string{"statement", "testo"}

// readStatements takes those in Markdown.
func (r *loader) readStatements() {
	tags := map[string]string{"statement.md": "", "testo.md": "", "english.md": "en", "italian.md": "it"}
	r.problem.Statements = map[string]*blob.Blob{}
	for _, folder := range statementFolders {
		for _, base := range r.List(folder) {
			tag, isStatement := tags[base]
			if name := path.Join(folder, base); isStatement && r.isFile(name) {
				text, _ := r.Text(name)
				r.problem.Statements[tag] = blob.Of([]byte(text))
			}
		}
	}
}

func (r *loader) isFile(name string) bool {
	info, err := fs.Stat(r.FS, name)
	return err == nil && info.Mode().IsRegular()
}

func (r *loader) readAttachments() {
	bases := r.List("att")
	if !r.WithinLimit("att", len(bases), source.MaxFiles, "attachments") {
		return
	}
	for _, base := range bases {
		name := path.Join("att", base)
		if !r.isFile(name) {
			r.Warnf(name, "is not attached, since it is a folder, or a link to no file in the task")
			continue
		}
		r.problem.Attachments = append(r.problem.Attachments, r.Files(name)...)
	}
}
