// Package statement turns a statement's Markdown into HTML that needs no script, with its TeX formulas as MathML.
package statement

import (
	"html"
	"html/template"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

var markdown = sync.OnceValue(func() goldmark.Markdown {
	return goldmark.New(
		goldmark.WithExtensions(extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)), extension.NewCJK(extension.WithEastAsianLineBreaks())),
		// Without the parsers of raw HTML, vector<int> and <script> alike are text.
		goldmark.WithParser(parser.NewParser(
			parser.WithBlockParsers(slices.DeleteFunc(parser.DefaultBlockParsers(), func(p util.PrioritizedValue) bool { return p.Value == parser.NewHTMLBlockParser() })...),
			parser.WithInlineParsers(slices.DeleteFunc(parser.DefaultInlineParsers(), func(p util.PrioritizedValue) bool { return p.Value == parser.NewRawHTMLParser() })...),
			parser.WithInlineParsers(util.Prioritized(formulas{}, 150)),
			parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
		)),
		goldmark.WithRendererOptions(renderer.WithNodeRenderers(util.Prioritized(formulas{}, 150))),
	)
})

// HTML renders a statement.
func HTML(source []byte) template.HTML {
	var page strings.Builder
	if markdown().Convert(source, &page) != nil {
		return template.HTML(html.EscapeString(string(source)))
	}
	return template.HTML(page.String())
}

type formula struct {
	ast.BaseInline
	tex     string
	display bool
}

var formulaKind = ast.NewNodeKind("Formula")

func (*formula) Kind() ast.NodeKind              { return formulaKind }
func (f *formula) Dump(source []byte, level int) { ast.DumpHelper(f, source, level, nil, nil) }

// formulas reads $…$ and $$…$$, and writes them.
type formulas struct{}

func (formulas) Trigger() []byte { return []byte("$") }

// As in Pandoc, no blank stands just inside single dollars, so that "$5 and $6" is text.
var delimited = regexp.MustCompile(`\A(?:\$\$((?s:.+?))\$\$|\$((?:\\.|[^\s$\\])(?:(?:\\.|[^$\\\n])*(?:\\.|[^\s$\\]))?)\$)`)

func (formulas) Parse(_ ast.Node, block text.Reader, _ parser.Context) ast.Node {
	line, position := block.Position()
	match := block.FindSubMatch(delimited)
	if match == nil {
		block.SetPosition(line, position)
		return nil
	}
	return &formula{tex: string(match[1]) + string(match[2]), display: len(match[1]) > 0}
}

func (formulas) RegisterFuncs(register renderer.NodeRendererFuncRegisterer) {
	register.Register(formulaKind, func(w util.BufWriter, _ []byte, node ast.Node, entering bool) (_ ast.WalkStatus, err error) {
		if f := node.(*formula); entering {
			_, err = w.WriteString(mathML(f.tex, f.display))
		}
		return ast.WalkContinue, err
	})
}
