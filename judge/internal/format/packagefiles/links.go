package packagefiles

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
)

// LinkTarget returns where a file of a task really lies, if it has the same name there.
func LinkTarget(folder, name string) (target string, ok bool) {
	if folder == "" || !fs.ValidPath(name) {
		return "", false
	}
	target, err := filepath.EvalSymlinks(filepath.Join(folder, name))
	if err != nil || filepath.Base(target) != path.Base(name) {
		return "", false
	}
	info, err := os.Stat(target)
	return target, err == nil && info.Mode().IsRegular()
}
