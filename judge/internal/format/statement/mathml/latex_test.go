package mathml

import (
	"maps"
	"math/rand/v2"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"queenside/judge/internal/format/statement/tex"
	"queenside/judge/internal/testkit"
)

func keysOf[V any](table map[string]V) []string { return slices.Sorted(maps.Keys(table)) }

// everyCommand returns a formula for each symbol and each command.
func everyCommand() (formulas []string) {
	for _, s := range keysOf(symbols()) {
		formulas = append(formulas, s+` _1^2 \text{`+s+` }\left`+s+` a\right.\bm{`+s+` }`)
	}
	for _, command := range commands() {
		formulas = append(formulas, command+" {a1}{b}", `\text{a~`+command+" {a 1}{b}}")
	}
	return append(formulas,
		`\text{a_b^c#~}`, `a=1\tag{1}\\b=2\tag{2}`, `x \begin{align}a&=b\tag{1}\end{align}`,
		`\begin{equation}a&=b\end{equation}`, `\begin{pmatrix}`+strings.Repeat("1&", 12)+`1\end{pmatrix}`,
		`{\hat a^2}^3`, `a^2'_1'`, `\sqrt[{]}]2`, `\text{\'e --- \ldots\,\quad\textbackslash ‖}`,
	)
}

func commands() []string {
	return slices.Concat(
		keysOf(fontCommands), keysOf(fontSwitches), keysOf(textClasses), keysOf(classCommands), keysOf(decorations),
		keysOf(accents()), keysOf(wideAccents()), keysOf(longArrows()), keysOf(spaces),
		invisible, invisibleWithArgument, strings.Fields(`
			\frac \cfrac \tbinom \nicefrac \sqrt \sqrt[n] \overset \stackrel \underset \overbrace \underbrace
			\mod \pmod \pod \tag \tag* \substack \operatorname \operatorname* \mathop \not \phantom \fbox \color{#0af}
			\textcolor{Orange} \displaystyle \scriptstyle \over \choose \atop \big( \Bigl\in \kern1em \hspace{9cm}`),
	)
}

var leaves = strings.Fields(`a 1 b^2 _i ' & & \\ \\ [ ] * % # " = \sum \max \dots ≤ é \limits \hline`)

// randomFormula nests commands and environments with no regard for what LaTeX allows.
func randomFormula(rng *rand.Rand, depth int) string {
	pick := func(choices []string) string { return choices[rng.IntN(len(choices))] }
	var formula strings.Builder
	for range 1 + rng.IntN(4) {
		switch kind := rng.IntN(8); {
		case depth == 0, kind < 3:
			formula.WriteString(pick(leaves))
		case kind < 6:
			formula.WriteString(pick(commands()) + " {" + randomFormula(rng, depth-1) + "}")
		case kind == 6:
			around := pick([]string{"{…}", "{…}^3", "_{…}", `\left(…\middle|\right.`, `\text{a $…$}`})
			formula.WriteString(strings.Replace(around, "…", randomFormula(rng, depth-1), 1))
		default:
			name := pick(keysOf(layouts))
			formula.WriteString(`\begin{` + name + "}{c|l}" + randomFormula(rng, depth-1) + `\end{` + name + "}")
		}
		formula.WriteByte(' ')
	}
	return formula.String()
}

func TestLaTeXIsReadBackWithNoFinding(t *testing.T) {
	formulas := everyCommand()
	rng := rand.New(rand.NewPCG(3, 4))
	for range testkit.Rounds(2000) {
		formulas = append(formulas, randomFormula(rng, 2))
	}
	for _, source := range formulas {
		first := Convert(tex.LexFormula(source), Display)
		again := Convert(tex.LexFormula(first.LaTeX), Display)
		if complaints := again.Complaints(tex.Token{}); len(first.Unknown) == 0 && len(complaints) > 0 {
			t.Fatalf("%s gives %s, and then %v", source, first.LaTeX, complaints)
		}
	}
}

// These are problemtools' packages, but for ulem, which a small TeX lacks.
const preamble = `\documentclass{article}\usepackage{amsmath,amssymb,color}\newcommand\sout[1]{#1}\begin{document}`

func TestWhatIsShownWithNoFindingCompiles(t *testing.T) {
	testkit.Long(t)
	testkit.Need(t, "pdflatex")
	formulas := everyCommand()
	rng := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		formulas = append(formulas, randomFormula(rng, 3))
	}
	sources, lines := []string{""}, []string{preamble}
	for _, source := range formulas {
		if f := Convert(tex.LexFormula(source), Display); f.Err == nil && len(f.Unknown) == 0 {
			sources = append(sources, source)
			lines = append(lines, `\setbox0\vbox{$`+f.LaTeX+` $ \[`+f.LaTeX+`\]}`)
		}
	}
	if len(lines) < len(formulas)/2 {
		t.Errorf("only %d of %d formulas have no finding", len(lines), len(formulas))
	}
	pdflatex := exec.CommandContext(t.Context(), "pdflatex", "-draftmode", "-halt-on-error", "all.tex")
	pdflatex.Dir = testkit.Dir(t, testkit.Files{"all.tex": strings.Join(lines, "\n") + "\n\\end{document}\n"})
	output, err := pdflatex.CombinedOutput()
	if found := regexp.MustCompile(`(?s)\n(! [^\n]*).*?\nl\.(\d+)`).FindSubmatch(output); found != nil {
		line, _ := strconv.Atoi(string(found[2]))
		t.Fatalf("%s gives\n%s\n%s", sources[line-1], lines[line-1], found[1])
	}
	testkit.Must(t, err)
}
