package app

import (
	"slices"

	"queenside/judge/internal/contest/rules"
	"queenside/judge/internal/contest/service"
	"queenside/judge/internal/engine/lang"
)

// allowedLanguages are those that the contest lists. By default they are all that are built from sources, and that a
// worker could have. A dialect is then offered only for a problem that asks for it.
func (o Options) allowedLanguages(settings rules.Contest) (allowed lang.Catalog) {
	installed := o.Grader.Languages.Installed()
	isAllowed := func(language *lang.Language) bool {
		if len(settings.Languages) > 0 {
			return slices.Contains(settings.Languages, language.ID)
		}
		mayBeRemote := o.Queue.TakesRemoteWorkers() && !language.Optional
		mayBeServed := mayBeRemote || slices.Contains(installed, language.ID)
		return len(language.Extensions) > 0 && !language.IsDialect() && mayBeServed
	}
	for _, language := range o.Grader.Languages {
		if isAllowed(language) {
			allowed = append(allowed, language)
		}
	}
	return allowed
}

func (o Options) warnOfMissingTools(contest *service.Contest, warn warner) {
	if o.Queue.TakesRemoteWorkers() {
		return
	}
	installed := o.Grader.Languages.Installed()
	for _, language := range contest.NeededLanguages() {
		if !slices.Contains(installed, language.ID) {
			warn("submissions that need this language will wait; install its tool, and serve again",
				"language", language.ID, "tool", language.Tool)
		}
	}
}
