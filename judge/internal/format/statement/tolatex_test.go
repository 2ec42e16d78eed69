package statement_test

import (
	"strings"
	"testing"

	"queenside/judge/internal/testkit/statementtest"
)

func TestLaTeX(t *testing.T) {
	for markdown, want := range map[string]string{
		"# A_B\n## In & out":                "\\problemname{A\\_B}\n\n\\section*{In \\& out}\n",
		"**$a_1$** is `a_1`, or 5%":         "\\textbf{$a_1$} is \\texttt{a\\_1}, or 5\\%\n",
		"It costs $5 or $6.":                "It costs \\$5 or \\$6.\n",
		"$a \\lt 5%$ ≤ $$b$$":               "$a < 5\\%$ $\\le$ \\[b\\]",
		"- a\n    b\n\nc":                   "\\begin{itemize}\n\\item{} a\nb\n\\end{itemize}\n\nc\n",
		"1. a":                              "\\begin{enumerate}\n\\item{} a\n\\end{enumerate}\n",
		"```\n# a_1\n```":                   "\\begin{verbatim}\n# a_1\n\\end{verbatim}\n",
		`$a & b$, $1≤n$`:                    `$a\mathbin{\&}b$, $1 \le n$`,
		`$$a&=b\\c$$`:                       `\[\begin{aligned}a&= b\\c\end{aligned}\]`,
		`$\def\n{5}$a $\n$`:                 "\na $5$",
		"<table><td><ul><li>a</ul></table>": "{|p{",
		`$$a\\b$$`:                          `\[\begin{gathered}a\\b\end{gathered}\]`,
		`a $$\begin{align}b\end{align}$$`:   `a \[\begin{aligned}b\end{aligned}\]`,
		`\begin{align*}b\end{align*}`:       `\[\begin{aligned}b\end{aligned}\]`,
		"{{nextsample}}":                    "\\nextsample{}\n",
		`<img src=a.png width=30%>`:         `\includegraphics[width=0.30\textwidth]{a.png}`,
		"|a|b|\n|-|-:|\n|1|" + strings.Repeat("long ", 9): "" +
			"{|l|p{0.77\\textwidth}|}\n\\hline\n\\textbf{a} & \\textbf{b} \\\\",
	} {
		if got, _ := statementtest.Markdown(t, markdown).LaTeX(); !strings.Contains(got, want) {
			t.Errorf("%q gives %q, which lacks %q", markdown, got, want)
		}
	}
}

func TestLaTeXIsReadBackAlike(t *testing.T) {
	const markdown = "## In\n\nA *b* `c--d'' ^~\\` <e> [f](https://example.org/#g%20) $|s|_1$ 50% & {h}\n\n" +
		"- i\n- j\n\n0. m\n1. n\n\n> k\n\n```\n  l\\\n```\n"
	original := statementtest.Markdown(t, markdown)
	latex, _ := original.LaTeX()
	statementtest.LaTeX(t, latex).Wants(original.Outline())
}

func TestFormulasAreExportedAsThePageShowsThem(t *testing.T) {
	for formula, want := range map[string]string{
		`$$a &= b & c$$`:                        `\[a = b\mathbin{\&}c\]`,
		`$\text{2×3 & c}≠1$`:                    `$\text{2$\times$3 \& c} \ne 1$`,
		`$\text{if $a≥b$}$`:                     `${\text{if }{a \ge b}}$`,
		`$\text{a_b}$`:                          `$\text{a\_b}$`,
		`$$f&=\begin{cases}1&x\end{cases}\\g$$`: `\[\begin{aligned}f&= \begin{cases}1&x\end{cases}\\g\end{aligned}\]`,
		`$$x_{\substack{a\\b}}$$`:               `\[x_{{\begin{subarray}{c}a\\b\end{subarray}}}\]`,
		`$$a\\[b]\\[2pt]c$$`:                    `\[\begin{gathered}a\\{}[b]\\c\end{gathered}\]`,
		`$$a\tag{1}\\b\tag{2}$$`: "" +
			`\[\begin{gathered}a\qquad(\text{1})\\b\qquad(\text{2})\end{gathered}\]`,
		`$$x\begin{align}a&b\tag1\end{align}$$`: `\[x\begin{aligned}a&b\qquad(\text{1})\end{aligned}\]`,
		`\begin{equation}a&b\end{equation}`:     `\[\begin{gathered}a\mathbin{\&}b\end{gathered}\]`,
		`$\begin{cases}a&b&c\end{cases}$`:       `$\left\{\begin{array}{lll}a&b&c\end{array}\right.$`,
		`$\sum\limits_{i=1}^n\log x\in\R$`:      `$\sum\limits_{i = 1}^n\log x \in \mathbb{R}$`,
		`$\sqrt[3]{a\over b}^2'$`:               `$\sqrt[{3}]{\frac{a}{b}}'^2$`,
		`$\color{#e00}\lang\oops{a}\rang$`:      `${\color[rgb]{0.933,0,0}\langle\oops{a}\rangle}$`,
		`$\textcolor{#FF8800}{a}$`:              `${\color[rgb]{1,0.533,0}a}$`,
		`$\color[HTML]{FF8800}a$`:               `${\color[rgb]{1,0.533,0}a}$`,
		`$\color[RGB]{255, 136, 0}a$`:           `${\color[rgb]{1,0.533,0}a}$`,
		`$\color[rgb]{1,0.533,0}a$`:             `${\color[rgb]{1,0.533,0}a}$`,
		`$\color[rgb]{2,0,NaN}a$`:               `${a}$`,
		`$\texttt{a~~b}$`:                       `$\texttt{a~~b}$`,
		`$\verb|a   b|$`:                        `$\texttt{a ~ b}$`,
		`$\text{\quad}$`:                        `${\text{\quad{}}}$`,
		`$\textbf{\underline{a b}}$`:            `${\underline{\textbf{a b}}}$`,
		`$\frac a$`:                             `\texttt{\$\textbackslash{}frac a\$}`,
		"$$\na\n\n \n\nb\n$$":                   `\[ab\]`,
	} {
		if got, _ := statementtest.Markdown(t, formula).LaTeX(); !strings.Contains(got, want) {
			t.Errorf("%q gives %q, which lacks %q", formula, got, want)
		}
	}
}
