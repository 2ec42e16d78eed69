package format

// This file names what may be a problem and is left out of its set, so that nothing is passed over in silence.

import (
	"cmp"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"queenside/judge/internal/base/diagnostic"
	"queenside/judge/internal/base/filename"
	"queenside/judge/internal/base/printable"
	"queenside/judge/internal/format/cms"
	"queenside/judge/internal/format/folder"
	"queenside/judge/internal/format/native"
	"queenside/judge/internal/format/packagefiles"
	"queenside/judge/internal/model/problem"
)

// skipped is a folder or a zip that is left out.
type skipped struct {
	at    location
	cause string
	// names are what its files are called. If one is the id of a problem, this is only a copy of some of its cases.
	names []string
}

func (s *search) skip(relative string, at location, cause string, names ...string) {
	if !slices.ContainsFunc(strings.Split(relative, "/"), folder.IsForShow) {
		s.skipped = append(s.skipped, skipped{at: at, cause: cause, names: names})
	}
}

// skipIfProblem is for a folder or a zip that the search has not taken.
func (s *search) skipIfProblem(relative string, at location, files fs.FS) {
	if s.isZip(relative, at) {
		inner := &search{top: at.file, zipped: files, found: map[string]location{}}
		inner.visit(".", 1, nil)
		if len(inner.found)+len(inner.distant) > 0 {
			s.skip(relative, at, "holds problems that are not read; unpack it into the set")
		}
		return
	}
	names, hasCases := folder.NamesOf(files, filepath.Base(relative))
	if hasCases {
		cause := "has cases, but is left out of the set, since it may be a contestant's folder or a part of " +
			"something else; if it is a problem, move it directly into the set and give it a config.yaml"
		s.skip(relative, at, cause, names...)
	}
}

// skipListedTasks names the tasks of a CMS contest. The warnings leave out those that are then found.
func (s *search) skipListedTasks(relative string, at location, files fs.FS) {
	for _, task := range cms.ContestTasks(files) {
		listed := location{file: at.file, inside: path.Join(at.inside, task)}
		s.skip(relative, listed, "is listed in "+cms.ContestFile+", but is no folder with a task.yaml")
	}
}

// warnOfUnsearched names what a search of a named folder would also take. It looks no further than two levels,
// since the folder may be a home.
func (s *search) warnOfUnsearched() {
	wider := &search{top: s.top, maxDepth: 2, found: map[string]location{}}
	wider.visit(".", 0, nil)
	others := wider.distant
	for _, id := range slices.Sorted(maps.Keys(wider.found)) {
		others = append(others, candidate{at: wider.found[id]})
	}
	for _, other := range others {
		name := filepath.Base(other.at.file)
		if IsZip(name) {
			name = strings.TrimSuffix(name, filepath.Ext(name))
		}
		const cause = "may be a problem, which is read only if its set is named; add --root ."
		s.skip(other.at.file, other.at, cause, cmp.Or(other.at.task, name))
	}
}

// warnings leave out the copies, and the parts of what has been read or named.
func (s *search) warnings() (warnings diagnostic.List) {
	ids, covered := map[string]bool{}, map[string]bool{}
	for id, at := range s.found {
		ids[strings.ToLower(id)] = true
		covered[at.String()] = at.contest == nil
	}
	isID := func(name string) bool { return ids[strings.ToLower(name)] }
	for _, p := range s.skipped {
		if isCovered(p.at.String(), covered) {
			continue
		}
		covered[p.at.String()] = true
		if !slices.ContainsFunc(p.names, isID) {
			warnings.Warnf(diagnostic.Place{File: printable.Line(p.at.String())}, "%s", p.cause)
		}
	}
	return warnings
}

func isCovered(name string, covered map[string]bool) bool {
	for !covered[name] {
		parent := filepath.Dir(name)
		if parent == name {
			return false
		}
		name = parent
	}
	return true
}

// warn gives the warnings about a set to its first problem that may load, so that they are shown once.
func (s *packageSet) warn(warnings diagnostic.List) {
	ids, _ := s.IDs()
	first := slices.IndexFunc(ids, func(id string) bool { return s.locations[id].refusal == nil })
	if first >= 0 {
		at := s.locations[ids[first]]
		at.warnings = warnings
		s.locations[ids[first]] = at
	}
}

// dropWarnings is for a set of which only one problem is wanted.
func dropWarnings(set Set) {
	switch set := set.(type) {
	case *packageSet:
		set.warn(nil)
	case *native.Set:
		set.Warn("", nil)
	}
}

// withWarnings returns a reader that also reports them.
func withWarnings(reader packagefiles.Reader, warnings diagnostic.List) packagefiles.Reader {
	read := reader.Read
	reader.Read = func(pkg *packagefiles.Package) *problem.Problem {
		pkg.Diagnostics = append(pkg.Diagnostics, warnings...)
		return read(pkg)
	}
	return reader
}

// packagesAmongSpecs returns a warning for each package in a folder of specs.
func packagesAmongSpecs(dir string) (warnings diagnostic.List) {
	entries, _ := os.ReadDir(dir) // The specs have just been listed.
	for _, entry := range entries {
		mayBePackage := entry.IsDir() || IsZip(entry.Name())
		if !mayBePackage || filename.IsClutter(entry.Name()) {
			continue
		}
		at := location{file: filepath.Join(dir, entry.Name())}
		files, err := at.open()
		if err != nil {
			continue
		}
		if _, isPackage := readerOf(files, looksLikePackage); isPackage {
			warnings.Warnf(diagnostic.Place{File: printable.Line(at.file)},
				"is a package, which is not read in a set of specs; add it with `judge import`")
		}
		release(files)
	}
	return warnings
}
