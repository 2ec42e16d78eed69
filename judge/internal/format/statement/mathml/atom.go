package mathml

import (
	"fmt"
	"html"
	"strings"
)

// class decides the space around an atom, as in TeX.
type class int

const (
	ordinary class = iota
	inner
	binary
	relation
	opening
	closing
	punctuation
	large
	function
	// blank is a space that was typed. It has no say in the spaces that its neighbours get.
	blank
)

// atom is an item of a row. It is written only once its neighbours are known.
type atom struct {
	class class
	// operator is the text of an <mo>, which stands between before and after. Other atoms have only before.
	operator, attributes string
	before, after        string
	// hasLimits puts scripts under and over the atom.
	hasLimits bool
	// latex is the whole atom's.
	latex string
}

// part is a piece of a formula, written both ways.
type part struct{ mathML, latex string }

var nothing = part{element("mrow", ""), "{}"}

// compose returns an element whose LaTeX is a format, with a %s for each child.
func compose(name, attributes, format string, children ...part) part {
	var mathML []string
	var latex []any
	for _, child := range children {
		mathML = append(mathML, child.mathML)
		latex = append(latex, child.latex)
	}
	return part{element(name, attributes, mathML...), fmt.Sprintf(format, latex...)}
}

// sequence returns parts as one.
func sequence(parts ...part) part {
	var mathML, latex []string
	for _, p := range parts {
		mathML = append(mathML, p.mathML)
		latex = append(latex, p.latex)
	}
	return part{element("mrow", "", mathML...), joined(latex...)}
}

func element(name, attributes string, children ...string) string {
	return "<" + name + attributes + ">" + strings.Join(children, "") + "</" + name + ">"
}

func leaf(name, attributes, text string) string {
	return element(name, attributes, html.EscapeString(text))
}

func classAttribute(name string) string {
	if name == "" {
		return ""
	}
	return ` class="` + name + `"`
}

func space(ems float64) string { return element("mspace", fmt.Sprintf(` width="%.3gem"`, ems)) }

func plain(p part) atom { return atom{before: p.mathML, latex: p.latex} }

func blankOf(ems float64) atom {
	const widest = 20
	ems = min(max(0, ems), widest)
	return atom{class: blank, before: space(ems), latex: latexSpace(ems)}
}

// within returns the atom as the first child of an element. It leaves the LaTeX as it is.
func (a atom) within(name string, siblings ...string) atom {
	a.before = "<" + name + ">" + a.before
	a.after += strings.Join(siblings, "") + "</" + name + ">"
	return a
}

// eighteenths of an em are TeX's unit for the spaces between atoms.
const (
	thin   = 3
	medium = 4
	thick  = 5
)

// spaceBetween follows TeX's table. Scripts get only the spaces around the names of functions.
func spaceBetween(left, right class, isScript bool) int {
	isName := func(c class) bool { return c == function || c == large }
	isValue := func(c class) bool { return c == ordinary || c == inner || isName(c) }
	switch {
	case isName(left) && isValue(right), isName(right) && (isValue(left) || left == closing):
		return thin
	case isScript, left == opening, right == closing, right == punctuation, left == relation && right == relation:
		return 0
	case left == punctuation:
		return thin
	case left == relation, right == relation:
		return thick
	case left == binary, right == binary:
		return medium
	case left == inner, right == inner:
		return thin
	}
	return 0
}

// settleSigns makes ordinary each binary operator that lacks an operand, such as the minus of -1.
func settleSigns(atoms []atom) {
	previous := &atom{class: opening}
	for i := range atoms {
		a := &atoms[i]
		if a.class == blank {
			continue
		}
		followsValue := previous.class == ordinary || previous.class == inner || previous.class == closing
		if a.class == binary && !followsValue {
			a.class = ordinary
		}
		if previous.class == binary && (a.class == relation || a.class == closing || a.class == punctuation) {
			previous.class = ordinary
		}
		previous = a
	}
	if previous.class == binary {
		previous.class = ordinary
	}
}

// spaced returns the markup of each atom. A browser's own spaces are off, since it goes by the character alone.
func spaced(atoms []atom, isScript bool) []string {
	settleSigns(atoms)
	// gaps has the space before each atom, and after the last.
	gaps := make([]int, len(atoms)+1)
	previous := opening
	for i, a := range atoms {
		if a.class != blank {
			gaps[i] = spaceBetween(previous, a.class, isScript)
			previous = a.class
		}
	}
	items := make([]string, len(atoms))
	for i, a := range atoms {
		switch {
		case a.operator != "":
			spacing := fmt.Sprintf(` lspace="%s" rspace="%s"`, widthOf(gaps[i]), widthOf(gaps[i+1]))
			items[i] = a.before + leaf("mo", a.attributes+spacing, a.operator) + a.after
			gaps[i+1] = 0
		case gaps[i] > 0:
			items[i] = space(float64(gaps[i])/18) + a.before + a.after
		default:
			items[i] = a.before + a.after
		}
	}
	return items
}

func widthOf(eighteenths int) string {
	if eighteenths == 0 {
		return "0"
	}
	return fmt.Sprintf("%.2fem", float64(eighteenths)/18)
}

// row returns atoms as one element.
func (p *parser) row(atoms []atom) part {
	items := spaced(atoms, p.isScript)
	if len(items) == 1 {
		return part{items[0], latexOf(atoms)}
	}
	return part{element("mrow", "", items...), latexOf(atoms)}
}

// breakable groups the atoms of a long formula in running text, so that the style sheet can break lines between them.
func breakable(atoms []atom) string {
	const shortestGroup = 3
	var groups strings.Builder
	items := spaced(atoms, false)
	start := 0
	for i, a := range atoms {
		mayBreak := a.class == relation || a.class == punctuation || a.class == binary
		if mayBreak && i+1-start >= shortestGroup || i == len(atoms)-1 {
			groups.WriteString(element("mrow", "", items[start:i+1]...))
			start = i + 1
		}
	}
	return groups.String()
}
