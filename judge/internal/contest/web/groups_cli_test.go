package web_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"queenside/judge/internal/contest/web"
	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/fixture"
	"queenside/judge/internal/testkit/servetest"
)

func TestGroupsSayWhoTakesPart(t *testing.T) {
	testkit.Slow(t)
	start := time.Now().Add(-time.Hour).Truncate(time.Second)
	week := func(duration time.Duration) string {
		return fmt.Sprintf("title: Week One\nstart: %s\nduration: %ds\ngroups: [7A, 7z]\nafter: practice\n",
			start.Format(time.RFC3339), int(duration.Seconds()))
	}
	s := servetest.ServeSite(t, testkit.Files{
		"contests/week.yaml":  week(5 * time.Hour),
		"contests/shown.yaml": "title: Shown\nrules: practice\ngroups: [7A]\npublic: true\n",
	})
	if log := s.Read("log"); !strings.Contains(log, "lists a group that no contestant has") {
		t.Errorf("the start has no warning:\n%s", log)
	}
	s.Write(testkit.Files{"r.csv": "学号,姓名,班级,学校,打星\nann,Ann,7a,North,\nbo,Bo,7A,South,是\ncy,Cy,7B,,\n"})
	var made struct{ Accounts []servetest.Credentials }
	s.Judge("accounts", "import", "r.csv", "--format=json").Wants(0).Decode(&made)
	ann, bo, cy := s.LogIn(made.Accounts[0]).In("week"), s.LogIn(made.Accounts[1]).In("week"), s.LogIn(made.Accounts[2])
	jury := s.LogIn(s.Ready.Jury).In("week")
	bo.AwaitVerdict(bo.Submit(fixture.SumPython), "AC")
	ann.AwaitVerdict(ann.Submit(fixture.SumPython), "AC")
	ann.WantsStandings("1 ann 1 1+0*, 0 bo 1 1+0")
	ann.Get("/standings").Wants(200, "South</small> <small>(unofficial)").Lacks("North</small> <small>")
	jury.Get("/jury/standings.csv?details=yes").Wants(200, "\n1,ann,", ",1,7a,North,0", "\n,bo,", ",0,7A,South,1")
	jury.Get("/jury").Wants(200, "<code>7z</code>, which no contestant has").Lacks("<code>7A</code>")

	cy.Get("/").Wants(200, "Shown").Lacks("Week One")
	cy.In("shown").Get("/standings").Wants(200, "Ann").Lacks("/events", "/problems/", "/submissions")
	for _, pattern := range web.Patterns() {
		method, path, _ := strings.Cut(strings.NewReplacer("{$}", "", "{id}", "sum").Replace(pattern), " ")
		isOpen := strings.HasPrefix(path, "/account") || strings.HasSuffix(path, ".json") || path == ""
		got := cy.In("week").Request(method, path, "problem", "sum", "text", "Why?", "source", "print(3)")
		if !isOpen && got.Code != 403 && got.Code != 404 {
			t.Errorf("%s gives an outsider %d", pattern, got.Code)
		}
		if path != "" {
			got.Lacks("Zebra", "Week One")
		}
	}

	// Leaving the groups of a contest that is running is told of, and can be undone.
	s.Judge("accounts", "set", "ann", "--group=7B").Wants(0, "7B", "North")
	ann.Send(fixture.SumPython).Wants(403, "does not take part")
	jury.Get("/jury").Wants(200, "ann has submitted here, but is outside")
	jury.Asked(jury.Post("/jury/accounts/change", "account", "2", "new_group", "7A", "organisation", "North")).
		Confirm().Wants(303)
	jury.Get("/jury/log").Wants(200, "Changed the group of ann from “7B” to “7A”.").Lacks("Changed the organisation")

	time.Sleep(time.Until(time.Now().Truncate(time.Second).Add(time.Second)))
	s.Write(testkit.Files{"contests/week.yaml": week(time.Since(start))})
	ann.AwaitText("/", "Over")
	s.Write(testkit.Files{"r.csv": "id,class\nann,8A\ncy,7A\ndee,7A\n"})
	s.Judge("accounts", "import", "r.csv").Wants(0, "dee").Lacks("ann")
	s.Judge("accounts", "list", "--format=csv").Wants(0, "ann,Ann,contestant,enabled,8A,North,no", "7A,South,yes")
	ann.WantsStandings("1 ann 1 1+0*, 0 bo 1 1+0")
	cy.In("week").Get("/problems/sum").Wants(200)
	ann.In("shown").Get("/problems/sum").Wants(403)

	stale := askAboutList(jury, "affiliate", "id,unofficial\nann,no\nbo,no", "Change 1 account?")
	s.Judge("accounts", "set", "ann", "bo", "--group=9C", "--retroactive").Wants(0)
	jury.WantsStandings("")
	jury.Get("/jury").Wants(200, "2 accounts, such as ann, have submitted here")
	jury.Asked(stale.Confirm().Wants(409), "9C").Confirm().Wants(303)
	jury.Get("/jury/log").Wants(200, "Made bo official.", "That holds for past contests too.")
	correction := jury.Post("/jury/accounts/change",
		"account", "3", "new_group", "7A", "organisation", "South", "unofficial", "false", "retroactive", "yes")
	jury.Asked(correction, "past contests change too").Confirm().Wants(303)
	jury.WantsStandings("1 bo 1 1+0*")
	jury.Get("/jury/accounts?group=9c").Wants(200, "Ann", "North").Lacks("South")
	s.Judge("accounts", "set", "ann", "nobody", "--group=x").Wants(2)
	s.Judge("accounts", "set", "ann", "--group=a,b").Wants(2)
	s.Judge("accounts", "list").Wants(0).Lacks(" x ", "a,b")
}
