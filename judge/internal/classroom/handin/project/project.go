// Package project works out which files of a hand-in make up a program, as its author would have built it.
//
// A hand-in also holds drafts, tests and other problems' helpers, and no build file can be counted on.
// So the result is a few readings, the likeliest first, of which the first that builds is the program.
// A language's definition chooses the strategy, and each strategy has a file here.
package project

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"queenside/judge/internal/base/archive"
	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/engine/lang"
	"queenside/judge/internal/engine/lang/imports"
	"queenside/judge/internal/model/source"
)

// HandIn is a solution with the files around it.
type HandIn struct {
	// Solution is named after its problem, and At is its path among the files.
	Solution source.File
	At       string
	// Files leaves out the solutions of other problems, and WithSolutions has them.
	Files, WithSolutions fs.FS
	Languages            lang.Catalog
	// Extensions are those of the solution's language.
	Extensions []string
	// HasDriver says that the problem may bring the main function itself.
	HasDriver bool
}

// Readings returns at least one program. The first file of each is the solution, unless another source includes that.
func Readings(h HandIn) ([]*source.Program, error) {
	s := searchOf(h)
	readings := s.readings()
	for _, program := range readings {
		s.addEmbedded(program)
	}
	return withoutRepeats(readings), s.err
}

func (s *search) readings() []*source.Program {
	switch s.conventions.Project {
	case lang.ByLinking:
		return s.readingsByLinking()
	case lang.ByClasses:
		return s.readingsByClasses()
	case lang.ByModules:
		return s.readingsByModules()
	case lang.ByDeclarations:
		return s.readingsByDeclarations()
	case lang.ByPackages:
		return s.readingsByPackages()
	}
	return s.readingsByNames()
}

func withoutRepeats(readings []*source.Program) (distinct []*source.Program) {
	seen := map[blob.Digest]bool{}
	for _, program := range readings {
		digest := blob.DigestOf(program)
		if !seen[digest] {
			distinct = append(distinct, program)
		}
		seen[digest] = true
	}
	return distinct
}

// search looks through one hand-in. It keeps the first error, and goes on as if that file were empty.
type search struct {
	HandIn
	conventions *lang.Conventions
	dir         string
	solution    *file
	read        map[string]*file
	err         error
}

func searchOf(h HandIn) *search {
	s := &search{HandIn: h, dir: path.Dir(h.At), read: map[string]*file{}}
	s.conventions = h.Languages.ConventionsOf(h.Solution.Path)
	s.solution = newFile(h.At, h.Solution.Content, s.conventions)
	return s
}

// mainFile returns the usual name of the source that a program starts in.
func (s *search) mainFile() string { return "main" + s.conventions.Extension }

// needsStart reports whether another file of the hand-in must bring the main function.
func (s *search) needsStart() bool { return !s.HasDriver && !s.solution.hasMain() }

func (s *search) fail(err error) {
	if s.err == nil {
		s.err = err
	}
}

// list returns the files with one of the extensions, but for the solution. Those beside it come first.
func (s *search) list(fsys fs.FS, extensions ...string) (files []*file) {
	var beside, others []string
	err := fs.WalkDir(fsys, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || entry.IsDir() || name == s.At || !slices.Contains(extensions, path.Ext(name)):
		case path.Dir(name) == s.dir:
			beside = append(beside, name)
		default:
			others = append(others, name)
		}
		return err
	})
	s.fail(err)
	names := slices.Concat(beside, others)
	for _, name := range names[:min(len(names), source.MaxFiles-1)] {
		if f := s.open(fsys, name); f != nil {
			files = append(files, f)
		}
	}
	return files
}

// open returns nil for what is no source. A damaged file may be a mere draft, so it is left out too.
func (s *search) open(fsys fs.FS, name string) *file {
	info, err := fs.Stat(fsys, name)
	if err != nil || !info.Mode().IsRegular() || info.Size() > int64(source.MaxSourceBytes) {
		return nil
	}
	if s.read[name] != nil {
		return s.read[name]
	}
	content, err := blob.Text(fsys, name)
	if err != nil {
		if !archive.IsDamage(err) {
			s.fail(err)
		}
		return nil
	}
	s.read[name] = newFile(name, content, s.conventions)
	return s.read[name]
}

