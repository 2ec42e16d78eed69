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
	e := &Enrolment{Problems: problems, Notes: append([]string{}, class.Notes...)}
	byID, byName := map[string]int{}, map[string][]int{}
	for i, person := range people {
		e.Members = append(e.Members, Member{Person: person})
		byID[person.ID], byName[person.Name] = i, append(byName[person.Name], i)
	}
	var strangers []*handin.HandIn
	claims := map[string]int{}
	for _, h := range class.HandIns {
		if at, ok := byID[h.ID]; ok {
			e.Members[at].HandIn, e.Members[at].Name = h, cmp.Or(people[at].Name, h.Name)
		} else {
			strangers = append(strangers, h)
			claims[cmp.Or(h.Name, h.ID)]++
		}
	}
	for _, h := range strangers {
		name := cmp.Or(h.Name, h.ID)
		if at := byName[name]; len(at) == 1 && claims[name] == 1 && e.Members[at[0]].HandIn == nil {
			e.Members[at[0]].HandIn = h
			continue
		}
		if e.Members = append(e.Members, Member{roster.Person{ID: h.ID, Name: h.Name}, h}); len(people) > 0 {
			e.Notes = append(e.Notes, strangerNote(h.ID, e.Members[:len(people)]))
		}
	}
	slices.SortStableFunc(e.Members, func(a, b Member) int { return printable.CompareNaturally(a.ID, b.ID) })
	return e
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
			arrival.Problems[id], found.OK = result.FoundFile{File: m.File.Origin, Status: string(m.Status), Hint: m.Hint}, found.OK && m.Hint == ""
		}
		found.Contestants = append(found.Contestants, arrival)
	}
	return found
}
