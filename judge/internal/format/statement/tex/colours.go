package tex

import "strings"

// NearestColour returns the one of the package color that stands in for a name such as DarkRed.
func NearestColour(name string) string {
	name = strings.NewReplacer(
		"orange", "red", "brown", "red", "purple", "magenta", "violet", "magenta", "teal", "cyan",
	).Replace(strings.ToLower(name))
	for _, colour := range []string{"black", "blue", "green", "cyan", "red", "magenta", "yellow", "white"} {
		if strings.Contains(name, colour) {
			return colour
		}
	}
	return "black"
}
