package web_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/contest/rules"
	"queenside/judge/internal/contest/service"
	"queenside/judge/internal/model/result"
	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/contesttest"
)

// addTeams makes t1, t2 and so on. Every tenth is in the group b, every hundredth is unofficial, and t7 is of a school.
func addTeams(c *contesttest.Contest, count int) []record.Credentials {
	accounts := make([]record.Account, count)
	for i := range accounts {
		number := i + 1
		accounts[i] = record.Account{Name: fmt.Sprint("t", number)}
		accounts[i].Group, accounts[i].Unofficial = "a", number%100 == 0
		if number%10 == 0 {
			accounts[i].Group = "b"
		}
	}
	accounts[6].FullName, accounts[6].Organisation = "Zoë <b>", "École & Co"
	return c.AddCrowd(accounts...)
}

func matchesOf(pattern, text string) (found []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	return found
}

// listed gives the count of a page's rows, and the first two and the last.
func (s *site) listed(query string) string {
	s.t.Helper()
	rows := matchesOf(`data-of="(\w+)"`, s.wants("GET", "/standings?"+query, nil, http.StatusOK).Body.String())
	if len(rows) > 3 {
		return fmt.Sprint(len(rows), rows[:2], rows[len(rows)-1])
	}
	return fmt.Sprint(rows)
}

func (s *site) getWith(path, header, value string) *httptest.ResponseRecorder {
	request := httptest.NewRequest("GET", path, nil)
	request.Header.Set(header, value)
	if s.token != "" {
		request.Header.Set("Authorization", "Bearer "+s.token)
	}
	for _, cookie := range s.cookies {
		request.AddCookie(cookie)
	}
	response := httptest.NewRecorder()
	s.handler.ServeHTTP(response, request)
	return response
}

func TestStandingsArePagedAndFilteredWithTheOwnRowOnEveryPage(t *testing.T) {
	c := contesttest.Start(t, rules.ICPC, -time.Hour)
	teams := addTeams(c, 230)
	sendJudged(t, c, teams[199], result.AC)
	reader := openSite(t, c, teams[149])
	for query, want := range map[string]string{
		"":                               "101 [t150 t200]t99",
		"page=2":                         "100 [t100 t101]t199",
		"page=own":                       "100 [t100 t101]t199",
		"page=3":                         "31 [t150 t201]t230",
		"page=99":                        "31 [t150 t201]t230",
		"group=B":                        "23 [t200 t10]t230",
		"group=b&official=yes":           "21 [t10 t20]t230",
		"organisation=%C3%A9cole+%26+co": "[t150 t7]",
		"text=ZOE%CC%88":                 "[t150 t7]",
		"text=t150":                      "[t150]",
		"text=nobody&page=own":           "[t150]",
	} {
		if got := reader.listed(query); got != want {
			t.Errorf("?%s lists %s, want %s", query, got, want)
		}
	}
	reader.wants("GET", "/standings", nil, http.StatusOK, `<tr class="pinned" data-of="t150"`,
		"Zoë &lt;b&gt;", "École &amp; Co", `<td class="figure">–<th scope="row"><span>t200`)
	reader.wants("GET", "/standings?group=a", nil, http.StatusOK,
		`href="/standings?group=a&amp;page=3"`, `id="to-own" href="/standings?page=own"`)
	wantAbsent(t, reader.wants("GET", "/standings?text=%22%3E%3Ci%3E", nil, http.StatusOK, "Nobody matches"), "<i>")
	tooLong := "text=" + strings.Repeat("x", 301)
	for _, bad := range []string{"page=0", "page=x", "per_page=1001", "official=maybe", tooLong} {
		name, _, _ := strings.Cut(bad, "=")
		reader.wants("GET", "/standings?"+bad, nil, http.StatusBadRequest)
		reader.wants("GET", "/api/v1/standings?"+bad, nil, http.StatusBadRequest, name)
	}

	for query, want := range map[string]string{
		"":                      "230 of 230, page 0 of 0, from [{t200 0 true}]",
		"page=3":                "30 of 230, page 3 of 3, from [{t201 1 false}]",
		"page=4":                "0 of 230, page 4 of 3, from []",
		"page=own&per_page=7":   "7 of 230, page 22 of 33, from [{t147 1 false}]",
		"group=b&official=true": "21 of 21, page 0 of 0, from [{t10 1 false}]",
	} {
		var body struct {
			Total, Page, Pages int
			Rows               []struct {
				Account    string
				Rank       int
				Unofficial bool
			}
		}
		answer := reader.wants("GET", "/api/v1/standings?"+query, nil, http.StatusOK, `"rows":[`)
		testkit.Must(t, json.Unmarshal(answer.Body.Bytes(), &body))
		got := fmt.Sprintf("%d of %d, page %d of %d, from %v",
			len(body.Rows), body.Total, body.Page, body.Pages, body.Rows[:min(1, len(body.Rows))])
		if got != want {
			t.Errorf("?%s gives %s, want %s", query, got, want)
		}
	}
}

