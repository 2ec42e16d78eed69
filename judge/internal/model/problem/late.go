package problem

import (
	"cmp"
	"maps"
)

// LateLanguages are languages that the first release passed over in a package. The digest goes on doing so, since
// every result that is stored for the package would otherwise be outdated.
//
// Each id is mapped to the name that the first release kept among the allowed languages, if it kept any.
type LateLanguages map[string]string

// Add notes a language, and its name in the package.
func (l *LateLanguages) Add(id, name string) {
	if *l == nil {
		*l = LateLanguages{}
	}
	(*l)[id] = name
}

func (l LateLanguages) formerName(id string) string { return cmp.Or(l[id], id) }

// withoutLate returns nil if nothing is left, as the first release had it.
func withoutLate[T any](byID map[string]T, late LateLanguages) map[string]T {
	kept := maps.Clone(byID)
	for id := range late {
		delete(kept, id)
	}
	if len(kept) == 0 && len(byID) > 0 {
		return nil
	}
	return kept
}
