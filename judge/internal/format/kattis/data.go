package kattis

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"queenside/judge/internal/base/memo"
	"queenside/judge/internal/base/printable"
	"queenside/judge/internal/format/packagefiles"
)

// folder is one beneath data, with cases in it at some depth.
type folder struct {
	path, settingsFile string
	settings           settings
	subtask            subtask
	items              []item
	// listed has the paths of its entries, broken links among them.
	listed map[string]bool
}

// item is a folder, or else the index of a case.
type item struct {
	folder *folder
	index  int
}

// nameOf returns what reports and rules call a folder or a case.
func nameOf(file string) string { return printable.Line(strings.TrimPrefix(file, "data/")) }

// cases returns the indices of all the cases beneath the folder.
func (f *folder) cases() (indices []int) {
	for _, it := range f.items {
		if it.folder == nil {
			indices = append(indices, it.index)
		} else {
			indices = append(indices, it.folder.cases()...)
		}
	}
	return indices
}

func (r *loader) readData() {
	root := &folder{path: "data", settings: r.groupDefaults}
	r.readFolderSettings(root)
	r.addFolder(root, sampleFolder)
	r.addFolder(root, secretFolder)
	for _, name := range r.List("data") {
		name = path.Join("data", name)
		kind, testsValidators := validatorTestFolders[name]
		switch {
		case name == sampleFolder, name == secretFolder:
		case testsValidators:
			r.addValidatorTests(root, name, kind)
		case packagefiles.IsFolder(r.FS, name), path.Ext(name) == ".in":
			r.Warnf(name, "is not judged, since it is outside %s and %s", sampleFolder, secretFolder)
		}
	}
	if r.problem.OutputOnly && !r.scoring && r.Lacks("data") {
		r.addCaseWithoutInput(root)
	}
	switch {
	case len(root.items) == 0:
		r.Errorf("data", "there are no cases; put each in %s as NAME.in with NAME.ans", secretFolder)
	case !r.scoring:
		r.problem.Tree = r.passFailTree(root)
	case r.isGraded():
		r.problem.Tree = r.gradedTree(root)
	default:
		r.problem.Tree = r.subtaskTree(root)
	}
	r.warnOfUnusedGrader()
}

// isGraded chooses between the two ways of scoring by the keys that are there, and only then by the version.
func (r *loader) isGraded() bool {
	hasLegacyKeys := r.gradingFile != ""
	hasCurrentKeys := r.subtaskFile != ""
	if hasLegacyKeys != hasCurrentKeys {
		return hasLegacyKeys
	}
	isLegacy := r.version == legacy
	switch {
	case !hasLegacyKeys:
	case isLegacy:
		r.Warnf(r.subtaskFile, "has scoring keys of 2025-09, which are not used, "+
			"since the package is legacy and has that format's too")
	default:
		r.Warnf(r.gradingFile, "has legacy scoring keys, which are not used, "+
			"since the package has those of 2025-09 too")
	}
	return isLegacy
}

// Links can make a small package endless.
const maxDepth, maxEntries = 16, 300_000

// countEntries counts a folder's entries, and reports whether the data is still within its limits.
func (r *loader) countEntries(name string, entries int) bool {
	if r.entriesSeen > maxEntries {
		return false
	}
	r.entriesSeen += entries
	if r.entriesSeen > maxEntries || strings.Count(name, "/") > maxDepth {
		const cause = "has more than %d files or %d levels; does a link lead back to its own folder?"
		r.abandonData("data", fmt.Sprintf(cause, maxEntries, maxDepth))
	}
	return r.entriesSeen <= maxEntries
}

// abandonData reads no further folders, since a circle would be reported once for each way round it.
func (r *loader) abandonData(name, cause string) {
	r.Errorf(name, "%s", cause)
	r.entriesSeen = maxEntries + 1
}

// openFolder reads a folder's settings, and lists it. Past the limits of the data, it has no entries.
func (r *loader) openFolder(parent *folder, name string) (f *folder, entries []string) {
	f = &folder{path: name, settings: parent.settings, listed: map[string]bool{}}
	entries = r.List(name)
	if !r.countEntries(name, len(entries)) {
		return f, nil
	}
	for _, entry := range entries {
		f.listed[path.Join(name, entry)] = true
	}
	r.readFolderSettings(f)
	return f, entries
}

func (r *loader) addFolder(parent *folder, name string) {
	f, names := r.openFolder(parent, name)
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(r.sortKey(a), r.sortKey(b)) })
	var stems []string // of the cases since the last folder, which are read together
	for _, entry := range names {
		entry = path.Join(name, entry)
		extension := path.Ext(entry)
		stem := strings.TrimSuffix(entry, extension)
		hasInput := f.listed[stem+".in"]
		isCaseFiles := extension == ".files" && hasInput
		switch {
		case packagefiles.IsFolder(r.FS, entry) && !isCaseFiles:
			r.addCases(f, stems)
			r.addFolder(f, entry)
			stems = nil
		case extension == ".in":
			stems = append(stems, stem)
		case extension == ".ans" && !hasInput && name != sampleFolder: // A sample may be for show only.
			r.Errorf(entry, "has no input; add %s.in", printable.Line(path.Base(stem)))
		case strings.Trim(extension, ".0123456789") == "" && !packagefiles.Has(r.FS, entry):
			r.abandonData(entry, "is a link that leads nowhere, in a circle, or out of the package")
			return
		default:
			r.checkExtension(f, entry)
			r.CheckUnread(entry)
		}
	}
	r.addCases(f, stems)
	if len(f.items) > 0 {
		parent.items = append(parent.items, item{folder: f})
	}
}

// partOfCase matches a file of a case in any of the spellings that the format does not have.
var partOfCase = memo.Regexp(`(?i)^(.*)\.(in|ans|ya?ml)(\.txt)?$`)

// checkExtension refuses a file such as 2.IN, 2.ans.txt or 2.yml, which is meant as part of a case.
func (r *loader) checkExtension(f *folder, name string) {
	parts := partOfCase().FindStringSubmatch(name)
	if parts == nil {
		return
	}
	stem := parts[1]
	extension := path.Ext(packagefiles.LooseName(name))
	isPartOfCase := extension != ".yaml" || f.listed[stem+".in"]
	if isPartOfCase && !f.listed[stem+extension] {
		r.Misnamed(name, path.Base(stem)+extension)
	}
}

// sortKey follows problemtools for old packages, which sorts the answers' names, so that 1-b comes before 1.
func (r *loader) sortKey(name string) string {
	stem, isCase := strings.CutSuffix(name, ".in")
	if !isCase || r.version == current {
		return stem
	}
	return stem + ".ans"
}
