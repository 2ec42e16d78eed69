package web

import "slices"

// IsInContest reports whether a route is served beneath a contest's prefix, and needs that.
func IsInContest(pattern string) bool {
	return slices.ContainsFunc(new(server).contestRoutes(), func(r route) bool { return r.pattern == pattern })
}