func (s *search) isBeside(f *file) bool { return path.Dir(f.path) == s.dir }

// lone returns a file as a program under a name, with what it includes or imports.
func (s *search) lone(f *file, name string, fsys fs.FS, shared ...string) *source.Program {
	program := &source.Program{Name: s.Solution.Path, Files: []source.File{{Path: name, Content: f.content}}}
	neighbours := imports.Search{Languages: s.Languages, FS: fsys, Shared: shared}
	s.fail(neighbours.AddNeighbours(program, f.path))
	return program
}

// alone returns the solution with nothing else.
func (s *search) alone() *source.Program {
	return &source.Program{Name: s.Solution.Path, Files: []source.File{s.Solution}}
}

// asFolder returns a copy of a program in which the solution is built under the name that its author gave it.
func (s *search) asFolder(program *source.Program) *source.Program {
	name := path.Base(s.At)
	if path.Ext(name) != path.Ext(s.Solution.Path) {
		name = s.Solution.Path
	}
	folder := &source.Program{Name: program.Name, Folder: true, Main: name}
	addSources(folder, source.File{Path: name, Content: s.Solution.Content})
	addSources(folder, program.Files[1:]...)
	addNeighbours(folder, program.Neighbours...)
	return folder
}

func indexOf(files []source.File, name string) int {
	return slices.IndexFunc(files, func(f source.File) bool { return f.Path == name })
}

// addSources adds files to build. Of two with one path, the first counts.
func addSources(program *source.Program, files ...source.File) {
	for _, f := range files {
		if at := indexOf(program.Neighbours, f.Path); at >= 0 {
			program.Neighbours = slices.Delete(program.Neighbours, at, at+1)
		}
		if indexOf(program.Files, f.Path) < 0 {
			program.Files = append(program.Files, f)
		}
	}
}

// addNeighbours adds files that are only built if a source asks for them.
func addNeighbours(program *source.Program, files ...source.File) {
	for _, f := range files {
		hasRoom := len(program.Files)+len(program.Neighbours) < source.MaxFiles
		fits := hasRoom && strings.Count(f.Path, "../") <= source.MaxLevelsUp
		if fits && indexOf(program.Files, f.Path) < 0 && indexOf(program.Neighbours, f.Path) < 0 {
			program.Neighbours = append(program.Neighbours, f)
		}
	}
}

// seenFrom returns a file with its path from a folder.
func seenFrom(dir string, f *file) source.File {
	levels := 0
	for ; !isWithin(dir, f.path); dir = path.Dir(dir) {
		levels++
	}
	up := strings.Repeat("../", levels)
	return source.File{Path: up + strings.TrimPrefix(f.path, dir+"/"), Content: f.content}
}

func isWithin(dir, name string) bool { return dir == "." || strings.HasPrefix(name, dir+"/") }

func filter(files []*file, keeps func(*file) bool) []*file {
	return slices.DeleteFunc(slices.Clone(files), func(f *file) bool { return !keeps(f) })
}

// needed returns the file that the program starts in, if that is given, and those that it or the solution leads to.
func (s *search) needed(start, files []*file, leads func(from, to *file) bool) []*file {
	found := slices.Concat([]*file{s.solution}, start)
	left := filter(files, func(f *file) bool { return !slices.Contains(start, f) })
	for i := 0; i < len(found); i++ {
		left = slices.DeleteFunc(left, func(f *file) bool {
			isNeeded := leads(found[i], f)
			if isNeeded {
				found = append(found, f)
			}
			return isNeeded
		})
	}
	return found[1:]
}

// chooseStart returns the only file of some, or else the only one that is called main, or nothing.
func chooseStart(files []*file) []*file {
	if len(files) > 1 {
		files = filter(files, func(f *file) bool { return source.IsMain(path.Base(f.path)) })
	}
	if len(files) > 1 {
		return nil
	}
	return files
}
