package markdown

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"queenside/judge/internal/base/memo"
)

// This file drops what an author has hidden, from the page and from the public source alike.

const commentStart = "<!--"

// commentLength returns that of the one which a text begins with, or 0 if it is never closed.
func commentLength(text string) int {
	end := strings.Index(text[len("<!"):], "-->")
	if end < 0 {
		return 0
	}
	return len("<!") + end + len("-->")
}

// comment drops one. It takes its lines along if they have nothing else, so that a table or a list goes on after it.
func (s *scanner) comment() (found bool) {
	if !strings.HasPrefix(s.rest(), commentStart) {
		return false
	}
	length := commentLength(s.rest())
	if length == 0 {
		s.Report(s.line, "this comment is never closed, so all that follows it is hidden; end it with -->")
		s.skip(len(s.rest()))
		return true
	}
	startsLine := s.at == s.lineStart
	if s.skip(length) == "<!---->" {
		s.putEmptyComment()
		return true
	}
	if after := strings.TrimLeft(s.rest(), " \t"); startsLine && strings.HasPrefix(after, "\n") {
		s.skip(len(s.rest()) - len(after) + 1)
	}
	return true
}

// putEmptyComment shows nothing, and keeps apart what is on either side.
func (s *scanner) putEmptyComment() {
	s.pending.WriteString(s.held.hold("", nil))
	s.public.WriteString("<!---->")
}

const labelOfNothing = `\A` + margin + `\[[^\[\]\n]*\]:[ \t]*(?:#|<>)`

var (
	// definitionOfNothing is the other way to write a comment in Markdown, as in [//]: # (text).
	definitionOfNothing = memo.Regexp(labelOfNothing + `[ \t]+(?:\(.*\)|\([^)]*|".*"|"[^"]*|'.*'|'[^']*)\s*\z` +
		`|\A` + margin + `\[(?://\]:|comment\]:[ \t]*(?:#|<>))`)
	definitionStart = memo.Regexp(`\A[^\]]*\]:[ \t]*(?:#|<>)?[\s>]*[("']`)
)

// definitionLength returns that of the lines up to the one on which such a comment closes, or 0. A parenthesis closes
// it only if nothing within has opened that, so neither f(g(x)) nor [0, n) does. If there is no such parenthesis, it
// is the first line that ends with any.
func definitionLength(paragraph string) (length int) {
	start := len(definitionStart().FindString(paragraph))
	if start == 0 {
		return 0
	}
	closer := paragraph[start-1]
	if closer == '(' {
		closer = ')'
	}
	// mayHaveClosed says that the comment may be over, so that a line such as "Call f(x)" is not a part of it.
	mayHaveClosed := false
	for at, depth := start, 0; at < len(paragraph); at++ {
		char := paragraph[at]
		isOwnCloser := depth == 0 || closer != ')'
		switch char {
		case '\\':
			at++
		case '(', '[':
			depth++
		case ')', ']':
			depth = max(0, depth-1)
		}
		if char != closer {
			continue
		}
		after, endsLine := strings.CutPrefix(strings.TrimLeft(paragraph[at+1:], " \t"), "\n")
		end := len(paragraph) - len(after)
		switch {
		case !endsLine && after != "":
			mayHaveClosed = mayHaveClosed || isOwnCloser
		case isOwnCloser:
			return end
		case !mayHaveClosed:
			length = cmp.Or(length, end)
		}
	}
	return length
}

func isCommentLine(line string) bool {
	return strings.Contains(line, "]:") && definitionOfNothing().MatchString(line)
}

// commentLinesLength returns that of the comment whose lines a text begins with, or 0, and how far it has searched.
func commentLinesLength(text string) (length, searched int) {
	first := firstLine(text)
	if !isCommentLine(first) {
		return 0, len(first)
	}
	// The search ends at the next comment too, so that no line is searched twice.
	end := len(first)
	for line := range strings.Lines(text[end:]) {
		if strings.Trim(line, " \t>\n") == "" || isCommentLine(line) {
			break
		}
		end += len(line)
	}
	return max(len(first), definitionLength(text[:end])), end
}

func (s *scanner) commentLine() (found bool) {
	length, _ := commentLinesLength(s.rest())
	if length == 0 {
		return false
	}
	comment := s.ahead(length)
	marks, _, _ := strings.Cut(comment, "[")
	if startsItem := strings.Trim(marks, " \t>") != ""; !startsItem {
		s.skip(len(comment))
		return true
	}
	s.copy(len(marks))
	s.skip(len(strings.TrimSuffix(comment, "\n")) - len(marks))
	s.putEmptyComment()
	return true
}

var mayHide = memo.Regexp(`(?i)hidden|none`)

func (t tag) hides() bool {
	if t.isClosing || !isElement(t.name) || !mayHide().MatchString(t.text) {
		return false
	}
	tokens := html.NewTokenizer(strings.NewReader(t.text))
	tokens.Next()
	return attributesOf(tokens.Token().Attr).hides()
}

// hiddenElement drops one that begins here, if it is closed.
func (s *scanner) hiddenElement(opener tag) (found bool) {
	if !opener.hides() {
		return false
	}
	depth := 0
	for at := s.at; at < len(s.source) && s.spend(1); at++ {
		if s.source[at] != '<' {
			continue
		}
		t := tagAt(s.source[at:])
		if t.name != opener.name {
			continue
		}
		depth += t.depthChange()
		if depth == 0 || slices.Contains(voidElements, t.name) {
			s.skip(at + len(t.text) - s.at)
			return true
		}
	}
	return false
}
