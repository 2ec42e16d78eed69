package mathml

import (
	"slices"
	"strings"
	"unicode"

	"queenside/judge/internal/base/diagnostic"
	"queenside/judge/internal/format/statement/tex"
)

// This file reads the numbers, the letters and the text of a formula.

func (p *parser) characters(first tex.Token, r reach) atom {
	isProse := func(t tex.Token) bool {
		isOtherScript := t.Rune() > unicode.MaxASCII && !unicode.In(t.Rune(), unicode.Greek, unicode.Latin)
		return t.Kind == tex.Char && isOtherScript && symbols()[t.Text] == symbol{}
	}
	isLetter := func(t tex.Token) bool { return t.Kind == tex.Char && unicode.IsLetter(t.Rune()) }
	switch {
	case r == oneToken && first.IsDigit():
		return plain(p.number(first.Text))
	case r == oneToken:
	case first.IsDigit():
		return plain(p.number(p.digits(first)))
	case isProse(first):
		return plain(text(p.run(first, isProse), ""))
	case isLetter(first) && p.font != italic:
		return plain(p.identifier(p.run(first, isLetter)))
	}
	return plain(p.identifier(first.Text))
}

func (p *parser) run(first tex.Token, continues func(tex.Token) bool) string {
	var run strings.Builder
	t := first
	for ; continues(t); t = p.in.Next() {
		run.WriteString(t.Text)
	}
	p.in.Unread(t)
	return run.String()
}

func (p *parser) digits(first tex.Token) string {
	whole := p.run(first, tex.Token.IsDigit)
	point, next := p.in.Next(), p.in.Next()
	if point.Is(".") && next.IsDigit() {
		return whole + "." + p.run(next, tex.Token.IsDigit)
	}
	p.in.Unread(next)
	p.in.Unread(point)
	return whole
}

func (p *parser) number(digits string) part {
	if p.font == typewriter {
		return part{leaf("mn", classAttribute("typewriter"), digits), p.font.onWord(digits)}
	}
	return part{leaf("mn", "", p.font.apply(digits)), p.font.onWord(digits)}
}

// identifier is for all that needs no space around it. A browser slants one letter, unless it is told not to.
func (p *parser) identifier(name string) part {
	first := []rune(name)[0]
	isGreekCapital := unicode.Is(unicode.Greek, first) && unicode.IsUpper(first)
	switch {
	case p.font == typewriter:
		return text(name, "typewriter")
	case !unicode.IsLetter(first), p.font == upright, isGreekCapital:
		return part{leaf("mi", ` mathvariant="normal"`, name), p.font.onWord(name)}
	}
	return part{leaf("mi", "", p.font.apply(name)), p.font.onWord(name)}
}

// text keeps its spaces, which a browser would drop at either end.
func text(words, class string) part {
	return part{leaf("mtext", classAttribute(class), strings.ReplaceAll(words, " ", "\u00a0")), latexText(words, class)}
}

// textArgument reads the argument of \text or its like, which may hold formulas again.
func (p *parser) textArgument(class string) part {
	defer p.descend()()
	in := p.macros.Read(p.in.Argument())
	outer := p.in
	p.in = in
	pieces := p.textPieces(class)
	if p.err == nil {
		p.in = outer
	}
	if len(pieces) == 1 {
		return grouped(pieces[0])
	}
	return grouped(sequence(pieces...))
}

func (p *parser) textPieces(class string) (pieces []part) {
	var words strings.Builder
	add := func(piece part) {
		if words.Len() > 0 {
			pieces = append(pieces, text(ligatures(words.String(), class), class))
			words.Reset()
		}
		if piece.mathML != "" {
			pieces = append(pieces, piece)
		}
	}
	for t := p.in.Next(); t.Kind != tex.End; t = p.in.Next() {
		innerClass, isText := textClasses[t.Text]
		switch {
		case t.IsBlank():
			words.WriteByte(' ')
		case t.Is("~"):
			words.WriteRune('\u00a0')
		case t.Is("{"), t.Is("}"):
			add(part{})
		case t.Is("$"), t.Is(`\(`):
			add(p.formulaInText())
		case t.Kind == tex.Verbatim:
			add(text(t.Text, "typewriter"))
		case t.Kind != tex.Command:
			words.WriteString(t.Text)
		case isText:
			add(p.textArgument(innerClass))
		default:
			add(part{})
			add(p.commandInText(t, class))
		}
	}
	add(part{})
	return pieces
}

