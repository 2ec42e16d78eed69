package native

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"queenside/judge/internal/finding"
	"queenside/judge/internal/input"
	"queenside/judge/internal/memo"
	"queenside/judge/internal/yamlfile"
)

// The limits on declared input. Checking a declaration takes time for each value, and each "where" makes one more.
const (
	mostDeclared    = 1000 // values and blocks
	mostNarrowed    = 20_000
	mostOptions     = 1000 // the characters of a word, or the choices
	mostChoiceBytes = 1000
	mostDecimals    = 18
)

// readInput reads the declared input. It returns nil if that has errors.
func readInput(n yamlfile.Node, findings *finding.List) *input.Declaration {
	before := len(*findings)
	scope, declaration := input.NewScope()
	readLines(n, scope)
	if declaration.Len() > mostDeclared {
		n.Errorf(`the input declares more than %d values; use "count" or "repeat" for those that are alike`, mostDeclared)
	}
	return checked(declaration, before, findings)
}

// checked returns a declaration if it is possible, and no finding has been added since there were so many before.
func checked(declaration *input.Declaration, before int, findings *finding.List) *input.Declaration {
	if len(*findings) == before {
		*findings = append(*findings, declaration.Check()...)
	}
	if len(*findings) > before {
		return nil
	}
	return declaration
}

func readLines(n yamlfile.Node, scope *input.Scope) {
	lines := n.List()
	if len(lines) == 0 {
		n.Errorf("no line is declared; write one such as - {n: 1..100}")
	}
	isBlockKey := func(e yamlfile.Entry) bool { return e.Name == "repeat" || e.Name == "lines" && e.Value.IsList() }
	for _, line := range lines {
		switch entries := line.Entries(); {
		case scope.Len() > mostDeclared:
			return
		case len(entries) == 0:
			line.Errorf("this line has no values; write them as {n: 1..100}")
		case slices.ContainsFunc(entries, isBlockKey):
			readBlock(line, scope)
		default:
			readLine(entries, scope)
		}
	}
}

func readLine(entries []yamlfile.Entry, scope *input.Scope) {
	for i, entry := range entries {
		if scope.Len() > mostDeclared {
			return
		}
		field := &input.Part{Name: entry.Name, Place: entry.Key.Place(), EndsLine: i == len(entries)-1}
		if !fieldName().MatchString(entry.Name) {
			entry.Key.Errorf("%.40q cannot name a value; use letters, digits and _, and start with a letter", entry.Name)
		}
		readField(entry.Value, field, scope)
		scope.Add(field)
	}
}

var fieldName = memo.Regexp(`^[\pL_][\pL\pN_]*$`)

func readBlock(n yamlfile.Node, scope *input.Scope) {
	block := &input.Part{Kind: input.Block, Place: n.Place()}
	var lines *yamlfile.Node
	n.Fields("a block", fields{
		"repeat": func(n yamlfile.Node) { block.Count = yamlfile.Convert(n, scope.Expression) },
		"lines":  func(n yamlfile.Node) { lines = &n },
	})
	if lines == nil || !slices.ContainsFunc(n.Entries(), func(e yamlfile.Entry) bool { return e.Name == "repeat" }) {
		n.Errorf(`a block needs both "repeat:" and "lines:"`)
		return
	}
	readLines(*lines, scope.Add(block))
}

// valueKeys are the keys of a value's map, by name.
type valueKeys map[string]yamlfile.Node

func (k valueKeys) are(names ...string) bool {
	return slices.Equal(slices.Sorted(maps.Keys(k)), names)
}

func readField(n yamlfile.Node, field *input.Part, scope *input.Scope) {
	if !n.IsMap() {
		field.Ranges = []input.Range{readRange(n, scope, 0)}
		return
	}
	keys, handlers := valueKeys{}, fields{}
	for _, name := range []string{"count", "each", "chars", "length", "one_of", "real", "decimals"} {
		handlers[name] = func(n yamlfile.Node) { keys[name] = n }
	}
	n.Fields("a value", handlers)
	switch {
	case keys.are("count", "each") && field.Count == nil:
		field.Count = cmp.Or(yamlfile.Convert(keys["count"], scope.Expression), &input.Expression{})
		readField(keys["each"], field, scope)
	case keys.are("chars", "length"):
		field.Kind, field.Options = input.Word, yamlfile.Convert(keys["chars"], spellOut)
		field.Ranges = []input.Range{readRange(keys["length"], scope, 0)}
	case keys.are("one_of"):
		field.Kind, field.Options = input.Choice, readChoices(keys["one_of"])
	case keys.are("decimals", "real"):
		field.Kind, field.Decimals = input.Real, keys["decimals"].Int()
		if field.Decimals < 0 || field.Decimals > mostDecimals {
			keys["decimals"].Errorf("decimals must be from 0 to %d", mostDecimals)
			return
		}
		field.Ranges = []input.Range{readRange(keys["real"], scope, field.Decimals)}
	default:
		n.Errorf("a value is a range, or has count with each, chars with length, real with decimals, or one_of")
	}
}

