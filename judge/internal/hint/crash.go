package hint

import (
	"regexp"

	"queenside/judge/internal/blob"
	"queenside/judge/internal/memo"
)

// crashes are the error messages whose cause is known. No hint quotes one, since it may hold a hidden input.
var crashes = []struct {
	message *regexp.Regexp
	hint    string
}{
	{regexp.MustCompile(`(?m)^EOFError: EOF when reading`), "it reads past the end of standard input; read only what the problem gives, and wait for no key"},
	{regexp.MustCompile(`(?s)NoSuchElementException.*java\.util\.Scanner`), "it reads past the end of its input; read only what the problem gives, and with only one Scanner"},
	{
		regexp.MustCompile(`(?m)(^ValueError: (invalid literal for int\(\) with base 10|could not convert string to float)|NumberFormatException: For input string): ['"]-?[\d.]+ +-?\d`),
		"it takes a line of several numbers for one number; split the line first",
	},
	{regexp.MustCompile(`(?m)^SyntaxError: (Non-UTF-8|\(unicode error\) 'utf-8')`), "a module of its own is not UTF-8; " + blob.EncodingAdvice},
}

var missingModule = memo.Regexp(`(?m)^ModuleNotFoundError: No module named '(\w+)`)

// aboutCrash reads a program's last words.
func (c code) aboutCrash(stderr string) string {
	if match := missingModule().FindStringSubmatch(stderr); match != nil && c.says(match[1]) {
		return "it imports " + match[1] + ", which is not available here; use the standard library, or hand the module in too"
	}
	for _, crash := range crashes {
		if crash.message.MatchString(stderr) {
			return crash.hint
		}
	}
	return ""
}
