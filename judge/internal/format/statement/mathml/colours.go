package mathml

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"queenside/judge/internal/base/memo"
	"queenside/judge/internal/format/statement/tex"
)

var (
	colourName = memo.Regexp(`^[A-Za-z]{1,30}$`)
	hexColour  = memo.Regexp(`^#(?:[[:xdigit:]]{3,4}|[[:xdigit:]]{6}|[[:xdigit:]]{8})$`)
)

const brightest = 255

// colour returns an attribute and a command, or nothing for a colour that a browser would not know.
func (p *parser) colour() part {
	model, _ := p.in.Optional()
	name := p.in.Name()
	switch tex.Name(model) {
	case "HTML":
		name = "#" + name
	case "RGB":
		name = hexOf(name, brightest)
	case "rgb":
		name = hexOf(name, 1)
	}
	attribute := ` mathcolor="` + name + `"`
	switch {
	case hexColour().MatchString(name):
		return part{attribute, `\color[rgb]{` + sharesOf(name[1:]) + "}"}
	case colourName().MatchString(name):
		return part{attribute, `\color{` + tex.NearestColour(name) + "}"}
	}
	return part{}
}

// hexOf takes red, green and blue from 0 to most, with commas between them. It returns "" for anything else.
func hexOf(channels string, most float64) string {
	if strings.Count(channels, ",") != 2 {
		return ""
	}
	hex := []byte("#")
	for channel := range strings.SplitSeq(channels, ",") {
		value, err := strconv.ParseFloat(strings.TrimSpace(channel), 64)
		if isValid := err == nil && value >= 0 && value <= most; !isValid {
			return ""
		}
		hex = fmt.Appendf(hex, "%02x", int(math.Round(value/most*brightest)))
	}
	return string(hex)
}

// sharesOf returns red, green and blue from 0 to 1. It leaves out the opacity, which the package color lacks.
func sharesOf(hex string) string {
	const channels = 3
	digits := len(hex) / channels
	var shares []string
	for i := range channels {
		channel := strings.Repeat(hex[i*digits:(i+1)*digits], 2/digits)
		value, _ := strconv.ParseUint(channel, 16, 8) // The caller has checked the digits.
		shares = append(shares, fmt.Sprintf("%.3g", float64(value)/brightest))
	}
	return strings.Join(shares, ",")
}
