package format

import (
	"queenside/judge/internal/format/bundle"
	"queenside/judge/internal/format/kattis"
)

// readers are tried in order, so those with a file of their own come first.
var readers = []bundle.Reader{kattis.Reader}
