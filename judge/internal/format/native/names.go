package native

import (
	"cmp"
	"fmt"
	"strings"

	"queenside/judge/internal/printable"
	"queenside/judge/internal/source"
	"queenside/judge/internal/yamlfile"
)

// mostNameBytes leaves room for a suffix within a file system's 255.
const mostNameBytes = 200

// readName returns a name that is safe as a file's name and on a terminal.
func readName(n yamlfile.Node, kind string) string {
	name := n.Text()
	if fault := nameFault(name); fault != "" {
		n.Errorf("%.60q cannot name a %s, because it %s; use letters, digits, - and _", name, kind, fault)
	}
	return name
}

// nameFault says what makes a name unsafe, or returns "".
func nameFault(name string) string {
	switch {
	case name == "":
		return "is empty"
	case len(name) > mostNameBytes:
		return fmt.Sprintf("is longer than %d bytes", mostNameBytes)
	case strings.ContainsAny(name, `/\`):
		return "has a slash"
	case printable.Line(name) != name:
		return "has a character that cannot be shown"
	case strings.TrimSpace(name) != name:
		return "starts or ends with a blank"
	case source.IsClutter(name):
		return "looks like a hidden or temporary file"
	}
	return ""
}

// compareNaturally orders runs of digits by their value, so that 2 comes before
// 10. Names that differ only in leading zeros fall back on their bytes.
func compareNaturally(a, b string) int {
	restA, restB := a, b
	for restA != "" && restB != "" {
		numberA, afterA := cutNumber(restA)
		numberB, afterB := cutNumber(restB)
		order := cmp.Compare(restA[0], restB[0])
		if afterA != restA && afterB != restB {
			order = cmp.Or(cmp.Compare(len(numberA), len(numberB)), cmp.Compare(numberA, numberB))
			restA, restB = afterA, afterB
		} else {
			restA, restB = restA[1:], restB[1:]
		}
		if order != 0 {
			return order
		}
	}
	return cmp.Or(cmp.Compare(len(restA), len(restB)), cmp.Compare(a, b))
}

// cutNumber splits off the digits that text starts with, and drops their leading zeros.
func cutNumber(text string) (number, after string) {
	end := 0
	for end < len(text) && '0' <= text[end] && text[end] <= '9' {
		end++
	}
	return strings.TrimLeft(text[:end], "0"), text[end:]
}
