package tex

import (
	"fmt"
	"strings"
)

// NearestColour returns the one of the package color that stands in for a name such as DarkRed, or for #f00.
func NearestColour(name string) string {
	byChannels := []string{"black", "blue", "green", "cyan", "red", "magenta", "yellow", "white"}
	format, half := "#%2x%2x%2x", 0x80
	if len(name) < len("#rrggbb") {
		format, half = "#%1x%1x%1x", 0x8
	}
	var red, green, blue int
	if _, err := fmt.Sscanf(name, format, &red, &green, &blue); err == nil {
		index := red/half<<2 | green/half<<1 | blue/half
		return byChannels[index%(len(byChannels)-1)] // A pale colour must not become white.
	}
	name = strings.NewReplacer(
		"orange", "red", "brown", "red", "purple", "magenta", "violet", "magenta", "teal", "cyan",
	).Replace(strings.ToLower(name))
	for _, colour := range byChannels {
		if strings.Contains(name, colour) {
			return colour
		}
	}
	return "black"
}
