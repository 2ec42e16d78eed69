package web_test

import (
	"bufio"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/contest/rules"
	"queenside/judge/internal/contest/service"
	"queenside/judge/internal/model/result"
	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/browser"
	"queenside/judge/internal/testkit/contesttest"
)

func (s *site) standingsVersion() string {
	s.t.Helper()
	return matchesOf(`data-standings="(.*?)"`, s.wants("GET", "/standings", nil, http.StatusOK).Body.String())[0]
}

// A push follows only from another version, and the work for one only from other standings.
func TestAHiddenResultChangesNothingThatIsPushed(t *testing.T) {
	for _, style := range []rules.Rules{rules.ICPC, rules.IOI, rules.OI} {
		t.Run(string(style), func(t *testing.T) {
			c := contesttest.Start(t, style, -time.Hour, frozenAndPublic)
			ann, head := c.Add("ann", record.Contestant), c.Add("head", record.Jury)
			owner, jury := openSite(t, c, ann), openSite(t, c, head)
			rival := openSite(t, c, c.Add("bo", record.Contestant))
			_, err := c.As(ann.Account).Submit(service.Draft{Problem: "A", File: "a.py", Source: []byte("print(3)")})
			testkit.Must(t, err)
			look := func() [4]string {
				shared, err := c.As(ann.Account).Standings(rules.PublicView)
				testkit.Must(t, err)
				workedOut := shared.Now.String()
				return [4]string{workedOut, rival.standingsVersion(), owner.standingsVersion(), jury.standingsVersion()}
			}
			before := look()
			c.JudgeNext(result.AC)
			want := [4]bool{false, false, style != rules.OI, true}
			for i, after := range look() {
				if differs := after != before[i]; differs != want[i] {
					t.Errorf("the %s differs: %t", []string{"shared", "rival's", "owner's", "jury's"}[i], differs)
				}
			}
		})
	}
}

// watch opens the stream of the first page of the standings, and returns a function that waits for its next data.
func (s *site) watch() (next func() string) {
	s.t.Helper()
	server := httptest.NewServer(s.handler)
	s.t.Cleanup(server.Close)
	address := fmt.Sprintf("%s/events?standings=%s&since=%s",
		server.URL, s.standingsVersion(), time.Now().UTC().Format(time.RFC3339Nano))
	request, err := http.NewRequestWithContext(s.t.Context(), http.MethodGet, address, nil)
	testkit.Must(s.t, err)
	request.AddCookie(s.cookies[0])
	response, err := (&http.Client{Timeout: time.Minute}).Do(request)
	testkit.Must(s.t, err)
	s.t.Cleanup(func() { _ = response.Body.Close() })
	lines := bufio.NewScanner(response.Body)
	return func() string {
		for lines.Scan() {
			if data, isData := strings.CutPrefix(lines.Text(), "data: "); isData && data != "alive" {
				return data
			}
		}
		return fmt.Sprint("the end: ", lines.Err())
	}
}

func TestAStreamIsSentTheChangedRowsWhileItsLoginLasts(t *testing.T) {
	testkit.Slow(t)
	c := contesttest.Start(t, rules.ICPC, -time.Hour)
	teams := addTeams(c, 120)
	reader := openSite(t, c, teams[0])
	next := reader.watch()
	sendJudged(t, c, teams[110], result.AC)
	pushed := next()
	rows := matchesOf(`data-of=\\"(\w+)`, pushed)
	if fmt.Sprint(rows) != "[t111]" || strings.Count(pushed, `"r":`) != 100 {
		t.Errorf("the rows %v were pushed, in %s", rows, pushed)
	}
	testkit.Must(t, c.Site().LogOut(reader.cookies[0].Value))
	sendJudged(t, c, teams[111], result.AC)
	if pushed := next(); pushed != "changed" {
		t.Errorf("a login that has ended is sent %s", pushed)
	}
}

func TestPagingFiltersAndPushesInABrowser(t *testing.T) {
	testkit.Slow(t)
	c := contesttest.Start(t, rules.ICPC, -time.Hour)
	c.Edit(func(l *service.Listing) {
		for _, id := range []string{"b", "c"} {
			l.Problems = append(l.Problems, contesttest.Sum())
			l.Problems[len(l.Problems)-1].ID = id
		}
	})
	teams := addTeams(c, 230)
	sendJudged(t, c, teams[6], result.WA)
	sendJudged(t, c, teams[6], result.AC)
	for _, id := range []string{"b", "c"} {
		_, err := c.As(teams[6].Account).Submit(service.Draft{Problem: id, File: "a.py", Source: []byte("print(3)")})
		testkit.Must(t, err)
		c.JudgeNext(result.WA)
	}
	server := httptest.NewServer(openSite(t, c, teams[0]).handler)
	t.Cleanup(server.Close)
	tab := browser.Open(t)
	tab.Resize(1280, 800)
	tab.Visit(server.URL + "/login")
	tab.Type("[name=name]", "t150\t"+teams[149].Password+"\r")
	tab.Shows("h1", "Problems")
	tab.Visit(server.URL + "/standings")
	const (
		rows         = `[...document.querySelectorAll("tbody tr")]`
		leaders      = rows + `.slice(0, 4).map((row) => row.cells[0].textContent + row.dataset.of).join(" ")`
		fetches      = `performance.getEntriesByType("resource").filter((e) => e.initiatorType === "fetch").length`
		isOwnInSight = `(() => {
			const { x, y, width, height } = document.querySelector(".own th").getBoundingClientRect();
			return document.elementFromPoint(x + width / 2, y + height / 2)?.closest("tr")?.dataset.of;
		})()`
	)
	tab.Wants(leaders, "2t150 1t7 2t1 2t2")
	sendJudged(t, c, teams[219], result.AC)
	tab.Wants(leaders, "3t150 1t220 2t7 3t1")
	tab.Wants(rows+".length", "101")
	tab.Wants(fetches, "0")
	tab.Wants(isOwnInSight, "t150")
	tab.Fits("standings-paged")
	tab.Resize(375, 800)
	tab.Wants(`((table) => table.scrollWidth <= table.clientWidth)(document.querySelector("#table"))`, "true")

	tab.Click("#pages a[href$='page=2']")
	tab.Shows("#pages [aria-current]", "2")
	tab.Wants(isOwnInSight, "t150")
	tab.Click("#to-own")
	tab.Wants(`document.querySelector("#table").scrollTop > 0`, "true")
	tab.Fits("standings-own-place")
	sendJudged(t, c, teams[149], result.AC)
	tab.Shows("#pages [aria-current]", "1")
	tab.Wants(leaders, "1t150 1t220 3t7 4t1")

	tab.Type("#filter [name=group]", "b")
	tab.Click("#filter [name=official]")
	tab.Type("#filter [name=text]", "t2\r")
	tab.Wants(leaders, "1t150 1t220 4t20 4t210")
	sendJudged(t, c, teams[209], result.AC)
	tab.Wants(leaders, "1t150 1t210 1t220 5t20")
	tab.Fits("standings-filtered")
}
