package kattis

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"

	"queenside/judge/internal/blob"
	"queenside/judge/internal/format/bundle"
	"queenside/judge/internal/printable"
	"queenside/judge/internal/problem"
)

// folder is one beneath data, with cases in it at some depth.
type folder struct {
	path, settingsFile string
	settings           settings
	subtask            subtask
	hasLegacyKeys      bool // in it or beneath it
	items              []item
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

func (r *reader) readData() {
	root := &folder{path: "data", settings: r.groupDefaults}
	r.readFolderSettings(root)
	r.addFolder(root, sampleFolder)
	r.addFolder(root, secretFolder)
	for _, name := range r.List("data") {
		name = path.Join("data", name)
		isOther := bundle.IsFolder(r.FS, name) && name != sampleFolder && name != secretFolder && !strings.Contains(name, "valid_")
		if isOther || path.Ext(name) == ".in" {
			r.Warnf(name, "is not judged, since it is outside %s and %s", sampleFolder, secretFolder)
		}
	}
	switch {
	case len(root.items) == 0:
		r.Errorf("data", "there are no cases; put each in %s as NAME.in with NAME.ans", secretFolder)
	case !r.scoring:
		r.problem.Tree = r.passFailTree(root)
	case r.version == legacy || root.hasLegacyKeys:
		r.problem.Tree = r.gradedTree(root)
	default:
		r.problem.Tree = r.subtaskTree(root)
	}
}

func (r *reader) addFolder(parent *folder, name string) {
	// Links can make a small package endless.
	const mostDepth, mostEntries = 16, 200_000
	names := r.List(name)
	before := r.entriesSeen
	if r.entriesSeen += len(names); strings.Count(name, "/") > mostDepth || r.entriesSeen > mostEntries {
		if r.entriesSeen = mostEntries + 1; before <= mostEntries {
			r.Errorf("data", "has more than %d files or %d levels; does a link lead back to its own folder?", mostEntries, mostDepth)
		}
		return
	}
	f := &folder{path: name, settings: parent.settings}
	r.readFolderSettings(f)
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(r.sortKey(a), r.sortKey(b)) })
	var stems []string // of the cases since the last folder, which are read together
	for _, entry := range names {
		entry = path.Join(name, entry)
		stem, extension := strings.TrimSuffix(entry, path.Ext(entry)), path.Ext(entry)
		switch {
		case bundle.IsFolder(r.FS, entry) && (extension != ".files" || !bundle.Has(r.FS, stem+".in")):
			r.addCases(f, stems)
			r.addFolder(f, entry)
			stems = nil
		case extension == ".in":
			stems = append(stems, stem)
		case extension == ".ans" && !r.isListed(stem+".in") && name != sampleFolder: // A sample may be for show only.
			r.Errorf(entry, "has no input; add %s.in", printable.Line(path.Base(stem)))
		case extension == "" && !bundle.Has(r.FS, entry):
			r.Errorf(entry, "is a link that leads nowhere, in a circle, or out of the package")
			r.entriesSeen = mostEntries + 1 // A circle would be reported once for each way round it.
			return
		}
	}
	if r.addCases(f, stems); len(f.items) > 0 {
		parent.items, parent.hasLegacyKeys = append(parent.items, item{folder: f}), parent.hasLegacyKeys || f.hasLegacyKeys
	}
}

// sortKey follows problemtools for old packages, which sorts the answers' names, so that 1-b comes before 1.
func (r *reader) sortKey(name string) string {
	if stem, isCase := strings.CutSuffix(name, ".in"); isCase && r.version == current {
		return stem
	} else if isCase {
		return stem + ".ans"
	}
	return name
}

// isListed is true even of a broken link.
func (r *reader) isListed(name string) bool {
	_, err := fs.Lstat(r.FS, name)
	return err == nil
}

func (r *reader) addCases(f *folder, stems []string) {
	var inputs, answers []string
	for _, stem := range stems {
		if inputs = append(inputs, stem+".in"); r.isListed(stem + ".ans") {
			answers = append(answers, stem+".ans")
		} else if !r.interactive {
			r.Errorf(stem+".in", "has no answer; add %s.ans", printable.Line(path.Base(stem)))
		}
	}
	names, contents := slices.Concat(inputs, answers), map[string]*blob.Blob{}
	for i, content := range r.Data(blob.Binary, names...) {
		contents[names[i]] = content
	}
	for _, stem := range stems {
		c := problem.Case{
			Name: nameOf(stem), Sample: strings.HasPrefix(stem, sampleFolder+"/"),
			Input: contents[stem+".in"], Answer: contents[stem+".ans"], Place: r.Place(stem + ".in"),
		}
		r.readCaseExtras(&c, stem, f)
		f.items, r.problem.Cases = append(f.items, item{index: len(r.problem.Cases)}), append(r.problem.Cases, c)
	}
}

func (r *reader) readCaseExtras(c *problem.Case, stem string, f *folder) {
	own, file := f.settings, f.settingsFile
	if name := stem + ".yaml"; name != f.settingsFile {
		if root, ok := r.parse(name, &r.Findings); ok {
			r.fields(root, r.argumentKeys(&own), displayKeys...)
			file = name
		}
	}
	if name := stem + ".files"; bundle.IsFolder(r.FS, name) && len(r.List(name)) > 0 {
		if files := r.Program(name); files != nil {
			c.Files = files.Files
		}
	}
	c.Args = own.args
	r.setOutputArgs(c, file, own.outputArgs)
	for i, name := range r.validatorNames {
		args := slices.Concat(own.inputArgs[""], own.inputArgs[name], own.args)
		if extension := path.Ext(name); extension != "" {
			args = slices.Concat(own.inputArgs[strings.TrimSuffix(name, extension)], args)
		}
		if len(args) == 0 {
			continue
		} else if c.ValidatorArgs == nil {
			c.ValidatorArgs = map[int][]string{}
		}
		c.ValidatorArgs[i] = args
	}
}
