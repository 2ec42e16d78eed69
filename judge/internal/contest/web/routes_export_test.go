package web

import "slices"

// Patterns returns those of all routes.
func Patterns() (patterns []string) {
	s := new(server)
	for _, route := range slices.Concat(s.contestRoutes(), s.rootRoutes(), s.accountRoutes(), s.icpcRoutes()) {
		if isFallback := route.pattern == "/"; !isFallback {
			patterns = append(patterns, route.pattern)
		}
	}
	return patterns
}
