package app

import (
	"slices"
	"strings"
	"unicode"

	"queenside/judge/internal/base/diagnostic"
)

// mentionedIn returns the ids that a broken contest file may mean. How they are written may be the very fault, so
// neither case nor what stands between words counts, and nor does a slip of spelling.
func mentionedIn(content []byte, ids []string) []string {
	isSeparator := func(char rune) bool { return unicode.IsSpace(char) || strings.ContainsRune(`[]{},:"'，、`, char) }
	isMentioned := map[string]bool{}
	for _, name := range slices.Compact(slices.Sorted(strings.FieldsFuncSeq(string(content), isSeparator))) {
		nearest, _ := diagnostic.Nearest(name, ids)
		isMentioned[nearest] = true
	}
	words := wordsOf(string(content))
	return slices.DeleteFunc(slices.Clone(ids), func(id string) bool {
		return !isMentioned[id] && !spell(words, strings.Join(wordsOf(id), ""))
	})
}

func wordsOf(text string) []string {
	isBetween := func(char rune) bool { return !unicode.IsLetter(char) && !unicode.IsDigit(char) }
	return strings.FieldsFunc(strings.ToLower(text), isBetween)
}

// spell reports whether some words in a row make up a text.
func spell(words []string, text string) bool {
	for first := range words {
		rest := text
		for _, word := range words[first:] {
			var fits bool
			if rest, fits = strings.CutPrefix(rest, word); !fits {
				break
			}
			if rest == "" {
				return true
			}
		}
	}
	return false
}
