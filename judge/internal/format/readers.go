package format

import "queenside/judge/internal/format/bundle"

// readers are tried in order, so those with a file of their own come first.
var readers = []bundle.Reader{}
