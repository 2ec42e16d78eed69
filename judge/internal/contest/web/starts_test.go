package web_test

import (
	"html"
	"net/http"
	"strings"
	"testing"
	"time"

	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/contest/rules"
	"queenside/judge/internal/contest/service"
	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/contesttest"
)

func TestTheJuryIsOfferedAStartThatWasTakenBack(t *testing.T) {
	c := contesttest.Start(t, rules.ICPC, -time.Hour, func(c *rules.Contest) { c.Window = time.Hour })
	ann, head := c.Add("ann", record.Contestant), c.Add("head", record.Jury)
	change := func(change service.StartChange) {
		plan, err := c.As(head.Account).Jury().PlanStart(change)
		testkit.Must(t, err)
		testkit.Must(t, c.As(head.Account).Jury().ChangeStart(change, plan.Basis))
	}
	shows := func(s *site, path, want string) string {
		page := s.wants("GET", path, nil, http.StatusOK).Body.String()
		if !strings.Contains(page, want) {
			t.Fatalf("%s lacks %q:\n%s", path, want, page)
		}
		return page
	}
	testkit.Must(t, c.As(ann.Account).Start(0))
	first := c.As(ann.Account).State().Own.ID
	change(service.StartChange{Account: ann.ID, TakesBack: true})
	testkit.Must(t, c.As(ann.Account).Start(0))

	jury := openSite(t, c, head)
	links := matchesOf(`href="([^"]*/restore[^"]*)"`, shows(jury, "/jury/starts", "Restore the start"))
	link := html.UnescapeString(links[0])
	shows(jury, link, "They have started again since.")
	change(service.StartChange{Account: ann.ID, Restores: first})
	jury.wants("GET", link, nil, http.StatusConflict)
	shows(jury, "/jury/log", "Restored the start of ann")
	shows(openSite(t, c, ann), "/", "The jury has restored your start")
}
