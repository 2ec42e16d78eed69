// Package reference holds the solutions, right and wrong, and the jury programs of
// the problems that ship inside the judge.
package reference

import "embed"

// Files is the content of this folder.
//
//go:embed *
var Files embed.FS
