package markdown

import (
	"html"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"queenside/judge/internal/base/memo"
	"queenside/judge/internal/format/statement/mathml"
	"queenside/judge/internal/format/statement/tex"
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
	case isClosed && count > 1:
		s.formula(found, count%2 == 0)
	case count > 1:
		s.Report(s.line, unclosedFormula+`; write \$ for a dollar`)
		s.copy(count)
	case s.isEnclosedSign(found, isClosed):
		s.copy(count)
	case isClosed && s.holdsFormula(found):
		s.inlineFormula(found)
	case isClosed && s.mayBeFormula(found):
		s.Report(s.line, unclearDollars)
		s.copy(count)
	default:
		s.warnIfFormula()
		s.copy(count)
	}
}

// holdsFormula is for what stands between two single dollars.
func (s *scanner) holdsFormula(found span) bool {
	content, after := found.content, s.rest()[found.size:]
	switch {
	case !isInlineFormula(content, after), s.endsCurrency(content), s.isLoneDollar(found):
	case s.endsAmount(content), endsAtEnclosedSign(content, after):
	case s.isRefusedCloser() && isLoose(content) && readsAsText(content), isRunningText(content):
		s.Report(s.line, unclearDollars)
	default:
		return true
	}
	s.refusedCloser = s.at + found.size - 1
	return false
}

func (s *scanner) isRefusedCloser() bool { return s.at > 0 && s.at == s.refusedCloser }

func (s *scanner) inlineFormula(found span) {
	isDoubtful := isLoose(found.content) || s.isRefusedCloser() && readsAsText(found.content)
	const isDisplay = false
	s.formula(found, isDisplay)
	if isDoubtful {
		s.doubtfulLine = s.line
	}
}

// isLoose holds for a formula with a blank just inside its dollars, or with Chinese outside any \text.
func isLoose(content string) bool {
	return strings.TrimSpace(content) != content || chinese().MatchString(withoutCommands(content))
}

var tightFormulas = memo.Regexp(`\A(?:\$[^\s$](?:[^$\n]*[^\s$])?\$[^$\n]*)+\n?\z`)

// isLoneDollar is for the first of "type $ then $+$", without which the others of its line pair with no blank inside.
func (s *scanner) isLoneDollar(found span) bool {
	if !strings.HasPrefix(found.content, " ") || !strings.HasSuffix(found.content, " ") {
		return false
	}
	const longest = 500
	others := firstLine(s.ahead(found.size + longest)[found.size-1:])
	return len(others) < longest && tightFormulas().MatchString(others)
}

const unclosedFormula = "this formula is not closed in its paragraph, so it stays as typed"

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

// endsCurrency is for the first dollar of "R$ 2, R$ 5", "US$ / CA$" and "5$ + 3$", but not for that of "DAG$ G$".
func (s *scanner) endsCurrency(content string) bool {
	if !strings.ContainsAny(content[:1], " /,") || strings.ContainsAny(content, `\^_{`) {
		return false
	}
	before, _ := utf8.DecodeLastRuneInString(s.source[:s.at])
	first, _ := utf8.DecodeRuneInString(content[1:])
	last, _ := utf8.DecodeLastRuneInString(content)
	isOneLetter := utf8.RuneCountInString(content[1:]) == 1
	if unicode.IsUpper(before) {
		return content[0] == ' ' && unicode.IsDigit(first) || unicode.IsUpper(last) && !isOneLetter
	}
	return content[0] == ' ' && unicode.IsDigit(before) && unicode.IsDigit(last)
}

var startsAsTeX = memo.Regexp(`\A\$+[^$\n]{0,40}?(?:\\[A-Za-z]{2}|[_^]\{)`)

