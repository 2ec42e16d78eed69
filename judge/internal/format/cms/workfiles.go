package cms

// This file finds the files that generators and validators read from their working folder.

import (
	"path"
	"slices"
	"strings"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/format/packagefiles"
	"queenside/judge/internal/model/source"
	"queenside/judge/internal/sandbox"
)

// constraintFiles returns those that task-maker lays beside a generator or a validator.
func (r *loader) constraintFiles(more ...string) (files []source.File) {
	for _, base := range append([]string{"limiti.yaml", "constraints.yaml"}, more...) {
		if text, ok := r.Text(path.Join("gen", base)); ok {
			files = append(files, source.File{Path: base, Content: blob.Of([]byte(packagefiles.ValidUTF8(text)))})
		}
	}
	return files
}

// generatorFiles returns what a generator may open. cmsMake runs it in the task's folder,
// where it often takes the samples from the statement.
func (r *loader) generatorFiles(generator string) []source.File {
	if files, isKnown := r.workFiles[generator]; isKnown {
		return files
	}
	code := codeOf(r.program(generator))
	names := slices.Concat(r.filesInArguments(generator), r.filesInCode(code))
	slices.Sort(names)
	names = slices.Compact(names)
	files := r.constraintFiles()
	if r.WithinLimit(generator, len(names), source.MaxFiles, "files to read") {
		for i, content := range r.Data(blob.Text, names...) {
			files = append(files, source.File{Path: names[i], Content: content})
		}
	}
	files = append(files, r.statementByFolderName(code)...)
	r.workFiles[generator] = files
	return files
}

// statementByFolderName is for a generator that takes the task's name from that of its working folder.
func (r *loader) statementByFolderName(code string) []source.File {
	name := path.Join("testo", r.folderName()+".tex")
	if !strings.Contains(code, "getcwd") || !r.isFile(name) {
		return nil
	}
	sought := path.Join("testo", path.Base(sandbox.WorkDir)+".tex")
	return []source.File{{Path: sought, Content: r.Data(blob.Text, name)[0]}}
}

func (r *loader) filesInArguments(generator string) (names []string) {
	for _, c := range r.plan.cases {
		if c.generator.path != generator {
			continue
		}
		for _, arg := range c.generator.args {
			if name := path.Clean(arg); strings.Contains(name, "/") && r.isFile(name) {
				names = append(names, name)
			}
		}
	}
	return names
}

func codeOf(program *source.Program) string {
	if program == nil {
		return ""
	}
	var code strings.Builder
	for _, file := range slices.Concat(program.Files, program.Neighbours) {
		code.WriteString(packagefiles.TextOf(file.Content))
	}
	return code.String()
}

// filesInCode returns the files whose name and folder a program mentions.
func (r *loader) filesInCode(code string) (names []string) {
	for _, folder := range slices.Concat(statementFolders, []string{"gen", "att"}) {
		if !strings.Contains(code, folder) {
			continue
		}
		bases := r.List(folder)
		for _, base := range bases[:min(len(bases), source.MaxFiles)] {
			name := path.Join(folder, base)
			isData := path.Ext(base) != "" && !isSourceOrHeader(base)
			if isData && strings.Contains(code, base) && r.isFile(name) {
				names = append(names, name)
			}
		}
	}
	return names
}
