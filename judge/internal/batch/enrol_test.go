package batch_test

import (
	"cmp"
	"strings"
	"testing"

	"queenside/judge/internal/batch"
	"queenside/judge/internal/handin"
	"queenside/judge/internal/roster"
)

func TestAHandInGoesToItsOwnRow(t *testing.T) {
	for _, c := range []struct{ roster, handIns, want, note string }{
		{"1=Ann Li;2=Bob Wu;3=Cy", "2=Ann Li;3=Bob Wu", "1<2 2<3 3<", ""},
		{"1=Ann Li;2=Wu, Bob;3=Mary Ann Po", "51=liann;52=wubob;53=pomaryann", "1<51 2<52 3<53", ""},
		{"1=Wei Li;2=Li Wei", "Li Wei=;51=liwei", "1< 2< 51<51 Li Wei<Li Wei", "not in the roster"},
		{"1=Wei Li;2=Li Wei", "Li Wei=;Wei Li=", "1<Wei Li 2<Li Wei", ""},
		{"1=Wei Li;2=Li Wei", "1=Li Wei;2=Wei Li", "1<2 2<1", ""},
		{"1=Ann;2=Ann;3=Cy", "3=Ann", "1< 2< 3< Ann_3<3", "Ann_3 is not in the roster"},
		{"1=Ann;2=Ann", "1=Ann;2=ann", "1<1 2<2", ""},
		{"1=Ann", "1=Zed;7=Ann", "1<7 Zed_1<1", "Zed_1 is not in the roster"},
		{"1=Ann", "1=Annie", "1<1", "1 is Ann in the roster, but Annie in the hand-ins"},
	} {
		var people []roster.Person
		for row := range strings.SplitSeq(c.roster, ";") {
			id, name, _ := strings.Cut(row, "=")
			people = append(people, roster.Person{ID: id, Name: name})
		}
		class := &handin.Class{}
		for owner := range strings.SplitSeq(c.handIns, ";") {
			id, name, _ := strings.Cut(owner, "=")
			class.HandIns = append(class.HandIns, &handin.HandIn{ID: id, Name: name})
		}
		enrolment := batch.Enrol(class, nil, people)
		var pairs []string
		for _, m := range enrolment.Members {
			pairs = append(pairs, m.ID+"<"+cmp.Or(m.HandIn, &handin.HandIn{}).ID)
		}
		got, notes := strings.Join(pairs, " "), strings.Join(enrolment.Notes, "\n")
		if got != c.want || !strings.Contains(notes, c.note) || (notes == "") != (c.note == "") {
			t.Errorf("%s with the roster %s gives %s %q, want %s %q", c.handIns, c.roster, got, notes, c.want, c.note)
		}
	}
}
