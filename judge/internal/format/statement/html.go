package statement

import (
	"cmp"
	_ "embed"
	"fmt"
	"html"
	"html/template"
	"slices"
	"strconv"
	"strings"

	"queenside/judge/internal/base/diagnostic"
	"queenside/judge/internal/engine/tasktype"
	"queenside/judge/internal/format/statement/markdown"
	"queenside/judge/internal/format/statement/mathml"
	"queenside/judge/internal/format/statement/tex"
)

// Style is the look of a statement, within an element of the class "statement". It goes on top of that of the pages.
//
//go:embed statement.css
var Style string

// HTML is markup that lacks only the addresses of its files.
type HTML []fragment

// fragment is markup, and then the address of a file unless that is nil.
type fragment struct {
	markup string
	file   *File
}

// With fills in the addresses.
func (h HTML) With(address func(*File) string) template.HTML {
	var page strings.Builder
	for _, f := range h {
		page.WriteString(f.markup)
		if f.file != nil {
			page.WriteString(html.EscapeString(address(f.file)))
		}
	}
	return template.HTML(page.String())
}

type htmlWriter struct {
	*reader
	done    HTML
	pending strings.Builder
	macros  *tex.Macros
	// line is that of the formula that is being written.
	line int
	// opener is a parenthesis that waits for the formula after it.
	opener string
	sampleQueue
}

func (r *reader) render() {
	w := &htmlWriter{reader: r}
	w.macros = tex.NewMacros(func(_ *diagnostic.Place, message string) { r.reportOnLine(w.line, message) })
	w.children(r.title)
	r.Title = w.finish()

	w.sampleQueue = newSampleQueue(tasktype.Samples(r.problem), r.body)
	for _, block := range r.body.Children {
		w.node(block)
		w.askedSamples()
	}
	w.samples(len(w.waiting))
	r.Body = w.finish()
}

func (w *htmlWriter) write(markup ...string) {
	for _, part := range markup {
		w.pending.WriteString(part)
	}
}

func (w *htmlWriter) text(text string) { w.write(html.EscapeString(text)) }

func (w *htmlWriter) address(file *File) {
	w.done = append(w.done, fragment{markup: w.pending.String(), file: file})
	w.pending.Reset()
}

func (w *htmlWriter) finish() HTML {
	w.address(nil)
	done := w.done
	w.done = nil
	return done
}

func (w *htmlWriter) children(n *markdown.Node) {
	nodes := slices.Clone(n.Children)
	for i, child := range nodes {
		isBeforeFormula := i+1 < len(nodes) && isInlineFormula(nodes[i+1])
		switch {
		case isBeforeFormula && strings.HasSuffix(child.Text, "(") && child.Tag == markdown.TextTag:
			w.text(strings.TrimSuffix(child.Text, "("))
			w.opener = "("
		case isInlineFormula(child):
			w.withPunctuation(child, nodes[i+1:])
		default:
			w.node(child)
		}
	}
}

func isInlineFormula(n *markdown.Node) bool { return n.Tag == markdown.FormulaTag && !n.IsDisplay }

// withPunctuation keeps a formula on one line with the marks around it, since a browser may break on either side of
// one. It takes those that follow it out of the rest.
func (w *htmlWriter) withPunctuation(formula *markdown.Node, rest []*markdown.Node) {
	const mostMarks = 2
	var closer string
	if len(rest) > 0 && rest[0].Tag == markdown.TextTag {
		text := rest[0].Text
		closer = text[:min(mostMarks, len(text)-len(strings.TrimLeft(text, ").,;:?!")))]
		rest[0] = markdown.Text(text[len(closer):])
	}
	if w.opener+closer == "" {
		w.formula(formula)
		return
	}
	w.write(`<span class="whole">`, w.opener)
	w.formula(formula)
	w.write(closer, "</span>")
	w.opener = ""
}

func (w *htmlWriter) node(n *markdown.Node) {
	switch n.Tag {
	case markdown.TextTag:
		w.text(n.Text)
	case markdown.GroupTag:
		w.children(n)
	case markdown.FormulaTag:
		w.formula(n)
	case markdown.MarkerTag:
		w.ask(n.Text)
	case markdown.PDFTag:
		w.document(w.fileOf(n))
	case "img":
		w.image(n, w.fileOf(n))
	case "a":
		w.link(n)
	case "br", "hr":
		w.write("<", n.Tag, ">")
	case "pre":
		w.listing(n)
	case "table":
		w.write(`<div class="scroll">`)
		w.element("table", n)
		w.write("</div>")
	case "h1": // The title is the only one.
		w.element("h2", n)
	case "p", "thead":
		w.unlessBlank(n)
	default:
		w.element(n.Tag, n)
	}
}

