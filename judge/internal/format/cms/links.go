package cms

// This file deals with links, through which the tasks of an archive share their libraries.

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"queenside/judge/internal/base/memo"
	"queenside/judge/internal/engine/lang"
	"queenside/judge/internal/format/packagefiles"
	"queenside/judge/internal/model/source"
)

// withSharedSources lets a link among a task's programs lead to a source elsewhere in the set that the user has named.
// No link leaves that set, and none leads to test data or any other kind of file. The source must have the link's own
// name, or another task's solution could pass for a header, which submissions can read.
type withSharedSources struct {
	fs.FS
	task, set string
}

var programFolders = []string{"gen", "sol", "check", "cor", terryFolder}

func isSourceOrHeader(name string) bool {
	return isSource(name) || slices.Contains(lang.BuiltIn().Headers(), path.Ext(name))
}

func realPath(name string) (string, error) {
	absolute, err := filepath.Abs(name)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(absolute)
}

// target returns a path from the root of the set.
func (f withSharedSources) target(name string) (target string, isShared bool) {
	mayBeShared := f.set != "" && slices.Contains(programFolders, path.Dir(name)) && isSourceOrHeader(name)
	if !mayBeShared {
		return "", false
	}
	file, isNamesake := packagefiles.LinkTarget(f.task, name)
	set, setErr := realPath(f.set)
	file, fileErr := realPath(file)
	target, err := filepath.Rel(set, file)
	isInSet := errors.Join(setErr, fileErr, err) == nil && filepath.IsLocal(target)
	isHidden := strings.Contains("/"+filepath.ToSlash(target), "/.")
	return target, isNamesake && isInSet && !isHidden
}

func (f withSharedSources) Open(name string) (fs.File, error) {
	file, err := f.FS.Open(name)
	if err == nil {
		return file, nil
	}
	if target, isShared := f.target(name); isShared {
		return os.OpenInRoot(f.set, target)
	}
	return nil, err
}

func (f withSharedSources) Stat(name string) (fs.FileInfo, error) {
	info, err := fs.Stat(f.FS, name)
	if err == nil {
		return info, nil
	}
	if target, isShared := f.target(name); isShared {
		return os.Stat(filepath.Join(f.set, target))
	}
	return nil, err
}

func (f withSharedSources) ReadDir(name string) ([]fs.DirEntry, error) { return fs.ReadDir(f.FS, name) }

// linkText returns what a link says, or "" for another kind of file. The link is not followed.
func (r *loader) linkText(name string) string {
	if r.Folder == "" {
		return ""
	}
	text, _ := os.Readlink(filepath.Join(r.Folder, name))
	return filepath.ToSlash(text)
}

// isLinkToCommand reports whether a file is a link to one of the system's commands.
func (r *loader) isLinkToCommand(name, command string) bool {
	text := r.linkText(name)
	return text == "/bin/"+command || text == "/usr/bin/"+command
}

// leadsOut reports whether a file is a link that may not be followed.
func (r *loader) leadsOut(name string) bool {
	_, err := fs.Stat(r.FS, name)
	return err != nil && !errors.Is(err, fs.ErrNotExist)
}

// linkNeededBy returns a link out of the task without which a program cannot run, or "".
func (r *loader) linkNeededBy(name string) string {
	if r.leadsOut(name) {
		return name
	}
	for _, base := range r.List(path.Dir(name)) {
		link := path.Join(path.Dir(name), base)
		if r.leadsOut(link) && importsFile(r.program(name), base) {
			return link
		}
	}
	return ""
}

var (
	importLine = memo.Regexp(`(?m)^[ \t]*(?:import|from|#[ \t]*include)\b.*`)
	word       = memo.Regexp(`\w+`)
)

func importsFile(program *source.Program, base string) bool {
	if program == nil {
		return false
	}
	return slices.ContainsFunc(slices.Concat(program.Files, program.Neighbours), func(file source.File) bool {
		return slices.Contains(word().FindAllString(importLines(packagefiles.TextOf(file.Content)), -1), stemOf(base))
	})
}

func importLines(code string) string { return strings.Join(importLine().FindAllString(code, -1), " ") }

// leadsOutAdvice follows the name of such a link.
const leadsOutAdvice = "is a link that leads out of the task; copy its file in, " +
	"or give --root a folder that holds both the task and that file, which must have the link's name"
