package tps

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"queenside/judge/internal/engine/lang/imports"
)

// withSharedFiles lets a few links leave a task, since the tasks of a contest often share one copy of tps.
// Such a link must lead to a file of its own name, so that it cannot show anything else on this machine.
type withSharedFiles struct {
	fs.FS
	// folder is empty for a task that does not lie on the disk as one.
	folder string
}

func (f withSharedFiles) target(name string) (target string, isShared bool) {
	base := path.Base(name)
	mayBeShared := base == imports.Testlib || base == makefile || path.Dir(name) == templatesFolder
	if f.folder == "" || !mayBeShared || !fs.ValidPath(name) {
		return "", false
	}
	target, err := filepath.EvalSymlinks(filepath.Join(f.folder, name))
	if err != nil || filepath.Base(target) != base {
		return "", false
	}
	info, err := os.Stat(target)
	return target, err == nil && info.Mode().IsRegular()
}

func (f withSharedFiles) Open(name string) (fs.File, error) {
	if target, isShared := f.target(name); isShared {
		return os.Open(target)
	}
	return f.FS.Open(name)
}

func (f withSharedFiles) Stat(name string) (fs.FileInfo, error) {
	if target, isShared := f.target(name); isShared {
		return os.Stat(target)
	}
	return fs.Stat(f.FS, name)
}

func (f withSharedFiles) ReadDir(name string) ([]fs.DirEntry, error) { return fs.ReadDir(f.FS, name) }
