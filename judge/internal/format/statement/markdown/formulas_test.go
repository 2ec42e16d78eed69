package markdown_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/statementtest"
)

func TestDollarsArePairedAsTheirAuthorMeant(t *testing.T) {
	wantsEach(t, map[string]string{
		"给定DAG$ G$有$n$个点，$m$条边。":                             "给定DAG⟦G⟧有⟦n⟧个点，⟦m⟧条边。",
		"DAG$ G = (V, E)$和图2$ H$":                            "DAG⟦G=(V,E)⟧和图2⟦H⟧",
		"It is $10. $ means a dollar.":                       "It is $10. $ means a dollar.",
		"It is $10. $ means $x$ cents.":                      "It is $10. $ means ⟦x⟧ cents.",
		"$5 and $10, for $n$ days":                           "$5 and $10, for ⟦n⟧ days",
		"US$ / CA$ rate":                                     "US$ / CA$ rate",
		"US$/CA$ or A$, C$":                                  "US$/CA$ or A$, C$",
		"Type $ then $+$ or $*$":                             "Type $ then ⟦+⟧ or ⟦∗⟧",
		"$ sum $,$ cnt $ cost $5":                            "⟦sum⟧,⟦cnt⟧ cost $5",
		"每个$2，符号是$+$、$-$":                                    "每个$2，符号是⟦+⟧、⟦−⟧",
		"Each costs $2, and the signs are $+$, $-$ and $*$.": "$2, and the signs are ⟦+⟧, ⟦−⟧ and ⟦∗⟧.",
		"$甲+乙$和$n$":                                          "⟦甲+乙⟧和⟦n⟧",
	})
}

func TestADollarThatIsASignStaysOne(t *testing.T) {
	for _, text := range []string{
		"Cells marked ‘$’ hold gold. Each ‘$’ is worth one.", "字符“$”表示金币，每个“$”只能捡一次。", "Price (US$) and tax (US$)",
		"He has 5$, and she has 10$.", "He has 5$. She has 10$.", "5$, 10$ or 20$", "他有5$，她有10$。", "Use $ or ($).",
		"1 US$ = 5 R$", "$5 or$6", "价格是 5 $ 和 6 $ 。", "[$] or [$]",
	} {
		statementtest.Markdown(t, text).Wants(text)
	}
	wantsEach(t, map[string]string{
		"Cells marked '$' hold gold. Each '$' is worth one.": "&#39;$&#39; hold gold. Each &#39;$&#39; is",
		`"$" or "$" and $n$`:                      "&#34;$&#34; or &#34;$&#34; and ⟦n⟧",
		"**$** is gold, and **$** is one":         "<strong>$</strong> is gold, and <strong>$</strong> is",
		"| Item | Price ($) | Tax ($) |\n|-|-|-|": "Price ($)</th><th>Tax ($)</th>",
		"$f'$'s and $g'$'s":                       "⟦f′⟧&#39;s and ⟦g′⟧&#39;s",
		"($)$) or ($($) or ($)($)":                "(⟦)⟧) or (⟦(⟧) or (⟦)(⟧)",
		"*$*p$* and (A$)$":                        "<em>⟦∗p⟧</em> and (A⟦)⟧",
		"$10 ms$, $256 MB$ and $2 xy + 1$":        "⟦10ms⟧, ⟦256MB⟧ and ⟦2xy+1⟧",
		"$n，m$ and $(px, py, pz)$":                "⟦n，m⟧ and ⟦(px,py,pz)⟧",
	})
}

func TestDollarsThatMayBePairedWronglyAreAFinding(t *testing.T) {
	for source, want := range map[string]string{
		"DAG$ 1$有$n$个点":            "DAG$ 1$有⟦n⟧个点",
		"是$10. $，$x$":              "是$10. $，⟦x⟧",
		"$2 or more$ and $ x $":    "$2 or more$ and ⟦x⟧",
		"Type $ then $+$ or $ * $": "*",
		"It is $10. $,$x$":         "x$",
		"MOD$ = P$":                "MOD$ = P$",
		"若 $ n 为偶数 $ 则":            "若 $ n 为偶数 $ 则",
		"A $-cell has gold in a$.": "A $-cell has gold in a$.",
		"用$表示金币，每个$只能捡一次":          "用$表示金币，每个$只能捡一次",
		"给定$n个点，$m$条边":             "m$条边",
		"有$2个$，$3$个，和$n$个，$m$条边。":  "有$2个$，⟦3⟧个，和⟦n⟧个，⟦m⟧条边。",
	} {
		statementtest.Markdown(t, "\n"+source).Wants(want, "p.md:2: it is not clear which dollars")
	}
}

