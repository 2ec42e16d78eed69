package markdown

import (
	"html"
	"strings"
	"unicode"
	"unicode/utf8"

	"queenside/judge/internal/base/memo"
	"queenside/judge/internal/format/statement/mathml"
)

// This file tells formulas from prices, and from Markdown's own escapes.

// dollars reads a formula between one dollar and another, or two, or Polygon's three or six.
func (s *scanner) dollars() {
	count := runLength(s.rest(), '$')
	opener := s.rest()[:count]
	if count > 3 && count != 6 {
		s.copy(count)
		return
	}
	found, isClosed := s.upTo(opener, opener)
	switch {
	case !isClosed:
	case count > 1:
		s.formula(found, count%2 == 0)
		return
	case !isInlineFormula(found.content, s.rest()[found.size:]) || s.endsCurrency(found.content):
		s.refusedCloser = s.at + found.size - 1
	case s.at > 0 && s.at == s.refusedCloser && readsAsText(found.content):
		s.Report(s.line, unclearDollars)
		s.refusedCloser = s.at + found.size - 1
	default:
		s.formula(found, count%2 == 0)
		if chinese().MatchString(withoutCommands(found.content)) {
			s.lineOfChineseFormula = s.line
		}
		return
	}
	s.warnIfFormula()
	s.copy(count)
}

const unclearDollars = `it is not clear which dollars of this line hold formulas; write \$ for a dollar, ` +
	`and \text{…} around words in a formula`

// readsAsText holds for what is likelier to stand between two formulas than in one.
func readsAsText(content string) bool {
	return !operand().MatchString(content) || paddedWord().MatchString(content) ||
		prose().MatchString(withoutCommands(content))
}

func withoutCommands(content string) string {
	return texCommand().ReplaceAllString(strings.TrimSpace(content), ".")
}

// endsCurrency is for the first dollar of "R$ 2, R$ 5" and of "5$ + 3$", but not for that of "DAG$ G$".
func (s *scanner) endsCurrency(content string) bool {
	if content[0] != ' ' || strings.ContainsAny(content, `\^_{`) {
		return false
	}
	before, _ := utf8.DecodeLastRuneInString(s.source[:s.at])
	first, _ := utf8.DecodeRuneInString(content[1:])
	last, _ := utf8.DecodeLastRuneInString(content)
	return unicode.IsUpper(before) && unicode.IsDigit(first) || unicode.IsDigit(before) && unicode.IsDigit(last)
}

var startsAsTeX = memo.Regexp(`\A\$+[^$\n]{0,40}?(?:\\[A-Za-z]{2}|[_^]\{)`)

// warnIfFormula is for a dollar that stays text.
func (s *scanner) warnIfFormula() {
	switch {
	case s.opensBlock(), startsAsTeX().MatchString(s.ahead(60)) && !looksLikePrice(s.ahead(60)[1:]):
		s.Report(s.line, "this formula is not closed in its paragraph, so it stays as typed; write \\$ for a dollar")
	case s.line == s.lineOfChineseFormula: // That one may have lacked its second dollar.
		s.Report(s.line, unclearDollars)
	}
}

var (
	// priceAndWords matches "5 or ", from "$5 or $6", and a price that ends its sentence.
	priceAndWords = memo.Regexp(`\A\d[\d.,]*(?:[kKM]?[,.;:!?)]*\s+\pL{2}|[，。、]?\p{Han}|[.,;:!?]\s+\z)`)
	// prose has Chinese, or a word beside another word or a number.
	prose      = memo.Regexp(`\p{Han}|\pL{2}[,.]?\s+[\pL\d]|[\pL\d]\s+\pL{2}`)
	twoWords   = memo.Regexp(`\pL{2}[,.]?\s+(?:[aI]\s+)?\pL{2}`)
	chinese    = memo.Regexp(`\p{Han}`)
	operand    = memo.Regexp(`[A-Za-z\d\\\p{Greek}]`)
	paddedWord = memo.Regexp(`\A\pP?\s+\pL{2,}\pP?\s*\z`)
)

