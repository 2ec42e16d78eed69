package app

// This file finds the contest files that the organiser has named.

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"queenside/judge/internal/base/filename"
	"queenside/judge/internal/base/printable"
	"queenside/judge/internal/base/watch"
	"queenside/judge/internal/format/native"
)

// practiceID is that of the contest without a file.
const practiceID = "practice"

// Sources are contest files, and folders of them. With neither, the whole set is served for practice.
type Sources struct {
	Files, Folders []string
}

// SourcesAt sorts some paths into files and folders.
func SourcesAt(paths []string) (s Sources, _ error) {
	for _, path := range paths {
		info, err := os.Stat(path)
		switch {
		case err != nil:
			return s, errUnreadable(path, err)
		case !info.IsDir():
			s.Files = append(s.Files, path)
		case isSetRoot(path):
			return s, fmt.Errorf("%s is a problem set, and no folder of contest files; name a contest file, "+
				"or a folder such as %s that holds only those", path, filepath.Join(path, "contests"))
		default:
			s.Folders = append(s.Folders, path)
		}
	}
	return s, nil
}

func isSetRoot(folder string) bool {
	root, _ := native.FindRoot(folder)
	absolute, err := filepath.Abs(folder)
	return err == nil && root == absolute
}

// Places returns the folder in which each lies, or the working one if there are none.
func (s Sources) Places() []string {
	places := slices.Clone(s.Folders)
	for _, path := range s.Files {
		places = append(places, filepath.Dir(path))
	}
	if len(places) == 0 {
		return []string{"."}
	}
	return places
}

// isOneContest holds if the site can never have another.
func (s Sources) isOneContest() bool { return len(s.Folders) == 0 && len(s.Files) <= 1 }

// paths returns those of the contest files at present, which are watched from then on. Practice has the empty one.
func (s Sources) paths(watched *watch.Files) ([]string, error) {
	if len(s.Files) == 0 && len(s.Folders) == 0 {
		return []string{""}, nil
	}
	paths := slices.Clone(s.Files)
	for _, folder := range s.Folders {
		watched.Add(folder)
		entries, err := os.ReadDir(folder)
		if err != nil {
			return nil, fmt.Errorf("cannot read the folder of contests %s: %w", folder, errors.Unwrap(err))
		}
		for _, entry := range entries {
			if isContestFile(entry.Name()) {
				paths = append(paths, filepath.Join(folder, entry.Name()))
			}
		}
	}
	for i, path := range paths {
		watched.Add(path)
		paths[i] = filepath.Clean(path)
	}
	return slices.Compact(slices.Sorted(slices.Values(paths))), nil
}

// isContestFile also holds for one to which Notepad has added its ending.
func isContestFile(name string) bool {
	ending := filepath.Ext(strings.TrimSuffix(strings.ToLower(name), ".txt"))
	return (ending == ".yaml" || ending == ".yml") && !filename.IsClutter(name)
}

// fileNameOf returns "" for practice without a file.
func fileNameOf(path string) string {
	_, name := filepath.Split(path)
	return name
}

// idOf returns the id of the contest in a file.
func idOf(path string) string {
	name := fileNameOf(path)
	if name == "" {
		return practiceID
	}
	if isContestFile(name) {
		name = strings.TrimSuffix(name, ".txt")
	}
	return strings.TrimSuffix(name, filepath.Ext(name))
}

// checkID refuses what cannot be a part of an address.
func checkID(id, path string) error {
	if strings.Trim(id, ".") == "" || printable.Line(id) != id {
		return fmt.Errorf("a contest's id is its file's name without the ending, and %q cannot be one; rename %q",
			id, path)
	}
	return nil
}
