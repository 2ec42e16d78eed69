package project

import (
	"slices"

	"queenside/judge/internal/model/source"
)

// In C#, Kotlin, Haskell and Pascal, a source uses another by a name that the other declares.

// readingsByDeclarations tries all the sources last, since a pattern can miss a declaration.
func (s *search) readingsByDeclarations() []*source.Program {
	files := s.list(s.Files, s.Extensions...)
	names := map[*file][]string{s.solution: s.solution.declaredNames()}
	for _, f := range files {
		names[f] = f.declaredNames()
	}
	uses := func(from, to *file) bool { return slices.ContainsFunc(names[to], from.mentions) }
	var start []*file
	if s.needsStart() {
		start = chooseStart(filter(files, func(f *file) bool { return f.hasMain() && uses(f, s.solution) }))
	}
	helpers := filter(files, lacksMain)
	used := s.needed(start, helpers, uses)
	return []*source.Program{s.together(start, used), s.alone(), s.together(start, helpers)}
}

// together returns the solution with other sources.
func (s *search) together(start, others []*file) *source.Program {
	all := slices.Concat(start, others)
	if len(all) == 0 {
		return s.alone()
	}
	return s.rooted(start, others, all)
}

func (f *file) declaredNames() (names []string) {
	pattern := f.conventions.Declares
	for _, declaration := range pattern.FindAll(f.code(), -1) {
		name, _ := pattern.LastGroup(declaration)
		names = append(names, name)
	}
	return names
}
