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

// readInput reads the declared input. It returns nil if that has errors.
func readInput(n yamlfile.Node, findings *finding.List) *input.Declaration {
	before := len(*findings)
	scope, declaration := input.NewScope()
	readLines(n, scope)
	return checked(declaration, before, findings)
}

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
	const mostLines = 1000
	lines := n.List()
	if len(lines) == 0 || len(lines) > mostLines {
		n.Errorf("declare from 1 to %d lines, such as - {n: 1..100}", mostLines)
		return
	}
	for _, line := range lines {
		entries := line.Entries()
		if slices.ContainsFunc(entries, func(e yamlfile.Entry) bool { return e.Name == "repeat" || e.Name == "lines" && e.Value.IsList() }) {
			readBlock(line, scope)
			continue
		} else if len(entries) == 0 {
			line.Errorf("this line has no values; write them as {n: 1..100}")
		}
		for i, entry := range entries {
			field := &input.Part{Name: entry.Name, Place: entry.Key.Place(), EndsLine: i == len(entries)-1}
			if !fieldName().MatchString(entry.Name) {
				entry.Key.Errorf("%.40q cannot name a value; use letters, digits and _, and start with a letter", entry.Name)
			}
			readField(entry.Value, field, scope)
			if field.Kind == input.Word && field.Ranges[0].Low.Text == "0" && (field.Count != nil || len(entries) > 1) {
				entry.Value.Errorf("a word that may be empty needs a line of its own")
			}
			scope.Add(field)
		}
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
	switch n.Fields("a value", handlers); {
	case keys.are("count", "each") && field.Count == nil:
		field.Count = cmp.Or(yamlfile.Convert(keys["count"], scope.Expression), &input.Expression{})
		readField(keys["each"], field, scope)
	case keys.are("chars", "length"):
		field.Kind, field.Options, field.Ranges = input.Word, yamlfile.Convert(keys["chars"], spellOut), []input.Range{readRange(keys["length"], scope, 0)}
	case keys.are("one_of"):
		field.Kind, field.Options = input.Choice, readChoices(keys["one_of"])
	case keys.are("decimals", "real"):
		const mostDecimals = 18
		if field.Kind, field.Decimals = input.Real, keys["decimals"].Int(); field.Decimals < 0 || field.Decimals > mostDecimals {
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
	r := yamlfile.Convert(n, func(text string) (input.Range, error) { return scope.Range(text, decimals) })
	return input.Range{Low: cmp.Or(r.Low, &input.Expression{}), High: cmp.Or(r.High, &input.Expression{})}
}

func isToken(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(char rune) bool { return char <= ' ' })
}

// spellOut lists the characters of a text such as a-z_. A dash that is not between two letters or digits is itself.
func spellOut(text string) (chars []string, _ error) {
	const mostInRange = 1000
	if !isToken(text) {
		return nil, errors.New("a word needs some characters, and none of them can be blank")
	}
	isEnd := func(char rune) bool { return unicode.IsLetter(char) || unicode.IsDigit(char) }
	for rest := []rune(text); len(rest) > 0; rest = rest[1:] {
		first := rest[0]
		if len(rest) > 2 && rest[1] == '-' && isEnd(first) && isEnd(rest[2]) {
			if rest = rest[2:]; rest[0] < first || rest[0]-first > mostInRange {
				return nil, fmt.Errorf("the range %c-%c is empty, or has more than %d characters", first, rest[0], mostInRange)
			}
		}
		for char := first; char <= rest[0]; char++ {
			if !slices.Contains(chars, string(char)) {
				chars = append(chars, string(char))
			}
		}
	}
	return chars, nil
}

func readChoices(n yamlfile.Node) (choices []string) {
	for _, item := range n.OneOrMore() {
		if choices = append(choices, item.Text()); !isToken(item.Text()) || slices.Index(choices, item.Text()) < len(choices)-1 {
			item.Errorf("each choice must be one word, and another than the others")
		}
	}
	if len(choices) == 0 {
		n.Errorf("there is nothing to choose from; write a list such as [add, remove]")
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
	before, conditions := len(*findings), map[string]yamlfile.Node{}
	for _, entry := range where.Entries() {
		if conditions[entry.Name] = entry.Value; !slices.Contains(declaration.Names(), entry.Name) {
			entry.Key.Errorf("the input has no value %q; %s", entry.Name, finding.Suggest(entry.Name, declaration.Names()))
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
