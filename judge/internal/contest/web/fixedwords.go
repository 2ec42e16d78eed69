package web

import (
	"html/template"
	"text/template/parse"

	"queenside/judge/internal/base/phrase"
	"queenside/judge/internal/contest/locale"
)

// fixWords replaces each {{t "text"}} without arguments by its words. A page has dozens, and a template's calls are
// most of what it costs. The words are escaped for HTML text and quoted attributes, so they can stand nowhere else.
func fixWords(templates *template.Template, l *locale.Locale) {
	for _, t := range templates.Templates() {
		if t.Tree != nil {
			fixWordsIn(t.Tree.Root, l)
		}
	}
}

// noArguments says to go vet that a text is meant as a format.
var noArguments []any

func fixWordsIn(list *parse.ListNode, l *locale.Locale) {
	if list == nil {
		return
	}
	for i, node := range list.Nodes {
		var branch parse.BranchNode
		switch node := node.(type) {
		case *parse.IfNode:
			branch = node.BranchNode
		case *parse.WithNode:
			branch = node.BranchNode
		case *parse.RangeNode:
			branch = node.BranchNode
		case *parse.ActionNode:
			if text, isFixed := fixedText(node.Pipe); isFixed {
				words := template.HTMLEscapeString(l.Say(phrase.New(text, noArguments...)))
				list.Nodes[i] = &parse.TextNode{NodeType: parse.NodeText, Pos: node.Pos, Text: []byte(words)}
			}
		}
		fixWordsIn(branch.List, l)
		fixWordsIn(branch.ElseList, l)
	}
}

func fixedText(pipe *parse.PipeNode) (_ string, isFixed bool) {
	if len(pipe.Decl) > 0 || len(pipe.Cmds) != 1 || len(pipe.Cmds[0].Args) != 2 {
		return "", false
	}
	function, argument := pipe.Cmds[0].Args[0], pipe.Cmds[0].Args[1]
	text, isText := argument.(*parse.StringNode)
	if !isText || function.String() != "t" {
		return "", false
	}
	return text.Text, true
}
