package imports

import (
	"strings"

	"queenside/judge/internal/base/memo"
	"queenside/judge/internal/engine/lang"
	"queenside/judge/internal/model/source"
)

var (
	usesClause       = memo.Regexp(`(?i)\buses\b([^;]*)`)
	unitName         = memo.Regexp(`[\w.]+`)
	includeDirective = memo.Regexp(`(?i)\{\$i(?:nclude)?\s+'?([\w./-]+)'?\s*\}`)
)

// unitRequests lists the files that a Pascal source could mean, in the spellings that Free Pascal tries.
func unitRequests(text string, conventions *lang.Conventions) (requests []request) {
	const maxClauses = 8 // A unit has two, and more only under conditions.
	for _, match := range includeDirective().FindAllStringSubmatch(text, source.MaxFiles) {
		requests = append(requests, request{path: match[1]})
	}
	for _, clause := range usesClause().FindAllStringSubmatch(conventions.Syntax.Code(text), maxClauses) {
		for _, name := range unitName().FindAllString(clause[1], source.MaxFiles) {
			for _, extension := range conventions.Extensions {
				file := name + extension
				for _, spelling := range []string{file, strings.ToLower(file), strings.ToUpper(file)} {
					requests = append(requests, request{path: spelling, fromTop: true, isUnit: true})
				}
			}
		}
	}
	return requests
}
