package statement_test

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"queenside/judge/internal/statement"
)

func TestFormulasAndText(t *testing.T) {
	for markdown, want := range map[string]string{
		`$a_1 \le 10^{9}$`:          "≤",
		`$\frac{a}{b}$`:             "<mfrac>",
		`$a*b*c$ and *stress*`:      "<em>stress</em>",
		"It costs $5, or $6 a day.": "It costs $5, or $6 a day.",
		"`$x$`":                     "<code>$x$</code>",
		"a vector<int>":             "vector&lt;int&gt;",
		"[go](javascript:alert(1))": `href=""`,
	} {
		if got := string(statement.HTML([]byte(markdown))); !strings.Contains(got, want) {
			t.Errorf("%s gives %s, which lacks %s", markdown, got, want)
		}
	}
}

func TestNoTextBecomesMarkup(t *testing.T) {
	pieces := []string{"$", "$$", "{", "}", "^", "_", `\`, `\frac`, `\sqrt`, `\text{`, `\left`, `\mathrm{`, "<script>", `" onclick="`, "[", "]", "x", " ", "\n", "李"}
	markup, random := regexp.MustCompile(`<script|<[^>]*onclick`), rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		var text []byte
		for range random.IntN(14) {
			text = append(text, pieces[random.IntN(len(pieces))]...)
		}
		if got := string(statement.HTML(append(append([]byte("$"), text...), '$'))); markup.MatchString(got) {
			t.Fatalf("%q gives %s", text, got)
		}
	}
}
