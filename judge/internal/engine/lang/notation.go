package lang

import (
	"slices"

	"queenside/judge/internal/base/yamlfile"
	"queenside/judge/internal/engine/compare"
)

// readNotation reads how a language's driver prints the value of a call.
func readNotation(n yamlfile.Node) (notation compare.Notation) {
	n.Fields("notation", keys{
		"quotes":    into(&notation.Quotes, yamlfile.Node.Text),
		"brackets":  into(&notation.Brackets, readBrackets),
		"unordered": into(&notation.Unordered, readBrackets),
		"types":     into(&notation.Types, readTypeRules),
	})
	isUnlisted := func(pair string) bool { return !slices.Contains(notation.Brackets, pair) }
	if len(notation.Unordered) == 0 || slices.ContainsFunc(notation.Unordered, isUnlisted) {
		n.Errorf(`"unordered" must have one or more of the pairs in "brackets"`)
	}
	return notation
}

func readBrackets(n yamlfile.Node) (pairs []string) {
	for _, item := range n.OneOrMore() {
		pair := item.Text()
		if len(pair) != 2 || pair[0] == pair[1] || max(pair[0], pair[1]) > '~' {
			item.Errorf(`brackets are two different ASCII characters, such as "{}"`)
			continue
		}
		pairs = append(pairs, pair)
	}
	return pairs
}

func readTypeRules(n yamlfile.Node) map[string]compare.TypeRule {
	rules := map[string]compare.TypeRule{}
	for _, entry := range n.Entries() {
		rules[entry.Name] = yamlfile.OneOf(entry.Value, compare.Plain, compare.Ordered, compare.Unordered)
	}
	return rules
}
