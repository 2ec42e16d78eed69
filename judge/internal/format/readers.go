package format

import (
	"io/fs"
	"path/filepath"
	"slices"

	"queenside/judge/internal/format/cms"
	"queenside/judge/internal/format/folder"
	"queenside/judge/internal/format/kattis"
	"queenside/judge/internal/format/packagefiles"
	"queenside/judge/internal/format/polygon"
	"queenside/judge/internal/format/tps"
)

// This file tells which format a package has.

// readers are tried in order, so those with a file of their own come first.
var readers = []packagefiles.Reader{
	polygon.Reader,
	tps.Reader,
	folder.HydroExportReader,
	kattis.Reader,
	cms.Reader,
	folder.UOJReader,
	folder.Reader,
}

// evidence is how plain it must be that a folder is a package.
type evidence int

const (
	namedByUser      evidence = iota // the user has named it, so any cases will do
	looksLikePackage                 // it may not look like a contestant's folder
	hasMarker                        // it needs a file that only a package has
)

func readerOf(files fs.FS, needed evidence) (packagefiles.Reader, bool) {
	for _, reader := range readers {
		isLax := needed == namedByUser && reader.DetectNamed != nil
		if reader.Detect(files) || isLax && reader.DetectNamed(files) {
			return reader, reader.HasMarker || needed != hasMarker
		}
	}
	return packagefiles.Reader{}, false
}

// describesPackage reports whether a file is the main one of a package, and so stands for it.
func describesPackage(name string) bool {
	base := filepath.Base(name)
	if !slices.Contains(sharedNames, base) {
		return base == "problem.xml" || base == "problem.conf"
	}
	files, err := location{file: filepath.Dir(name)}.open()
	if err != nil {
		return false
	}
	if base == cms.ContestFile {
		return cms.ContestTasks(files) != nil
	}
	_, ok := readerOf(files, hasMarker)
	return ok
}

// sharedNames are those of main files that a spec, or some other file, may have too.
var sharedNames = []string{"problem.yaml", "problem.json", "task.yaml", "task.yaml.orig", "task.toml", cms.ContestFile}
