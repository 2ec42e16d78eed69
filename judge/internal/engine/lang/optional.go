package lang

// Few machines have the toolchain of an optional language, and its files are often no part of a program, as gen.rb
// beside main.cpp is not. So it gives way wherever anything else can be judged.

import (
	"slices"

	"queenside/judge/internal/model/source"
)

// WithoutOptional returns the languages that a file's extension always counts for.
func (c Catalog) WithoutOptional() Catalog {
	return slices.DeleteFunc(slices.Clone(c), func(l *Language) bool { return l.Optional })
}

// languagesOf returns the languages of a program's sources. Optional ones count only if nothing else can be run.
func (c Catalog) languagesOf(files []source.File) (found Catalog) {
	var others []source.File
	for _, file := range files {
		language := c.OfFile(file.Path)
		switch {
		case language == nil:
			others = append(others, file)
		case !slices.Contains(found, language):
			found = append(found, language)
		}
	}
	usual := found.WithoutOptional()
	if len(usual) > 0 || slices.ContainsFunc(others, looksExecutable) {
		return usual
	}
	// A Delphi program's units have the extension of Pascal.
	hasDialect := func(base *Language) bool {
		return slices.ContainsFunc(found, func(l *Language) bool { return l.dialectOf == base.ID })
	}
	return slices.DeleteFunc(slices.Clone(found), hasDialect)
}

// useStandIns gives an optional language that is not installed the definition of a variant that is, as Mono is of C#.
// The id stays, so problems and contests need not know which toolchain a machine has.
func (c Catalog) useStandIns() {
	for _, variant := range c {
		isStandIn := variant.Optional && variant.VariantOf != "" && !variant.IsDialect()
		at := slices.IndexFunc(c, func(l *Language) bool { return l.Optional && l.ID == variant.VariantOf })
		if isStandIn && at >= 0 && !c[at].IsInstalled() && variant.IsInstalled() {
			standIn := variant.clone()
			standIn.takeNamesOf(c[at])
			c[at] = standIn
		}
	}
}
