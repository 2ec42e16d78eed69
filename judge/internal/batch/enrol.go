package batch

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"queenside/judge/internal/handin"
	"queenside/judge/internal/printable"
	"queenside/judge/internal/result"
	"queenside/judge/internal/roster"
)

// Enrolment is a class, with the roster's names and absentees.
type Enrolment struct {
	Problems []string
	Members  []Member
	Notes    []string
	// NearMisses counts the misnamed files that could be judged.
	NearMisses int
}

// Member is one contestant.
type Member struct {
	roster.Person
	// HandIn is nil for an absentee.
	HandIn *handin.HandIn
}

func (m Member) match(problem int) handin.Match {
	if m.HandIn == nil {
		return handin.Match{Status: handin.Absent}
	}
	return m.HandIn.Matches[problem]
}

// Enrol joins hand-ins with a roster, which may be empty: by id, or else by a name that only one person has.
func Enrol(class *handin.Class, problems []string, people []roster.Person) *Enrolment {
	e := &Enrolment{Problems: problems, Notes: append([]string{}, class.Notes...), NearMisses: class.Count(handin.NearMiss)}
	byID, names := map[string]int{}, directoryOf(people)
	for i, person := range people {
		e.Members = append(e.Members, Member{Person: person})
		byID[person.ID] = i
	}
	named := map[int]bool{}
	for _, h := range class.HandIns {
		for _, at := range names.alike(h.Name) {
			named[at] = true
		}
	}
	var strangers []*handin.HandIn
	claims := map[int]int{}
	for _, h := range class.HandIns {
		if at, ok := byID[h.ID]; ok && e.admit(h, at, names, named[at]) {
			continue
		}
		strangers = append(strangers, h)
		for _, at := range names.find(cmp.Or(h.Name, h.ID)) {
			claims[at]++
		}
	}
	var unlisted []*handin.HandIn
	for _, h := range strangers {
		if at := names.find(cmp.Or(h.Name, h.ID)); len(at) == 1 && claims[at[0]] == 1 && e.Members[at[0]].HandIn == nil {
			e.Members[at[0]].HandIn = h
		} else {
			unlisted = append(unlisted, h)
		}
	}
	for _, h := range unlisted {
		id := h.ID
		if _, taken := byID[id]; taken {
			id = h.Name + "_" + id
		}
		e.Members = append(e.Members, Member{roster.Person{ID: id, Name: h.Name}, h})
		if len(people) > 0 {
			e.Notes = append(e.Notes, strangerNote(id, e.Members[:len(people)]))
		}
	}
	slices.SortStableFunc(e.Members, func(a, b Member) int { return printable.CompareNaturally(a.ID, b.ID) })
	return e
}

// admit gives a hand-in to the row with its id, unless its name is another row's, or the row's is another hand-in's.
// Moodle and Canvas number people in their own way, so equal ids may be chance.
func (e *Enrolment) admit(h *handin.HandIn, row int, names directory, rowIsNamed bool) bool {
	m := &e.Members[row]
	if h.Name != "" && m.Name != "" && !slices.Contains(names.find(h.Name), row) {
		if rowIsNamed || len(names.find(h.Name)) > 0 {
			return false
		}
		e.Notes = append(e.Notes, fmt.Sprintf("%s is %s in the roster, but %s in the hand-ins, and is graded as one person; make the two names equal, or the ids differ", m.ID, m.Name, h.Name))
	}
	m.HandIn, m.Name = h, cmp.Or(m.Name, h.Name)
	return true
}

func strangerNote(id string, listed []Member) string {
	bare := func(id string) string { return strings.TrimLeft(strings.ToLower(id), "0") }
	for _, m := range listed {
		if m.HandIn == nil && (bare(m.ID) == bare(id) || m.Name != "" && strings.Contains(id, m.Name)) {
			return fmt.Sprintf("%s is not in the roster, whose %s has no hand-in; if they are one person, make the two ids equal", id, m.ID)
		}
	}
	return id + " is not in the roster, and is listed all the same"
}

// Preflight says what was handed in, without reading or judging it.
func (e *Enrolment) Preflight() result.Preflight {
	found := result.Preflight{Format: result.Format, OK: len(e.Notes) == 0, Problems: e.Problems, Notes: e.Notes}
	for _, member := range e.Members {
		arrival := result.Arrival{ID: member.ID, Name: member.Name, Absent: member.HandIn == nil, Problems: map[string]result.FoundFile{}}
		for i, id := range e.Problems {
			m := member.match(i)
			arrival.Problems[id] = result.FoundFile{File: m.File.Origin, Status: string(m.Status), Hint: m.Hint}
			found.OK = found.OK && m.Hint == ""
		}
		found.Contestants = append(found.Contestants, arrival)
	}
	return found
}
