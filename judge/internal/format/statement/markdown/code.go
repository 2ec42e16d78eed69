package markdown

import (
	"strings"

	"queenside/judge/internal/base/memo"
)

// This file keeps code as it was typed.

// margin matches the marks of the quotes and lists that a line is in.
const margin = `(?:[ \t>]|[-*+][ \t]|\d{1,9}[.)][ \t])*`

var fenceLine = memo.Regexp(`\A(` + margin + ")(?:(`{3,})[^`]*|(~{3,}).*\\n?)\\z")

// fencedBlock is one that is open.
type fencedBlock struct {
	fence  string
	quotes int
	// indent is the fence's own, after its quotes. A line with less than leastIndent is outside the block's list.
	indent, leastIndent int
}

// slack is how far a fence may be indented within its list or quote.
const slack = 3

func widthOf(indent string) int { return len(indent) + slack*strings.Count(indent, "\t") }

func newFencedBlock(margin, fence string) fencedBlock {
	indent := margin[strings.LastIndexByte(margin, '>')+1:]
	b := fencedBlock{fence: fence, quotes: strings.Count(margin, ">"), indent: widthOf(indent)}
	b.leastIndent = b.indent - slack
	if startsItem := strings.TrimSpace(indent) != ""; startsItem {
		b.leastIndent = max(1, b.leastIndent)
	}
	return b
}

// codeOf returns a line without its margin, unless the block's quote or list has ended.
func (b fencedBlock) codeOf(line string) (code string, indent int, isWithin bool) {
	for range b.quotes {
		if line, isWithin = strings.CutPrefix(strings.TrimLeft(line, " \t"), ">"); !isWithin {
			return "", 0, false
		}
	}
	code = strings.TrimLeft(line, " \t")
	indent = widthOf(line[:len(line)-len(code)])
	return code, indent, code == "" || indent >= b.leastIndent
}

// fence holds each line of a block of code, so that none is taken for a table, a quote or a tag.
func (s *scanner) fence() (found bool) {
	opener := fenceLine().FindStringSubmatch(s.restOfLine())
	if opener == nil {
		return false
	}
	block, startLine := newFencedBlock(opener[1], opener[2]+opener[3]), s.line
	s.copy(len(opener[0]))
	for s.at < len(s.source) {
		line := strings.TrimSuffix(s.restOfLine(), "\n")
		code, indent, isWithin := block.codeOf(line)
		isFence := strings.HasPrefix(code, block.fence) && strings.Trim(code, block.fence[:1]+" \t") == ""
		switch {
		case !isWithin:
			return true
		case isFence && indent <= block.indent+slack:
			s.copy(len(s.restOfLine()))
			return true
		case code != "":
			s.copy(len(line) - len(code))
			s.replace(len(code), nil)
		}
		s.copy(len(s.restOfLine()))
	}
	s.Report(startLine, "this block of code is never closed, so all that follows it is shown as typed")
	return true
}

// codeSpan hides its bars, which would end a table's cell, and what a block of HTML would drop as an unknown tag.
func (s *scanner) codeSpan() {
	length := runLength(s.rest(), '`')
	end := s.codeSpanEnd(length)
	if end < 0 {
		s.replace(length, nil)
		return
	}
	for s.at < end {
		switch {
		case s.source[s.at] == '|', s.source[s.at] == '<' && !isElement(tagAt(s.source[s.at:end]).name):
			s.replace(1, nil)
		case strings.HasPrefix(s.rest(), `\|`) && s.source[s.lineStart] == '|':
			s.public.WriteString(s.skip(1))
		default:
			s.copy(1)
		}
	}
}

// itemOrComment matches the start of a line that a formula may go on into, but code may not.
var itemOrComment = memo.Regexp(`\A\n[ \t>]*(?:<!--|[-*+][ \t]|\d{1,9}[.)][ \t])`)

func (s *scanner) endsCode(lineBreak int) bool {
	next := firstLine(s.source[lineBreak+1:])
	s.spend(len(next))
	return s.endsParagraph(lineBreak) || itemOrComment().MatchString(s.source[lineBreak:]) || isCommentLine(next)
}

func (s *scanner) codeSpanEnd(length int) int {
	for at := s.at + length; at < len(s.source) && s.spend(1); at++ {
		if s.source[at] == '\n' && s.endsCode(at) {
			break
		}
		if run := runLength(s.source[at:], '`'); run == length {
			return at + length
		} else if run > 0 {
			s.spend(run)
			at += run - 1
		}
	}
	return -1
}
