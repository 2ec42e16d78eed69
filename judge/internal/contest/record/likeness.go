package record

// This file keeps somebody who chooses their own name from passing for another.

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// lookalikes has, for a Latin letter, the characters that may be taken for it in either case.
var lookalikes = map[rune]string{
	'a': "АаΑα", 'b': "ВвЬьΒβƄƅ", 'c': "СсϹϲς", 'd': "đĐ", 'e': "ЕеΕε", 'f': "Ϝϝƒ", 'h': "НнΗҺһħĦ", 'j': "ЈјϳͿȷ",
	'k': "КкΚκĸ", 'l': "1iIıІіӀӏΙιłŁƖƚǀ", 'm': "МмΜϺ", 'n': "Νηп", 'o': "0ОоΟοσøØ", 'p': "РрΡρ", 'r': "г",
	's': "Ѕѕ", 't': "ТтΤτ", 'u': "υμ", 'v': "νѴѵ", 'w': "ѠѡωƜ", 'x': "ХхΧχ", 'y': "УуҮүΥγ", 'z': "Ζ",
}

func latinFor(char rune) rune {
	if char <= unicode.MaxASCII && !strings.ContainsRune("01iI", char) {
		return char
	}
	for latin, others := range lookalikes {
		if strings.ContainsRune(others, char) {
			return latin
		}
	}
	return char
}

var joinedLetters = strings.NewReplacer("rn", "m", "vv", "w")

// likeness is the same for texts that differ only in case, accents, punctuation, or letters that look alike.
func likeness(text string) string {
	plain := strings.Map(func(char rune) rune {
		const firstAccent, lastAccent = 0x300, 0x36f
		isAccent := char >= firstAccent && char <= lastAccent
		if isAccent || isInvisible(char) || !unicode.In(char, unicode.L, unicode.M, unicode.Nd) {
			return -1
		}
		return unicode.ToLower(latinFor(char))
	}, norm.NFKD.String(text))
	return joinedLetters.Replace(plain)
}

func isInvisible(char rune) bool {
	return unicode.In(char, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}

// LooksLike returns a test of whether a text could be taken for a name.
func LooksLike(name string) func(text string) bool {
	like, folded := likeness(name), Folded(name)
	return func(text string) bool { return like != "" && likeness(text) == like || Folded(text) == folded }
}

// SoundsOfficial reports whether a name could be taken for that of the jury or the server.
func SoundsOfficial(name string) bool {
	// The last are also surnames or plain words, and so count only when they stand alone.
	anywhere := []string{"裁判", "评委", "評委", "管理员", "管理員", "主办方", "组委会"}
	asWord := []string{
		"jury", "juror", "admin", "administrator", "organiser", "organisers", "organizer", "organizers", "moderator",
	}
	alone := []string{"judge", "judges", "root", "server", "system", "staff", "official", "queenside", "系统", "官方"}

	isOneOf := func(titles []string, word string) bool {
		unnumbered := strings.TrimRightFunc(word, func(char rune) bool { return !unicode.IsLetter(char) })
		return slices.ContainsFunc(titles, LooksLike(word)) || slices.ContainsFunc(titles, LooksLike(unnumbered))
	}
	isSeparator := func(char rune) bool { return unicode.IsSpace(char) || unicode.IsPunct(char) }
	like := likeness(name)
	return isOneOf(slices.Concat(asWord, alone), name) ||
		slices.ContainsFunc(strings.FieldsFunc(name, isSeparator), func(w string) bool { return isOneOf(asWord, w) }) ||
		slices.ContainsFunc(anywhere, func(title string) bool { return strings.Contains(like, title) })
}

// IsPlainName reports whether a name has only digits, "._-", and the everyday letters of one way of writing.
func IsPlainName(name string) bool {
	// The rest of these three scripts are mostly phonetic or historic letters, which mimic the everyday ones.
	upTo := func(last rune, script *unicode.RangeTable) func(rune) bool {
		return func(char rune) bool { return char <= last && unicode.Is(script, char) }
	}
	isLatin := func(char rune) bool {
		isVietnamese := char >= 0x1ea0 && char <= 0x1ef9
		return upTo(0x17f, unicode.Latin)(char) || isVietnamese || strings.ContainsRune("ƠơƯưȘșȚț", char)
	}
	writings := []func(rune) bool{
		func(char rune) bool {
			isCJK := unicode.In(char, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul) || char == 'ー'
			return isLatin(char) || isCJK
		},
		upTo(0x4ff, unicode.Cyrillic),
		upTo(0x3ce, unicode.Greek),
	}
	for _, script := range []*unicode.RangeTable{
		unicode.Arabic, unicode.Hebrew, unicode.Devanagari, unicode.Bengali, unicode.Tamil, unicode.Thai,
	} {
		writings = append(writings, upTo(unicode.MaxRune, script))
	}
	isWrittenIn := func(hasLetter func(rune) bool) bool {
		return !strings.ContainsFunc(name, func(char rune) bool {
			isLetter := hasLetter(char) && unicode.In(char, unicode.L, unicode.M) && !isInvisible(char)
			return !isLetter && !strings.ContainsRune("0123456789._-", char)
		})
	}
	return likeness(name) != "" && norm.NFKC.IsNormalString(name) && slices.ContainsFunc(writings, isWrittenIn)
}
