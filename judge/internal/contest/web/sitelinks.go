package web

import (
	"slices"
	"strings"
)

// IsAt reports whether the page's address begins with one of some paths.
func (p page) IsAt(paths ...string) bool {
	return slices.ContainsFunc(paths, func(path string) bool { return strings.HasPrefix(p.Address, path) })
}

// BaseOf returns what begins each address in a contest.
func (page) BaseOf(contestID string) string { return baseOf(contestID) }
