package mathml

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"queenside/judge/internal/base/memo"
	"queenside/judge/internal/format/statement/tex"
)

// This file writes what has been read as LaTeX, for the packages amsmath, amssymb, color and ulem.

const letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"

// joined keeps a command apart from a letter or a digit after it.
func joined(pieces ...string) string {
	var all strings.Builder
	followsWord := false
	for _, piece := range pieces {
		if piece == "" {
			continue
		}
		if followsWord && strings.ContainsAny(piece[:1], letters+"0123456789") {
			all.WriteByte(' ')
		}
		all.WriteString(piece)
		stem := strings.TrimRight(piece, letters)
		followsWord = stem != piece && strings.HasSuffix(stem, `\`)
	}
	return all.String()
}

// latexOf has blanks around relations, for whoever edits the file.
func latexOf(atoms []atom) string {
	var pieces []string
	for i, a := range atoms {
		if i > 0 && (a.class == relation || atoms[i-1].class == relation) {
			pieces = append(pieces, " ")
		}
		pieces = append(pieces, a.latex)
	}
	return joined(pieces...)
}

var (
	oneCommand = memo.Regexp(`\A\\[A-Za-z]+\z`)
	oneWord    = memo.Regexp(`\A\\(?:math|text)[a-z]*\{[^{}]*\}\z`)
)

// grouped makes a part one atom, which can take scripts of its own.
func grouped(p part) part {
	if !oneWord().MatchString(p.latex) {
		p.latex = "{" + p.latex + "}"
	}
	return p
}

// withLimits adds \limits or \nolimits, which LaTeX takes only after an operator.
func withLimits(base atom, limits string) string {
	isOperator := (base.class == large || base.class == function) && oneCommand().MatchString(base.latex)
	if limits == "" || isOperator {
		return base.latex + limits
	}
	return `\mathop{` + base.latex + "}" + limits
}

// withLaTeXScripts puts them in the one order that LaTeX takes.
func withLaTeXScripts(base string, primes int, below, above part) string {
	script := func(mark string, p part) string {
		switch {
		case p.mathML == "":
			return ""
		case len(p.latex) == 1:
			return mark + p.latex
		}
		return mark + "{" + p.latex + "}"
	}
	scripts := script("_", below) + strings.Repeat("'", primes) + script("^", above)
	// TeX takes the braces off a lone accent, whose own scripts would then be doubled.
	isGroup := strings.HasPrefix(base, "{") && strings.HasSuffix(base, "}")
	if scripts != "" && isGroup && strings.ContainsAny(base, "_^'") {
		base = base[:len(base)-1] + "{}}"
	}
	return base + scripts
}

func latexSpace(ems float64) string {
	for _, command := range []string{`\,`, `\:`, `\;`, controlSpace, `\quad`, `\qquad`, `\!`} {
		if spaces[command] == ems {
			return command
		}
	}
	return fmt.Sprintf(`\hspace{%.2fem}`, ems)
}

var delimiters = strings.Fields(`. ( ) [ ] / | \| \{ \} \lbrace \rbrace \lbrack \rbrack \langle \rangle \lfloor \rfloor
	\lceil \rceil \vert \Vert \lvert \rvert \lVert \rVert \backslash \uparrow \downarrow \updownarrow \Uparrow
	\Downarrow \Updownarrow < >`)

// after returns a symbol as the argument of \left or its like. One that LaTeX cannot stretch keeps its size.
func (s symbol) after(command string) string {
	if slices.Contains(delimiters, s.latex) {
		return command + s.latex
	}
	return command + "." + s.latex
}

func latexArrow(command, below, above string) string {
	if command != `\xrightarrow` && command != `\xleftarrow` {
		return fmt.Sprintf(`\underset{%s}{\overset{%s}{%s}}`, below, above, symbols()[longArrows()[command]].latex)
	}
	if below != "" {
		command += "[{" + below + "}]"
	}
	return command + "{" + above + "}"
}

var latexFonts = map[font]string{
	upright: `\mathrm`, bold: `\mathbf`, boldItalic: `\boldsymbol`, wordItalic: `\mathit`, sans: `\mathsf`,
	typewriter: `\mathtt`, blackboard: `\mathbb`, script: `\mathcal`, fraktur: `\mathfrak`,
}

// onWord is for letters, digits or a character that is no symbol.
func (f font) onWord(word string) string {
	isAlphanumeric := strings.Trim(word, letters+"0123456789.") == ""
	hasOnlyCapitals := strings.Trim(word, letters[:26]) == ""
	switch {
	case slices.Contains([]string{".", "/", "|", "@"}, word):
		return word
	case word == "%", word == "#":
		return `\` + word
	case !isAlphanumeric:
		return latexText(word, "")
	case f == italic:
		return word
	case f == blackboard && !hasOnlyCapitals: // These two fonts have other signs in the place of the rest.
		f = bold
	case f == script && !hasOnlyCapitals:
		f = wordItalic
	}
	return latexFonts[f] + "{" + word + "}"
}

func (f font) onSymbol(latex string) string {
	if f == boldItalic {
		return `\boldsymbol{` + latex + "}"
	}
	return latex
}

var latexTextCommands = map[string]string{
	"bold": `\textbf`, "italic": `\textit`, "typewriter": `\texttt`, "capitals": `\textsc`,
}

var latexTextSpaces = map[rune]string{'\u00a0': "~", '\u202f': `\,`, '\u2002': `\enspace{}`, '\u2003': `\quad{}`}

func latexText(words, class string) string {
	var escaped strings.Builder
	words = strings.ReplaceAll(words, "  ", " \u00a0") // LaTeX would make one space of several.
	for _, char := range tex.EscapeText(words) {
		s, isSymbol := symbols()[string(char)]
		switch {
		case latexTextSpaces[char] != "":
			escaped.WriteString(latexTextSpaces[char])
		case char == '‖':
			escaped.WriteString(`$\|$`)
		case isSymbol && char > unicode.MaxASCII:
			escaped.WriteString("$" + s.latex + "$")
		case unicode.IsSpace(char):
			escaped.WriteByte(' ')
		case unicode.IsGraphic(char):
			escaped.WriteRune(char)
		}
	}
	return cmp.Or(latexTextCommands[class], `\text`) + "{" + escaped.String() + "}"
}

func (p *parser) latexTable(lines []line, l layout) string {
	width := 0
	hasRules := len(l.barsBefore) > 0
	for _, line := range lines {
		width = max(width, len(line.cells))
		hasRules = hasRules || line.hasRule || line.hasRuleBelow
	}
	name, argument := p.latexEnvironment(l, width)
	var before, after, style string
	if name == "" || hasRules {
		name, argument = "array", l.preamble(width)
		if l.left+l.right != "" {
			fences := map[string]string{"": ".", "{": `\{`, "}": `\}`, "‖": `\|`}
			before, after = `\left`+cmp.Or(fences[l.left], l.left), `\right`+cmp.Or(fences[l.right], l.right)
		}
		if l.isDisplay {
			style = `\displaystyle `
		}
	}
	var rows []string
	for _, line := range lines {
		rows = append(rows, line.latex(style))
	}
	return before + `\begin{` + name + "}" + argument + strings.Join(rows, `\\`) + `\end{` + name + "}" + after
}

// latexEnvironment returns one that may stand within a formula and has enough columns, or "" if only an array will do.
func (p *parser) latexEnvironment(l layout, width int) (name, argument string) {
	const mostInMatrix = 10
	switch {
	case l.class == aligned.class:
		return "aligned", ""
	case l.name == "cases" && width <= 2, strings.HasSuffix(l.name, "matrix") && width <= mostInMatrix:
		return l.name, ""
	case width == 1 && p.isScript && l.left+l.right == "":
		return "subarray", "{" + cmp.Or(l.columns, "c")[:1] + "}"
	case width == 1 && l.columns == gathered.columns && (l.isDisplay || l.name == ""):
		return "gathered", ""
	}
	return "", ""
}

func (l layout) preamble(width int) string {
	columns := cmp.Or(l.columns, "c")
	var preamble strings.Builder
	for column := range width + 1 {
		if l.barsBefore[column] {
			preamble.WriteByte('|')
		}
		if column < width {
			preamble.WriteByte(columns[column%len(columns)])
		}
	}
	return "{" + preamble.String() + "}"
}

func (l line) latex(style string) string {
	var cells []string
	for _, atoms := range l.cells {
		cells = append(cells, style+latexOf(atoms))
	}
	row := strings.Join(cells, "&")
	if strings.HasPrefix(row, "[") || strings.HasPrefix(row, "*") { // LaTeX would take it for an option.
		row = "{}" + row
	}
	if l.hasRule {
		row = `\hline ` + row
	}
	if l.hasRuleBelow {
		row += `\\\hline`
	}
	return row
}
