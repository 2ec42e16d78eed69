package mathml

import (
	"cmp"
	"fmt"
	"strings"

	"golang.org/x/text/unicode/norm"

	"queenside/judge/internal/base/memo"
	"queenside/judge/internal/format/statement/tex"
)

// This file reads the commands that take arguments.

var (
	// classCommands give their argument the spaces of a class.
	classCommands = map[string]class{
		`\mathord`: ordinary, `\mathinner`: inner, `\mathbin`: binary, `\mathrel`: relation, `\mathopen`: opening,
		`\mathclose`: closing, `\mathpunct`: punctuation,
	}
	// decorations are classes of the style sheet, since browsers stretch no line.
	decorations = map[string]string{
		`\overline`: "overline", `\underline`: "underline", `\boxed`: "boxed", `\cancel`: "struck",
		`\bcancel`: "struck",
		`\sout`:    "struck",
	}
)

func (p *parser) command(t tex.Token) atom {
	defer p.descend()()
	name := t.Text
	if font, ok := fontCommands[name]; ok {
		p.font = font
		return plain(grouped(p.argument()))
	}
	if class, ok := textClasses[name]; ok {
		return plain(p.textArgument(class))
	}
	if class, ok := classCommands[name]; ok {
		a := p.argumentAsAtom()
		a.class = class
		a.latex = name + "{" + a.latex + "}"
		return a
	}
	if class, ok := decorations[name]; ok {
		return decorated(class, p.argument())
	}
	for _, read := range []func(string) (atom, bool){p.accent, p.fraction, p.stack, p.delimiter, p.modulus, p.other} {
		if a, isKnown := read(name); isKnown {
			return a
		}
	}
	if symbol, isSymbol := p.in.Symbol(t); isSymbol {
		return plain(text(symbol, ""))
	}
	return p.unknownCommand(t)
}

