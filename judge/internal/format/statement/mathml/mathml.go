// Package mathml turns the TeX of a formula into MathML Core, which browsers show without a script. What that lacks,
// such as the alignment of a table's columns, is left to classes of the statements' style sheet. It also writes what
// it has read as LaTeX that compiles, since pages take much that LaTeX refuses.
package mathml

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"queenside/judge/internal/format/statement/tex"
)

// The limits on one formula.
const (
	MaxTokens = 20_000
	MaxDepth  = 50
)

// Style is where a formula stands.
type Style int

// The styles.
const (
	Inline Style = iota
	Display
)

// Formula is what became of one.
type Formula struct {
	// MathML is empty if Err is set, and so is LaTeX, which has no dollars around it.
	MathML, LaTeX string
	// Unknown are the commands that the MathML shows as they were typed.
	Unknown []tex.Token
	Err     error
}

// Convert reads a formula whose macros have been expanded.
func Convert(tokens []tex.Token, style Style) Formula {
	if len(tokens) > MaxTokens {
		return Formula{Err: fmt.Errorf("it has more than %d tokens", MaxTokens)}
	}
	p := &parser{state: state{isDisplay: style == Display}}
	macros := tex.NewMacros(p.report)
	p.in = macros.Read(tokens)
	p.macros = macros

	lines := p.lines()
	if rest := p.in.Next(); rest.Kind != tex.End {
		p.failf("%s has nothing that opens it", rest.Text)
	}
	if p.err != nil {
		return Formula{Err: p.err}
	}
	whole := p.math(lines)
	return Formula{MathML: whole.mathML, LaTeX: whole.latex, Unknown: p.unknown}
}

func (p *parser) math(lines []line) part {
	const longestUnbroken = 12
	var attributes string
	if p.isDisplay {
		attributes = ` display="block"`
	}
	if len(lines) > 1 {
		return compose("math", attributes, "%s", p.implicitTable(lines))
	}
	atoms := lines[0].withAmpersands()
	if !p.isDisplay && len(atoms) > longestUnbroken {
		return part{element("math", ` class="long"`, breakable(atoms)), latexOf(atoms)}
	}
	return compose("math", attributes, "%s", p.row(atoms))
}

// state is what holds to the end of a group.
type state struct {
	font                font
	isDisplay, isScript bool
	// isInText holds in the arguments of a command that stands in \text, whose words keep their spaces.
	isInText bool
}

type parser struct {
	state
	in      *tex.Reader
	macros  *tex.Macros
	depth   int
	unknown []tex.Token
	// err is the first. Once it is set, there is no more input.
	err error
}

func (p *parser) failf(format string, args ...any) {
	if p.err == nil {
		p.err = fmt.Errorf(format, args...)
	}
	p.in = p.macros.Read(nil)
}

var errTooDeep = errors.New("it is nested too deeply")

// descend bounds the recursion. It returns what restores the state.
func (p *parser) descend() (ascend func()) {
	saved := p.state
	p.depth++
	if p.depth > MaxDepth {
		p.failf("%w", errTooDeep)
	}
	return func() {
		p.state = saved
		p.depth--
	}
}

var rowEnds = []string{"}", "&", `\\`, `\cr`, `\newline`, `\end`, `\right`, `\middle`, `\endgroup`}

func endsRow(t tex.Token) bool { return t.Kind == tex.End || slices.ContainsFunc(rowEnds, t.Is) }

// atoms reads to the end of a row, and leaves what ends it unread.
func (p *parser) atoms() (atoms []atom) {
	defer p.descend()()
	for {
		if p.isInText && p.precedesWordSpace(atoms) {
			atoms = append(atoms, wordSpace())
		}
		t := p.in.NextSolid()
		if endsRow(t) {
			p.in.Unread(t)
			return atoms
		}
		if font, isSwitch := fontSwitches[t.Text]; isSwitch {
			p.font = font
			continue
		}
		switch t.Text {
		case `\over`, `\choose`, `\atop`:
			return []atom{p.infixFraction(t, atoms)}
		case `\displaystyle`, `\textstyle`, `\scriptstyle`, `\scriptscriptstyle`, `\color`:
			return append(atoms, p.restInStyle(t))
		}
		if a, isShown := p.scripted(t); isShown {
			atoms = append(atoms, a)
		}
	}
}

func (p *parser) peek() tex.Token {
	t := p.in.Next()
	p.in.Unread(t)
	return t
}

