package markdown_test

import (
	"testing"

	"queenside/judge/internal/testkit/statementtest"
)

func TestDollarsArePairedAsTheirAuthorMeant(t *testing.T) {
	wantsEach(t, map[string]string{
		"给定DAG$ G$有$n$个点，$m$条边。":        "给定DAG⟦G⟧有⟦n⟧个点，⟦m⟧条边。",
		"DAG$ G = (V, E)$和图2$ H$":       "DAG⟦G=(V,E)⟧和图2⟦H⟧",
		"It is $10. $ means a dollar.":  "It is $10. $ means a dollar.",
		"It is $10. $ means $x$ cents.": "It is $10. $ means ⟦x⟧ cents.",
		"$5 and $10, for $n$ days":      "$5 and $10, for ⟦n⟧ days",
		"$甲+乙$和$n$":                     "⟦甲+乙⟧和⟦n⟧",
	})
}

func TestDollarsThatMayBePairedWronglyAreAFinding(t *testing.T) {
	for source, want := range map[string]string{
		"DAG$ 1$有$n$个点":           "DAG$ 1$有⟦n⟧个点",
		"是$10. $，$x$":             "是$10. $，⟦x⟧",
		"$2 or more$ and $ x $":   "$2 or more$ and ⟦x⟧",
		"给定$n个点，$m$条边":            "m$条边",
		"有$2个$，$3$个，和$n$个，$m$条边。": "有$2个$，⟦3⟧个，和⟦n⟧个，⟦m⟧条边。",
	} {
		statementtest.Markdown(t, "\n"+source).Wants(want, "p.md:2: it is not clear which dollars")
	}
}

func TestABlockMayHaveBlankLinesInAListOrAQuote(t *testing.T) {
	wantsEach(t, map[string]string{
		"- a\n\n  $$\n  b\n\n  c\n  $$\n- d":     "<p>⟦bc⟧</p></li><li><p>d",
		"1. $$\n   b\n\n   c\n   $$":             "<li>⟦bc⟧</li>",
		"> $$\n> b\n>\n> > c\n> $$\n\nd":         "<blockquote><p>⟦b&gt;c⟧</p></blockquote><p>d",
		"- > $$\n  > b\n  >\n  >\n  > c\n  > $$": "<blockquote><p>⟦bc⟧</p>",
		" $$a=1\n\nb$$":                          "<p>⟦a=1b⟧</p>",
	})
	for _, source := range []string{"> $$\n> a\n\nb $$", "- $$\n  a\n\nb $$"} {
		statementtest.Markdown(t, source).Wants("<p>b $$</p>", "p.md:1: this formula is not closed")
	}
}

func TestAPercentSignWithinALineIsShown(t *testing.T) {
	wantsEach(t, map[string]string{"$$\na % 7 = 5%\n$$": "⟦a%7=5%⟧", `$a \% mod$`: "⟦a%mod⟧", "$a\n% b$": "⟦a%b⟧"})
	statementtest.Markdown(t, "$$\na % why\n$$").Wants("⟦a%why⟧", "p.md:1: the % in this formula is shown")
}

func TestAFormulaThatIsShownAsTypedHasNoComments(t *testing.T) {
	statementtest.Markdown(t, "$$\n{a<!-- b -->\n[//]: # (c)\n% d\n$$").Wants(">$$ {a $$</code>", "shown as typed")
	statementtest.LaTeX(t, "$${a % b\n$$").Wants("$${a $$</p>", "never closed")
}
