// Package imports finds the headers, modules, classes and units that a lone source file asks for.
// A language's definition chooses the strategy, and each strategy has a file here.
package imports

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/engine/lang"
	"queenside/judge/internal/model/source"
)

// request is a file that a source asks for.
type request struct {
	path string
	// fromTop says that the path starts at the program's folder, and not at that of the file that asks.
	fromTop bool
	// fromAsker, if set, is the only place to look, seen from the file that asks. The path then starts at the top.
	fromAsker string
	// isUnit says that the name has no letter case, and that a whole program of that name is not meant.
	isUnit bool
}

func requestsOf(file source.File, conventions *lang.Conventions) []request {
	switch conventions.Imports {
	case lang.ImportsHeaders:
		return headerRequests(TextOf(file.Content))
	case lang.ImportsModules:
		return moduleRequests(TextOf(file.Content), conventions.Extension)
	case lang.ImportsClasses:
		return classRequests(TextOf(file.Content), conventions)
	case lang.ImportsUnits:
		return unitRequests(TextOf(file.Content), conventions)
	}
	return nil
}

// TextOf returns as much of a source as is searched.
func TextOf(content blob.Opener) string {
	const maxScanned = 1 << 20
	head, _ := blob.Head(content, maxScanned) // A file that cannot be read fails its build.
	return string(blob.Cleaned(head))
}

// neighbour is a file, with the path that it is read from.
type neighbour struct {
	source.File
	origin string
}

func neighbourAt(name, origin string) neighbour {
	return neighbour{File: source.File{Path: name}, origin: origin}
}

// Search says where to look for the files that a program asks for.
type Search struct {
	Languages lang.Catalog
	// FS must hold only what the program's author may read, since a program can ask for any file.
	FS fs.FS
	// Shared are the folders to try after that of the file that asks, and that of the program.
	Shared []string
}

// AddNeighbours gives a lone file, which was read from name, the files that it asks for.
func (s Search) AddNeighbours(program *source.Program, name string) error {
	if program.Folder {
		return nil
	}
	main := program.Files[0]
	var reserved []string
	if conventions := s.Languages.ConventionsOf(main.Path); conventions.Imports == lang.ImportsClasses {
		reserved = append(ownClassFiles(TextOf(main.Content), conventions), path.Base(name))
	}
	folders := append([]string{path.Dir(name)}, s.Shared...)
	found := []neighbour{{File: main, origin: name}}
	for i := 0; i < len(found) && len(found) < source.MaxFiles; i++ {
		asker := found[i]
		for _, wanted := range requestsOf(asker.File, s.Languages.ConventionsOf(asker.Path)) {
			if slices.Contains(reserved, path.Base(wanted.path)) {
				continue
			}
			next, exists := s.locate(wanted, asker, folders)
			if !exists || !mayAdd(found, next, wanted) {
				continue // It may be the system's.
			}
			content, err := blob.Text(s.FS, next.origin)
			if err != nil {
				return err
			}
			if wanted.isUnit && !s.Languages.ConventionsOf(strings.ToLower(next.Path)).IsModule(TextOf(content)) {
				continue // A solution of the problem "math" must not hide the library's unit.
			}
			next.Content = content
			found = append(found, next)
			program.Neighbours = append(program.Neighbours, next.File)
			program.Origins = append(program.Origins, next.origin)
		}
	}
	return nil
}

func mayAdd(found []neighbour, next neighbour, wanted request) bool {
	fits := len(found) < source.MaxFiles && strings.Count(next.Path, "../") <= source.MaxLevelsUp
	return fits && !slices.ContainsFunc(found, func(n neighbour) bool {
		// A second copy of a header would defeat #pragma once, and the compiler finds the one at the top.
		isCopy := n.Path == wanted.path && n.origin == next.origin
		return isCopy || n.Path == next.Path || wanted.isUnit && strings.EqualFold(n.Path, next.Path)
	})
}

// locate returns where a file is, and where a toolchain will look for it.
func (s Search) locate(wanted request, asker neighbour, folders []string) (neighbour, bool) {
	for _, place := range placesOf(wanted, asker, folders) {
		info, err := fs.Stat(s.FS, place.origin)
		if err == nil && info.Mode().IsRegular() && info.Size() <= int64(source.MaxSourceBytes) {
			return place, true
		}
	}
	return neighbour{}, false
}

func placesOf(wanted request, asker neighbour, folders []string) (places []neighbour) {
	beside := path.Dir(asker.origin)
	if wanted.fromAsker != "" {
		return []neighbour{neighbourAt(wanted.path, path.Join(beside, wanted.fromAsker))}
	}
	if !wanted.fromTop {
		name := path.Join(path.Dir(asker.Path), wanted.path)
		places = append(places, neighbourAt(name, path.Join(beside, wanted.path)))
	}
	for _, folder := range append(slices.Clip(folders), beside) {
		places = append(places, neighbourAt(path.Clean(wanted.path), path.Join(folder, wanted.path)))
	}
	return places
}
