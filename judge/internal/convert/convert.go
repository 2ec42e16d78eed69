// Package convert writes a problem in another format than the one it was read from.
//
// Both directions first make the problem plain: flat groups in place of a tree, and one
// set of rules for all cases. What would change a score is refused. Any other loss is a note.
package convert

import (
	"encoding/json"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"queenside/judge/internal/memo"
)

// RefusedError says that a problem cannot be converted, or not to the place that was chosen.
type RefusedError struct{ error }

func refusef(format string, args ...any) error { return RefusedError{fmt.Errorf(format, args...)} }

// Notes list what was not carried over.
type Notes []string

func (n *Notes) addf(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(*n, note) {
		*n = append(*n, note)
	}
}

var plainWord = memo.Regexp(`^[A-Za-z0-9][\w./-]*$`)

// scalar writes text for the spec's reader, to which a plain word is always text.
func scalar(text string) string {
	if plainWord().MatchString(text) {
		return text
	}
	return quoted(text)
}

// quoted writes a JSON string, which YAML and Python both read as the same text.
func quoted(text string) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // A string can always be encoded.
	return strings.TrimSuffix(out.String(), "\n")
}

// list writes a list that YAML and Python both read.
func list(items []string, write func(string) string) string {
	written := make([]string, len(items))
	for i, item := range items {
		written[i] = write(item)
	}
	return "[" + strings.Join(written, ", ") + "]"
}

// decimal writes a number exactly, or, if its decimals never end, closer than any score is shown.
func decimal(number *big.Rat) string {
	const most, enough = 140, 20
	if digits, exact := number.FloatPrec(); exact && digits <= most {
		return number.FloatString(digits)
	}
	return number.FloatString(enough)
}

var unsafeRun = memo.Regexp(`[^A-Za-z0-9_.-]+`)

// safeName returns a file name that every judge takes.
func safeName(name string) string {
	const mostBytes = 120
	name = strings.Trim(unsafeRun().ReplaceAllString(name, "-"), ".-")
	if name == "" {
		return "x"
	}
	return strings.TrimLeft(name[max(0, len(name)-mostBytes):], ".-")
}

// names hands out names that differ, on file systems that ignore letter case too.
type names map[string]bool

func (n names) claim(stem, suffix string) string {
	name := stem + suffix
	for i := 2; n[strings.ToLower(name)]; i++ {
		name = fmt.Sprintf("%s-%d%s", stem, i, suffix)
	}
	n[strings.ToLower(name)] = true
	return name
}

// numbered puts a position before a name, padded so that the order of bytes is that of the positions.
func numbered(index, count int, name string) string {
	return fmt.Sprintf("%0*d-%s", len(fmt.Sprint(count)), index+1, safeName(name))
}
