// Package format finds the problems that a command line names, and reads them in whatever format they have.
package format

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"queenside/judge/internal/format/native"
)

// OpenSet opens the set at root. Without one it takes the nearest set upward
// from the current folder, and failing that the shipped one, which may be nil.
func OpenSet(root string, shipped fs.FS) (*native.Set, error) {
	if root != "" {
		return native.Open(root)
	}
	if found, ok := native.FindRoot("."); ok {
		return native.Open(found)
	}
	if shipped == nil {
		return nil, errors.New("no folder from here upward has a problems folder; name the root of the set")
	}
	return native.Embedded(shipped), nil
}

// Find returns the set and the id that name stands for: the path of a spec, or an id in the set that OpenSet gives.
func Find(name, root string, shipped fs.FS) (set *native.Set, id string, err error) {
	extension := strings.ToLower(filepath.Ext(name))
	if extension == ".yaml" || extension == ".yml" || strings.ContainsRune(name, os.PathSeparator) {
		return native.OpenSpec(name)
	}
	set, err = OpenSet(root, shipped)
	return set, name, err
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
