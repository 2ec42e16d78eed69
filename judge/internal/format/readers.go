package format

import (
	"queenside/judge/internal/format/bundle"
	"queenside/judge/internal/format/folder"
	"queenside/judge/internal/format/kattis"
	"queenside/judge/internal/format/polygon"
)

// readers are tried in order, so those with a file of their own come first.
var readers = []bundle.Reader{polygon.Reader, folder.ExportReader, kattis.Reader, folder.Reader}
