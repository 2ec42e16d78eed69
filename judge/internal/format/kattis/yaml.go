package kattis

import (
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strings"

	"queenside/judge/internal/finding"
	"queenside/judge/internal/memo"
	"queenside/judge/internal/yamlfile"
)

type keys = map[string]func(yamlfile.Node)

// parse reads a settings file, which may be absent.
func (r *reader) parse(name string, findings *finding.List) (root yamlfile.Node, ok bool) {
	text, ok := r.Text(name)
	if !ok || !hasContent.MatchString(text) {
		return root, false
	}
	if name != metadataFile {
		text = r.substitute(text)
	}
	// An author's name in Latin-1 is no reason to refuse a package.
	return yamlfile.Parse(r.Shown(name), []byte(strings.ToValidUTF8(text, "?")), findings)
}

var hasContent = regexp.MustCompile(`(?m)^[ \t]*[^#\s-]|^[ \t]*-[^-]`)

// fields reads the keys that have handlers and a value. The unused ones have no say in judging, and any other is a vendor's.
func (r *reader) fields(n yamlfile.Node, handlers keys, unused ...string) {
	for _, entry := range n.Entries() {
		if handle, known := handlers[entry.Name]; known && !entry.Value.IsNull() {
			handle(entry.Value)
		} else if !known && !slices.Contains(unused, entry.Name) {
			r.Findings.Warnf(entry.Key.Place(), "the key %.60q is not part of the format, and is ignored", entry.Name)
		}
	}
}

// scalar lets a comment follow the value, as it does in every other reader of these files.
func scalar(n yamlfile.Node) string {
	return yamlfile.Convert(n, func(text string) (string, error) { return text, nil })
}

// words reads a list, or splits text at blanks. It is never nil, so that an empty value overrides an inherited one.
func words(n yamlfile.Node) []string {
	list := []string{}
	if !n.IsList() {
		return append(list, strings.Fields(scalar(n))...)
	}
	for _, item := range n.List() {
		list = append(list, scalar(item))
	}
	return list
}

// The digits are counted because an exact 1e-999999999 would fill the memory.
var decimal = memo.Regexp(`^[-+]?(\d{1,40}(\.\d{0,40})?|\.\d{1,40})([eE][-+]?\d{1,3})?$`)

func parseNumber(text string) (*big.Rat, error) {
	if !decimal().MatchString(text) {
		return nil, fmt.Errorf("%.60q is not a number", text)
	}
	number, _ := new(big.Rat).SetString(text)
	return number, nil
}

// number is nil only after an error.
func number(n yamlfile.Node) *big.Rat { return yamlfile.Convert(n, parseNumber) }

func factor(n yamlfile.Node) float64 {
	return yamlfile.Convert(n, func(text string) (float64, error) {
		const most = 1000
		exact, err := parseNumber(text)
		if err != nil {
			return 0, err
		}
		value, _ := exact.Float64()
		if value < 1 || value > most {
			return 0, fmt.Errorf("the factor %s is out of range; choose from 1 to %d", text, most)
		}
		return value, nil
	})
}

// quantity reads a bare number of a unit.
func quantity[T any](n yamlfile.Node, unit string, parse func(string) (T, error)) T {
	return yamlfile.Convert(n, func(text string) (T, error) { return parseQuantity(text, unit, parse) })
}

func parseQuantity[T any](text, unit string, parse func(string) (T, error)) (zero T, err error) {
	exact, err := parseNumber(text)
	if err != nil {
		return zero, err
	}
	return parse(strings.TrimSuffix(strings.TrimRight(exact.FloatString(3), "0"), ".") + unit)
}