func TestABlockMayHaveBlankLinesInAListOrAQuote(t *testing.T) {
	wantsEach(t, map[string]string{
		"- a\n\n  $$\n  b\n\n  c\n  $$\n- d":         "<p>⟦bc⟧</p></li><li><p>d",
		"1. $$\n   b\n\n   c\n   $$":                 "<li>⟦bc⟧</li>",
		"> $$\n> b\n>\n> > c\n> $$\n\nd":             "<blockquote><p>⟦b&gt;c⟧</p></blockquote><p>d",
		"- > $$\n  > b\n  >\n  >\n  > c\n  > $$":     "<blockquote><p>⟦bc⟧</p>",
		"\\[\na\n\nb\n\\]":                           "<p>⟦ab⟧</p>",
		"\\begin{align}\na \\\\\n\nb\n\\end{align}.": "<p>⟦ab⟧.</p>",
		"$$\na\n\n[//]: # (some words)\nb\n$$":       "<p>⟦ab⟧</p>",
		"$$\nans\n= a + b\n\n+ c\n$$":                "<p>⟦ans=a+b+c⟧</p>",
		"$$\na +\n\nsum\n$$":                         "<p>⟦a+sum⟧</p>",
		" $$a=1\n\nb$$":                              "<p>⟦a=1b⟧</p>",
	})
	for _, source := range []string{"> $$\n> a\n\nb $$", "- $$\n  a\n\nb $$"} {
		statementtest.Markdown(t, source).Wants("<p>b $$</p>", "p.md:1: this formula is not closed", "not closed")
	}
}

func TestAFormulaThatLacksItsCloserTakesNoText(t *testing.T) {
	for source, want := range map[string]string{
		"$$a_i = 1\n\nSome text here.\n\n$$b=2$$":      "<p>$$a_i = 1</p><p>Some text here.</p><p>⟦b=2⟧</p>",
		"- $$a_i = 1\n\n  Some text.\n\n  $$b=2$$":     "<p>Some text.</p><p>⟦b=2⟧</p>",
		"$$a_i = 1\n\n其中\n\n$$\nb=2\n$$":               "<p>其中</p><p>⟦b=2⟧</p>",
		"$$\na\n\nand\n\n$$\nb\n$$":                    "<p>and</p><p>⟦b⟧</p>",
		"$$\na\n\nInput\n===\n\n$$\nb\n$$":             ">Input</h",
		"$$a=1\n\n$$b$$":                               "<p>$$a=1</p><p>⟦b⟧</p>",
		"$$ is the money_sign.\n\nSome text.\n\n$$b$$": "money_sign.</p><p>Some text.</p><p>⟦b⟧</p>",
		"\\[\na\n\nSome text.\n\n\\[b^2\\]":            "<p>Some text.</p><p>⟦b2⟧</p>",
		"So \\[a = 1\n\nb\\]":                          `So \[a = 1</p><p>b`,
		"So \\begin{align}a\n\nb\\end{align}":          `<p>So \begin{align}a</p>`,
	} {
		statementtest.Markdown(t, source).Wants(want, "p.md:1: this formula is not closed")
	}
	wantsEach(t, map[string]string{`a\[i] = 1`: "a[i] = 1", `\[0, n) has $a_i$`: "[0, n) has ⟦ai⟧"})
}

func TestABarePercentSignIsShownWithAFinding(t *testing.T) {
	for formula, want := range map[string]string{
		"ans = (a + b)\n% 998244353": "(a+b)%998244353⟧", "a\n% p": "⟦a%p⟧", "a=1, % n is why": "⟦a=1,%niswhy⟧",
		"a % i.e. why": "⟦a%i.e.why⟧", "1% why": "⟦1%why⟧", `a \\% 1st`: "⟦a%1st⟧", `\text{5%}`: "⟦5%⟧",
	} {
		statementtest.Markdown(t, "$$\n"+formula+"\n$$").Wants(want, "p.md:1: the % in this formula is shown")
	}
	wantsEach(t, map[string]string{`$a \% mod$`: "⟦a%mod⟧", `$\verb!1%!$`: "⟦1%⟧"})
	statementtest.LaTeX(t, "$5\\% % why\n$").Wants("⟦5%⟧")
}