func TestALargeArchiveShowsOnlyTheProblemsThatWereTried(t *testing.T) {
	c := contesttest.Start(t, rules.Practice, 0, func(settings *rules.Contest) { settings.PerMinute = 100 })
	c.Edit(func(l *service.Listing) {
		for i := range 99 {
			p := contesttest.Sum()
			p.ID = fmt.Sprint("p", i)
			l.Problems = append(l.Problems, p)
		}
	})
	teams := addTeams(c, 10)
	submit := func(by record.Credentials, number int) {
		draft := service.Draft{Problem: fmt.Sprint("p", number), File: "a.py", Source: []byte("print(3)")}
		_, err := c.As(by.Account).Submit(draft)
		testkit.Must(t, err)
	}
	for i := range 31 {
		submit(teams[0], 2*i)
	}
	submit(teams[9], 77)
	reader := openSite(t, c, teams[0])
	for query, want := range map[string]string{"": "30 p58", "columns=2": "2 p77", "group=b": "1 p77"} {
		page := reader.wants("GET", "/standings?"+query, nil, http.StatusOK).Body.String()
		columns := matchesOf(`href="/problems/(\w+)"`, page)
		if got := fmt.Sprint(len(columns), " ", columns[len(columns)-1]); got != want {
			t.Errorf("?%s has the columns %v, want %s", query, columns, want)
		}
		if cells := strings.Count(page, "<td>"); cells != len(columns)*strings.Count(page, "data-of=") {
			t.Errorf("?%s has %d cells in %d columns", query, cells, len(columns))
		}
	}
}

func gunzip(t *testing.T, response *httptest.ResponseRecorder) string {
	t.Helper()
	reader, err := gzip.NewReader(bytes.NewReader(response.Body.Bytes()))
	testkit.Must(t, err)
	text, err := io.ReadAll(reader)
	testkit.Must(t, err)
	return string(text)
}

func TestOnlyWhatIsSharedIsCompressed(t *testing.T) {
	c := contesttest.Start(t, rules.ICPC, -time.Hour, frozenAndPublic)
	teams := addTeams(c, 120)
	sendJudged(t, c, teams[49], result.AC)
	owner := openSite(t, c, teams[49])
	rowsOf := func(page string) []string { return matchesOf(`(?s)<tbody>(.*)</table>`, page) }
	for _, path := range []string{"/standings", "/standings?page=2", "/standings?text=nobody"} {
		plain := owner.wants("GET", path, nil, http.StatusOK).Body.String()
		compressed := owner.getWith(path, "Accept-Encoding", "br, gzip;q=0.5")
		if got := gunzip(t, compressed); !slices.Equal(rowsOf(got), rowsOf(plain)) || len(got) != len(plain) {
			t.Errorf("%s is compressed to %s, from %s", path, got, plain)
		}
		for _, secret := range []string{matchesOf(`name="csrf" value="(\w+)"`, plain)[0], "cell solved private"} {
			if !strings.Contains(compressed.Body.String(), secret) {
				t.Errorf("%s compresses %q", path, secret)
			}
		}
	}
	for _, path := range []string{"/standings", "/api/v1/standings", "/assets/contest.css"} {
		compressed := owner.getWith(path, "Accept-Encoding", "gzip")
		refused := owner.getWith(path, "Accept-Encoding", "gzip; q=0")
		if len(gunzip(t, compressed)) != refused.Body.Len() || compressed.Body.Len() > refused.Body.Len()*2/3 {
			t.Errorf("%s is compressed from %d to %d bytes", path, refused.Body.Len(), compressed.Body.Len())
		}
	}
	jury := openSite(t, c, c.Add("head", record.Jury))
	encodings := map[string]string{"/standings": "", "/api/v1/standings": "", "/standings?view=public": "gzip"}
	for path, want := range encodings {
		if got := jury.getWith(path, "Accept-Encoding", "gzip").Header().Get("Content-Encoding"); got != want {
			t.Errorf("the jury gets %s as %q", path, got)
		}
	}
}

func TestUnchangedStandingsAreNotSentAgain(t *testing.T) {
	c := contesttest.Start(t, rules.ICPC, -time.Hour, frozenAndPublic)
	ann := c.Add("ann", record.Contestant)
	visitor := &site{t: t, handler: openSite(t, c, ann).handler}
	for _, path := range []string{"/standings", "/api/v1/standings"} {
		tag := visitor.wants("GET", path, nil, http.StatusOK).Header().Get("ETag")
		unchanged := visitor.getWith(path, "If-None-Match", tag)
		sendJudged(t, c, ann, result.WA)
		changed := visitor.getWith(path, "If-None-Match", tag)
		if unchanged.Code != http.StatusNotModified || changed.Code != http.StatusOK {
			t.Errorf("%s gives %d, and %d after a change", path, unchanged.Code, changed.Code)
		}
	}
}

func TestAPageNamesItsAssetsSoThatTheyCanBeKept(t *testing.T) {
	c := contesttest.Start(t, rules.ICPC, -time.Hour)
	ann := openSite(t, c, c.Add("ann", record.Contestant))
	page := ann.wants("GET", "/standings", nil, http.StatusOK, "/assets/")
	addresses := matchesOf(`"(/assets/.*?)"`, page.Body.String())
	for i := 0; i < len(addresses); i++ {
		asset := ann.wants("GET", addresses[i], nil, http.StatusOK)
		if !strings.Contains(asset.Header().Get("Cache-Control"), "immutable") {
			t.Errorf("%s cannot be kept", addresses[i])
		}
		for _, imported := range matchesOf(`"\.(/.*?)"`, asset.Body.String()) {
			addresses = append(addresses, "/assets"+imported)
		}
	}
	for _, address := range []string{"/assets/live.js", "/assets/live.js?v=earlier"} {
		if got := ann.wants("GET", address, nil, http.StatusOK).Header().Get("Cache-Control"); got != "no-cache" {
			t.Errorf("%s is sent with %s", address, got)
		}
	}
}
