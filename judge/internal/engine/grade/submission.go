package grade

import (
	"maps"
	"slices"
	"strings"

	"queenside/judge/internal/base/diagnostic"
	"queenside/judge/internal/base/printable"
	"queenside/judge/internal/base/unit"
	"queenside/judge/internal/engine/lang"
	"queenside/judge/internal/model/message"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/model/source"
)

// Submission is a program in a known language.
type Submission struct {
	Program  *source.Program
	Language *lang.Language
	// IsLanguageFixed keeps the submission from moving to a faster language where a problem prefers that.
	IsLanguageFixed bool
	// Data are files of its own that lie in its working folder.
	Data []source.File
}

// Identify settles a program's language: the one named, or else the one that its files show.
func Identify(languages lang.Catalog, program *source.Program, named string) (s Submission, err error) {
	s.Program = program
	if named != "" {
		s.Language, err = languages.Named(named)
		s.IsLanguageFixed = true
	} else {
		s.Language, err = languages.Detect(program)
	}
	return s, err
}

// CheckLanguages finds the languages in a spec that do not exist. Nothing could be submitted in them, and limits for
// them would never apply.
func CheckLanguages(languages lang.Catalog, p *problem.Problem) (diagnostics diagnostic.List) {
	check := func(name string, place diagnostic.Place) {
		language, err := languages.Named(name)
		switch {
		case err != nil:
			diagnostics.Errorf(place, "%v", err)
		case language.ID != name:
			diagnostics.Errorf(place, "write the language %q as %q", name, language.ID)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(p.LanguagePlaces)) {
		check(name, p.LanguagePlaces[name])
		if language, err := languages.Named(name); err == nil {
			diagnostics = append(diagnostics, checkCodeKinds(language, p)...)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(p.LanguageLimits)) {
		check(name, p.LanguageLimits[name].Place)
	}
	return diagnostics
}

// objectionTo returns why a problem does not take a submission, if it does not.
func objectionTo(p *problem.Problem, s Submission) message.Message {
	if !p.Allows(s.Language.Lineage()...) {
		return message.New(message.LanguageNotTaken, printable.Line(strings.Join(p.Languages, ", ")))
	}
	var size unit.Bytes
	for _, file := range s.Program.Files {
		size += unit.Bytes(file.Content.Size())
	}
	if p.CodeLimit != 0 && size > p.CodeLimit && s.Language.Form != lang.ReadyMade {
		return message.New(message.OverCodeLimit, p.CodeLimit, int64(size))
	}
	return message.Message{}
}

// filesAtRun returns those that lie in a submission's working folder on every case.
func filesAtRun(p *problem.Problem, s Submission) (files []source.File) {
	files = s.Data
	if p.OwnFilesAtRun && s.Program.Folder {
		files = source.Overlay(files, s.Program.Files)
	}
	if p.IncludedAtRun {
		files = source.Overlay(files, p.IncludedFor(s.Language.Lineage()...))
	}
	return source.Overlay(files, p.Data)
}
