// Package bundle is what the readers of other judges' packages share: a package's files, and findings about them.
package bundle

import (
	"errors"
	"io/fs"
	"path"
	"runtime"

	"golang.org/x/sync/errgroup"

	"queenside/judge/internal/blob"
	"queenside/judge/internal/finding"
	"queenside/judge/internal/printable"
	"queenside/judge/internal/problem"
	"queenside/judge/internal/source"
)

// Bundle is an untrusted package, from a folder or a zip. No path or link leads out of its files.
type Bundle struct {
	fs.FS
	// ID is the name of the folder or the zip.
	ID string
	// Path is how messages show the package.
	Path string
	// Findings with an error make the package unusable. Warnings go with the problem.
	Findings finding.List
}

// Reader reads one format. What it returns counts only if it has reported no error.
type Reader struct {
	// Marked says that the format has a file of its own, so that it is not mistaken for anything else.
	Marked bool
	Detect func(fs.FS) bool
	// DetectNamed, unless nil, is a laxer Detect for a folder that the user has named outright.
	DetectNamed func(fs.FS) bool
	Read        func(*Bundle) *problem.Problem
}

// Shown returns a file's path for messages.
func (b *Bundle) Shown(name string) string { return printable.Line(path.Join(b.Path, name)) }

// Place returns the place of a whole file.
func (b *Bundle) Place(name string) finding.Place { return finding.Place{File: b.Shown(name)} }

// Errorf reports what makes the package unusable.
func (b *Bundle) Errorf(name, format string, args ...any) {
	b.Findings.Errorf(b.Place(name), format, args...)
}

// Warnf reports what does not change any verdict.
func (b *Bundle) Warnf(name, format string, args ...any) {
	b.Findings.Warnf(b.Place(name), format, args...)
}

// Unsupported refuses a feature without which verdicts would be wrong.
func (b *Bundle) Unsupported(name, feature string) {
	b.Errorf(name, "%s is not supported, so this problem cannot be judged", feature)
}

// Has reports whether there is a file or a folder of this name.
func Has(fsys fs.FS, name string) bool {
	_, err := fs.Stat(fsys, name)
	return err == nil
}

// IsFolder follows links.
func IsFolder(fsys fs.FS, name string) bool {
	info, err := fs.Stat(fsys, name)
	return err == nil && info.IsDir()
}

// List returns the names in a folder, in the order of their bytes and without clutter. The folder may be absent.
func (b *Bundle) List(folder string) (names []string) {
	if !IsFolder(b.FS, folder) {
		return nil
	}
	entries, err := fs.ReadDir(b.FS, folder)
	if err != nil {
		b.unreadable(folder, err)
	}
	for _, entry := range entries {
		if !source.IsClutter(entry.Name()) {
			names = append(names, entry.Name())
		}
	}
	return names
}

func (b *Bundle) unreadable(name string, err error) {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	b.Errorf(name, "cannot be read: %v; a package must hold all its files, and no link may leave it", err)
}

// Text returns a settings file as any editor saved it, and whether it could be read. It may be absent.
func (b *Bundle) Text(name string) (text string, ok bool) {
	const mostBytes = 4 << 20
	info, err := fs.Stat(b.FS, name)
	if errors.Is(err, fs.ErrNotExist) {
		return "", false
	} else if err == nil && info.Size() > mostBytes {
		b.Errorf(name, "is larger than 4 MiB")
		return "", false
	}
	content := b.Data(blob.Text, name)[0]
	if content == nil {
		return "", false
	}
	start, err := blob.Head(content, 2*mostBytes)
	return string(start), err == nil
}

// Data reads files in parallel, by blob.Text or blob.Binary. A file that cannot be read is reported, and nil.
func (b *Bundle) Data(read func(fs.FS, string) (*blob.Blob, error), names ...string) []*blob.Blob {
	contents, errs := make([]*blob.Blob, len(names)), make([]error, len(names))
	var reading errgroup.Group
	reading.SetLimit(runtime.GOMAXPROCS(0))
	for i, name := range names {
		reading.Go(func() error {
			contents[i], errs[i] = read(b.FS, name)
			return nil
		})
	}
	_ = reading.Wait() // Each error is in its place.
	for i, err := range errs {
		if err != nil {
			b.unreadable(names[i], err)
		}
	}
	return contents
}

// Program reads a file or a folder. A lone file gets what it includes, from beside it or from the shared folders.
func (b *Bundle) Program(name string, shared ...string) *source.Program {
	program, err := source.Read(b.FS, name, b.Shown(name))
	if err == nil {
		err = program.AddNeighbours(b.FS, name, shared...)
	}
	if err != nil {
		b.unreadable(name, err)
		return nil
	}
	return program
}
