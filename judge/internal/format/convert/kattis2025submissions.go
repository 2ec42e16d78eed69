package convert

import (
	"fmt"
	"maps"
	"math/big"
	"path"
	"slices"
	"strings"

	"queenside/judge/internal/engine/lang"
	"queenside/judge/internal/engine/tasktype"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/model/source"
)

// verdictCodes follow the format, which counts too much memory as a crash and too much output as wrong.
// Part of a case's points is AC where it can be earned, and WA elsewhere.
var verdictCodes = map[string][]string{
	"AC": {"AC"}, "PC": {"AC", "WA"}, "WA": {"WA"}, "OLE": {"WA"}, "TLE": {"TLE"}, "RE": {"RTE"}, "MLE": {"RTE"},
}

func codesOf(verdicts []string) (codes []string) {
	for _, verdict := range verdicts {
		codes = append(codes, verdictCodes[verdict]...)
	}
	slices.Sort(codes)
	return slices.Compact(codes)
}

func (x *exporter2025) addSubmissions() {
	var rules strings.Builder
	taken := names{}
	hasAccepted := false
	for _, s := range solutionsOf(x.problem) {
		if tasktype.IsOutputs(x.original, s.Program) {
			renamed, err := x.renamedOutputs(s.Program)
			if err != nil || len(renamed.Files) == 0 {
				x.notes.addf("the solution %s is left out: it has no output that can be read", s.Program.Name)
				continue
			}
			s.Program = renamed
		}
		if reason := x.whyLeftOut(s); reason != "" {
			x.notes.addf("the solution %s is left out: %s", s.Program.Name, reason)
			continue
		}
		folder := folder2025(s)
		hasAccepted = hasAccepted || folder == accepted
		name, keys := x.addSubmission(folder, s.Program, taken)
		keys = append(keys, x.expectationKeys(s)...)
		if len(keys) > 0 {
			fmt.Fprintf(&rules, "%s:\n  %s\n", quoted(name), strings.Join(keys, "\n  "))
		}
	}
	if rules.Len() > 0 {
		x.files.text("submissions/submissions.yaml", rules.String())
	}
	if !hasAccepted {
		x.notes.addf("there is no accepted solution, and the format requires one")
	}
}

func (x *exporter2025) whyLeftOut(s problem.Solution) string {
	program := s.Program
	switch {
	case s.Expect != nil && codesOf(s.Expect) == nil:
		return "the format cannot expect " + strings.Join(s.Expect, " or ")
	case !buildsAsItIs(program):
		return "it includes files in a way that the format cannot build"
	case firstIgnored(program.Neighbours) != "", program.Folder && firstIgnored(program.Files) != "":
		return "the format would ignore one of its files, because of its name"
	}
	return ""
}

// folder2025 avoids wrong_answer and its like, which allow no second kind of failure.
func folder2025(s problem.Solution) string {
	switch {
	case !s.ToleratesWrong():
		return accepted
	case s.Expect == nil, slices.Contains(codesOf(s.Expect), "AC"):
		return "other"
	}
	return "rejected"
}

func (x *exporter2025) expectationKeys(s problem.Solution) (keys []string) {
	if s.ToleratesWrong() {
		required := codesOf(s.Expect)
		if required == nil {
			required = codesOf(slices.Collect(maps.Keys(verdictCodes)))
		}
		keys = append(keys, "required: "+list(required, scalar))
	}
	if !x.scoring {
		return keys
	}
	if s.Score != nil {
		keys = append(keys, "score: "+x.scoreText(s.Score))
	}
	for _, g := range x.problem.Groups {
		verdicts := s.Groups[g.Name]
		switch {
		case verdicts == nil:
		case len(g.Needs) > 0 || codesOf(verdicts) == nil:
			x.notes.addf("no verdict is expected in the group %s, which may not be run there", g.Name)
		case slices.Equal(verdicts, []string{"AC"}):
			keys = append(keys, quoted(x.folders[g.Name])+": {permitted: [AC]}")
		default:
			keys = append(keys, quoted(x.folders[g.Name])+": {required: "+list(codesOf(verdicts), scalar)+"}")
		}
	}
	return keys
}

