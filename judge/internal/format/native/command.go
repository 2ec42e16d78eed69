package native

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kballard/go-shellquote"

	"queenside/judge/internal/memo"
	"queenside/judge/internal/yamlfile"
)

// readWords reads a list of words, or text that is split at blanks. Quotes work as in a shell, and nothing else does.
func readWords(n yamlfile.Node) []string {
	if n.IsList() {
		return n.Texts()
	}
	text := n.Text()
	words, err := shellquote.Split(text)
	if err != nil {
		n.Errorf("cannot split this into words: %v; close the quote, or write a list", strings.ToLower(err.Error()))
	}
	for _, operator := range []string{"|", ">", ">>", "<", "&&", ";"} {
		if slices.Contains(strings.Fields(text), operator) {
			n.Errorf("no shell runs this, so %s would be a plain argument; remove it, or put it in quotes", operator)
		}
	}
	return words
}

// variant is one of the commands that a command with braces stands for.
type variant struct {
	args   []string
	chosen []string // what each pair of braces became
}

var braces = memo.Regexp(`\{(?:(-?\d+)\.\.(-?\d+)(?:\.\.(\d+))?|([^{},]*(?:,[^{},]*)+))\}`)

// expand returns a variant for each combination of the {1..3} and {a,b} in args. The last varies fastest.
func expand(args []string) ([]variant, error) {
	variants := []variant{{}}
	for _, arg := range args {
		for i := range variants {
			variants[i].args = append(slices.Clip(variants[i].args), "")
		}
		for rest := arg; rest != ""; {
			before, choices, after, err := cutBraces(rest)
			if err == nil && len(variants)*len(choices) > mostCases {
				err = errTooManyVariants
			}
			if err != nil {
				return nil, err
			}
			variants, rest = extend(variants, before, choices), after
		}
	}
	return variants, nil
}

var errTooManyVariants = fmt.Errorf("the braces make more than %d cases; narrow them", mostCases)

// extend adds text, and then each of the choices if there are any, to the last argument of every variant.
func extend(variants []variant, text string, choices []string) (longer []variant) {
	for _, v := range variants {
		last := len(v.args) - 1
		if v.args[last] += text; choices == nil {
			longer = append(longer, v)
		}
		for _, choice := range choices {
			longer = append(longer, variant{append(slices.Clone(v.args[:last]), v.args[last]+choice), append(slices.Clone(v.chosen), choice)})
		}
	}
	return longer
}

var brokenRange = memo.Regexp(`\{[^{}]*\.\.[^{}]*\}`)

func cutBraces(text string) (before string, choices []string, after string, err error) {
	at := braces().FindStringIndex(text)
	if at == nil {
		if broken := brokenRange().FindString(text); broken != "" {
			err = fmt.Errorf("%s is not a range; write whole numbers, as in {1..10} or {10..100..10}", broken)
		}
		return text, nil, "", err
	}
	parts := braces().FindStringSubmatch(text)
	if parts[4] != "" {
		choices = strings.Split(parts[4], ",")
	} else {
		choices, err = count(parts[1], parts[2], parts[3])
	}
	return text[:at[0]], choices, text[at[1]:], err
}

// count lists a range. Leading zeros in its first number set the width of all.
func count(firstText, lastText, stepText string) (numbers []string, _ error) {
	first, firstErr := strconv.ParseInt(firstText, 10, 62)
	last, lastErr := strconv.ParseInt(lastText, 10, 62)
	step, stepErr := strconv.ParseInt(cmp.Or(stepText, "1"), 10, 62)
	if errors.Join(firstErr, lastErr, stepErr) != nil || step == 0 {
		return nil, errors.New("a range needs numbers of at most 18 digits, and a step above zero")
	}
	if last < first {
		step = -step
	}
	if (last-first)/step >= mostCases {
		return nil, errTooManyVariants
	}
	width := 0
	if strings.HasPrefix(firstText, "0") {
		width = len(firstText)
	}
	for i := range (last-first)/step + 1 {
		numbers = append(numbers, fmt.Sprintf("%0*d", width, first+i*step))
	}
	return numbers, nil
}

// name fills each {} of a template in turn. What is left over is appended, so variants never share a name.
func (v variant) name(template string) string {
	var name strings.Builder
	for _, choice := range v.chosen {
		before, after, found := strings.Cut(template, "{}")
		if !found {
			before += "-"
		}
		name.WriteString(before + choice)
		template = after
	}
	return name.String() + template
}
