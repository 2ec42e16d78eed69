package kattis

import (
	"path"
	"slices"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/format/packagefiles"
	"queenside/judge/internal/model/source"
)

const attachmentsFolder, templatesFolder = "attachments", "attachments/templates"

// readAttachments offers the code templates as attachments too, as the format suggests where there is no editor.
func (r *loader) readAttachments() {
	r.attachFilesIn(attachmentsFolder)
	for _, language := range r.List(templatesFolder) {
		name := path.Join(templatesFolder, language)
		if packagefiles.IsFolder(r.FS, name) {
			r.attachFilesIn(name)
		} else {
			r.Warnf(name, "is not offered to contestants, since it is in no language's folder")
		}
	}
}

func (r *loader) attachFilesIn(folder string) {
	for _, name := range r.List(folder) {
		name = path.Join(folder, name)
		switch {
		case name == templatesFolder:
		case packagefiles.IsFolder(r.FS, name):
			r.Warnf(name, "is not offered to contestants, since it is a folder; attach it as a zip")
		default:
			r.attach(name)
		}
	}
}

func (r *loader) attach(name string) {
	file := source.File{Path: path.Base(name)}
	read := func() { file.Content = r.Data(blob.Binary, name)[0] }
	if !r.readOptional("is not offered to contestants", read) {
		return
	}
	hasItsName := func(other source.File) bool { return other.Path == file.Path }
	// Templates for two languages may have one name.
	if slices.ContainsFunc(r.problem.Attachments, hasItsName) {
		file.Path = path.Base(path.Dir(name)) + "-" + file.Path
	}
	r.problem.Attachments = append(r.problem.Attachments, file)
}
