package mathml

import (
	"strings"

	"queenside/judge/internal/format/statement/tex"
)

// line is a row of a matrix or its like.
type line struct {
	cells [][]atom
	// hasRule and hasRuleBelow are for \hline.
	hasRule, hasRuleBelow bool
}

var ampersand = atom{class: binary, operator: "&", latex: `\mathbin{\&}`}

// withAmpersands is for a line by itself. It has nothing to be aligned with, so a & b is the operator.
// In a &= b it is only left over from a longer formula.
func (l line) withAmpersands() []atom {
	atoms := l.cells[0]
	for _, cell := range l.cells[1:] {
		if len(cell) == 0 || cell[0].class != relation {
			atoms = append(atoms, ampersand)
		}
		atoms = append(atoms, cell...)
	}
	return atoms
}

func isBesideRelation(left, right []atom) bool {
	return len(left) > 0 && left[len(left)-1].class == relation || len(right) > 0 && right[0].class == relation
}

// showAmpersands is for lines that no environment gives columns. An & aligns them only beside a relation, or at the
// start of a line if the first line is aligned too. Any other is the operator.
func showAmpersands(lines []line) {
	for i, l := range lines {
		mayIndent := i == 0 || len(lines[0].cells) > 1
		cells := [][]atom{l.cells[0]}
		for column, cell := range l.cells[1:] {
			isIndent := mayIndent && column == 0 && len(l.cells[0]) == 0
			if isIndent || isBesideRelation(l.cells[column], cell) {
				cells = append(cells, cell)
				continue
			}
			last := &cells[len(cells)-1]
			*last = append(append(*last, ampersand), cell...)
		}
		lines[i].cells = cells
	}
}

// implicitTable is for lines outside any environment, which KaTeX's users write.
func (p *parser) implicitTable(lines []line) part {
	showAmpersands(lines)
	return p.table(lines, implicitLayout(lines))
}

// layout is how an environment is set.
type layout struct {
	// columns has l, c or r for each, and starts again when it runs out.
	columns     string
	left, right string
	// barsBefore has the columns that have a line to their left, and the one after the last.
	barsBefore map[int]bool
	// class is the style sheet's, for the space between columns.
	class     string
	isDisplay bool
	// name is the environment's, without a star.
	name string
}

var (
	aligned  = layout{columns: "rl", class: "aligned", isDisplay: true}
	gathered = layout{columns: "c", isDisplay: true}
	layouts  = map[string]layout{
		"matrix": {columns: "c"}, "smallmatrix": {columns: "c"}, "array": {}, "subarray": {}, "tabular": {},
		"pmatrix": {columns: "c", left: "(", right: ")"}, "bmatrix": {columns: "c", left: "[", right: "]"},
		"Bmatrix": {columns: "c", left: "{", right: "}"}, "vmatrix": {columns: "c", left: "|", right: "|"},
		"Vmatrix": {columns: "c", left: "‖", right: "‖"},
		"cases":   {columns: "l", left: "{"}, "dcases": {columns: "l", left: "{", isDisplay: true},
		"rcases":  {columns: "l", right: "}"},
		"aligned": aligned, "align": aligned, "split": aligned, "flalign": aligned, "alignat": aligned,
		"alignedat": aligned, "eqnarray": {columns: "rcl", isDisplay: true},
		"gathered": gathered, "gather": gathered, "multline": gathered, "equation": gathered, "displaymath": gathered,
	}
)

// IsDisplayEnvironment reports whether an environment is a formula by itself, without dollars around it.
func IsDisplayEnvironment(name string) bool {
	name = strings.TrimSuffix(name, "*")
	isInner := strings.HasSuffix(name, "ed") || name == "alignedat" || name == "split" || name == "dcases"
	return layouts[name].isDisplay && !isInner
}

// InnerEnvironment returns what LaTeX takes within a formula in place of a display environment, and its arguments.
func InnerEnvironment(name string) (inner, arguments string) {
	switch strings.TrimSuffix(name, "*") {
	case "align", "flalign":
		return "aligned", ""
	case "alignat":
		return "alignedat", ""
	case "eqnarray":
		return "array", "{rcl}"
	}
	return "gathered", ""
}

