// Package latex turns a statement in LaTeX into Markdown, which is all that the rest of the judge shows. It knows the
// macros of problemtools, BAPCtools and Polygon. What Markdown cannot say, such as a cell across two columns, is
// written in the HTML that package markdown reads. A command that is not known is reported, and stays as it was typed.
package latex

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"queenside/judge/internal/base/diagnostic"
	"queenside/judge/internal/format/statement/markdown"
	"queenside/judge/internal/format/statement/tex"
)

// Context is the problem around a statement.
type Context interface {
	// Report is told of what cannot be shown.
	Report(at diagnostic.Place, message string)
	// Text returns a file that the statement includes, and its path for messages.
	Text(name string, at diagnostic.Place) (text, path string, ok bool)
	// CheckPicture reports one that cannot be shown.
	CheckPicture(name string, at diagnostic.Place)
	// TakesSample reports whether these are the next of the problem's samples, which is then counted as shown.
	TakesSample(input, output string) bool
	// Constant returns one of the package's.
	Constant(name string) (value string, ok bool)
	// GivenTitle is the one that the package has apart from the statement.
	GivenTitle() string
	// TimeLimit is a number of seconds.
	TimeLimit() string
	// Word translates a heading, such as Input, into the statement's language.
	Word(english string) string
}

// MaxDepth bounds the nesting of groups and environments.
const MaxDepth = 30

//go:embed prelude.tex
var prelude string

// Statement is one that has been converted.
type Statement struct {
	// Title is empty unless the statement names the problem. Both are Markdown.
	Title, Body string
}

// Convert reads a statement, whose path is for messages.
func Convert(text, path string, context Context) Statement {
	c := &converter{context: context, flow: &flow{}, at: diagnostic.Place{File: path, Line: 1}}
	c.labels = map[string]numbered{}
	c.counters = map[string]int{}
	c.excluded = map[string]bool{}
	c.macros = tex.NewMacros(c.report)
	c.macros.IsBuiltIn = isBuiltIn
	c.macros.Expand(tex.LexOwn(prelude))
	c.in = c.macros.Read(tex.Lex(text, path))

	for end := c.read(); end.Kind != tex.End; end = c.read() {
		c.stray(end)
	}
	body := strings.Join(append([]string{c.flow.markdown()}, c.footnotes...), "\n\n")
	return Statement{Title: c.title, Body: strings.TrimSpace(c.withReferences(body)) + "\n"}
}

type converter struct {
	context Context
	macros  *tex.Macros
	in      *tex.Reader
	// at is the place of the latest token that had one.
	at diagnostic.Place

	flow  *flow
	style style
	depth int
	// within is the innermost environment, if that gives a meaning to \item or &.
	within container
	// floating is Figure or Table where a caption gets a number.
	floating string

	title     string
	footnotes []string
	samples   int
	// counters number figures, tables and equations, and latest is the number that a \label would get.
	counters   map[string]int
	latest     numbered
	labels     map[string]numbered
	references []reference
	// itemNumber is the innermost list's latest, and resumedNumber that of the list which ended last.
	itemNumber, resumedNumber int
	// excluded are the environments that the statement has made into comments.
	excluded map[string]bool
	// hasEnded is set by \end{document}. TeX never reads what follows it.
	hasEnded bool
}

type container int

const (
	inText container = iota
	inList
	inTable
)

func (c *converter) report(at *diagnostic.Place, message string) {
	if at == nil {
		at = &c.at
	}
	c.context.Report(*at, message)
}

func (c *converter) reportf(t tex.Token, format string, args ...any) {
	c.report(t.At, fmt.Sprintf(format, args...))
}

// read converts tokens up to one that ends something, and returns that.
func (c *converter) read() tex.Token {
	for !c.hasEnded {
		t := c.in.Next()
		if t.At != nil {
			c.at = *t.At
		}
		if c.endsSomething(t) {
			return t
		}
		c.token(t)
	}
	return tex.Token{}
}

func (c *converter) endsSomething(t tex.Token) bool {
	switch {
	case t.Kind == tex.End, t.Is("}"), t.Is(`\endgroup`), t.Is(`\end`):
		return true
	case c.within == inList:
		return t.Is(`\item`)
	case c.within == inTable:
		return t.Is("&") || t.Is(`\\`) || t.Is(`\tabularnewline`)
	}
	return false
}

func (c *converter) token(t tex.Token) {
	switch {
	case t.Kind == tex.Space && t.Text == "\n" && c.style.has(lineByLine):
		c.flow.breakLine()
	case t.Kind == tex.Space:
		c.flow.space(t.Text, c.style)
	case t.Kind == tex.Paragraph:
		c.flow.endParagraph()
	case t.Kind == tex.Verbatim:
		c.flow.text(t.Text, c.style.with(typewriter))
	case t.Kind == tex.Listing:
		c.flow.block(markdown.Fenced("", t.Text))
	case t.Is("{"):
		c.group(t, "}")
	case t.Is("$"):
		c.dollars(t)
	case t.Kind == tex.Char:
		c.text(c.ligature(t))
	default:
		c.command(t)
	}
}

