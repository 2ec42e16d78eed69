package web_test

import (
	"html"
	"net/http"
	"net/url"
	"regexp"
	"testing"
	"time"

	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/contest/rules"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/contesttest"
)

// An id is the name of a file or a folder, which may have any character.
func TestLinksLeadToAProblemWhateverItsID(t *testing.T) {
	c := contesttest.Start(t, rules.ICPC, -time.Hour)
	p := contesttest.Sum()
	p.ID = "c# or 100%25?"
	c.SetProblems([]*problem.Problem{p}, nil)
	ann := openSite(t, c, c.Add("ann", record.Contestant))
	testkit.Must(t, c.As(c.Add("head", record.Jury).Account).Clarify("A", "Read it."))
	form := url.Values{"problem": {"A"}, "language": {"python"}, "source": {"print(3)"}}
	ann.wants("POST", "/api/v1/submissions", form, http.StatusCreated)

	link := regexp.MustCompile(`href="(/problems/[^"#]*)`)
	for _, path := range []string{"/", "/problems/A", "/standings", "/clarifications", "/submissions/1"} {
		links := link.FindAllStringSubmatch(ann.wants("GET", path, nil, http.StatusOK).Body.String(), -1)
		if len(links) < 2 {
			t.Errorf("%s has only the links %q", path, links)
		}
		for _, match := range links {
			ann.wants("GET", html.UnescapeString(match[1]), nil, http.StatusOK)
		}
	}
}
