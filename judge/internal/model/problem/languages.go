package problem

// A language is given by its lineage: its own id, and then that of the language that it is a variant of, if any.
// What a problem says of the one holds for its variants too.

import (
	"path"
	"slices"
	"strings"

	"queenside/judge/internal/model/source"
)

// forLanguage returns the entry of the first id that has one.
func forLanguage[T any](byID map[string]T, lineage []string) (entry T, ok bool) {
	for _, id := range lineage {
		if entry, ok := byID[id]; ok {
			return entry, true
		}
	}
	return entry, false
}

// Allows reports whether submissions may be in a language.
func (p *Problem) Allows(lineage ...string) bool {
	if _, hasGrader := p.GraderFor(lineage...); len(p.Graders) > 0 && !hasGrader {
		return false
	}
	if len(p.Scripts) > 0 && p.ScriptFor(lineage...) == nil {
		return false
	}
	isListed := func(id string) bool { return slices.Contains(p.Languages, id) }
	return len(p.Languages) == 0 || slices.ContainsFunc(lineage, isListed)
}

// IncludedFor returns the files that are laid over a submission in a language.
func (p *Problem) IncludedFor(lineage ...string) []source.File {
	if own, ok := forLanguage(p.Included, lineage); ok {
		return own
	}
	return p.Included[""]
}

// ScriptFor returns the script of a language, or nil.
func (p *Problem) ScriptFor(lineage ...string) *Script {
	if script, ok := forLanguage(p.Scripts, lineage); ok {
		return &script
	}
	return nil
}

// DriverAmong returns the path of the included source that starts the program. The format calls it main, and older
// packages call it grader, as IOI does.
func (p *Problem) DriverAmong(included []source.File, isSource func(name string) bool) (driver string, ok bool) {
	isGrader := func(name string) bool {
		return !p.OnlyMainIsDriver && strings.EqualFold(strings.TrimSuffix(name, path.Ext(name)), "grader")
	}
	for _, hasName := range []func(string) bool{source.IsMain, isGrader} {
		for _, file := range included {
			if hasName(file.Path) && isSource(file.Path) {
				return file.Path, true
			}
		}
	}
	return "", false
}
