package mathml_test

import (
	"regexp"
	"strings"
	"testing"

	"queenside/judge/internal/format/statement/mathml"
	"queenside/judge/internal/format/statement/tex"
)

var (
	leaves   = regexp.MustCompile(`</?(?:math|mi|mn|mo|mtext|mspace)\b[^>]*>`)
	openers  = regexp.MustCompile(`<m(\w+)[^>]*>`)
	closers  = regexp.MustCompile(`</m\w+>`)
	outerRow = regexp.MustCompile(`^row\[(.*)\]$`)
)

// shapeOf writes <mfrac><mn>1</mn><mn>2</mn></mfrac> as frac[12].
func shapeOf(markup string) string {
	shape := closers.ReplaceAllString(openers.ReplaceAllString(leaves.ReplaceAllString(markup, ""), "$1["), "]")
	return outerRow.ReplaceAllString(strings.ReplaceAll(shape, "\u00a0", " "), "$1")
}

func convert(source string) mathml.Formula {
	return mathml.Convert(tex.LexFormula(source), mathml.Display)
}

func TestShapes(t *testing.T) {
	for source, want := range map[string]string{
		`1 \le a_i \leq 10^{9}`:                                "1≤sub[ai]≤sup[109]",
		`x_1^23 \frac12 {n \choose k}`:                         "subsup[x12]3frac[12]row[(frac[nk])]",
		`\sum_{i=1}^n \sum\nolimits_i \int_0^1`:                "underover[∑row[i=1]n]sub[∑i]subsup[∫01]",
		`\max_i \log_2 \operatorname{lca}(u)`:                  "under[maxi]sub[log2]lca(u)",
		`\sqrt[3]{x} \sqrt y`:                                  "root[x3]sqrt[y]",
		`a \not= b \not\in c \not\equiv \not|`:                 "a≠b∉c≢∤",
		`\left\{ a \middle| b \right. \Bigl(`:                  "row[{a|b](",
		`\mathbb{RA} \mathcal O \mathbf{v1}`:                   "ℝ𝔸𝒪row[𝐯𝟏]",
		`{\rm ab} c \mathit{h}`:                                "abcℎ",
		`\hat x \vec{v} \overline{ab} f'_n`:                    "over[xˆ]over[v→]row[row[ab]]sub[row[f′]n]",
		`\text{if $n<1$, 否则 50\%}`:                             "if row[n&lt;1], 否则 50%",
		`a \equiv b \pmod m \bmod 50% \dots+`:                  "a≡brow[(modm)]mod50%⋯+",
		`a & b^{c && d}`:                                       "a&amp;sup[brow[c&amp;&amp;d]]",
		`a\kern{-5pt}b\kern 1em c`:                             "abc",
		`a &= b & c`:                                           "a=b&amp;c",
		`x = a & b \\ y`:                                       "table[tr[td[row[x=a&amp;b]]]tr[td[y]]]",
		`x &= a & b \\ y`:                                      "table[tr[td[x]td[row[row[]=a&amp;b]]]tr[td[y]]]",
		`& a \\ b`:                                             "table[tr[td[row[]]td[row[row[]a]]]tr[td[b]]]",
		`a \\ & b`:                                             "table[tr[td[a]]tr[td[row[&amp;b]]]]",
		`\begin{equation}a && b\end{equation}`:                 "table[tr[td[row[a&amp;&amp;b]]]]",
		`\text{a{\color{red}b {c}}d}`:                          "astyle[row[b c]]d",
		`\text{\boxed{x^2 + y }}`:                              "row[sup[x2]+y]",
		`a_i_j`:                                                "sub[ai]sub[row[]j]",
		`\underbrace{a}_k \overset?=`:                          "under[under[a⏟]k]over[=?]",
		`\begin{cases} 1 & a \\ [0,1] & b \\[2pt] \end{cases}`: "{table[tr[td[1]td[a]]tr[td[row[[0,1]]]td[b]]]",
		`\begin{pmatrix}1&2\end{pmatrix}`:                      "(table[tr[td[1]td[2]]])",
		`\begin{array}{r|l}\hline 1\end{array}`:                "table[tr[td[1]]]",
		`a &= 1 \\ b`:                                          "table[tr[td[a]td[row[row[]=1]]]tr[td[b]]]",
	} {
		formula := convert(source)
		if got := shapeOf(formula.MathML); got != want || formula.Err != nil || formula.Unknown != nil {
			t.Errorf("%s gives %s (%v, %v), want %s", source, got, formula.Err, formula.Unknown, want)
		}
	}
}

func TestSpacesFollowTeX(t *testing.T) {
	for source, want := range map[string]string{
		`a-b`:     `lspace="0.22em" rspace="0.22em">−`,
		`a=-b`:    `lspace="0" rspace="0">−`,
		`a<=b`:    `lspace="0.28em" rspace="0">&lt;`,
		`x_{i+1}`: `lspace="0" rspace="0">+`,
		`\log n`:  `<mi>log</mi><mspace width="0.167em">`,
		`\Gamma`:  `<mi mathvariant="normal">Γ`,
		`\begin{array}{c|c|}a&b\\\hline\end{array}`: `"underruled"><mtd><mi>a</mi></mtd><mtd class="barred closed">`,
		`3.14.`: `<mn>3.14</mn>`,
	} {
		if got := convert(source).MathML; !strings.Contains(got, want) {
			t.Errorf("%s gives %s, which lacks %s", source, got, want)
		}
	}
}

func TestAnUnknownCommandStaysAsTyped(t *testing.T) {
	formula := convert(`1 \foo{x} \color{"><b>}y`)
	if got := shapeOf(formula.MathML); got != `1row[\foo{x}]style[y]` || len(formula.Unknown) != 1 {
		t.Errorf("got %s and %v", got, formula.Unknown)
	}
}

func TestWhatCannotBeRead(t *testing.T) {
	for source, want := range map[string]string{
		`\frac{a}`: "lacks its argument", `{a`: "lacks a }", `a}`: "} has nothing", `\left( a`: `no \right`,
		`\left a \right)`: "no bracket", `\begin{tikz}\end{tikz}`: "tikz is not known", `x^`: "lacks its argument",
		`\begin{matrix}\end{cases}`: `has no \end`, `\text{$a}`: "never closed", `a $ b`: "a $ inside",
		strings.Repeat("{", 60) + strings.Repeat("}", 60): "too deeply",
		strings.Repeat(`\sqrt`, 9999):                     "too deeply",
		strings.Repeat("a", mathml.MaxTokens+1):           "more than 20000 tokens",
	} {
		if formula := convert(source); formula.Err == nil || !strings.Contains(formula.Err.Error(), want) {
			t.Errorf("%.40s gives the error %v, want %q", source, formula.Err, want)
		}
	}
}