func implicitLayout(lines []line) layout {
	for _, l := range lines {
		if len(l.cells) > 1 {
			return layout{columns: aligned.columns, class: aligned.class}
		}
	}
	return layout{columns: "c", class: "stack"}
}

// lines returns at least one, with at least one cell.
func (p *parser) lines() []line {
	lines := []line{{}}
	for {
		last := &lines[len(lines)-1]
		first := p.in.NextSolid()
		if first.Is(`\hline`) {
			last.hasRule = true
			continue
		}
		p.in.Unread(first)
		last.cells = append(last.cells, p.atoms())
		switch t := p.in.Next(); {
		case t.Is("&"):
		case t.Is(`\\`), t.Is(`\cr`), t.Is(`\newline`):
			p.in.SkipLineBreakOptions()
			lines = append(lines, line{})
		default:
			p.in.Unread(t)
			if isEmpty := len(last.cells) == 1 && len(last.cells[0]) == 0; isEmpty && len(lines) > 1 {
				lines[len(lines)-2].hasRuleBelow = last.hasRule
				return lines[:len(lines)-1]
			}
			return lines
		}
	}
}

func (p *parser) environment() part {
	name := p.in.Name()
	kind := strings.TrimSuffix(name, "*")
	l, isKnown := layouts[kind]
	switch {
	case !isKnown:
		p.failf("the environment %.40s is not known", name)
	case l.columns == "":
		p.in.Optional()
		l.columns, l.barsBefore = splitRules(tex.RuledColumns(p.in.Argument()))
	case strings.HasSuffix(kind, "at"):
		p.in.Argument()
	}
	l.name = kind
	p.isDisplay = l.isDisplay
	lines := p.lines()
	if !p.in.Next().Is(`\end`) || p.in.Name() != name {
		p.failf(`\begin{%.40s} has no \end`, name)
	}
	if hasOneColumn := l.columns == gathered.columns && l.isDisplay; hasOneColumn {
		showAmpersands(lines)
	}
	table := p.table(lines, l)
	if l.left == "" && l.right == "" {
		return table
	}
	fence := func(char string) string {
		if char == "" {
			return ""
		}
		return stretchy(char)
	}
	return part{element("mrow", "", fence(l.left), table.mathML, fence(l.right)), table.latex}
}

func (p *parser) table(lines []line, l layout) part {
	var rows []string
	for _, line := range lines {
		var cells []string
		for i, atoms := range line.cells {
			cells = append(cells, p.cell(atoms, l, i))
		}
		class := classIf(line.hasRule, "ruled") + classIf(line.hasRuleBelow, "underruled")
		rows = append(rows, element("mtr", classAttribute(strings.TrimSpace(class)), cells...))
	}
	attributes := classAttribute(l.class)
	if l.isDisplay || l.class != "" && p.isDisplay {
		attributes += ` displaystyle="true"`
	}
	return part{element("mtable", attributes, rows...), p.latexTable(lines, l)}
}

func (p *parser) cell(atoms []atom, l layout, column int) string {
	var class string
	if l.columns != "" {
		class = map[byte]string{'l': "left", 'r': "right"}[l.columns[column%len(l.columns)]]
	}
	// The = that begins such a cell has something before it, in the cell to its left.
	if l.class == aligned.class && class == "left" {
		atoms = append([]atom{plain(nothing)}, atoms...)
	}
	isLast := column == len(l.columns)-1
	class += classIf(l.barsBefore[column], "barred") + classIf(isLast && l.barsBefore[column+1], "closed")
	return element("mtd", classAttribute(strings.TrimSpace(class)), p.row(atoms).mathML)
}

func classIf(holds bool, name string) string {
	if holds {
		return " " + name
	}
	return ""
}

func splitRules(ruled string) (columns string, barsBefore map[int]bool) {
	barsBefore = map[int]bool{}
	for at, char := range ruled {
		if char == '|' {
			barsBefore[at-len(barsBefore)] = true
		}
	}
	return strings.ReplaceAll(ruled, "|", ""), barsBefore
}
