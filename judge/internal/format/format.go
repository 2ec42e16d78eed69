// Package format finds the problems that a command line names, and reads them in whatever format they have.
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
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"queenside/judge/internal/finding"
	"queenside/judge/internal/format/native"
	"queenside/judge/internal/printable"
	"queenside/judge/internal/problem"
	"queenside/judge/internal/source"
)

// Set is a problem set, in any format. If its files are at fault, an error is a finding.List.
type Set interface {
	// Dir is the root of a native set, and otherwise empty.
	Dir() string
	// Paths are the files and folders that the set is read from. The shipped set has none.
	Paths() []string
	IDs() ([]string, error)
	Load(id string) (*problem.Problem, error)
	Draft(id string) (*native.Draft, error)
	// ReadSubmission reads a program to run for one of the set's problems.
	ReadSubmission(name string, p *problem.Problem) (*source.Program, error)
}

// OpenSet opens the set at root. Without one it takes the nearest set upward from the current
// folder, then the packages in that folder, and failing those the shipped set, which may be nil.
func OpenSet(root string, shipped fs.FS) (Set, error) {
	if root != "" {
		return openAt(root)
	}
	if found, ok := native.FindRoot("."); ok {
		return openAt(found)
	}
	if packages, ok := openPackages(".", true); ok {
		return packages, nil
	}
	if shipped == nil {
		return nil, errors.New("no folder from here upward has a problems folder; name the root of the set")
	}
	return native.Embedded(shipped), nil
}

// openAt prefers specs, and takes a problems folder that has none for a folder of packages.
func openAt(root string) (Set, error) {
	set, err := native.Open(root)
	if err == nil {
		if ids, _ := set.IDs(); len(ids) > 0 {
			return set, nil
		}
		if packages, ok := openPackages(filepath.Join(root, "problems"), false); ok {
			return packages, nil
		}
		return set, nil
	}
	if packages, ok := openPackages(root, false); ok {
		return packages, nil
	}
	return nil, fmt.Errorf("%w, or a package, a folder of cases, or a folder of those", err)
}

// Find returns the problems that name stands for: an id in the set that OpenSet gives, or the path of a spec, a package or a set.
func Find(name, root string, shipped fs.FS) (set Set, ids []string, err error) {
	base := filepath.Base(name)
	if extension := strings.ToLower(filepath.Ext(name)); base == "problem.xml" || base == "problem.yaml" && isPackage(filepath.Dir(name), true, false) {
		name = filepath.Dir(name) + "/"
	} else if extension == ".yaml" || extension == ".yml" {
		spec, id, err := native.OpenSpec(name)
		return spec, []string{id}, err
	}
	if !strings.ContainsRune(name, os.PathSeparator) {
		set, err = OpenSet(root, shipped)
		if err == nil {
			ids, err = set.IDs()
		}
		if _, absent := os.Stat(name); err == nil && slices.Contains(ids, name) {
			return set, []string{name}, nil
		} else if absent != nil {
			return nil, nil, cmp.Or(err, fmt.Errorf("unknown problem %q; %s", name, finding.Suggest(name, ids)))
		}
	}
	if _, err := os.Stat(name); err != nil {
		return nil, nil, err
	}
	if set, err = openAt(name); err == nil {
		ids, err = set.IDs()
	}
	return set, ids, err
}

// Join returns a set with the problems of both, if there can be one. The first may be nil.
func Join(first, second Set) (Set, bool) {
	a, _ := first.(*packageSet)
	b, _ := second.(*packageSet)
	if a == nil || b == nil {
		return second, first == nil || slices.Equal(first.Paths(), second.Paths())
	}
	joined := &packageSet{slices.Concat(a.dirs, b.dirs), maps.Clone(a.paths)}
	for id, name := range b.paths {
		if other, taken := joined.paths[id]; taken && filepath.Clean(other) != filepath.Clean(name) {
			return nil, false
		}
		joined.paths[id] = name
	}
	return joined, true
}

// FindOne is Find for a command that works on one problem.
func FindOne(name, root string, shipped fs.FS) (Set, string, error) {
	set, ids, err := Find(name, root, shipped)
	if err != nil {
		return nil, "", err
	} else if len(ids) != 1 {
		return nil, "", fmt.Errorf("%s holds %s; name one, with --root %[1]s", name, printable.Count(len(ids), "problem"))
	}
	return set, ids[0], nil
}

// ReadCommand reads a generator's command. Its program lies among the problem's own, or anywhere on this machine.
func ReadCommand(set Set, p *problem.Problem, command string) (*problem.JuryProgram, error) {
	words, err := shellquote.Split(command)
	if err != nil || len(words) == 0 {
		return nil, fmt.Errorf("%q is not a command such as 'gen.py {seed}'", command)
	}
	for _, c := range p.Cases {
		if c.Generator == nil {
			continue
		}
		if base := path.Base(c.Generator.Program.Name); words[0] == base || words[0]+path.Ext(base) == base || filepath.Clean(words[0]) == c.Generator.Program.Name {
			return &problem.JuryProgram{Program: c.Generator.Program, Args: words[1:]}, nil
		}
	}
	program, err := set.ReadSubmission(filepath.Join(set.Dir(), "reference", p.ID, words[0]), p)
	if err != nil {
		program, err = set.ReadSubmission(words[0], p)
	}
	return &problem.JuryProgram{Program: program, Args: words[1:]}, err
}

// Folders is a file system whose top-level folders are file systems of their own.
type Folders map[string]fs.FS

// Open opens a file in one of the folders.
func (f Folders) Open(name string) (fs.File, error) {
	top, rest, _ := strings.Cut(name, "/")
	if folder, ok := f[top]; ok && fs.ValidPath(name) {
		return folder.Open(path.Clean(rest))
	}
	return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
}
