package cms

// This file reads TOML, which task-maker's newest layout has in place of YAML and gen/GEN.

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"queenside/judge/internal/base/diagnostic"
	"queenside/judge/internal/base/printable"
	"queenside/judge/internal/base/unit"
	"queenside/judge/internal/format/packagefiles"
)

// maxTOMLBytes is small, since the parser's time grows with the square of the keys in a table.
const maxTOMLBytes = 256 * unit.KiB

// tomlValue is a value of any type. Asked for the wrong one, it reports that and gives the zero value.
type tomlValue struct {
	pkg *packagefiles.Package
	// key is its whole dotted name.
	file, key string
	value     any
}

type tomlKeys = map[string]func(tomlValue)

func (r *loader) parseTOML(name string) (root tomlValue, text string, ok bool) {
	text, ok = r.Text(name)
	if !ok {
		if r.Lacks(name) {
			r.Errorf(name, "is missing, and a task needs both %s and %s", tomlFile, genTOMLFile)
		}
		return root, "", false
	}
	if unit.Bytes(len(text)) > maxTOMLBytes {
		r.Errorf(name, "is larger than %s", maxTOMLBytes)
		return root, "", false
	}
	text = packagefiles.ValidUTF8(text)
	table := map[string]any{}
	if err := toml.Unmarshal([]byte(text), &table); err != nil {
		at := r.Place(name)
		if located, isLocated := errors.AsType[*toml.DecodeError](err); isLocated {
			at.Line, at.Column = located.Position()
		}
		cause := "this is not TOML: " + printable.Line(printable.Clip(strings.TrimPrefix(err.Error(), "toml: "), 200))
		if strings.Contains(text, colourCode) {
			cause = colourAdvice
		}
		r.Diagnostics.Errorf(at, "%s", cause)
		return root, "", false
	}
	return tomlValue{pkg: r.Package, file: name, value: table}, text, true
}

func (v tomlValue) errorf(format string, args ...any) {
	v.pkg.Errorf(v.file, "%.80q: %s", v.key, fmt.Sprintf(format, args...))
}

func (v tomlValue) at(key string, value any) tomlValue {
	v.key = strings.TrimPrefix(v.key+"."+key, ".")
	v.value = value
	return v
}

func tomlAs[T any](v tomlValue, expected string) T {
	typed, ok := v.value.(T)
	if !ok {
		v.errorf("expected %s", expected)
	}
	return typed
}

func (v tomlValue) isTable() bool {
	_, is := v.value.(map[string]any)
	return is
}

func (v tomlValue) text() string { return tomlAs[string](v, "a text in quotes") }

func (v tomlValue) count() int {
	count := tomlAs[int64](v, "a whole number")
	if count < 0 || count > packagefiles.MaxCases {
		v.errorf("expected a number from 0 to %d", packagefiles.MaxCases)
		return 0
	}
	return int(count)
}

func (v tomlValue) list() (items []tomlValue) {
	for i, item := range tomlAs[[]any](v, "a list") {
		items = append(items, v.at(strconv.Itoa(i), item))
	}
	return items
}

func (v tomlValue) texts() (texts []string) {
	for _, item := range v.list() {
		texts = append(texts, item.text())
	}
	return texts
}

// word returns a plain value as task-maker puts it on a command line.
func (v tomlValue) word() string {
	switch value := v.value.(type) {
	case string, int64, bool:
		return fmt.Sprint(value)
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64)
	}
	v.errorf("expected a number, a text, true or false")
	return ""
}

func convertTOML[T any](v tomlValue, parse func(string) (T, error)) T {
	converted, err := parse(v.word())
	if err != nil {
		v.errorf("%v", err)
	}
	return converted
}

func (v tomlValue) oneOf(choices ...string) string {
	text := v.word()
	if !slices.Contains(choices, text) {
		v.errorf("%.40q is not known; %s", text, diagnostic.Suggest(text, choices))
	}
	return text
}

// fields handles the known keys of a table, and returns the others.
func (v tomlValue) fields(keys tomlKeys) (others map[string]tomlValue) {
	others = map[string]tomlValue{}
	table := tomlAs[map[string]any](v, "a table")
	for _, name := range slices.Sorted(maps.Keys(table)) {
		if handle, isKnown := keys[name]; isKnown {
			handle(v.at(name, table[name]))
		} else {
			others[name] = v.at(name, table[name])
		}
	}
	return others
}

// onlyFields is fields for a table in which any other key is a mistake.
func (v tomlValue) onlyFields(keys tomlKeys, unused ...string) {
	for name := range v.fields(keys) {
		if !slices.Contains(unused, name) {
			v.pkg.IgnoreKey(v.pkg.Place(v.file), name, slices.Sorted(maps.Keys(keys)))
		}
	}
}

// tablesInOrder returns the keys of a table at the top as the text orders them, which a decoded map has lost.
func tablesInOrder(text, top string) (names []string) {
	isListed := map[string]bool{}
	var visit func(above []string, node *unstable.Node) []string
	visit = func(above []string, node *unstable.Node) []string {
		key := slices.Clone(above[:min(len(above), 2)])
		for parts := node.Key(); parts.Next(); {
			key = append(key, string(parts.Node().Data))
		}
		switch {
		case key[0] != top:
		case len(key) > 1 && !isListed[key[1]]:
			isListed[key[1]] = true
			names = append(names, key[1])
		case len(key) == 1 && node.Kind == unstable.KeyValue && node.Value().Kind == unstable.InlineTable:
			for entries := node.Value().Children(); entries.Next(); {
				visit(key, entries.Node())
			}
		}
		return key
	}

	var parser unstable.Parser
	parser.Reset([]byte(text))
	var header []string
	for parser.NextExpression() {
		if node := parser.Expression(); node.Kind == unstable.KeyValue {
			visit(header, node)
		} else {
			header = visit(nil, node)
		}
	}
	return names
}
