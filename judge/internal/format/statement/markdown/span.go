package markdown

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"queenside/judge/internal/base/memo"
)

// This file finds where a formula ends, and leaves out the comments on the way.

// span is what may be a formula.
type span struct {
	// size is that in the source.
	size int
	// typed has no comments. content also lacks the opener, the closer, and the marks of the quotes that it is in.
	typed, content string
}

var leadingMargin = memo.Regexp(`\A` + margin)

// lineMargin returns the marks of the quotes and lists that the line is in.
func (s *scanner) lineMargin() string {
	const longest = 100
	return leadingMargin().FindString(s.source[s.lineStart:min(s.at, s.lineStart+longest)])
}

// opensBlock is for the opener of a displayed formula that begins its line. Only such a one may have blank lines.
func (s *scanner) opensBlock(opener string) bool {
	isDisplay := opener == "$$" || opener == `\[` || strings.HasPrefix(opener, `\begin`)
	return isDisplay && s.lineStart+len(s.lineMargin()) == s.at
}

var (
	endOfLine = memo.Regexp(`\A[ \t.,;。，；]*(?:\n|<|\z)`)
	oneWord   = memo.Regexp(`\A\s*\pL{2,}\pP?\s*\z`)
	// A row of = is no operator, since it underlines a heading.
	startsWithOperator = memo.Regexp(`\A\s*(?:=(?:[^=]|\z)|\+|\\(?:[lg]eq?|equiv|times|cdot)\b)`)
	endsWithOperator   = memo.Regexp(`(?:[^=]=|\A=|\+|\\(?:[lg]eq?|equiv|times|cdot))\s*\z`)
)

// isOneBlock tells a formula that has blank lines from one that lacks its closer, and has run on to the next opener.
func isOneBlock(content, after string) bool {
	isBlank := func(line string) bool { return strings.TrimSpace(line) == "" }
	lines := slices.DeleteFunc(strings.Split(content, "\n"), isBlank)
	for i, line := range lines {
		isTeX := strings.ContainsAny(line, `\&`)
		isLoneWord := oneWord().MatchString(line) && !isJoinedByOperator(lines, i)
		if !isTeX && (chinese().MatchString(line) || twoWords().MatchString(line) || isLoneWord) {
			return false
		}
	}
	return endOfLine().MatchString(after)
}

// isJoinedByOperator reports whether an operator on the line before or after joins a line to the formula.
func isJoinedByOperator(lines []string, i int) bool {
	return i > 0 && endsWithOperator().MatchString(lines[i-1]) ||
		i+1 < len(lines) && startsWithOperator().MatchString(lines[i+1])
}

// textInFormula may hold dollars of its own.
var textInFormula = memo.Regexp(`\A\\(?:text[a-z]{0,6}|mbox)\{[^{}$\n]*(?:\$[^$\n]*\$[^{}$\n]*)+\}`)

// upTo returns what runs from an opener, which comes next, to its closer in the same paragraph.
func (s *scanner) upTo(opener, closer string) (_ span, isClosed bool) {
	start := s.at + len(opener)
	isBlock := s.opensBlock(opener)
	hasBlankLine := false
	// parts lie between the comments, and the next begins at partStart.
	var parts []string
	partStart := start
	// textEnd is that of the latest \text, whose dollars close nothing.
	textEnd := 0
	for at := start; at < len(s.source) && s.spend(1); at++ {
		rest := s.source[at:]
		if length := s.commentInFormula(rest); length > 0 {
			parts = append(parts, s.source[partStart:at])
			partStart = at + length
			at += length - 1
			continue
		}
		switch {
		case at >= textEnd && strings.HasPrefix(rest, closer):
			inside := joinedWithoutGaps(append(parts, s.source[partStart:at]))
			size := at + len(closer) - s.at
			found := span{size: size, typed: opener + inside + closer, content: s.unquoted(inside)}
			return found, at > start && (!hasBlankLine || isOneBlock(found.content, rest[len(closer):]))
		case isBlock && rest[0] == '\n' && s.blockGoesOnAfterBlankLine(rest[1:]):
			hasBlankLine = true
		case rest[0] == '\n' && s.endsParagraph(at), closingTag(rest), strings.HasPrefix(rest, commentStart):
			return span{}, false
		case strings.HasPrefix(rest, `\text`) || strings.HasPrefix(rest, `\mbox`):
			const longest = 300
			s.spend(longest / 10)
			textEnd = max(textEnd, at+len(textInFormula().FindString(rest[:min(len(rest), longest)])))
		case rest[0] == '\\' && !strings.HasPrefix(rest, "\\\n"):
			at++
		}
	}
	return span{}, false
}

func closingTag(text string) bool {
	return strings.HasPrefix(text, "</") && len(text) > 2 && unicode.IsLetter(rune(text[2]))
}

// commentInFormula returns the length of the one that a text begins with, or 0. One that has its lines to itself
// begins with the line break before them.
func (s *scanner) commentInFormula(text string) (length int) {
	if strings.HasPrefix(text, commentStart) {
		length = commentLength(text)
		s.spend(cmp.Or(length, len(text)))
		return length
	}
	if text[0] != '\n' {
		return 0
	}
	length, searched := commentLinesLength(text[1:])
	s.spend(searched)
	return len(strings.TrimSuffix(text[:1+length], "\n"))
}

var blankLines = memo.Regexp(`\n(?:[ \t>]*\n)+`)

// joinedWithoutGaps leaves no blank line where a comment was, since that would end the formula.
func joinedWithoutGaps(parts []string) string {
	if len(parts) == 1 {
		return parts[0]
	}
	return blankLines().ReplaceAllString(strings.Join(parts, ""), "\n")
}

// blockGoesOnAfterBlankLine holds if a text begins with one, and that does not end the formula's quote or list.
func (s *scanner) blockGoesOnAfterBlankLine(text string) bool {
	block := newFencedBlock(s.lineMargin(), "$$")
	line := firstLine(text)
	code, _, isWithin := block.codeOf(strings.TrimSuffix(line, "\n"))
	if !isWithin || code != "" {
		return false
	}
	_, _, isWithin = block.codeOf(strings.TrimSuffix(firstLine(text[len(line):]), "\n"))
	return isWithin
}

// unquoted takes off only as many marks as the first line has, since a further > is the formula's own.
func (s *scanner) unquoted(inside string) string {
	if !strings.Contains(inside, "\n") {
		return inside
	}
	quotes := strings.Count(s.lineMargin(), ">")
	lines := strings.Split(inside, "\n")
	for i := 1; i < len(lines); i++ {
		for range quotes {
			lines[i] = strings.TrimPrefix(strings.TrimLeft(lines[i], " \t"), ">")
		}
	}
	return strings.Join(lines, "\n")
}
