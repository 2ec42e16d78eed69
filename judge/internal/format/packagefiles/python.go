package packagefiles

import (
	"path"
	"slices"
	"strings"

	"queenside/judge/internal/base/memo"
	"queenside/judge/internal/engine/lang"
	"queenside/judge/internal/engine/lang/syntax"
	"queenside/judge/internal/model/source"
)

var (
	shebang   = memo.Regexp(`\A#!.*(?:python|pypy)([23])`)
	oldSyntax = memo.Regexp(`(?m)(?:^|[:;])[ \t]*(?:print(?:[ \t]+[\w"\[{~-]|"|[ \t]*>>)|except[ \t]+[\w.]+[ \t]*,)`)
	// oldName matches what Python 3 lacks. A name that is also a usual one for a variable counts only where it
	// is called.
	oldName = memo.Regexp(`(?:^|[^.\w])(raw_input|xrange|basestring|unichr|cStringIO|cPickle)\b|` +
		`(?:^|[^.\w])(long|unicode|cmp|execfile)\(|` +
		`\.(iteritems|itervalues|iterkeys|has_key|xreadlines)\b|` +
		`\b(?:sys|itertools|string)\.(maxint|izip|imap|ifilter|lowercase|uppercase|letters)\b`)
	oldImport = memo.Regexp(`(?m)^(?:(?:import|from)[ \t]+(?:Queue|StringIO|sets)\b|` +
		`from[ \t]+(?:sys|itertools)[ \t]+import\b.*\b(?:maxint|izip|imap|ifilter)\b)`)
	// oldLiteral matches <>, backquotes and 10L.
	oldLiteral = memo.Regexp("<>|`|" + `\b\d+[lL]\b`)
	// asksForVersion matches code that is written for both versions.
	asksForVersion = memo.Regexp(`\bexcept[ \t(]+(?:NameError|ImportError)\b|\bsys\.version|\bversion_info\b`)
	// definition matches the names that code binds itself.
	definition = memo.Regexp(`(?m)\b(?:def|class)[ \t]+(\w+(?:[ \t]*\([^)=]*)?)|` +
		`\b(?:as|for|lambda)[ \t]+([\w, \t]+?)(?: in |:|$)|(?:^|[;:])([\w, \t]+)=[^=]|` +
		`\bfrom[ \t]+\S+[ \t]+import[ \t]+([\w, \t]+)`)
)

// IsPython2 goes by the first line. If it may guess, it also takes code that Python 3 cannot run,
// since .py meant Python 2 when the older archives were made.
func IsPython2(program *source.Program, mayGuess bool) (old bool) {
	for _, file := range program.Files {
		if path.Ext(file.Path) != ".py" {
			continue
		}
		text := TextOf(file.Content)
		if stated := shebang().FindStringSubmatch(text); stated != nil {
			return stated[1] == "2"
		}
		old = old || mayGuess && needsPython2(text)
	}
	return old
}

func needsPython2(text string) bool {
	code := lang.BuiltIn().ConventionsOf(".py").Syntax.Rewrite(text, func(token syntax.Token) string {
		if token.Kind == syntax.Comment {
			return ""
		}
		return `""`
	})
	if oldSyntax().MatchString(code) || oldLiteral().MatchString(code) {
		return true
	}
	return !asksForVersion().MatchString(code) && (oldImport().MatchString(code) || usesOldName(code))
}

func usesOldName(code string) bool {
	defined := map[string]bool{}
	isSeparator := func(c rune) bool { return strings.ContainsRune(" \t\n,(*", c) }
	for _, match := range definition().FindAllStringSubmatch(code, -1) {
		for name := range strings.FieldsFuncSeq(strings.Join(match[1:], " "), isSeparator) {
			defined[name] = true
		}
	}
	return slices.ContainsFunc(oldName().FindAllStringSubmatch(code, -1), func(use []string) bool {
		return !defined[strings.Join(use[1:], "")]
	})
}
