package format

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"queenside/judge/internal/archive"
	"queenside/judge/internal/finding"
	"queenside/judge/internal/format/bundle"
	"queenside/judge/internal/format/native"
	"queenside/judge/internal/printable"
	"queenside/judge/internal/problem"
	"queenside/judge/internal/source"
)

// packageSet is a set of other judges' packages, which is read in place and never written.
type packageSet struct {
	dirs  []string
	paths map[string]string // by id
}

// openPackages returns the package at a path, or else those beneath it. If marked is set, a bare folder of cases is none.
func openPackages(name string, marked bool) (*packageSet, bool) {
	const mostDepth = 3
	absolute, err := filepath.Abs(name)
	if err != nil {
		return nil, false
	}
	set := &packageSet{[]string{absolute}, map[string]string{}}
	var search func(at string, depth int)
	search = func(at string, depth int) {
		// Deeper down, a bare folder of cases is more likely a part of something else, unless it is in a contest's data.
		inData := depth == 2 && filepath.Base(filepath.Dir(at)) == "data"
		if isPackage(at, marked || depth > 1 && !inData, depth == 0) {
			set.add(at, name)
			return
		}
		entries, _ := os.ReadDir(at) // What cannot be listed holds no package.
		for _, entry := range entries {
			if depth < mostDepth && !source.IsClutter(entry.Name()) && (entry.IsDir() || entry.Type().IsRegular() && isZip(entry.Name()) && depth == 0) {
				search(filepath.Join(at, entry.Name()), depth+1)
			}
		}
	}
	if marked {
		search(name, mostDepth-1)
	} else {
		search(name, 0)
	}
	return set, len(set.paths) > 0
}

func isZip(name string) bool {
	return slices.Contains([]string{".zip", ".kpp"}, strings.ToLower(filepath.Ext(name)))
}

// isPackage takes a zip that is named outright or is broken for one, so that its trouble is reported.
func isPackage(name string, marked, named bool) bool {
	files, err := openFiles(name)
	if err != nil {
		return isZip(name) && !errors.Is(err, fs.ErrNotExist)
	}
	reader, ok := readerOf(files, named)
	return ok && (reader.Marked || !marked) || named && isZip(name)
}

func readerOf(files fs.FS, named bool) (bundle.Reader, bool) {
	for _, reader := range readers {
		if reader.Detect(files) || named && reader.DetectNamed != nil && reader.DetectNamed(files) {
			return reader, true
		}
	}
	return bundle.Reader{}, false
}

// downloadSuffix is the revision and the system that Polygon adds to a name.
var downloadSuffix = regexp.MustCompile(`(.)-\d+\$(linux|windows)$`)

func idOf(name string) string {
	absolute, _ := filepath.Abs(name) // It has been opened.
	if isZip(absolute) {
		absolute = strings.TrimSuffix(absolute, filepath.Ext(absolute))
	}
	return downloadSuffix.ReplaceAllString(filepath.Base(absolute), "$1")
}

func (s *packageSet) add(name, top string) {
	id := idOf(name)
	if _, taken := s.paths[id]; taken {
		relative, _ := filepath.Rel(top, name) // It lies beneath.
		id = strings.ReplaceAll(relative, "/", "-")
	}
	s.paths[id] = name
}

// openFiles leaves a root open for as long as a problem's files refer to it.
func openFiles(name string) (fs.FS, error) {
	if info, err := os.Stat(name); err != nil {
		return nil, err
	} else if info.IsDir() {
		root, err := os.OpenRoot(name)
		if err != nil {
			return nil, err
		}
		return root.FS(), nil
	}
	entries, err := (&archive.Reader{Keep: []string{".timelimit"}}).List(name)
	if err != nil {
		return nil, err
	}
	if at := slices.IndexFunc(entries, archive.Entry.Escapes); at >= 0 {
		return nil, fmt.Errorf("%s: %s %s", name, printable.Line(entries[at].Path), entries[at].Refusal)
	}
	if _, ok := readerOf(archive.NewTree(entries), true); !ok {
		wrapper := archive.SoleFolder(entries)
		for i := range entries {
			entries[i].Path = path.Clean(strings.TrimPrefix(entries[i].Path+"/", wrapper))
		}
	}
	return archive.NewTree(entries), nil
}

// Dir is empty, since a package's folder has no say in languages.
func (s *packageSet) Dir() string { return "" }

func (s *packageSet) Paths() []string { return s.dirs }

func (s *packageSet) IDs() ([]string, error) {
	return slices.SortedFunc(maps.Keys(s.paths), printable.CompareNaturally), nil
}

func (s *packageSet) Load(id string) (*problem.Problem, error) {
	name, ok := s.paths[id]
	if !ok {
		ids, _ := s.IDs()
		return nil, fmt.Errorf("unknown problem %q; %s", id, finding.Suggest(id, ids))
	}
	b := &bundle.Bundle{ID: id, Path: name}
	var err error
	if b.FS, err = openFiles(name); err != nil {
		b.Errorf(".", "%v", err)
		return nil, b.Findings
	}
	reader, ok := readerOf(b.FS, true)
	if !ok {
		b.Errorf(".", "is no package: it has no problem.yaml, no problem.xml, and no cases such as 1.in with 1.out")
		return nil, b.Findings
	}
	p := reader.Read(b)
	if err := b.Findings.Err(); err != nil {
		return nil, err
	}
	p.ID, p.Title, p.Warnings, p.Private = id, cmp.Or(p.Title, id), b.Findings.Sorted(), s.dirs
	return p, nil
}

func (s *packageSet) Draft(id string) (*native.Draft, error) {
	p, err := s.Load(id)
	if err != nil {
		return nil, err
	}
	return native.DraftOf(p), nil
}

// ReadSubmission gives one of the package's own solutions what the package says of it.
func (s *packageSet) ReadSubmission(name string, p *problem.Problem) (*source.Program, error) {
	if given, err := os.Stat(name); err == nil {
		for _, solution := range p.Solutions {
			if own, err := os.Stat(solution.Program.Name); err == nil && os.SameFile(given, own) {
				return solution.Program, nil
			}
		}
	}
	return source.FromPath(name)
}
