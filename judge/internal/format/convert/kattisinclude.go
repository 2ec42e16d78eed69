package convert

// This file writes graders as the included code of a 2025-09 package, and names the languages that it takes.

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/base/refusal"
	"queenside/judge/internal/engine/lang"
	"queenside/judge/internal/format/packagefiles"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/model/source"
)

// formatLanguages are the codes of the format's table, but for those that only add a library to a language.
var formatLanguages = strings.Fields(`ada algol68 apl bash c cobol cpp crystal csharp d dart elixir erlang forth fortran
	fsharp gerbil go haskell java javascript julia kotlin lisp lua modula2 nim objectivec ocaml octave odin pascal perl
	php prolog python2 python3 racket ruby rust scala simula smalltalk snobol swift typescript visualbasic zig`)

// entryFiles are where the format starts a program of several files, by extension.
var entryFiles = map[string]string{
	".py": "__main__.py", ".java": "Main.java", ".js": "main.js", ".php": "main.php", ".kt": "Main.kt",
}

// codeOf returns the format's name for a language, or for the one that it is a variant of.
func (x *exporter2025) codeOf(id string) (string, error) {
	for _, own := range x.Languages.Lineage(id) {
		if own == "python" {
			return "python3", nil
		}
		if slices.Contains(formatLanguages, own) {
			return own, nil
		}
	}
	return "", refusal.Errorf("it names the language %s, for which the Kattis format has no code", id)
}

// languageCodes is nil if all languages are allowed.
func (x *exporter2025) languageCodes() (codes []string, err error) {
	ids := x.problem.Languages
	if len(ids) == 0 {
		ids = x.problem.GraderLanguages()
	}
	for _, id := range ids {
		code, err := x.codeOf(id)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(codes, code) {
			codes = append(codes, code)
		}
	}
	return codes, nil
}

func (x *exporter2025) addIncluded() error {
	p := x.problem
	for _, id := range slices.Sorted(maps.Keys(p.Included)) {
		included := p.Included[id]
		main, _ := p.DriverAmong(included, func(name string) bool { return x.Languages.OfFile(name) != nil })
		if err := x.include(id, included, main); err != nil {
			return err
		}
	}
	for _, id := range p.GraderLanguages() {
		grader := p.Graders[id]
		if err := x.include(id, grader.Files, grader.Main); err != nil {
			return err
		}
		if isImportedByName(grader.Main) {
			x.notes.addf("a submission in %s must be called %s%s there, so say that in the statement",
				id, grader.Module, path.Ext(grader.Main))
		}
	}
	return nil
}

// include writes the files for one language, or with the empty id those for the others. main may be "".
func (x *exporter2025) include(id string, included []source.File, main string) (err error) {
	code := "default"
	if id != "" {
		code, err = x.codeOf(id)
	}
	if err != nil {
		return err
	}
	if name := firstIgnored(included); name != "" {
		return refusal.Errorf("the Kattis format ignores a file with a name such as the grader's %s", name)
	}
	folder := path.Join("include", code)
	isInFolder := func(name string) bool { return strings.HasPrefix(name, folder+"/") }
	if slices.ContainsFunc(x.files.paths(), isInFolder) {
		return refusal.Errorf("it has several graders for what the Kattis format takes for one language, %s", code)
	}
	included, err = x.withEntryFile(included, main)
	x.addFiles(folder, included)
	return err
}

const javaStarter = `public class Main {
    public static void main(String[] args) throws Throwable {
        %s.main(args);
    }
}
`

// withEntryFile has the format start a program in the driver, which it knows only by the name of its file.
func (x *exporter2025) withEntryFile(included []source.File, main string) ([]source.File, error) {
	extension := path.Ext(main)
	entry := cmp.Or(entryFiles[extension], "main"+extension)
	if main == "" || main == entry || startsByFunction(main) {
		return included, nil
	}
	if slices.ContainsFunc(included, func(file source.File) bool { return file.Path == entry }) {
		return nil, refusal.Errorf("its grader starts in %s, and the Kattis format would start it in %s", main, entry)
	}
	included = slices.Clone(included)
	at := slices.IndexFunc(included, func(file source.File) bool { return file.Path == main })
	switch {
	case extension == ".java":
		starter := blob.Of(fmt.Appendf(nil, javaStarter, stemOf(main)))
		return append(included, source.File{Path: entry, Content: starter}), nil
	case extension == ".py" && x.someSolutionImports(stemOf(main)):
		return append(included, source.File{Path: entry, Content: included[at].Content}), nil
	}
	included[at].Path = entry
	return included, nil
}

func (x *exporter2025) someSolutionImports(module string) bool {
	return slices.ContainsFunc(solutionsOf(x.problem), func(s problem.Solution) bool {
		return packagefiles.Mentions(s.Program, "import "+module) || packagefiles.Mentions(s.Program, "from "+module)
	})
}

// startsByFunction reports whether a source's language finds the start of a program whatever its files are called.
func startsByFunction(name string) bool {
	project := lang.BuiltIn().ConventionsOf(name).Project
	return project == lang.ByLinking || project == lang.ByPackages || path.Ext(name) == ".cs"
}

// isImportedByName reports whether a driver asks for a submission by the name of its file.
func isImportedByName(driver string) bool {
	conventions := lang.BuiltIn().ConventionsOf(driver)
	return !startsByFunction(driver) && conventions.Project != lang.ByClasses && !conventions.NamedAfterClass
}
