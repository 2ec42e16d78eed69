package convert

// This file turns the files that a package lays over each submission into a spec's graders or data.

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"queenside/judge/internal/base/refusal"
	"queenside/judge/internal/engine/lang"
	"queenside/judge/internal/format/packagefiles"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/model/source"
)

// withoutIncluded returns a problem that has graders or data in the place of included files.
func withoutIncluded(original *problem.Problem, languages lang.Catalog, notes *Notes) (*problem.Problem, error) {
	if len(original.Included) == 0 {
		return original, nil
	}
	p := new(*original)
	p.Included = nil
	p.IncludedAtRun = false
	if forAll := original.Included[""]; len(original.Included) == 1 && forAll != nil {
		if at := slices.IndexFunc(forAll, isNoData); at >= 0 || !original.IncludedAtRun {
			return nil, refusal.Errorf("it adds %s to submissions in every language, and a spec's grader is for one",
				forAll[max(at, 0)].Path)
		}
		p.Data = source.Overlay(p.Data, forAll)
		notes.addf("the included files, such as %s, are now data, %s", forAll[0].Path, nowPublic)
		return p, nil
	}

	p.Graders = map[string]problem.Grader{}
	for _, id := range slices.Sorted(maps.Keys(original.Included)) {
		language, err := languages.Named(id)
		if id == "" || err != nil || !original.Allows(language.Lineage()...) {
			continue
		}
		p.Graders[id], err = graderOf(original, language, original.Included[id])
		if err != nil {
			return nil, err
		}
	}
	if len(p.Graders) == 0 {
		return nil, refusal.Errorf("it adds files only to submissions in languages that this judge does not know")
	}
	notes.addf("the included files are now a grader, %s", nowPublic)
	keepGraderLanguages(p, languages, notes)
	return p, nil
}

// nowPublic is said because a package keeps its included files from contestants.
const nowPublic = "which a handout gives to contestants; look for secrets in them before you make one"

// isNoData holds for a file that a build may read, or that lies in a subfolder.
func isNoData(file source.File) bool {
	isHeader := func(language *lang.Language) bool { return slices.Contains(language.Headers, path.Ext(file.Path)) }
	isCode := lang.BuiltIn().OfFile(file.Path) != nil || slices.ContainsFunc(lang.BuiltIn(), isHeader)
	return isCode || strings.Contains(file.Path, "/")
}

// keepGraderLanguages allows only those, as a spec does, and leaves out the solutions in others.
func keepGraderLanguages(p *problem.Problem, languages lang.Catalog, notes *Notes) {
	hasNoGrader := func(id string) bool {
		_, hasGrader := p.GraderFor(languages.Lineage(id)...)
		return !hasGrader
	}
	if len(p.Languages) == 0 || slices.ContainsFunc(p.Languages, hasNoGrader) {
		notes.addf("only %s can now be submitted, since the other languages have no grader",
			strings.Join(p.GraderLanguages(), ", "))
	}
	p.Languages = slices.DeleteFunc(slices.Clone(p.Languages), hasNoGrader)
	if len(p.Languages) == 0 {
		p.Languages = p.GraderLanguages()
	}
	p.Solutions = slices.DeleteFunc(slices.Clone(p.Solutions), func(s problem.Solution) bool {
		language, err := languages.Detect(s.Program)
		if err != nil || !hasNoGrader(language.ID) {
			return false
		}
		notes.addf("the solution %s is left out: there is no grader for its language", s.Program.Name)
		if p.Reference == s.Program {
			p.Reference = nil
		}
		return true
	})
}

// graderOf lists the driver first, since that is where a spec's grader starts.
func graderOf(p *problem.Problem, language *lang.Language, included []source.File) (problem.Grader, error) {
	grader := problem.Grader{Module: problem.DefaultModule}
	driver := driverOf(p, language, included)
	for _, file := range included {
		isDriver := file.Path == driver
		// A compiler of classes finds their packages wherever the sources lie.
		if language.Conventions().Project == lang.ByClasses {
			file.Path = path.Base(file.Path)
		}
		isCode := language.IsSource(file.Path) || slices.Contains(language.Headers, path.Ext(file.Path))
		if !isCode || strings.Contains(file.Path, "/") {
			return grader, refusal.Errorf("it adds %s to submissions in %s, "+
				"and a spec's grader has only sources and headers, in one folder", file.Path, language.ID)
		}
		if isDriver {
			grader.Main = file.Path
			grader.Files = slices.Insert(grader.Files, 0, file)
			continue
		}
		grader.Files = append(grader.Files, file)
	}
	if grader.Main == "" {
		return grader, refusal.Errorf("it adds %s to submissions in %s that start the program themselves, "+
			"and a spec has only graders that start it", included[0].Path, language.ID)
	}
	if !isImportedByName(grader.Main) {
		return grader, nil
	}
	grader.Module = moduleOf(p, grader)
	if grader.Module == "" {
		return grader, refusal.Errorf("nothing shows under which name %s looks for a submission in %s; "+
			"add a submission that has this name", grader.Main, language.ID)
	}
	return grader, nil
}

// driverOf returns the path of the included source that starts the program, or "".
func driverOf(p *problem.Problem, language *lang.Language, included []source.File) string {
	mainFunction := language.Conventions().MainFunction
	for _, file := range sourcesIn(included, language) {
		if startsByFunction(file.Path) && mainFunction.Matches(packagefiles.TextOf(file.Content)) {
			return file.Path
		}
	}
	driver, _ := p.DriverAmong(included, language.IsSource)
	return driver
}

// moduleOf returns the name that a grader imports, of those that the package's own files suggest. It may be "".
func moduleOf(p *problem.Problem, grader problem.Grader) string {
	var candidates []string
	for _, s := range p.Solutions {
		for _, file := range s.Program.Files {
			if path.Ext(file.Path) == path.Ext(grader.Main) {
				candidates = append(candidates, stemOf(file.Path))
			}
		}
	}
	// A task's header is usually named as its submissions are.
	for _, id := range slices.Sorted(maps.Keys(p.Included)) {
		for _, file := range p.Included[id] {
			candidates = append(candidates, stemOf(file.Path))
		}
	}
	var text strings.Builder
	for _, file := range grader.Files {
		text.WriteString(packagefiles.TextOf(file.Content) + "\n")
	}
	for _, name := range slices.Concat([]string{p.ID, problem.DefaultModule}, candidates) {
		isGraders := slices.ContainsFunc(grader.Files, func(file source.File) bool { return stemOf(file.Path) == name })
		quotedName := regexp.QuoteMeta(strings.ToValidUTF8(name, "_"))
		imports := regexp.MustCompile(`\b(import|from|mod|uses|require\w*|include\w*)\b[^\n#]*\b` + quotedName + `\b`)
		if !isGraders && imports.MatchString(text.String()) {
			return name
		}
	}
	return ""
}
