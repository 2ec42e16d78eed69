package lang

// A dialect is another language's toolchain with more flags, as C++14 is of C++.

import (
	"slices"

	"queenside/judge/internal/base/diagnostic"
	"queenside/judge/internal/base/yamlfile"
)

// IsDialect reports whether the language shares the definition of the one that it is a variant of.
func (l *Language) IsDialect() bool { return l.dialectOf != "" }

// leavesToBase reports whether a dialect shares an extension with its own language, which a contest may not offer.
func (c Catalog) leavesToBase(language *Language, extension string) bool {
	if !language.IsDialect() {
		return false
	}
	base := c.find(language.dialectOf)
	return base != nil && slices.Contains(base.Extensions, extension)
}

// ownFlags has the dialect's last, since of two flags that disagree the later one counts.
func (l *Language) ownFlags() []string { return slices.Concat(l.Flags, l.DialectFlags) }

// InDialect returns the dialect with an id, if it is one of this language. Otherwise it returns the language.
func (c Catalog) InDialect(language *Language, id string) *Language {
	if dialect := c.find(id); dialect != nil && dialect.dialectOf == language.ID {
		return dialect
	}
	return language
}

// WithoutDialects returns the languages that have a definition of their own.
func (c Catalog) WithoutDialects() Catalog {
	return slices.DeleteFunc(slices.Clone(c), (*Language).IsDialect)
}

// startLanguage returns what a new entry's keys are read into. For a dialect, that is a copy of its language.
func (c Catalog) startLanguage(entry yamlfile.Entry) *Language {
	fresh := newLanguage(entry.Name)
	base := c.WithoutDialects().find(baseNameOf(entry.Value))
	if base == nil {
		return fresh
	}
	fresh.VariantOf = base.ID
	fresh.dialectOf = base.ID
	dialect := base.clone()
	dialect.takeNamesOf(fresh)
	dialect.Export.Build = base.Export.unfilled
	return dialect
}

func (l *Language) takeNamesOf(other *Language) {
	l.ID = other.ID
	l.Title = other.Title
	l.Aliases = other.Aliases
	l.VariantOf = other.VariantOf
	l.dialectOf = other.dialectOf
	l.replaceable = other.replaceable
}

// baseNameOf returns an entry's "dialect_of", or "".
func baseNameOf(entry yamlfile.Node) string {
	if !entry.IsMap() {
		return ""
	}
	for _, key := range entry.Entries() {
		if key.Name == "dialect_of" {
			return key.Value.Text()
		}
	}
	return ""
}

// checkDialectOf reports a "dialect_of" that startLanguage could not follow.
func (r definitionReader) checkDialectOf(n yamlfile.Node) {
	base, err := r.known.WithoutDialects().Named(n.Text())
	switch {
	case err != nil:
		n.Errorf("%v", err)
	case base.ID != r.language.dialectOf:
		n.Errorf("the language %q is already defined; give the dialect a new name", r.language.ID)
	}
}

// changeDialects reads an entry that has changed a language into its dialects too.
// A dialect that the change does not suit, because no command would take its flags, stays as it is.
func (c Catalog) changeDialects(base *Language, file File, entry yamlfile.Node, findings *diagnostic.List) {
	reported := len(*findings)
	for i, dialect := range c {
		if dialect.dialectOf != base.ID {
			continue
		}
		changed := dialect.clone()
		definitionReader{file: file, known: c, language: changed}.read(entry)
		changed.takeNamesOf(dialect)
		if changed.defect() == "" {
			c[i] = changed
		}
	}
	*findings = (*findings)[:reported] // Each has been reported for the language itself.
}