func decorated(class string, content part) atom {
	format := `\` + class + "{%s}"
	if class == "struck" {
		format = `\text{\sout{\ensuremath{%s}}}`
	}
	return plain(compose("mrow", classAttribute(class), format, content))
}

// argumentAsAtom keeps the class of an argument that is one atom.
func (p *parser) argumentAsAtom() atom {
	atoms := p.argumentAtoms()
	if len(atoms) == 1 {
		return atoms[0]
	}
	return plain(p.row(atoms))
}

func stretchy(mark string) string { return leaf("mo", ` stretchy="true" lspace="0" rspace="0"`, mark) }

// marked returns the next argument with a mark over or under it.
func (p *parser) marked(name, attributes, command, mark string) atom {
	return plain(compose(name, attributes, command+"{%s}%s", p.argument(), part{mathML: mark}))
}

func (p *parser) accent(name string) (_ atom, isKnown bool) {
	if mark, ok := accents()[name]; ok {
		attributes := ` stretchy="false"`
		if name == `\vec` {
			attributes += ` mathsize="70%"`
		}
		a := p.marked("mover", ` accent="true"`, name, leaf("mo", attributes, mark))
		if mayNest := strings.Count(a.latex, "{") > 1; mayNest { // amsmath fails on a script after nested accents.
			a.latex = "{" + a.latex + "}"
		}
		return a, true
	}
	if mark, ok := wideAccents()[name]; ok {
		command := strings.Replace(name, `\overarc`, `\overset{\frown}`, 1)
		return p.marked("mover", ` accent="true"`, command, stretchy(mark)), true
	}
	return atom{}, false
}

func (p *parser) fraction(name string) (_ atom, isKnown bool) {
	kind := strings.TrimLeft(name[1:], "dct")
	size := map[string]string{"d": "d", "c": "d", "t": "t"}[strings.TrimSuffix(name[1:], kind)]
	style := map[string]string{"d": ` displaystyle="true"`, "t": ` displaystyle="false"`}[size]
	format := `\` + size + kind + "{%s}{%s}"
	switch {
	case kind == "frac":
		p.isDisplay = false
		return plain(compose("mfrac", style, format, p.argument(), p.argument())), true
	case kind == "binom":
		p.isDisplay = false
		return plain(binomial(style, format, p.argument(), p.argument())), true
	case name == `\nicefrac`, name == `\sfrac`:
		return plain(grouped(sequence(p.argument(), p.identifier("/"), p.argument()))), true
	case name == `\sqrt`:
		if degree, hasDegree := p.in.Optional(); hasDegree {
			return plain(compose("mroot", "", `\sqrt[{%[2]s}]{%[1]s}`, p.argument(), p.apart(degree))), true
		}
		return plain(compose("msqrt", "", `\sqrt{%s}`, p.argument())), true
	}
	return atom{}, false
}

const noBar = ` linethickness="0"`

func binomial(style, format string, above, below part) part {
	stacked := compose("mfrac", noBar, format, above, below)
	return part{element("mrow", style, stretchy("("), stacked.mathML, stretchy(")")), stacked.latex}
}

func (p *parser) infixFraction(t tex.Token, numerator []atom) atom {
	above, below := p.row(numerator), p.row(p.atoms())
	switch t.Text {
	case `\choose`:
		return plain(binomial("", `\binom{%s}{%s}`, above, below))
	case `\atop`:
		return plain(compose("mfrac", noBar, `{%s\atop %s}`, above, below))
	}
	return plain(compose("mfrac", "", `\frac{%s}{%s}`, above, below))
}

// stack reads what sets one thing over or under another.
func (p *parser) stack(name string) (_ atom, isKnown bool) {
	if arrow, ok := longArrows()[name]; ok {
		// Some fonts lose the head of an arrow that is stretched.
		base := atom{class: relation, operator: arrow, attributes: ` stretchy="false"`, hasLimits: true}
		var below part
		if tokens, hasBelow := p.in.Optional(); hasBelow {
			below = p.apart(tokens)
		}
		above := p.script()
		base.latex = latexArrow(name, below.latex, above.latex)
		return withScripts(base, below.mathML, element("mrow", "", space(0.3), above.mathML, space(0.3))), true
	}
	var brace atom
	switch name {
	case `\overset`, `\stackrel`, `\underset`:
		mark := p.script()
		base := p.argumentAsAtom()
		base.latex = name + "{" + mark.latex + "}{" + base.latex + "}"
		if name == `\underset` {
			return base.within("munder", mark.mathML), true
		}
		return base.within("mover", mark.mathML), true
	case `\overbrace`:
		brace = p.marked("mover", "", name, stretchy("⏞"))
	case `\underbrace`:
		brace = p.marked("munder", "", name, stretchy("⏟"))
	default:
		return atom{}, false
	}
	brace.hasLimits = true
	return brace, true
}

var sizedDelimiter = memo.Regexp(`^\\([bB]igg?)([lrm]?)$`)

func (p *parser) delimiter(name string) (_ atom, isKnown bool) {
	if name == `\left` {
		return p.fenced(), true
	}
	parts := sizedDelimiter().FindStringSubmatch(name)
	if parts == nil {
		return atom{}, false
	}
	size := map[string]string{"big": "1.2em", "Big": "1.8em", "bigg": "2.4em", "Bigg": "3em"}[parts[1]]
	class := map[string]class{"l": opening, "r": closing, "m": relation}[parts[2]]
	attributes := fmt.Sprintf(` stretchy="true" symmetric="true" minsize="%s" maxsize="%[1]s"`, size)
	fence := p.fence()
	operator := cmp.Or(fence.text, "\u200b")
	return atom{class: class, operator: operator, attributes: attributes, latex: fence.after(name)}, true
}

// fence reads the character after \left or its like. A full stop stands for none.
func (p *parser) fence() symbol {
	t := p.in.NextSolid()
	special := map[string]symbol{
		".": {latex: "."}, "<": symbols()[`\langle`], ">": symbols()[`\rangle`], "/": {text: "/", latex: "/"},
		"|": {text: "|", latex: "|"}, `\mid`: {text: "|", latex: "|"},
	}
	if s, isSpecial := special[t.Text]; isSpecial {
		return s
	}
	s, isSymbol := symbols()[t.Text]
	if !isSymbol {
		p.failf("%.20q is no bracket", t.Text)
	}
	return s
}

func (p *parser) fenced() atom {
	var atoms []atom
	var latex []string
	addFence := func(command string, c class) {
		fence := p.fence()
		latex = append(latex, fence.after(command))
		if fence.text != "" {
			atoms = append(atoms, atom{class: c, operator: fence.text, attributes: ` stretchy="true" symmetric="true"`})
		}
	}
	addFence(`\left`, opening)
	for {
		between := p.atoms()
		atoms = append(atoms, between...)
		latex = append(latex, latexOf(between))
		switch t := p.in.Next(); {
		case t.Is(`\middle`):
			addFence(t.Text, relation)
		case t.Is(`\right`):
			addFence(t.Text, closing)
			return plain(part{element("mrow", "", spaced(atoms, p.isScript)...), joined(latex...)})
		default:
			p.failf(`a \left has no \right`)
			return atom{}
		}
	}
}

func (p *parser) modulus(name string) (_ atom, isKnown bool) {
	var content part
	var before, after string
	switch name {
	case `\mod`:
		return atom{class: binary, operator: "mod", latex: `\bmod`}, true
	case `\pmod`, `\pod`:
		before, after = p.identifier("(").mathML, p.identifier(")").mathML
		if name == `\pmod` {
			before += leaf("mi", "", "mod") + space(0.333)
		}
		content = p.argument()
		content.latex = name + "{" + content.latex + "}"
	case `\tag`: // LaTeX takes its own only once in a line, and only in some environments.
		p.in.Take("*")
		before, after = space(1.5)+text("(", "").mathML, text(")", "").mathML
		content = p.textArgument("")
		content.latex = `\qquad(` + content.latex + ")"
	default:
		return atom{}, false
	}
	return plain(part{element("mrow", "", space(0.444), before, content.mathML, after), content.latex}), true
}

func (p *parser) other(name string) (_ atom, isKnown bool) {
	switch name {
	case `\begin`:
		return plain(p.environment()), true
	case `\substack`:
		p.isScript = true
		return plain(grouped(p.argument())), true
	case `\begingroup`:
		return plain(grouped(p.row(p.group(`\endgroup`)))), true
	case `\operatorname`:
		if p.in.Take("*") {
			name += "*"
		}
		p.font = upright
		return p.operator(name), true
	case `\mathop`:
		return p.operator(name), true
	case `\not`:
		return p.negated(), true
	case `\phantom`, `\hphantom`:
		return plain(compose("mphantom", "", name+"{%s}", p.argument())), true
	case `\textcolor`:
		return styled(p.colour(), p.argument()), true
	case `\fbox`:
		return decorated("boxed", p.textArgument("")), true
	case `\hspace`, `\mspace`:
		p.in.Take("*")
		ems, _ := tex.Ems(p.in.Name())
		return blankOf(ems), true
	case `\kern`, `\mkern`, `\hskip`, `\mskip`:
		ems, _ := tex.Ems(p.in.Length())
		return blankOf(ems), true
	}
	return atom{}, false
}

func (p *parser) operator(command string) atom {
	name := p.argument()
	hasLimits := p.isDisplay && command != `\operatorname`
	return atom{class: function, before: name.mathML, latex: command + "{" + name.latex + "}", hasLimits: hasLimits}
}

func (p *parser) negated() atom {
	const slash = "\u0338"
	t := p.in.NextSolid()
	p.in.Unread(t)
	atoms := p.argumentAtoms()
	switch {
	case t.Is("|"):
		return atom{class: relation, operator: "∤", latex: `\nmid`}
	case len(atoms) == 1 && atoms[0].operator != "":
		atoms[0].operator = norm.NFC.String(atoms[0].operator + slash)
		atoms[0].latex = joined(`\not`, atoms[0].latex)
		return atoms[0]
	}
	return decorated("struck", p.row(atoms))
}

// styled takes a style that is attributes in MathML, and a command in LaTeX.
func styled(style, content part) atom {
	return plain(part{element("mstyle", style.mathML, content.mathML), joined("{", style.latex, content.latex, "}")})
}

// restInStyle reads the rest of a row, after a command that changes its size or its colour.
func (p *parser) restInStyle(t tex.Token) atom {
	style := part{` displaystyle="false" scriptlevel="1"`, t.Text}
	switch t.Text {
	case `\color`:
		style = p.colour()
	case `\displaystyle`, `\textstyle`:
		p.isDisplay = t.Is(`\displaystyle`)
		p.isScript = false
		style.mathML = fmt.Sprintf(` displaystyle="%t" scriptlevel="0"`, p.isDisplay)
	}
	return styled(style, p.row(p.atoms()))
}
