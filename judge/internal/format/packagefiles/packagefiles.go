// Package packagefiles is what the readers of other judges' packages share: a package's files, the diagnostics about
// them, and scoring by subtasks.
package packagefiles

import (
	"io/fs"
	"path"
	"slices"

	"queenside/judge/internal/base/diagnostic"
	"queenside/judge/internal/base/printable"
	"queenside/judge/internal/model/problem"
)

// Package is the files of an untrusted package, from a folder or a zip. No path or link leads out of its files.
type Package struct {
	fs.FS
	// Path is how messages show the package.
	Path string
	// Folder is where it lies on the disk. It is empty for a package in a zip.
	Folder string
	// SetFolder is the folder that the user has named, and in which the package was found. It may be empty.
	SetFolder string
	// Diagnostics with an error make the package unusable. Warnings go with the problem.
	Diagnostics diagnostic.List

	programsRead int
}

// The limits on one package, in any format.
const (
	MaxCases  = 100_000
	MaxGroups = 1000
	// MaxPrograms counts solutions, validators and the like. Each has limits of its own.
	MaxPrograms = 1000
)

// Reader reads one format. What it returns counts only if it has reported no error.
type Reader struct {
	// HasMarker says that the format has a file of its own, so that it is not mistaken for anything else.
	HasMarker bool
	Detect    func(fs.FS) bool
	// DetectNamed, unless nil, is a laxer Detect for a folder that the user has named outright.
	DetectNamed func(fs.FS) bool
	Read        func(*Package) *problem.Problem
}

// DisplayPath returns a file's path for messages.
func (pkg *Package) DisplayPath(name string) string { return printable.Line(path.Join(pkg.Path, name)) }

// Place returns the place of a whole file.
func (pkg *Package) Place(name string) diagnostic.Place {
	return diagnostic.Place{File: pkg.DisplayPath(name)}
}

// Errorf reports what makes the package unusable.
func (pkg *Package) Errorf(name, format string, args ...any) {
	pkg.Diagnostics.Errorf(pkg.Place(name), format, args...)
}

// Warnf reports what the problem can be judged in spite of.
func (pkg *Package) Warnf(name, format string, args ...any) {
	pkg.Diagnostics.Warnf(pkg.Place(name), format, args...)
}

// Unsupported refuses a feature without which verdicts would be wrong.
func (pkg *Package) Unsupported(name, feature string) {
	pkg.Errorf(name, "%s is not supported, so this problem cannot be judged", feature)
}

// WithinLimit reports whether a count is within its limit, and refuses the file at name if it is not.
func (pkg *Package) WithinLimit(name string, count, limit int, what string) bool {
	if count > limit {
		pkg.Errorf(name, "has more than %d %s, which is the most that a package may have", limit, what)
	}
	return count <= limit
}

// Load reads the package. If it is at fault, the error is a diagnostic.List.
func (pkg *Package) Load(reader Reader) (*problem.Problem, error) {
	p := reader.Read(pkg)
	pkg.WithinLimit(".", pkg.programsRead, MaxPrograms, "programs")
	if pkg.Diagnostics.Err() == nil {
		pkg.WithinLimit(".", len(p.Cases), MaxCases, "cases")
		pkg.WithinLimit(".", len(p.Groups), MaxGroups, "groups")
	}
	// Many cases may share one faulty setting.
	pkg.Diagnostics = slices.Compact(pkg.Diagnostics.Sorted())
	if err := pkg.Diagnostics.Err(); err != nil {
		return nil, err
	}
	p.Warnings = pkg.Diagnostics
	return p, nil
}
