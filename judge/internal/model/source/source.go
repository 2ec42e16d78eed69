// Package source reads a program as it was handed in: one file, or a folder of files.
package source

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/base/filename"
	"queenside/judge/internal/base/unit"
)

// The limits on one program. The size leaves room for a ready-made binary.
const (
	MaxFiles = 1000
	MaxBytes = 256 * unit.MiB
	// MaxSourceBytes bounds one source file, which is read into memory.
	MaxSourceBytes = 16 * unit.MiB
	// MaxLevelsUp is how far above its own folder a lone file's neighbours may lie.
	MaxLevelsUp = 4
)

// Program is an immutable snapshot of a program's files.
type Program struct {
	// Name is the path that messages show. It takes no part in digests.
	Name   string `json:"-"`
	Folder bool
	// Files are in a fixed order. A program that is no folder has exactly one.
	Files []File
	// Neighbours are what a lone file includes or imports. Their paths start from its folder, and may lead up.
	Neighbours []File
	// Language and Main, unless empty, are the id of its language and the file that it starts in.
	Language, Main string `json:",omitempty"`
	// Dialect, unless empty, is the id of the dialect of its language that it was written for, such as cpp14.
	// It takes no part in digests, which the first release made without it.
	Dialect string `json:"-"`
	// Origins are the paths that the neighbours were read from.
	Origins []string `json:"-"`
}

// File is one file of a program.
type File struct {
	// Path has slashes and is relative to the folder; a lone file has its base name.
	Path    string
	Content *blob.Blob
}

// FromPath reads the program that the user named. A link inside a folder may not lead out of it.
func FromPath(name string) (*Program, error) {
	absolute, err := filepath.Abs(name)
	if err != nil {
		return nil, err
	}
	info, err := os.Stat(name)
	if err != nil {
		return nil, err
	}
	if !info.IsDir() {
		return Read(folder(filepath.Dir(absolute)), filepath.Base(absolute), name)
	}
	root, err := os.OpenRoot(name) // Stays open for as long as the program's files refer to it.
	if err != nil {
		return nil, err
	}
	return Read(Beneath(root), ".", name)
}

// Read reads the file or folder at name in fsys, and calls it shownAs.
func Read(fsys fs.FS, name, shownAs string) (*Program, error) {
	program := &Program{Name: shownAs}
	var total unit.Bytes
	err := fs.WalkDir(fsys, name, func(file string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		isClutter := file != name && filename.IsClutter(entry.Name())
		switch {
		case isClutter && entry.IsDir():
			return fs.SkipDir
		case isClutter:
			return nil
		case entry.IsDir():
			program.Folder = true
			return nil
		}
		info, err := fs.Stat(fsys, file)
		if err != nil {
			return err
		}
		total += unit.Bytes(info.Size())
		if total > MaxBytes || len(program.Files) == MaxFiles {
			return fmt.Errorf("a program may have at most %d files and %s", MaxFiles, MaxBytes)
		}
		content, err := blob.Binary(fsys, file)
		if err != nil {
			return err
		}
		relative := path.Base(file)
		if program.Folder {
			relative = strings.TrimPrefix(file, name+"/")
		}
		program.Files = append(program.Files, File{Path: strings.ToValidUTF8(relative, "_"), Content: content})
		return nil
	})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", shownAs, err)
	}
	if len(program.Files) == 0 {
		return nil, fmt.Errorf("%s: the folder holds no files", shownAs)
	}
	return program, nil
}

// IsMain reports whether a file's name marks it as where a program starts.
func IsMain(name string) bool {
	stem := strings.ToLower(strings.TrimSuffix(name, path.Ext(name)))
	return stem == "main" || stem == "__main__"
}
