package packagefiles

import (
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/base/diagnostic"
	"queenside/judge/internal/base/memo"
	"queenside/judge/internal/base/yamlfile"
	"queenside/judge/internal/model/problem"
)

// Text returns a file of settings or a statement as any editor saved it, and whether it could be read. It may be
// absent.
func (pkg *Package) Text(name string) (text string, ok bool) {
	info, err := fs.Stat(pkg.FS, name)
	if errors.Is(err, fs.ErrNotExist) {
		return "", false
	}
	if err == nil && info.Size() > int64(yamlfile.MaxBytes) {
		pkg.Errorf(name, "is larger than %s", yamlfile.MaxBytes)
		return "", false
	}
	content := pkg.Data(blob.Text, name)[0]
	if content == nil {
		return "", false
	}
	return TextOf(content), true
}

// ValidUTF8 replaces what is not UTF-8. An author's name in Latin-1, or a comment in GBK, is no reason to refuse a
// package.
func ValidUTF8(text string) string { return strings.ToValidUTF8(text, "\uFFFD") }

var hasContent = memo.Regexp(`(?m)^[ \t]*[^#\s-]|^[ \t]*-[^-]`)

var versionDirective = memo.Regexp(`\A%YAML 1\.2\b`)

// ParseYAML parses the text of the file at name. Unless ok, it is faulty or has only comments.
func (pkg *Package) ParseYAML(name, text string, diagnostics *diagnostic.List) (root yamlfile.Node, ok bool) {
	if !hasContent().MatchString(text) {
		return root, false
	}
	// The parser refuses this directive, although it reads the text as 1.2 has it.
	text = versionDirective().ReplaceAllString(text, "%YAML 1.1")
	return yamlfile.Parse(pkg.DisplayPath(name), []byte(ValidUTF8(text)), diagnostics)
}

// Keys are what to do with the values of a map.
type Keys = map[string]func(yamlfile.Node)

// Fields handles each key that has a value. The unused keys have no say in judging.
// Any other is only a warning, since every judge adds keys of its own.
func (pkg *Package) Fields(n yamlfile.Node, keys Keys, unused ...string) {
	for _, entry := range n.Entries() {
		handle, known := keys[entry.Name]
		switch {
		case known && !entry.Value.IsNull():
			handle(entry.Value)
		case !known && !slices.Contains(unused, entry.Name):
			pkg.IgnoreKey(entry.Key.Place(), entry.Name, slices.Sorted(maps.Keys(keys)))
		}
	}
}

// IgnoreKey warns of a key that is none of the known ones.
func (pkg *Package) IgnoreKey(at diagnostic.Place, name string, known []string) {
	if nearest, ok := diagnostic.Nearest(name, known); ok {
		pkg.Diagnostics.Warnf(at, "the key %.60q is ignored; did you mean %q?", name, nearest)
	} else {
		pkg.Diagnostics.Warnf(at, "the key %.60q is ignored, since the format has no such key", name)
	}
}

// LocalPath cleans a path that the settings at from give, and reports one that leaves the package.
func (pkg *Package) LocalPath(from, name string) (cleaned string, ok bool) {
	cleaned = path.Clean(strings.ReplaceAll(name, `\`, "/"))
	ok = fs.ValidPath(cleaned) && cleaned != "."
	if !ok {
		pkg.Errorf(from, "the path %.80q is not that of a file inside the package", name)
	}
	return cleaned, ok
}

// Streams returns the files that the settings at from put in place of the standard streams.
func (pkg *Package) Streams(from, input, output string) problem.IO {
	for _, name := range []string{input, output} {
		if strings.ContainsAny(name, "/\\\x00") || strings.HasPrefix(name, ".") {
			pkg.Errorf(from, "%.80q cannot be a file in a submission's folder; give a plain name", name)
		}
	}
	if input != "" && input == output {
		pkg.Unsupported(from, "one file for both input and output")
	}
	return problem.IO{Input: input, Output: output}
}