// readRange yields a range of zeros after an error.
func readRange(n yamlfile.Node, scope *input.Scope, decimals int) input.Range {
	var r input.Range
	if n.IsList() {
		n.Errorf("a range is not a list; write LOW..HIGH, such as 1..100")
	} else {
		r = yamlfile.Convert(n, func(text string) (input.Range, error) { return scope.Range(text, decimals) })
	}
	return input.Range{Low: cmp.Or(r.Low, &input.Expression{}), High: cmp.Or(r.High, &input.Expression{})}
}

func isToken(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(char rune) bool { return char <= ' ' })
}

// spellOut lists the characters of a text such as a-z_. A dash that is not between two letters or digits is itself.
func spellOut(text string) (chars []string, _ error) {
	if !isToken(text) {
		return nil, errors.New("a word needs some characters, and none of them can be blank")
	}
	isEnd := func(char rune) bool { return unicode.IsLetter(char) || unicode.IsDigit(char) }
	seen, named := map[rune]bool{}, 0
	for rest := []rune(text); len(rest) > 0; rest = rest[1:] {
		first := rest[0]
		if len(rest) > 2 && rest[1] == '-' && isEnd(first) && isEnd(rest[2]) {
			rest = rest[2:]
		}
		last := rest[0]
		if last < first {
			return nil, fmt.Errorf("the range %c-%c is empty; write %[2]c-%[1]c", first, last)
		}
		if named += int(last-first) + 1; named > mostOptions {
			return nil, fmt.Errorf("these are more than %d characters; name fewer, or use a validator", mostOptions)
		}
		for char := first; char <= last; char++ {
			if !seen[char] {
				seen[char], chars = true, append(chars, string(char))
			}
		}
	}
	return chars, nil
}

func readChoices(n yamlfile.Node) (choices []string) {
	items := n.OneOrMore()
	if len(items) == 0 {
		n.Errorf("there is nothing to choose from; write a list such as [add, remove]")
	}
	for _, item := range atMost(mostOptions, "choices", items) {
		choice := item.Text()
		if !isToken(choice) || len(choice) > mostChoiceBytes || slices.Contains(choices, choice) {
			item.Errorf("each choice must be one word of at most %d bytes, and another than the others", mostChoiceBytes)
		}
		choices = append(choices, choice)
	}
	return choices
}

// narrow applies a "where" to a declaration. It returns nil after an error, this one's or an earlier one.
func (s *spec) narrow(declaration *input.Declaration, where *yamlfile.Node, findings *finding.List) *input.Declaration {
	if where != nil && !s.declaresInput {
		where.Errorf(`where narrows the declared input, and there is none; add "input:"`)
	}
	if where == nil || declaration == nil {
		return declaration
	}
	if s.narrowed > mostNarrowed {
		return nil
	}
	if s.narrowed += declaration.Len(); s.narrowed > mostNarrowed {
		where.Errorf(`the declared values times the uses of "where" are more than %d; use it less often`, mostNarrowed)
		return nil
	}
	before, names, conditions := len(*findings), declaration.Names(), map[string]yamlfile.Node{}
	for _, entry := range where.Entries() {
		conditions[entry.Name] = entry.Value
		if !slices.Contains(names, entry.Name) {
			entry.Key.Errorf("the input has no value %q; %s", entry.Name, finding.Suggest(entry.Name, names))
		}
	}
	return checked(declaration.Narrow(func(field *input.Part, scope *input.Scope) {
		field.Place = where.Place()
		switch condition, ok := conditions[field.Name]; {
		case !ok:
		case field.Kind != input.Choice:
			field.Ranges = append(field.Ranges, readRange(condition, scope, field.Decimals))
		default:
			chosen := readChoices(condition)
			if slices.ContainsFunc(chosen, func(choice string) bool { return !slices.Contains(field.Options, choice) }) {
				condition.Errorf("%s is one of %s, and nothing else", field.Name, strings.Join(field.Options, ", "))
			}
			field.Options = chosen
		}
	}), before, findings)
}
