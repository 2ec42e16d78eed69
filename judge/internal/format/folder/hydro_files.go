package folder

// This file reads the files that Hydro lays beside programs, and the scripts among them.

import (
	"maps"
	"path"
	"slices"
	"strings"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/base/memo"
	"queenside/judge/internal/base/yamlfile"
	"queenside/judge/internal/format/packagefiles"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/model/source"
)

const hydroBuildScript, hydroRunScript = "compile.sh", "execute.sh"

// hydroLanguage is what Hydro's default settings tell a script of a language.
type hydroLanguage struct {
	source, product string
	// keys are Hydro's names for it, the most fitting first.
	keys string
}

var hydroLanguages = map[string]hydroLanguage{
	"c": {"foo.c", "foo", "c"},
	"cpp": {"foo.cc", "foo", "cc.cc17o2 cc.cc20o2 cc.cc14o2 cc.cc11o2 cc.cc98o2 " +
		"cc.cc17 cc.cc20 cc.cc14 cc cc.cc11 cc.cc98"},
	"csharp":     {"foo.cs", "foo", "cs"},
	"go":         {"foo.go", "foo", "go"},
	"haskell":    {"foo.hs", "foo", "hs"},
	"java":       {"Main.java", "Main.jar", "java"},
	"javascript": {"foo.js", "foo", "js"},
	"pascal":     {"foo.pas", "foo", "pas"},
	"php":        {"foo.php", "foo", "php"},
	"pypy":       {"foo.py", "foo", "py.pypy3"},
	"python":     {"foo.py", "foo", "py.py3 py"},
	"ruby":       {"foo.rb", "foo", "rb"},
	"rust":       {"foo.rs", "foo", "rs"},
}

func (r *hydroLoader) extraFilesOf(list yamlfile.Node) (files []source.File) {
	for _, item := range list.OneOrMore() {
		name := r.fileOf(item)
		read := blob.Binary
		if base := path.Base(name); base == hydroBuildScript || base == hydroRunScript {
			read = blob.Text
		}
		if content := r.Data(read, r.in(name))[0]; content != nil {
			files = source.Overlay(files, []source.File{{Path: path.Base(name), Content: content}})
		}
	}
	return files
}

func hasFile(files []source.File, name string) bool {
	return slices.ContainsFunc(files, func(file source.File) bool { return file.Path == name })
}

// placeUserFiles is for after the languages have been read.
func (r *hydroLoader) placeUserFiles() {
	switch {
	case hasFile(r.extraFiles, hydroBuildScript):
		r.useScripts()
	case hasFile(r.extraFiles, hydroRunScript):
		r.Unsupported(r.config, "an execute.sh without a compile.sh")
	default:
		if others := r.keepSourcesUnbuilt(r.extraFiles); len(others) > 0 {
			r.problem.Included = map[string][]source.File{"": others}
		}
	}
}

// keepSourcesUnbuilt lays the sources among some files beside each submission, and returns the other files.
func (r *loader) keepSourcesUnbuilt(files []source.File) (others []source.File) {
	for _, file := range files {
		switch {
		case !isSource(file.Path):
			others = append(others, file)
		case strings.EqualFold(stemOf(file.Path), "main"):
			r.Errorf(r.config, "lays %.60q beside submissions, which are built under that name; rename it", file.Path)
		default:
			r.problem.Neighbours = append(r.problem.Neighbours, file)
		}
	}
	return others
}

func (r *hydroLoader) useScripts() {
	p := r.problem
	files := slices.Clone(r.extraFiles)
	for i, file := range files {
		if file.Path == hydroBuildScript || file.Path == hydroRunScript {
			files[i].Content = blob.Of([]byte(withoutHydroPaths(packagefiles.TextOf(file.Content))))
		}
	}
	p.Scripts = map[string]problem.Script{}
	for id, language := range hydroLanguages {
		script := problem.Script{
			Build: hydroBuildScript, Source: language.source, Product: language.product,
			Env: map[string]string{"HYDRO_LANG": r.keyOf(id)},
		}
		if hasFile(files, hydroRunScript) {
			script.Run = hydroRunScript
		}
		// Hydro puts the submission in the place of such a file.
		isReplaced := func(file source.File) bool { return file.Path == script.Source }
		script.Files = slices.DeleteFunc(slices.Clone(files), isReplaced)
		p.Scripts[id] = script
	}
	if len(p.Languages) == 0 {
		p.Languages = slices.Sorted(maps.Keys(p.Scripts))
	}
}

// keyOf prefers a name that the problem allows, since its script may know no other. A site can add names of its own.
func (r *hydroLoader) keyOf(id string) string {
	usual := strings.Fields(hydroLanguages[id].keys)
	for _, key := range slices.Concat(usual, r.languageKeys) {
		isOfLanguage := slices.Contains(usual, key) || r.idOf(key) == id
		if isOfLanguage && slices.Contains(r.languageKeys, key) {
			return key
		}
	}
	return usual[0]
}

var (
	hydroWorkFolder = memo.Regexp(`(?m)(^|[\s'"=:<>(]|-o)/w([/\s'";:)]|$)`)
	hydroToolFolder = memo.Regexp(`(?m)(^|[\s'"(;&|])/usr/bin/`)
)

// withoutHydroPaths has a script work in the current folder, and with the tools that this machine has.
func withoutHydroPaths(script string) string {
	script = hydroWorkFolder().ReplaceAllString(script, "$1.$2")
	return hydroToolFolder().ReplaceAllString(script, "$1")
}

// readJudgeFiles has nothing to do for code, which a program gets by including it.
func (r *hydroLoader) readJudgeFiles(list yamlfile.Node) {
	for _, item := range list.OneOrMore() {
		name := r.fileOf(item)
		isHeader := slices.Contains([]string{".h", ".hpp"}, path.Ext(name))
		if !isSource(name) && !isHeader {
			r.juryData = source.Overlay(r.juryData, r.extraFilesOf(item))
		}
	}
}

// giveData refuses the scripts, with which Hydro would build the program, and the names of a case's own files.
func (r *hydroLoader) giveData(jury *problem.JuryProgram) {
	taken := []string{hydroBuildScript, hydroRunScript, "input", "output", "answer", "feedback", "user_out"}
	for _, name := range taken {
		if hasFile(r.juryData, name) {
			r.Unsupported(r.config, "a file named "+name+" among judge_extra_files")
		}
	}
	jury.Data = r.juryData
}