// scripted reads an atom with its subscript, superscript and primes. A second subscript goes on an empty atom.
func (p *parser) scripted(first tex.Token) (_ atom, isShown bool) {
	base := plain(nothing)
	if first.Is("^") || first.Is("_") || first.Is("'") {
		p.in.Unread(first)
	} else if base, isShown = p.atom(first, wholeWords); !isShown {
		return base, false
	}
	var below, above part
	var primes int
	var limits string
	for {
		following := p.peek()
		switch t := p.in.NextSolid(); {
		case t.Is("_") && below == part{}:
			below = p.script()
		case t.Is("^") && above == part{}:
			above = p.script()
		case t.Is("'"):
			primes++
		case t.Is(`\limits`), t.Is(`\nolimits`):
			base.hasLimits = t.Is(`\limits`)
			limits = t.Text
		default:
			p.in.Unread(t)
			if p.isInText && following.IsBlank() {
				p.in.Unread(following)
			}
			base.latex = withLimits(base, limits)
			base.latex = withLaTeXScripts(base.latex, primes, below, above)
			return withScripts(withPrimes(base, primes), below.mathML, above.mathML), true
		}
	}
}

// withPrimes makes them no superscript, since fonts have them raised already.
func withPrimes(base atom, primes int) atom {
	if primes == 0 {
		return base
	}
	return base.within("mrow", leaf("mi", ` mathvariant="normal"`, strings.Repeat("′", primes)))
}

func withScripts(base atom, below, above string) atom {
	names := []string{"msub", "msup", "msubsup"}
	if base.hasLimits {
		names = []string{"munder", "mover", "munderover"}
	}
	switch {
	case below != "" && above != "":
		return base.within(names[2], below, above)
	case below != "":
		return base.within(names[0], below)
	case above != "":
		return base.within(names[1], above)
	}
	return base
}

func (p *parser) script() part {
	defer p.descend()()
	p.isScript = true
	p.isDisplay = false
	return p.argument()
}

func (p *parser) argument() part { return p.row(p.argumentAtoms()) }

// argumentAtoms reads a group, or else one token, so that \frac12 is a half.
func (p *parser) argumentAtoms() []atom {
	defer p.descend()()
	t := p.in.NextSolid()
	switch {
	case t.Is("{"):
		return p.group("}")
	case endsRow(t), t.Is("^"), t.Is("_"):
		p.failf("a command or a script lacks its argument")
		return nil
	}
	if a, isShown := p.atom(t, oneToken); isShown {
		return []atom{a}
	}
	return nil
}

// group reads to a closer, and takes it.
func (p *parser) group(closer string) []atom {
	lines := p.lines()
	if !p.in.Next().Is(closer) {
		p.failf("it lacks a %s", closer)
	}
	if len(lines) > 1 {
		return []atom{plain(p.implicitTable(lines))}
	}
	return lines[0].withAmpersands()
}

// apart reads tokens that have been taken out of the input as a group.
func (p *parser) apart(tokens []tex.Token) part {
	p.in.Unread(tex.Braced(tokens)...)
	return p.argument()
}

// reach is how much of a number or an upright word is one atom.
type reach int

const (
	wholeWords reach = iota
	oneToken
)

// atom reads what a token begins. Some commands show nothing.
func (p *parser) atom(t tex.Token, r reach) (_ atom, isShown bool) {
	if ems, isSpace := spaces[t.Text]; isSpace && t.Kind != tex.Verbatim {
		return blankOf(ems), true
	}
	switch {
	case t.Kind == tex.Verbatim, t.Kind == tex.Listing:
		return plain(text(t.Text, "typewriter")), true
	case t.Is("{"):
		return plain(grouped(p.row(p.group("}")))), true
	case t.Is("$"):
		p.failf("it has a $ inside it; write \\$ for a dollar")
		return atom{}, false
	case t.Kind == tex.Command && p.skipsInvisible(t):
		return atom{}, false
	}
	if s, isSymbol := symbols()[t.Text]; isSymbol {
		return p.symbol(t, s), true
	}
	if t.Kind == tex.Char {
		return p.characters(t, r), true
	}
	return p.command(t), true
}

func (p *parser) symbol(t tex.Token, s symbol) atom {
	switch s.class {
	case ordinary:
		return plain(part{p.identifier(s.text).mathML, p.font.onSymbol(s.latex)})
	case function:
		hasLimits := p.isDisplay && slices.Contains(strings.Fields(functionsWithLimits), s.text)
		return atom{class: function, before: leaf("mi", "", s.text), latex: s.latex, hasLimits: hasLimits}
	case large:
		isIntegral := strings.ContainsAny(s.text, "∫∬∭∮")
		hasLimits := p.isDisplay && !isIntegral
		attributes := ` movablelimits="false"`
		return atom{class: large, operator: s.text, attributes: attributes, latex: s.latex, hasLimits: hasLimits}
	}
	if p.font == typewriter && t.Kind == tex.Char {
		return plain(text(t.Text, "typewriter"))
	}
	if t.Is(`\dots`) && p.precedesOperator() {
		s.text = "⋯"
	}
	return atom{class: s.class, operator: s.text, attributes: ` stretchy="false"`, latex: s.latex}
}

func (p *parser) precedesOperator() bool {
	next := p.in.NextSolid()
	p.in.Unread(next)
	class := symbols()[next.Text].class
	return class == binary || class == relation
}
