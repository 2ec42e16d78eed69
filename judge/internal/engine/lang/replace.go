package lang

// A built-in language that the first release lacked is replaceable. A language file may already use its names for
// a language of its own, which must not inherit keys that its author never saw.

import (
	"slices"
	"strings"

	"queenside/judge/internal/base/yamlfile"
)

// definesLanguage reports whether an entry of a language file has every key that a new language needs.
func definesLanguage(entry yamlfile.Node) bool {
	if !entry.IsMap() {
		return false
	}
	missing := map[string]bool{"extensions": true, "tool": true, "run": true}
	for _, key := range entry.Entries() {
		delete(missing, key.Name)
	}
	return len(missing) == 0
}

// release takes a name from the replaceable language that has it, unless that is keeper.
// A language that loses its id is removed with its dialects, and returned.
func (c *Catalog) release(name string, keeper *Language) (removed *Language) {
	holder := c.find(name)
	if holder == nil || !holder.replaceable || holder == keeper {
		return nil
	}
	isName := func(known string) bool { return strings.EqualFold(known, name) }
	if !isName(holder.ID) {
		holder.Aliases = slices.DeleteFunc(holder.Aliases, isName)
		return nil
	}
	*c = slices.DeleteFunc(*c, func(l *Language) bool { return l == holder || l.dialectOf == holder.ID })
	return holder
}

// takeRoleOf keeps what goes with the id of a replaced language, which may be nil. None of it is a way to build or run.
func (l *Language) takeRoleOf(replaced *Language) {
	// No problem of the first release could rely on what goes with the id of a dialect or an optional language.
	if replaced == nil || replaced.IsDialect() || replaced.Optional {
		return
	}
	l.VariantOf = replaced.VariantOf
	l.Runtimes = replaced.Runtimes
	l.Mutation = replaced.Mutation
	l.Export = replaced.Export
}
