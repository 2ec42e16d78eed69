package cms

// This file reads what contestants are given.

import (
	"io/fs"
	"path"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/base/memo"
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
		switch {
		case r.isFile(name):
			r.problem.Attachments = append(r.problem.Attachments, r.Files(name)...)
		case testFile().MatchString(r.linkedBy(name)): // It is still to be made, and is shown as a sample.
		default:
			r.Warnf(name, "is not attached, since it is a folder, or a link to no file in the task")
		}
	}
}

var testFile = memo.Regexp(`^(input/input|output/output)\d+\.txt$`)

// linkedBy returns the path in the task that a link names.
func (r *loader) linkedBy(name string) string { return path.Join(path.Dir(name), r.linkText(name)) }

// attachedFiles returns the paths that the links among the attachments name.
func (r *loader) attachedFiles() map[string]bool {
	isAttached := map[string]bool{}
	for _, base := range r.List("att") {
		isAttached[r.linkedBy(path.Join("att", base))] = true
	}
	return isAttached
}
