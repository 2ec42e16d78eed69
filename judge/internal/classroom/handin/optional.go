package handin

import (
	"path"
	"slices"
)

// match lets a file in an optional language count only where the hand-in has nothing as good without it.
func (r Rules) match(h *HandIn) []Match {
	matches := r.matchAll(h)
	usual := r
	usual.Languages = r.Languages.WithoutOptional()
	isOptional := func(file File) bool {
		_, extension := r.split(file.Path)
		return r.isProgramLike(file.Path) && !usual.Languages.HasExtension(extension)
	}
	if !slices.ContainsFunc(h.files, isOptional) {
		return matches
	}
	for i, without := range usual.matchAll(h) {
		matches[i] = r.unlessUninstalled(matches[i])
		if without.merit() > 0 && without.merit() >= matches[i].merit() {
			matches[i] = without
		}
	}
	return matches
}

// merit orders the matches that can be judged, and is 0 for the others.
func (m Match) merit() int {
	merit := map[Status]int{NearMiss: 1, Exact: 3}[m.Status]
	if merit > 0 && m.Extension != "" {
		merit++
	}
	return merit
}

// unlessUninstalled keeps one contestant's choice of language from becoming a failure of the judge.
func (r Rules) unlessUninstalled(m Match) Match {
	language := r.Languages.OfFile(m.Extension)
	if m.merit() == 0 || language == nil || !language.Optional || language.IsInstalled() {
		return m
	}
	return unusablef("%s is in %s, which is not installed here; install %s, or hand in another language",
		m.File.Origin, language.Title, path.Base(language.Tool))
}