// scoreText gives a range where scores need not be whole, since a spec states them with two decimals.
func (x *exporter2025) scoreText(points *big.Rat) string {
	isSplit := func(g problem.Group) bool { return g.Scoring == problem.ScoreEach }
	groups := x.problem.Groups
	if isWhole := !x.givesPoints && len(groups) > 0 && !slices.ContainsFunc(groups, isSplit); isWhole {
		return decimal(points)
	}
	slack := big.NewRat(1, 200)
	low := new(big.Rat).Sub(points, slack)
	if low.Sign() < 0 {
		low = new(big.Rat)
	}
	return "[" + decimal(low) + ", " + decimal(new(big.Rat).Add(points, slack)) + "]"
}

// addSubmission returns its path within the folder of submissions, and the keys that say how to run it.
func (x *exporter2025) addSubmission(folder string, program *source.Program, taken names) (name string, keys []string) {
	if program.Language == "python2" {
		keys = append(keys, "language: python2")
	}
	base := safeName(path.Base(program.Name))
	own, main := x.layOut(program)
	if own == nil {
		name = taken.claim(path.Join(folder, stemOf(base)), path.Ext(base))
		x.files[path.Join("submissions", name)] = program.Files[0].Content
		return name, keys
	}
	if !program.Folder {
		base = stemOf(base)
	}
	name = taken.claim(path.Join(folder, base), "")
	x.addFiles(path.Join("submissions", name), own)
	if entry := entryPointOf(main); entry != "" {
		keys = append(keys, "entrypoint: "+quoted(entry))
	}
	return name, keys
}

// layOut returns the files of a submission that must be a folder, and the one that it starts in, if it starts at all.
func (x *exporter2025) layOut(program *source.Program) (own []source.File, main string) {
	language, err := x.Languages.Detect(program)
	if err != nil {
		language = &lang.Language{}
	}
	grader, hasGrader := x.problem.GraderFor(language.Lineage()...)
	included := x.problem.IncludedFor(language.Lineage()...)
	if program.Folder && hasGrader {
		return asModule(program.Files, language, grader), ""
	}
	_, hasDriver := x.problem.DriverAmong(included, language.IsSource)
	if program.Folder && hasDriver {
		return program.Files, ""
	}
	if program.Folder {
		return program.Files, startOfFolder(program, language)
	}
	file := program.Files[0]
	isClass := language.Conventions().NamedAfterClass
	switch {
	case hasGrader && !isClass:
		file.Path = grader.Module + path.Ext(file.Path)
	case len(included) > 0 && !isClass: // Included code may ask for it by its name.
	case isClass, len(program.Neighbours) > 0:
		file.Path = mainName(file)
	default:
		return nil, ""
	}
	if !hasGrader && !hasDriver {
		main = file.Path
	}
	return append([]source.File{file}, program.Neighbours...), main
}

// asModule gives a folder's only source the name under which the grader looks for it.
func asModule(all []source.File, language *lang.Language, grader problem.Grader) []source.File {
	own := slices.DeleteFunc(slices.Clone(all), func(file source.File) bool {
		return slices.ContainsFunc(grader.Files, func(other source.File) bool { return other.Path == file.Path })
	})
	sources := sourcesIn(own, language)
	if len(sources) == 1 && !language.Conventions().NamedAfterClass {
		at := slices.IndexFunc(own, func(file source.File) bool { return file.Path == sources[0].Path })
		own[at].Path = grader.Module + path.Ext(own[at].Path)
	}
	return own
}

func sourcesIn(all []source.File, language *lang.Language) []source.File {
	return slices.DeleteFunc(slices.Clone(all), func(file source.File) bool { return !language.IsSource(file.Path) })
}

// startOfFolder is "" where nothing marks a file as the start.
func startOfFolder(program *source.Program, language *lang.Language) string {
	if program.Main != "" {
		return program.Main
	}
	for _, file := range sourcesIn(program.Files, language) {
		if slices.Contains(lang.StartNames, strings.ToLower(stemOf(file.Path))) {
			return file.Path
		}
	}
	return ""
}

// entryPointOf returns what submissions.yaml calls a file that starts a program, or "" if it need not be named.
func entryPointOf(main string) string {
	usual, hasEntryPoint := entryFiles[path.Ext(main)]
	switch {
	case !hasEntryPoint, main == usual:
		return ""
	case path.Ext(main) == ".java":
		return stemOf(main)
	case path.Ext(main) == ".kt":
		class := stemOf(path.Base(main)) + "Kt"
		return strings.ToUpper(class[:1]) + class[1:]
	}
	return main
}