func looksLikePrice(content string) bool {
	return priceAndWords().MatchString(content) && !strings.Contains(content, `\`)
}

// isInlineFormula starts from Pandoc's rule: no blank just inside the dollars, and no digit just after them. Many
// authors break that, so what does not read as prose counts too.
func isInlineFormula(content, after string) bool {
	first, _ := utf8.DecodeRuneInString(content)
	last, _ := utf8.DecodeLastRuneInString(content)
	next, _ := utf8.DecodeRuneInString(after)
	isTeX := strings.ContainsAny(content, `\^_{`)
	isPadded := unicode.IsSpace(first) || unicode.IsSpace(last)
	switch {
	case strings.TrimSpace(content) == "", looksLikePrice(content), strings.Count(content, "`") == 1:
		return false
	case unicode.IsDigit(next):
		return !isPadded && (isTeX || !unicode.IsDigit(first))
	case !isPadded:
		return true
	case unicode.IsSpace(first) && unicode.IsSpace(last) && (isTeX || strings.Contains(content, "=")):
		return true
	case unicode.IsSpace(last) && unicode.Is(unicode.Latin, next) && !isTeX, !isTeX && strings.Contains(content, " | "):
		return false // The second dollar begins another formula, or is in the next cell.
	}
	return !prose().MatchString(withoutCommands(content))
}

var (
	texCommand       = memo.Regexp(`\\[A-Za-z]+(?:\{[^{}]*\})?`)
	environmentStart = memo.Regexp(`\A\\begin\{([a-z]{1,12}\*?)\}`)
)

// bracketedFormula reads \(…\), \[…\], or an environment such as align.
func (s *scanner) bracketedFormula() (found bool) {
	begin := environmentStart().FindStringSubmatch(s.ahead(30))
	if begin != nil && mathml.IsDisplayEnvironment(begin[1]) {
		whole, isClosed := s.upTo(begin[0], `\end{`+begin[1]+"}")
		whole.content = begin[0] + whole.content + `\end{` + begin[1] + "}"
		return isClosed && s.formula(whole, isClosed)
	}
	opener := s.ahead(2)
	closer, isOpener := map[string]string{`\(`: `\)`, `\[`: `\]`}[opener]
	if !isOpener {
		return false
	}
	whole, isClosed := s.upTo(opener, closer)
	if !isClosed || s.isEscapedBracket(whole.content) {
		return false
	}
	return s.formula(whole, opener == `\[`)
}

// isEscapedBracket is for a\[i\] and \(see above\), where the backslashes are Markdown's.
func (s *scanner) isEscapedBracket(content string) bool {
	isTeX := strings.ContainsAny(strings.NewReplacer(`\_`, "", `\*`, "", `\[`, "").Replace(content), `\^_{=<>`)
	if isTeX {
		return false
	}
	if s.ahead(2) == `\(` {
		return twoWords().MatchString(content)
	}
	before, _ := utf8.DecodeLastRuneInString(s.source[:s.at])
	isIndex := unicode.IsLetter(before) || before == ']'
	startsLine := s.at-s.lineStart < 10 && strings.Trim(s.source[s.lineStart:s.at], " \t>") == ""
	isSum := strings.Contains(content, "+") && !strings.Contains(content, ",")
	return isIndex || !startsLine && !isSum
}

var (
	// entity is found in the formulas of a statement that is written in HTML.
	entity = memo.Regexp(`&(?:lt|gt|amp|nbsp|#\d{1,6});`)
	// percentAndWord may be a remainder, or a comment of TeX.
	percentAndWord = memo.Regexp(`(?:\A|\s|\\\\)%+[ \t]*\pL{2}`)
)

func (s *scanner) formula(found span, isDisplay bool) bool {
	if percentAndWord().MatchString(found.content) {
		s.Report(s.line, `the % in this formula is shown, and so is what follows it; `+
			`write \% for the sign, or give a comment a line of its own`)
	}
	content := entity().ReplaceAllStringFunc(found.content, html.UnescapeString)
	node := &Node{Tag: FormulaTag, Text: content, Typed: found.typed, Line: s.line, IsDisplay: isDisplay}
	s.skip(found.size)
	s.put(node.Typed, node)
	return true
}