func TestTextInAFormulaKeepsItsSpaces(t *testing.T) {
	for _, formula := range []string{
		`\text{\textcolor{red}{not found}}`, `\textbf{\underline{not found}}`, `\text{\sout{\underline{not} found}}`,
		`\text{\boxed{not found}}`, `\text{\overline{not found}}`, `\text{\sqrt{{not} found}}`,
		`\text{\color{red}not found}`,
		`\text{\mathrm{not found}}`, `\text{\frac{not found}{}}`, `\text{\boxed{not \text{$f ound$}}}`,
	} {
		statementtest.Markdown(t, "$"+formula+"$").Wants("⟦not\u00a0found⟧")
	}
	statementtest.Markdown(t, `$\text{a\\b}$`).Wants(`⟦a\\b⟧`, `p.md:1: a \\ within the text`)
}

// randomBlock returns one in which each # is to become a number. It is a formula or a sentence that may lack a mark.
func randomBlock(rng *rand.Rand) (block string, isSound bool) {
	pick := func(choices ...string) string { return choices[rng.IntN(len(choices))] }
	if rng.IntN(2) == 0 {
		return pick("Some word# here.", "其中 word#", "The word# costs $2, and signs are $+$ or $-$.",
			"Type $ then $x_{#}$ as word#", "A word# in US$ / CA$ <!-- hush -->", "A word# and $ a + # $",
			"Each '$' is word# or '$', and $f'$'s #", "字符“$”表示 word#，每个“$”", "A **$** word# ($) in ($)$)",
			"He has 5$, and word# has 10$.", "A word# takes $# ms$"), true
	}
	opener, closer, _ := strings.Cut(pick("$$ $$", "$$ $$", `\[ \]`, `\begin{align} \end{align}`), " ")
	gap := pick("", " ", "\n")
	body := pick("a = #", "ans\n= #") + pick("", "\n+ #", "\n\n+ #", "<!-- hush -->", "\n[//]: <> (hush)\n+ #")
	if hasColumns := opener == `\begin{align}`; !hasColumns {
		body += pick("", `\\ b & #`)
	}
	switch rng.IntN(8) {
	case 0:
		return opener + gap + body, false
	case 1:
		return opener + gap + body + pick("\n% #", " % hush", "% 1 hush", "\n%hush") + "\n" + closer, false
	}
	return opener + gap + body + gap + closer, true
}

func TestNothingIsLostOrRevealedInSilence(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	formulas, words := regexp.MustCompile(`⟦.*?⟧`), regexp.MustCompile(`(word)?\d{3}`)
	for range testkit.Rounds(3000) {
		source, isSound := "", true
		for range 1 + rng.IntN(5) {
			block, isBlockSound := randomBlock(rng)
			source += block + "\n\n"
			isSound = isSound && isBlockSound
		}
		for number := 100; strings.Contains(source, "#"); number++ {
			source = strings.Replace(source, "#", fmt.Sprint(number), 1)
		}
		page := statementtest.Markdown(t, source)
		outline, isSilent := page.Outline(), len(page.Findings) == 0
		text := formulas.ReplaceAllString(outline, "")
		isWhole := true
		for _, word := range words.FindAllString(source, -1) {
			isProse := strings.HasPrefix(word, "word")
			isWhole = isWhole && strings.Contains(outline, word) && (!isProse || strings.Contains(text, word))
		}
		isWhole = isWhole && strings.Count(outline, "&amp;") == strings.Count(source, "&")
		revealsComment := isSilent && strings.Contains(outline, "hush")
		if !isWhole || revealsComment || isSound && !isSilent {
			t.Fatalf("%q gives\n%s\nwith the findings %v", source, outline, page.Findings)
		}
	}
}

func TestAFormulaThatIsShownAsTypedHasNoComments(t *testing.T) {
	statementtest.Markdown(t, "$$\n{a<!-- b -->\n[//]: # (c)\n$$").Wants(">$$ {a $$</code>", "shown as typed")
	statementtest.LaTeX(t, "$${a % b\n$$").Wants("$${a $$</p>", "never closed")
}
