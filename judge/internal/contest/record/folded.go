package record

import (
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Folding leaves the Turkish ı and İ apart from i, although I and i are their other cases.
var turkishAsLatin = strings.NewReplacer("ı", "i", "i\u0307", "i")

// Folded is what filters compare. It is the same for texts that differ only in case, in width, or in how their accents
// are encoded.
func Folded(text string) string {
	return turkishAsLatin.Replace(norm.NFKC.String(cases.Fold().String(norm.NFKC.String(text))))
}
