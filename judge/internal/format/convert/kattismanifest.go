package convert

import (
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strings"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/engine/lang"
	"queenside/judge/internal/format/packagefiles"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/model/source"
)

// This file records what a wrapper holds, and takes the programs out of one again.

// manifestFile lets an import take the programs out of a wrapper again.
const manifestFile = "wrapped.json"

// manifestEntry is all of a member but the content of its files.
type manifestEntry struct {
	Role       problem.Role       `json:"role"`
	Name       string             `json:"name"`
	Protocol   problem.Protocol   `json:"protocol"`
	Points     problem.PointsUnit `json:"points,omitempty"`
	Args       []string           `json:"args,omitempty"`
	Folder     bool               `json:"folder,omitempty"`
	Language   string             `json:"language,omitempty"`
	Dialect    string             `json:"dialect,omitempty"`
	Main       string             `json:"main,omitempty"`
	Dir        string             `json:"dir"`
	Files      []string           `json:"files"`
	Neighbours []string           `json:"neighbours,omitempty"`
	// Stored has the name of each file in the wrapper, by the path that the build gives it.
	Stored map[string]string `json:"stored"`
}

// manifestEntryOf also returns the member's own files, under the names that the build gives them.
func manifestEntryOf(m member) (entry manifestEntry, own []source.File) {
	program := m.Program
	entry = manifestEntry{
		Role:     m.role,
		Name:     path.Base(program.Name),
		Protocol: m.Protocol,
		Points:   m.Points,
		Args:     m.Args,
		Folder:   program.Folder,
		Language: program.Language,
		Dialect:  program.Dialect,
		Main:     program.Main,
		Dir:      string(m.role) + strings.Repeat("/in", levelsUp(program)),
	}
	for _, file := range program.Files {
		entry.Files = append(entry.Files, file.Path)
	}
	for _, file := range program.Neighbours {
		entry.Neighbours = append(entry.Neighbours, file.Path)
	}
	own = slices.Clone(program.Files)
	if !program.Folder {
		own[0].Path = mainName(own[0])
		entry.Main = own[0].Path
	}
	return entry, own
}

// unwrap returns the programs of a wrapper that an export wrote. It returns none
// unless wrapping them gives the same files again, so an edited wrapper stays as it is.
func unwrap(languages lang.Catalog, jury *problem.JuryProgram) (members []member) {
	have := files{}
	for _, file := range jury.Program.Files {
		have[file.Path] = file.Content
	}
	if have[manifestFile] == nil {
		return nil
	}
	var manifest []manifestEntry
	if json.Unmarshal([]byte(packagefiles.TextOf(have[manifestFile])), &manifest) != nil {
		return nil
	}
	for _, entry := range manifest {
		program, ok := entry.program(have)
		if !ok {
			return nil
		}
		members = append(members, member{role: entry.Role, JuryProgram: &problem.JuryProgram{
			Program:  program,
			Args:     entry.Args,
			Protocol: entry.Protocol,
			Points:   entry.Points,
		}})
	}
	for _, style := range []wrapperStyle{legacyStyle, style2025} {
		again, err := style.wrap(languages, members)
		if err == nil && maps.EqualFunc(have, again, func(a, b *blob.Blob) bool { return a.Digest() == b.Digest() }) {
			return members
		}
	}
	return nil
}

func (entry manifestEntry) program(have files) (_ *source.Program, ok bool) {
	program := &source.Program{
		Name: entry.Name, Folder: entry.Folder, Language: entry.Language, Dialect: entry.Dialect, Main: entry.Main,
	}
	contentOf := func(name string) *blob.Blob { return have[entry.Stored[path.Join(entry.Dir, name)]] }
	for _, name := range entry.Files {
		program.Files = append(program.Files, source.File{Path: name, Content: contentOf(name)})
	}
	if !entry.Folder && len(entry.Files) == 1 {
		program.Files[0].Content = contentOf(entry.Main)
		program.Main = ""
	}
	for _, name := range entry.Neighbours {
		program.Neighbours = append(program.Neighbours, source.File{Path: name, Content: contentOf(name)})
	}
	isMissing := func(file source.File) bool { return file.Content == nil }
	isWhole := !slices.ContainsFunc(slices.Concat(program.Files, program.Neighbours), isMissing)
	return program, isWhole && len(program.Files) > 0
}
