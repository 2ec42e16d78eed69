package board

import (
	"maps"
	"slices"
	"strings"

	"queenside/judge/internal/base/memo"
	"queenside/judge/internal/base/printable"
	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/contest/rules"
)

// Filter chooses rows of the standings. What is zero does not count. The rows keep their ranks.
type Filter struct {
	Group, Organisation string
	OnlyOfficial        bool
	// Text is any part of an account, a full name or an organisation.
	Text string
}

// Selection is what a filter chooses of some rows.
type Selection struct {
	// indices are those of the chosen rows, in order.
	indices []int32
	// Tried are the columns in which a chosen row has anything, in order.
	Tried []int
	Choices
}

// Choices are what all of the rows can be filtered by.
type Choices struct {
	Groups, Organisations []string
	HasUnofficial         bool
}

// Select takes rows in the order of the standings.
func Select(rows []rules.Row, filter Filter) *Selection {
	filter.Text, filter.Organisation = record.Folded(filter.Text), record.Folded(filter.Organisation)
	s := &Selection{Choices: choicesOf(rows)}
	tried := map[int]bool{}
	for i := range rows {
		if !filter.chooses(&rows[i].Participant) {
			continue
		}
		s.indices = append(s.indices, int32(i))
		for column := range rows[i].Cells.Tried() {
			tried[column] = true
		}
	}
	s.Tried = slices.Sorted(maps.Keys(tried))
	return s
}

// chooses needs the text and the organisation folded.
func (f Filter) chooses(p *rules.Participant) bool {
	has := func(text string) bool { return strings.Contains(folded(text), f.Text) }
	switch {
	case f.OnlyOfficial && p.Unofficial,
		f.Group != "" && !rules.SameGroup(f.Group, p.Group),
		f.Organisation != "" && f.Organisation != folded(p.Organisation):
		return false
	}
	return f.Text == "" || has(p.Account) || has(p.Name) || has(p.Organisation)
}

// foldedNames saves each search from folding all names again, which takes far longer than to compare them.
var foldedNames = memo.NewBounded[string, string](50_000)

func folded(name string) string {
	text, _ := foldedNames.Get(name, func() (string, error) { return record.Folded(name), nil })
	return text
}

func choicesOf(rows []rules.Row) (choices Choices) {
	groups, organisations := map[string]bool{}, map[string]bool{}
	for i := range rows {
		groups[rows[i].Group] = true
		organisations[rows[i].Organisation] = true
		choices.HasUnofficial = choices.HasUnofficial || rows[i].Unofficial
	}
	listed := func(names map[string]bool) []string {
		delete(names, "")
		return slices.SortedFunc(maps.Keys(names), printable.CompareNaturally)
	}
	choices.Groups, choices.Organisations = listed(groups), listed(organisations)
	return choices
}

// Len returns the number of chosen rows.
func (s *Selection) Len() int { return len(s.indices) }

// Page returns the indices of the rows on a page, counted from 1. It is empty past the last.
func (s *Selection) Page(number, size int) []int32 { return PageOf(s.indices, number, size) }

// PageWith returns the page that has the row with an index.
func (s *Selection) PageWith(index, size int) (number int, isChosen bool) {
	place, isChosen := slices.BinarySearch(s.indices, int32(index))
	return place/size + 1, isChosen
}

// PageOf is Page for any list.
func PageOf[T any](items []T, number, size int) []T {
	if number > Pages(len(items), size) {
		return nil
	}
	return items[(number-1)*size : min(number*size, len(items))]
}

// Pages returns how many pages a list fills. An empty one has one too.
func Pages(count, size int) int { return max(1, (count+size-1)/size) }
