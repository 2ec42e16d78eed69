package bundle

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"math/big"
	"path"
	"strings"

	"queenside/judge/internal/blob"
	"queenside/judge/internal/memo"
	"queenside/judge/internal/problem"
	"queenside/judge/internal/source"
)

// The exponent is bounded because the number is read exactly.
var decimal = memo.Regexp(`^(\d{1,30}(\.\d{0,30})?|\.\d{1,30})([eE][-+]?\d{1,2})?$`)

// ParseDecimal reads a number that is not negative.
func ParseDecimal(text string) (*big.Rat, error) {
	if !decimal().MatchString(text) {
		return nil, fmt.Errorf("%.40q is not a number such as 10 or 2.5", text)
	}
	number, _ := new(big.Rat).SetString(text)
	return number, nil
}

// Inside cleans a path that the settings at from give, and reports one that leaves the package.
func (b *Bundle) Inside(from, name string) (cleaned string, ok bool) {
	cleaned = path.Clean(strings.ReplaceAll(name, `\`, "/"))
	if ok = fs.ValidPath(cleaned) && cleaned != "."; !ok {
		b.Errorf(from, "the path %.80q is not that of a file inside the package", name)
	}
	return cleaned, ok
}

// Lacks is not quite the opposite of Has: a link that leads out is there, so that reading it is reported.
func (b *Bundle) Lacks(name string) bool {
	_, err := fs.Stat(b.FS, name)
	return errors.Is(err, fs.ErrNotExist)
}

// Streams returns the files that the settings at from put in place of the standard streams.
func (b *Bundle) Streams(from, input, output string) problem.IO {
	for _, name := range []string{input, output} {
		if strings.ContainsAny(name, "/\\\x00") || strings.HasPrefix(name, ".") {
			b.Errorf(from, "%.80q cannot be a file in a submission's folder; give a plain name", name)
		}
	}
	if input != "" && input == output {
		b.Unsupported(from, "one file for both input and output")
	}
	return problem.IO{Input: input, Output: output}
}

// Mentions reports whether a text is in a program's own files, which is all that tells some protocols apart.
func Mentions(program *source.Program, text string) bool {
	if program == nil {
		return false
	}
	for _, file := range program.Files {
		content, _ := blob.Head(file.Content, int64(source.MostSourceBytes)) // A file that cannot be read fails its build.
		if bytes.Contains(content, []byte(text)) {
			return true
		}
	}
	return false
}
