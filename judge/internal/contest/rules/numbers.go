package rules

import "strconv"

// Numbers are the labels that an archive has given, by problem. People note them down, so each is given once.
type Numbers map[string]int

// With gives each new problem the lowest number that is free. But one problem's label must never be another's id, so
// an id that reads as a number takes that, and whichever problem had it counts as new.
func (n Numbers) With(ids []string) Numbers {
	next := Numbers{}
	owners := map[int]string{}
	for _, id := range ids {
		if isNumber(id) {
			next[id], _ = strconv.Atoi(id)
			owners[next[id]] = id
		}
	}
	for id, number := range n {
		if owners[number] == "" {
			next[id], owners[number] = number, id
		}
	}
	free := 1
	for _, id := range ids {
		if next[id] != 0 {
			continue
		}
		for owners[free] != "" {
			free++
		}
		next[id], owners[free] = free, id
	}
	return next
}
