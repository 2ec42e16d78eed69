package native

import (
	"fmt"
	"math/big"

	"queenside/judge/internal/memo"
	"queenside/judge/internal/yamlfile"
)

// The digits are counted because an exact 1e-999999999 would fill the memory.
var decimal = memo.Regexp(`^(\d{1,40}(\.\d{0,40})?|\.\d{1,40})([eE][-+]?\d{1,2})?$`)

// readDecimal returns a number that is not negative, exactly: 0.1 is one tenth.
func readDecimal(n yamlfile.Node, what, examples string) *big.Rat {
	return yamlfile.Convert(n, func(text string) (*big.Rat, error) {
		if !decimal().MatchString(text) {
			return nil, fmt.Errorf("%.60q cannot be %s; write a number such as %s, with no sign and an exponent of at most two digits",
				text, what, examples)
		}
		number, _ := new(big.Rat).SetString(text)
		return number, nil
	})
}
