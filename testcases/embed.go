// Package testcases holds the stored inputs and answers of the problems that
// ship inside the judge.
package testcases

import "embed"

// Files is the content of this folder.
//
//go:embed *
var Files embed.FS
