package format

import (
	"io/fs"
	"path"
	"strings"
)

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

// subfolder is a folder of a zip. fs.Sub would refuse the names that Chinese Windows writes, which are not UTF-8.
type subfolder struct {
	fs.FS
	folder string
}

func (s subfolder) Open(name string) (fs.File, error) { return s.FS.Open(path.Join(s.folder, name)) }

func (s subfolder) Stat(name string) (fs.FileInfo, error) {
	return fs.Stat(s.FS, path.Join(s.folder, name))
}

func (s subfolder) ReadDir(name string) ([]fs.DirEntry, error) {
	return fs.ReadDir(s.FS, path.Join(s.folder, name))
}
