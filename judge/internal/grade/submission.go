package grade

import (
	"maps"
	"slices"

	"queenside/judge/internal/finding"
	"queenside/judge/internal/lang"
	"queenside/judge/internal/problem"
	"queenside/judge/internal/source"
)

// Submission is a program in a known language.
type Submission struct {
	Program  *source.Program
	Language *lang.Language
}

// Identify settles a program's language: the one named, or else the one that its files show.
func Identify(languages lang.Catalog, program *source.Program, named string) (s Submission, err error) {
	if s.Program = program; named != "" {
		s.Language, err = languages.Named(named)
	} else {
		s.Language, err = languages.Detect(program)
	}
	return s, err
}

// CheckLanguages finds limits for languages that do not exist, which would otherwise never apply.
func CheckLanguages(languages lang.Catalog, p *problem.Problem) (findings finding.List) {
	for _, name := range slices.Sorted(maps.Keys(p.LanguageLimits)) {
		if language, err := languages.Named(name); err != nil {
			findings.Errorf(p.LanguageLimits[name].Place, "%v", err)
		} else if language.ID != name {
			findings.Errorf(p.LanguageLimits[name].Place, "write the language %q as %q", name, language.ID)
		}
	}
	return findings
}

// withIncluded lays the problem's files over a submission's.
func withIncluded(p *problem.Problem, s Submission) *source.Program {
	included, own := p.Included[s.Language.ID]
	if !own {
		included = p.Included[""]
	}
	if len(included) == 0 {
		return s.Program
	}
	merged := *s.Program
	merged.Folder, merged.Neighbours = true, nil
	// A driver starts the program. Mere helpers leave that to a lone file.
	if slices.ContainsFunc(included, func(file source.File) bool { return source.IsMain(file.Path) && s.Language.IsSource(file.Path) }) {
		merged.Main = ""
	} else if !s.Program.Folder {
		merged.Main = merged.Files[0].Path
	}
	merged.Files = append(slices.DeleteFunc(slices.Clone(merged.Files), func(file source.File) bool {
		return slices.ContainsFunc(included, func(over source.File) bool { return over.Path == file.Path })
	}), included...)
	return &merged
}