func ligatures(words, class string) string {
	if class == "typewriter" {
		return words
	}
	return strings.NewReplacer("``", "“", "''", "”", "---", "—", "--", "–").Replace(words)
}

// commandInText also takes the commands of formulas, as MathJax's users expect.
func (p *parser) commandInText(command tex.Token, class string) part {
	if symbol, isSymbol := p.in.Symbol(command); isSymbol {
		return text(symbol, class)
	}
	if _, isSwitch := fontSwitches[command.Text]; isSwitch {
		return part{}
	}
	switch name := command.Text; name {
	case `\\`: // It is nothing to LaTeX, a new line to KaTeX, and a backslash to some authors.
		p.unknown = append(p.unknown, command)
		return text(name, "typed")
	case `\textcolor`:
		return p.row([]atom{styled(p.colour(), p.textArgument(class))})
	case `\color`:
		colour := p.colour()
		p.braceRestOfGroup()
		return p.row([]atom{styled(colour, p.textArgument(class))})
	case `\underline`, `\sout`, `\cancel`, `\bcancel`:
		return p.row([]atom{decorated(decorations[name], p.textArgument(class))})
	}
	defer p.descend()()
	p.isInText = true
	a, isShown := p.atom(command, oneToken)
	if !isShown {
		return part{}
	}
	return p.row([]atom{a})
}

// braceRestOfGroup makes an argument of all that a switch such as \color holds for.
func (p *parser) braceRestOfGroup() {
	var tokens []tex.Token
	t := p.in.Next()
	for depth := 0; t.Kind != tex.End && (depth > 0 || !t.Is("}")); t = p.in.Next() {
		switch {
		case t.Is("{"):
			depth++
		case t.Is("}"):
			depth--
		}
		tokens = append(tokens, t)
	}
	p.in.Unread(t)
	p.in.Unread(tex.Braced(tokens)...)
}

// precedesWordSpace holds if a blank comes next, and no operator beside it brings a space of its own.
func (p *parser) precedesWordSpace(before []atom) bool {
	if len(before) == 0 || !p.peek().IsBlank() {
		return false
	}
	last := before[len(before)-1].class
	return last != binary && last != relation && !p.precedesOperator() && !endsRow(p.peek())
}

func wordSpace() atom {
	a := plain(text(" ", ""))
	a.class = blank
	return a
}

func (p *parser) formulaInText() part {
	defer p.descend()()
	p.isInText = false
	var tokens []tex.Token
	for t := p.in.Next(); !t.Is("$") && !t.Is(`\)`); t = p.in.Next() {
		if t.Kind == tex.End {
			p.failf("a formula within its text is never closed")
			return part{}
		}
		tokens = append(tokens, t)
	}
	return grouped(p.apart(tokens))
}

// unknownCommand shows one as it was typed, with the braces of its first argument.
func (p *parser) unknownCommand(command tex.Token) atom {
	p.unknown = append(p.unknown, command)
	typed := part{text(command.Text, "typed").mathML, command.Text} // LaTeX may know it.
	if !p.in.Take("{") {
		return plain(typed)
	}
	brace := func(char string) part { return part{text(char, "typed").mathML, char} }
	return plain(sequence(typed, brace("{"), p.row(p.group("}")), brace("}")))
}

func (p *parser) report(_ *diagnostic.Place, message string) { p.failf("%s", message) }

// These change nothing that a page could show.
var (
	invisible = strings.Fields(`\nonumber \notag \relax \protect \allowbreak \nobreak \mathstrut \strut \limits
		\nolimits \hfill \hline \smash \mathclap \mathllap \mathrlap \rlap \llap \ensuremath \noindent \xspace \/ \- \@
		\tiny \scriptsize \footnotesize \small \normalsize \large \Large \LARGE \huge \Huge`)
	invisibleWithArgument = strings.Fields(`\label \vspace \vphantom \cline`)
)

func (p *parser) skipsInvisible(command tex.Token) bool {
	if slices.Contains(invisibleWithArgument, command.Text) {
		p.in.Argument()
		return true
	}
	return slices.Contains(invisible, command.Text)
}