func (c *converter) text(text string) { c.flow.text(text, c.style) }

// ligature leaves the characters of a literal as they are, since a program may have to print them.
func (c *converter) ligature(t tex.Token) string {
	if t.Is("~") {
		return "\u00a0"
	}
	if c.style.has(typewriter) {
		return t.Text
	}
	if t.Is(`"`) && c.flow.endsInBlank() && c.takesDash() { // This is Russian's dash.
		return "—"
	}
	doubled, isDoubled := map[string]string{"`": "“", "'": "”", "-": "–", "<": "«", ">": "»"}[t.Text]
	switch {
	case isDoubled && c.in.Take(t.Text):
		if t.Is("-") && c.in.Take("-") {
			return "—"
		}
		return doubled
	case t.Is("`"):
		return "‘"
	case t.Is("'"):
		return "’"
	}
	return t.Text
}

// takesDash wants a blank after it, since the quotes of "---" and of "stop"---and are text.
func (c *converter) takesDash() bool {
	next := []tex.Token{c.in.Raw(), c.in.Raw(), c.in.Raw(), c.in.Raw()}
	if after := next[3]; tex.Source(next[:3]) == "---" && (after.Kind == tex.Space || after.Is("~")) {
		c.in.Unread(after)
		if !c.quoteIsClosed() {
			return true
		}
		next = next[:3]
	}
	for _, t := range slices.Backward(next) {
		c.in.Unread(t)
	}
	return false
}

// quoteIsClosed reports whether the next " of the paragraph ends a quotation, as that of "--- END ---" does.
func (c *converter) quoteIsClosed() bool {
	const mostTokens = 200
	var read []tex.Token
	t := c.in.Raw()
	for ; len(read) < mostTokens && !t.Is(`"`) && t.Kind != tex.End && t.Kind != tex.Paragraph; t = c.in.Raw() {
		read = append(read, t)
	}
	c.in.Unread(t)
	c.in.Unread(read...)
	if !t.Is(`"`) || len(read) == 0 {
		return false
	}
	before := read[len(read)-1]
	beginsWord := before.IsBlank() || slices.ContainsFunc([]string{"~", "(", "[", "{"}, before.Is)
	return !beginsWord && before.Kind != tex.Command
}

// descend bounds the recursion. It returns what ends the group.
func (c *converter) descend(at tex.Token) (ascend func(), ok bool) {
	if c.depth == MaxDepth {
		c.reportf(at, "groups are nested more than %d deep, so the deepest are shown as typed", MaxDepth)
		return nil, false
	}
	style, within := c.style, c.within
	c.depth++
	return func() {
		c.style, c.within = style, within
		c.depth--
	}, true
}

func (c *converter) group(opener tex.Token, closer string) {
	ascend, ok := c.descend(opener)
	if !ok {
		c.text(opener.Text)
		return
	}
	defer ascend()
	// \item may stand in a group, but a table's cell cannot end in one.
	if c.within == inTable {
		c.within = inText
	}
	end := c.read()
	switch {
	case end.Is(closer), c.hasEnded:
	case end.Is(`\item`):
		c.in.Unread(opener)
		c.in.Unread(end)
	default:
		c.reportf(opener, "this %s is never closed", opener.Text)
		c.in.Unread(end)
	}
}

// stray deals with an end that has no beginning.
func (c *converter) stray(end tex.Token) {
	typed := end.Text
	if end.Is(`\end`) {
		name := c.in.Name()
		if name == "document" {
			c.hasEnded = true
			return
		}
		typed += "{" + name + "}"
	}
	c.reportf(end, "this %.60s has nothing that opens it", typed)
	c.text(typed)
}

// inPlace converts tokens that have been taken out of the input, as a group.
func (c *converter) inPlace(tokens []tex.Token, s style) {
	ascend, ok := c.descend(tex.Token{})
	if !ok {
		c.text(tex.Source(tokens))
		return
	}
	defer ascend()
	outer := c.in
	c.in = c.macros.Read(tokens)
	c.style = s
	c.within = inText
	for end := c.read(); end.Kind != tex.End; end = c.read() {
		c.stray(end)
	}
	c.in = outer
}

// apart returns what a step converts, and keeps that out of the text around it.
func (c *converter) apart(step func()) *flow {
	outer, inner := c.flow, &flow{}
	c.flow = inner
	step()
	c.flow = outer
	inner.endParagraph()
	return inner
}

func (c *converter) converted(tokens []tex.Token) *flow {
	return c.apart(func() { c.inPlace(tokens, style{}) })
}
