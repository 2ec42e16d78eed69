package web

import (
	"fmt"
	"html/template"
	"io/fs"
	"slices"
	"strings"
)

// withParts adds the files of pages/parts, whose templates every page may use.
//
// It also fills the slots. A page has a slot as an empty block, such as "jury cards". A feature adds to it by
// defining "jury cards: NAME", and the slot shows all such templates in the order of their names.
func withParts(layout *template.Template) (*template.Template, error) {
	paths, _ := fs.Glob(files, "pages/parts/*.html") // The pattern is valid.
	for _, file := range paths {
		if _, err := parseFile(layout, file); err != nil {
			return nil, err
		}
	}
	calls := map[string][]string{}
	for _, part := range layout.Templates() {
		if slot, _, isInSlot := strings.Cut(part.Name(), ": "); isInSlot {
			calls[slot] = append(calls[slot], fmt.Sprintf("{{template %q .}}", part.Name()))
		}
	}
	for slot, parts := range calls {
		slices.Sort(parts)
		if _, err := layout.New(slot).Parse(strings.Join(parts, "")); err != nil {
			return nil, err
		}
	}
	return layout, nil
}