func (w *htmlWriter) unlessBlank(n *markdown.Node) {
	hasPDF := slices.ContainsFunc(n.Children, func(child *markdown.Node) bool { return child.Tag == markdown.PDFTag })
	switch {
	case hasPDF:
		w.element("div", n)
	case !n.IsBlank():
		w.element(n.Tag, n)
	default:
		for part := range n.All() {
			if part.Tag == markdown.MarkerTag {
				w.ask(part.Text)
			}
		}
	}
}

func (w *htmlWriter) element(tag string, n *markdown.Node) {
	w.write("<", tag, classesOf(n), attribute("colspan", n.Columns), attribute("rowspan", n.Rows))
	if n.HasStart {
		w.write(` start="`, strconv.Itoa(n.Start), `"`)
	}
	if n.Counter != "" {
		w.write(` type="`, n.Counter, `"`)
	}
	w.write(">")
	w.children(n)
	w.write("</", tag, ">")
}

func attribute(name string, value int) string {
	if value == 0 {
		return ""
	}
	return fmt.Sprintf(` %s="%d"`, name, value)
}

// classesOf is for sizes too, since the pages allow no style of an element's own.
func classesOf(n *markdown.Node) string {
	const step, pixelsInLine = 5, 720
	classes := []string{n.Align, n.Colour}
	share := n.Share
	if n.Tag != "img" {
		share = cmp.Or(share, min(100, 100*n.Width/pixelsInLine))
	}
	if isSized := n.Tag == "img" || n.Tag == "figure" || n.Tag == "div"; isSized && share > 0 {
		classes = append(classes, "sized", "w"+strconv.Itoa(max(step, (share+step/2-1)/step*step)))
	}
	if names := strings.Fields(strings.Join(classes, " ")); len(names) > 0 {
		return ` class="` + strings.Join(names, " ") + `"`
	}
	return ""
}

func convertFormula(n *markdown.Node, macros *tex.Macros) mathml.Formula {
	style := mathml.Inline
	if n.IsDisplay {
		style = mathml.Display
	}
	return mathml.Convert(macros.Expand(tex.LexFormula(n.Text)), style)
}

func (w *htmlWriter) formula(n *markdown.Node) {
	w.line = n.Line
	converted := convertFormula(n, w.macros)
	for _, complaint := range converted.Complaints(tex.Token{}) {
		if !w.isConverted {
			w.reportOnLine(n.Line, complaint.Message)
		}
	}
	if converted.Err != nil {
		w.write(`<code class="typed">`, html.EscapeString(n.Typed), "</code>")
	}
	w.write(converted.MathML)
}

func (w *htmlWriter) image(n *markdown.Node, file *File) {
	if !file.IsPicture() {
		w.download(file, func() { w.text(typedPicture(n)) })
		return
	}
	w.write(`<img src="`)
	w.address(file)
	w.write(`" alt="`, html.EscapeString(n.Text), `"`, classesOf(n))
	if n.Height > 0 && n.Width == 0 && n.Share == 0 {
		w.write(attribute("height", n.Height), ">")
		return
	}
	w.write(attribute("width", cmp.Or(n.Width, file.width)), ">")
}

func (w *htmlWriter) link(n *markdown.Node) {
	if !isAddress(n.Target) {
		w.download(w.fileOf(n), func() { w.children(n) })
		return
	}
	w.write(`<a href="`, html.EscapeString(n.Target), `" rel="noreferrer">`)
	w.children(n)
	w.write("</a>")
}

func (w *htmlWriter) download(file *File, writeText func()) {
	if w.Medium == Paper && file.Type != PDFType {
		writeText()
		return
	}
	w.write(`<a download="`, file.Name, `" href="`)
	w.address(file)
	w.write(`">`)
	writeText()
	w.write("</a>")
}

func (w *htmlWriter) document(pdf *File) {
	for _, page := range pdf.pages {
		w.write(`<img class="page" alt="" src="`)
		w.address(page)
		w.write(`">`)
	}
	if w.Medium == Paper && pdf.fault == "" {
		return
	}
	w.write("<p>")
	w.download(pdf, func() { w.text(w.words.Of("Download the statement (PDF)")) })
	w.write("</p>")
	if w.Medium == Site {
		w.write(`<iframe title="`, pdf.Name, `" src="`)
		w.address(pdf)
		w.write(`"></iframe>`)
	}
}
