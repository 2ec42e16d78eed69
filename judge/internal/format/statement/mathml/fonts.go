package mathml

import "strings"

// font is an alphabet. Browsers have no attribute for most of these, so a letter is replaced by its form in Unicode.
type font int

const (
	italic font = iota
	upright
	bold
	boldItalic
	wordItalic
	sans
	typewriter
	blackboard
	script
	fraktur
)

// fontCommands take an argument, and fontSwitches hold to the end of their group.
var (
	fontCommands = map[string]font{
		`\mathrm`: upright, `\mathup`: upright, `\mathbf`: bold, `\bold`: bold, `\boldsymbol`: boldItalic,
		`\bm`: boldItalic, `\pmb`: boldItalic, `\mathit`: wordItalic, `\mathnormal`: italic, `\mathsf`: sans,
		`\mathtt`: typewriter, `\mathbb`: blackboard, `\Bbb`: blackboard, `\mathbbm`: blackboard, `\mathds`: blackboard,
		`\mathcal`: script, `\mathscr`: script, `\mathfrak`: fraktur,
	}
	fontSwitches = map[string]font{
		`\rm`: upright, `\bf`: bold, `\it`: wordItalic, `\sf`: sans, `\tt`: typewriter, `\cal`: script,
	}
)

// alphabet has where a font's A, a and 0 are among Unicode's mathematical letters. Zero means that it has none.
type alphabet struct {
	capital, small, digit rune
	// elsewhere has pairs of a letter and its form, for those that Unicode had before that block.
	elsewhere string
}

var alphabets = map[font]alphabet{
	bold:       {capital: 0x1D400, small: 0x1D41A, digit: 0x1D7CE},
	boldItalic: {capital: 0x1D468, small: 0x1D482, digit: 0x1D7CE},
	wordItalic: {capital: 0x1D434, small: 0x1D44E, elsewhere: "hℎ"},
	sans:       {capital: 0x1D5A0, small: 0x1D5BA, digit: 0x1D7E2},
	blackboard: {capital: 0x1D538, small: 0x1D552, digit: 0x1D7D8, elsewhere: "CℂHℍNℕPℙQℚRℝZℤ"},
	script:     {capital: 0x1D49C, small: 0x1D4B6, elsewhere: "BℬEℰFℱHℋIℐLℒMℳRℛeℯgℊoℴ"},
	fraktur:    {capital: 0x1D504, small: 0x1D51E, elsewhere: "CℭHℌIℑRℜZℨ"},
}

func (f font) apply(text string) string {
	a, isMapped := alphabets[f]
	if !isMapped {
		return text
	}
	return strings.Map(a.formOf, text)
}

func (a alphabet) formOf(char rune) rune {
	if _, after, found := strings.Cut(a.elsewhere, string(char)); found && char < 0x80 {
		return []rune(after)[0]
	}
	switch {
	case char >= 'A' && char <= 'Z':
		return a.capital + char - 'A'
	case char >= 'a' && char <= 'z':
		return a.small + char - 'a'
	case char >= '0' && char <= '9' && a.digit != 0:
		return a.digit + char - '0'
	}
	return char
}

// textClasses are the style sheet's, by the commands that set text within a formula.
var textClasses = map[string]string{
	`\text`: "", `\textrm`: "", `\textnormal`: "", `\textup`: "", `\mbox`: "", `\hbox`: "", `\textsf`: "",
	`\textbf`: "bold", `\textit`: "italic", `\emph`: "italic", `\textsl`: "italic", `\texttt`: "typewriter",
	`\textsc`: "capitals",
}
