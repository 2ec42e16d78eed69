package convert

// This file writes the keys of problems in which a contestant writes functions.

import (
	"fmt"
	"maps"
	"path"
	"strings"
	"unicode/utf8"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/format/native"
	"queenside/judge/internal/model/problem"
)

func (w *specWriter) writeGraders() {
	if len(w.problem.Graders) == 0 {
		return
	}
	folder := w.taken.claim("grader", "")
	w.linef("grader:")
	for _, language := range w.problem.GraderLanguages() {
		grader := w.problem.Graders[language]
		var names []string
		for _, file := range grader.Files {
			name := path.Join(folder, nativeName(language), file.Path)
			w.files[path.Join("reference", w.ID, name)] = file.Content
			names = append(names, name)
		}
		files := list(names, scalar)
		if grader.Module != problem.DefaultModule {
			files = fmt.Sprintf("{files: %s, module: %s}", files, scalar(grader.Module))
		}
		w.linef("  %s: %s", scalar(language), files)
	}
}

// codeKeys returns those of a case that is code. An answer that a spec cannot hold is stored as a generated one.
func (w *specWriter) codeKeys(c problem.Case, name string) []string {
	keys := []string{string(c.Code.Kind) + ": " + quoted(c.Code.Text)}
	if stdin, _ := inlineText(c.Code.Stdin); stdin != "" {
		keys = append(keys, "stdin: "+quoted(stdin))
	}
	// A spec ends the last line of an inline text.
	if answer, fits := inlineText(c.Answer); fits && (answer == "" || strings.HasSuffix(answer, "\n")) {
		return append(keys, "stdout: "+quoted(answer))
	}
	c.Name = name
	maps.Copy(w.files, native.GeneratedFiles(w.ID, c, w.problem.Data))
	return keys
}

func inlineText(content *blob.Blob) (text string, fits bool) {
	const maxBytes = 1 << 20
	start, err := blob.Head(content, maxBytes)
	return string(start), err == nil && content.Size() <= maxBytes && utf8.Valid(start)
}
