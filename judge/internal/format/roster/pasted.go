package roster

import (
	"slices"
	"strings"
	"unicode/utf8"

	"queenside/judge/internal/base/blob"
)

// ReadPasted is Read for text that somebody has pasted. Unless it has a header, each line is an id and perhaps a name.
func ReadPasted(text string) ([]Login, error) {
	const shownAs = "list"
	text = string(blob.Cleaned([]byte(text)))
	readings, err := readText(text)
	if err != nil {
		return nil, err
	}
	if hasHeader(readings) {
		return loginsOf(fromSheets(shownAs, []sheet{readings}))
	}
	rows, err := splitRows(text, separatorOf(text))
	if err != nil {
		return nil, err
	}
	lines := strings.Split(text, "\n")
	for i, r := range rows { // Lines that come from several places have several separators.
		line := lines[r.number-1]
		if own := separatorOf(line); own != r.separator && strings.ContainsRune(line, own) {
			split, err := splitRows(line, own)
			if err != nil {
				return nil, err
			}
			rows[i].cells, rows[i].separator = split[0].cells, own
		}
	}
	h := header{headings: []string{"id", "name"}, ids: []int{0}, names: []int{1}, isImplied: true}
	return loginsOf(h.roster(shownAs, rows))
}

// hasHeader is false if the row that looks like one is below a row as full as itself, as a team called "Candidate" is.
// Taking it for a header would drop the people above it.
func hasHeader(readings sheet) bool {
	for _, rows := range readings {
		at := slices.IndexFunc(rows, func(r row) bool { return headerOf(r).hasIDs() || headerOf(r).hasOnlyNames() })
		isAsFull := func(above row) bool { return above.filledCells() >= rows[at].filledCells() }
		if at >= 0 && !slices.ContainsFunc(rows[:at], isAsFull) {
			return true
		}
	}
	return false
}

func (r row) filledCells() (count int) {
	for at := range r.cells {
		if r.text(at) != "" {
			count++
		}
	}
	return count
}

// separatorOf returns the one that comes first, since a name may hold another, and an id holds none.
func separatorOf(text string) rune {
	at := strings.IndexAny(text, "\t,;，")
	if at < 0 {
		return ','
	}
	separator, _ := utf8.DecodeRuneInString(text[at:])
	return separator
}
