package kattis

import (
	"path"
	"strings"

	"queenside/judge/internal/format/bundle"
	"queenside/judge/internal/memo"
	"queenside/judge/internal/source"
)

var (
	shebang = memo.Regexp(`\A#!.*(?:python|pypy)([23])`)
	// pythonText matches comments and literals whole, so that their text is never taken for code.
	pythonText = memo.Regexp(`(?s)#[^\n]*|""".*?"""|'''.*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`)
	oldSyntax  = memo.Regexp(`(?m)(?:^|[:;])[ \t]*(?:print(?:[ \t]+[\w"\[{~-]|"|[ \t]*>>)|except[ \t]+[\w.]+[ \t]*,)`)
	oldName    = memo.Regexp(`\b(raw_input|xrange)[ \t]*\(|\.(iteritems|itervalues|iterkeys|has_key)\(|\bsys\.(maxint)\b`)
)

// isPython2 goes by the first line. If it may guess, it also takes code that Python 3 cannot run,
// since .py meant Python 2 when the older archives were made.
func isPython2(program *source.Program, mayGuess bool) (old bool) {
	for _, file := range program.Files {
		if path.Ext(file.Path) != ".py" {
			continue
		}
		text := bundle.TextOf(file.Content)
		if stated := shebang().FindStringSubmatch(text); stated != nil {
			return stated[1] == "2"
		}
		old = old || mayGuess && needsPython2(text)
	}
	return old
}

func needsPython2(text string) bool {
	code := pythonText().ReplaceAllStringFunc(text, func(match string) string {
		if strings.HasPrefix(match, "#") {
			return ""
		}
		return `""`
	})
	for _, use := range oldName().FindAllStringSubmatch(code, -1) {
		name := use[1] + use[2] + use[3]
		// Code for both versions defines the name itself.
		if !strings.Contains(code, "def "+name) && !strings.Contains(code, name+" =") && !strings.Contains(code, name+"=") {
			return true
		}
	}
	return oldSyntax().MatchString(code)
}
