package web_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/contest/rules"
	"queenside/judge/internal/model/result"
	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/contesttest"
)

func (s *site) wantsResults(query string, lines ...string) {
	s.t.Helper()
	got := s.wants("GET", "/jury/results.csv?"+query, nil, http.StatusOK).Body.String()
	if want := "\uFEFF" + strings.Join(lines, "\r\n") + "\r\n"; got != want {
		s.t.Errorf("%s gives\n%s\nwant\n%s", query, got, want)
	}
}

func TestATeacherGetsOneTableOfAGroup(t *testing.T) {
	testkit.Slow(t)
	c := club{contesttest.Start(t, rules.Practice, 0), t}
	sum := contesttest.Sum()
	c.round("one", rules.ICPC, nil, sum)
	c.round("two", rules.IOI, frozenAndPublic, sum)
	c.round("theirs", rules.ICPC, func(s *rules.Contest) { s.Groups = []string{"b"} }, sum)
	c.round("next", rules.ICPC, func(s *rules.Contest) { s.Start = time.Now().Add(time.Hour) }, sum)
	c.round("home", rules.IOI, func(s *rules.Contest) { s.Window = time.Hour }, sum)
	pupil := func(name, fullName, group string) record.Credentials {
		account := record.Account{Name: name, FullName: fullName, Role: record.Contestant}
		account.Group = group
		return c.AddAs(account)
	}
	ann, bo := pupil("p2", "=1+1", "a"), pupil("p10", "<i>007", "A")
	pupil("p11", "", "a")
	other := pupil("q", "", "b")
	c.send("one", ann, "sum", result.AC)
	c.send("one", bo, "sum", result.CE)
	c.send("two", ann, "sum", result.AC)
	c.send("theirs", other, "sum", result.AC)
	testkit.Must(t, c.Site().Contest("home").As(bo.Account).Start(0))
	c.end("one")
	c.end("two")
	jury := openSite(t, c.Contest, c.Add("head", record.Jury))

	const chosen, totals = "group=a&contest=two&contest=one", "contests,total solved,total score,pending in"
	const frozen, thawless = " (with frozen and hidden results)", " (without frozen or hidden results)"
	jury.wantsResults(chosen,
		"account,name,group,one solved,one score,two solved"+frozen+",two score"+frozen+","+totals,
		"p2,'=1+1,a,1,100,1,100,2,2,200,",
		"p10,<i>007,A,0,0,,,1,0,0,",
		"p11,,a,,,,,0,,,")
	jury.wantsResults(chosen+"&view=public",
		"account,name,group,one solved,one score,two solved"+thawless+",two score"+thawless+","+totals,
		"p2,'=1+1,a,1,100,?,?,2,1,100,two",
		"p10,<i>007,A,0,0,,,1,0,0,",
		"p11,,a,,,,,0,,,")
	jury.wants("GET", "/jury/results.csv?group=a&contest=home", nil, http.StatusOK,
		"home score (still running, with frozen", "a,,,0,,,", "A,0,0,1,0,0,")

	page := jury.wants("GET", "/jury/results?group=A", nil, http.StatusOK,
		"&lt;i&gt;007", "cannot see yet, in Round two, Round home.", `"one" checked`, `"theirs">`, `"main">`)
	wantAbsent(t, page, "Round next", ">q<")
	jury.wants("GET", "/jury/results?group=c", nil, http.StatusBadRequest, "has no contestants")
	jury.wants("GET", "/jury/results.csv?contest=next", nil, http.StatusBadRequest, "that has begun")

	book, err := excelize.OpenReader(jury.wants("GET", "/jury/results.xlsx?"+chosen, nil, http.StatusOK).Body)
	testkit.Must(t, err)
	for cell, want := range map[string]string{"B2": "text =1+1", "E2": "100", "E3": "0", "G3": "", "J2": "200"} {
		got, _ := book.GetCellValue("Results", cell)
		if kind, _ := book.GetCellType("Results", cell); kind != excelize.CellTypeUnset {
			got = "text " + got
		}
		if got != want {
			t.Errorf("%s has %q, want %q", cell, got, want)
		}
	}
	jury.wants("GET", "/c/one/jury/log", nil, http.StatusOK,
		"Exported the results of the group a in one, two. Frozen and hidden results were left out.")
}
