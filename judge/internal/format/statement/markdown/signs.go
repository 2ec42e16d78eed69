package markdown

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"queenside/judge/internal/base/memo"
)

// This file finds the dollars that are plain signs by what stands around them, and those that are in doubt.

// closingMarks are by their opening marks.
var closingMarks = map[rune]rune{
	'\'': '\'', '"': '"', '‘': '’', '“': '”', '„': '“', '«': '»', '「': '」', '『': '』',
	'(': ')', '[': ']', '{': '}', '（': '）', '【': '】', '*': '*', '_': '_',
}

// startsOperand tells a formula that begins with * or _ from the end of emphasis.
var startsOperand = memo.Regexp(`\A[*_][A-Za-z\d{\\]`)

// marksAround returns the quotes, brackets or marks of emphasis in which a dollar stands alone, or else "".
func marksAround(before, after string) string {
	opening, _ := utf8.DecodeLastRuneInString(before)
	closing, _ := utf8.DecodeRuneInString(after)
	if partner, isMark := closingMarks[opening]; !isMark || partner != closing || startsOperand().MatchString(after) {
		return ""
	}
	return string([]rune{opening, closing})
}

var currencyInBrackets = memo.Regexp(`\([A-Z]{1,3}\z`)

// isEnclosedSign is for the first dollar of '$' and (US$), but not for that of ($)$), which has a bracket as a formula.
func (s *scanner) isEnclosedSign(found span, isClosed bool) bool {
	before := s.source[max(0, s.at-utf8.UTFMax):s.at]
	if currencyInBrackets().MatchString(before) {
		before = "("
	}
	marks := marksAround(before, s.rest()[1:])
	holdsOnlyMarks := isClosed && strings.Trim(found.content, marks) == ""
	return marks != "" && !holdsOnlyMarks
}

// endsAtEnclosedSign is for the first dollar of "$ or '$'". The blank tells it from that of "$f'$'s".
func endsAtEnclosedSign(content, after string) bool {
	marks := marksAround(content, after)
	return marks != "" && strings.HasSuffix(strings.TrimRight(content, marks), " ")
}

// textToAmount matches what stands between the dollars of "5$, and she has 10$".
var textToAmount = memo.Regexp(`\A(?:\)?[,.;:!?)]\s|[\p{Han}，。、；])[^\\^_{]*\d\z`)

func (s *scanner) endsAmount(content string) bool {
	before, _ := utf8.DecodeLastRuneInString(s.source[:s.at])
	return unicode.IsDigit(before) && textToAmount().MatchString(content)
}

var (
	threeWords = memo.Regexp(`\pL{2}\s+\pL+\s+\pL{2}`)
	// chineseClause goes on after its punctuation, which alone is common in sound formulas.
	chineseClause = memo.Regexp(`[，。；！？]\p{Han}`)
)

// isRunningText holds for what is prose, however its dollars stand.
func isRunningText(content string) bool {
	if strings.Contains(content, `\`) {
		return false
	}
	return threeWords().MatchString(content) || chineseClause().MatchString(content)
}

// numberAndName matches "10 ms" and "2 xy + 1", which begin as a price does.
var numberAndName = memo.Regexp(`\A\d[\d.]* +[A-Za-z]+(?: ?[+=<>^_] ?\w+)*\z`)

var (
	// comparison matches the " = P" of "MOD$ = P$", which might also compare two currencies.
	comparison = memo.Regexp(`\A +[=<>]=? *[A-Z]+\z`)
	// chineseCondition matches " n 为偶数 ", which has a variable and is no sentence.
	chineseCondition = memo.Regexp(`\A[ \p{Han}]*[A-Za-z][^\n|，。；：]*\p{Han} *\z`)
)

// mayBeFormula is for what two dollars hold that stay text.
func (s *scanner) mayBeFormula(found span) bool {
	next, _ := utf8.DecodeRuneInString(s.rest()[found.size:])
	if startsTerm(next) || s.isLoneDollar(found) {
		return false
	}
	return comparison().MatchString(found.content) || chineseCondition().MatchString(found.content)
}

// startsTerm holds for a character after a dollar that may begin another formula, or a price.
func startsTerm(next rune) bool { return unicode.IsDigit(next) || unicode.Is(unicode.Latin, next) }
