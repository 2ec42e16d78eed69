// Package problems holds the specs and statements of the problems that ship
// inside the judge.
package problems

import "embed"

// Files is the content of this folder.
//
//go:embed *
var Files embed.FS