// warnIfFormula is for a single dollar that stays text.
func (s *scanner) warnIfFormula() {
	after := s.ahead(60)[1:]
	precedesNumber := strings.IndexFunc(after, unicode.IsDigit) == 0
	switch {
	case startsAsTeX().MatchString(s.ahead(60)) && !looksLikePrice(after):
		s.Report(s.line, unclosedFormula+`; write \$ for a dollar`)
	case s.line == s.doubtfulLine && !precedesNumber: // It is left over if an earlier one took the wrong partner.
		s.Report(s.line, unclearDollars)
	}
}

var (
	// priceAndWords matches "5 or ", from "$5 or $6", and a price that ends its sentence.
	priceAndWords = memo.Regexp(`\A\d[\d.,]*(?:[kKM]?[,.;:!?)]*\s+\pL{2}|[，。、]?\p{Han}|[.,;:!?]\s+\z)`)
	// prose has Chinese, or a word beside another word or a number.
	prose      = memo.Regexp(`\p{Han}|\pL{2}[,.]?\s+[\pL\d]|[\pL\d]\s+\pL{2}`)
	twoWords   = memo.Regexp(`\pL{2}[,.]?\s+(?:[aI]\s+)?\pL{2}`)
	chinese    = memo.Regexp(`[\p{Han}，。、；：]`)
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
	case numberAndName().MatchString(content) && !startsTerm(next):
		return true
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
		if !isClosed {
			s.Report(s.line, unclosedFormula)
			return false
		}
		whole.content = begin[0] + whole.content + `\end{` + begin[1] + "}"
		return s.formula(whole, isClosed)
	}
	opener := s.ahead(2)
	closer, isOpener := map[string]string{`\(`: `\)`, `\[`: `\]`}[opener]
	if !isOpener {
		return false
	}
	whole, isClosed := s.upTo(opener, closer)
	if !isClosed && s.opensTeX() {
		s.Report(s.line, unclosedFormula)
		return s.replace(len(opener), nil)
	}
	if !isClosed || s.isEscapedBracket(whole.content) {
		return false
	}
	return s.formula(whole, opener == `\[`)
}

// opensTeX tells a \[ or a \( that lacks its closer from Markdown's escape, as in a\[i] or \[0, n).
func (s *scanner) opensTeX() bool {
	after, _, _ := strings.Cut(firstLine(s.ahead(60)[2:]), "$")
	if end := strings.IndexAny(after, "])"); end >= 0 {
		return hasTeX(after[:end]) || s.opensBlock(s.ahead(2)) && hasTeX(after)
	}
	return hasTeX(after) || s.opensBlock(s.ahead(2))
}

var markdownEscapes = strings.NewReplacer(`\_`, "", `\*`, "", `\[`, "")

func hasTeX(text string) bool { return strings.ContainsAny(markdownEscapes.Replace(text), `\^_{=<>`) }

// isEscapedBracket is for a\[i\] and \(see above\), where the backslashes are Markdown's.
func (s *scanner) isEscapedBracket(content string) bool {
	if hasTeX(content) {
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

// entity is found in the formulas of a statement that is written in HTML.
var entity = memo.Regexp(`&(?:lt|gt|amp|nbsp|#\d{1,6});`)

// hasBarePercent holds for a % that is a comment to TeX, though many authors mean the sign.
func hasBarePercent(formula string) bool {
	isPercent := func(t tex.Token) bool { return t.Kind == tex.Char && t.Text == "%" }
	return strings.Contains(formula, "%") && slices.ContainsFunc(tex.LexFormula(formula), isPercent)
}

func (s *scanner) formula(found span, isDisplay bool) bool {
	if hasBarePercent(found.content) {
		s.Report(s.line, `the % in this formula is shown, and so is what follows it; `+
			`write \% for the sign, \bmod for a remainder, or <!-- … --> for a comment`)
	}
	content := entity().ReplaceAllStringFunc(found.content, html.UnescapeString)
	node := &Node{Tag: FormulaTag, Text: content, Typed: found.typed, Line: s.line, IsDisplay: isDisplay}
	s.skip(found.size)
	s.put(node.Typed, node)
	return true
}
