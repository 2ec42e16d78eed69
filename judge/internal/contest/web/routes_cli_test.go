package web_test

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"queenside/judge/internal/contest/web"
	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/clitest"
	"queenside/judge/internal/testkit/fixture"
	"queenside/judge/internal/testkit/servetest"
)

// routeRow has a route's statuses for a visitor with no account, a worker's token, the owner of submission 1, a rival
// and the jury. The others are given where they differ: before the start, after the end, in practice after the thaw,
// with public standings, and in a window that the owner has started and the rival has not. The forms that are sent are
// empty, so one that is let in is refused as incomplete.
type routeRow struct{ pattern, running, before, over, practice, public, window string }

// routeTable has the rows of each feature's routes_FEATURE_test.go.
var routeTable []routeRow

// addRoutes keeps what only reads before what may change something, and starting and logging out last.
func addRoutes(rows []routeRow) {
	turn := func(row routeRow) int {
		switch {
		case strings.HasPrefix(row.pattern, "GET "), row.pattern == "POST /login":
			return 0
		case row.pattern == "POST /api/v1/start":
			return 2
		case row.pattern == "POST /logout":
			return 3
		}
		return 1
	}
	routeTable = append(routeTable, rows...)
	slices.SortStableFunc(routeTable, func(a, b routeRow) int { return turn(a) - turn(b) })
}

func TestTheRouteTableIsWhole(t *testing.T) {
	served := web.Patterns()
	var tabled, api, described []string
	for _, pattern := range served {
		_, path, _ := strings.Cut(pattern, " ")
		if strings.HasPrefix(path, "/api/v1/") && !strings.HasSuffix(path, ".json") {
			api = append(api, path)
		}
	}
	for _, row := range routeTable {
		tabled = append(tabled, row.pattern)
	}
	for _, match := range regexp.MustCompile(`"(/api/\S*)": \{`).
		FindAllStringSubmatch(testkit.Read(t, "openapi.json"), -1) {
		described = append(described, match[1])
	}
	for _, pair := range [][2][]string{{served, tabled}, {served, servetest.Routes(t)}, {api, described}} {
		if !slices.Equal(slices.Compact(slices.Sorted(slices.Values(pair[0]))), slices.Sorted(slices.Values(pair[1]))) {
			t.Errorf("the server has\n%q\nbut these are listed:\n%q", pair[0], pair[1])
		}
	}
}

func (row routeRow) wanted(phase, contestFile string) string {
	hidesVerdicts := strings.Contains(contestFile, "rules: oi") && phase != "over" && phase != "practice"
	switch {
	case row.pattern == "GET /metrics" && hidesVerdicts:
		return "401 401 403 403 200"
	case row.public != "" && strings.Contains(contestFile, "public: true"):
		return row.public
	}
	byPhase := map[string]string{"before": row.before, "over": row.over, "practice": row.practice}
	return cmp.Or(byPhase[phase], row.running)
}

// judgementTypes are in every event feed, and name each verdict without telling one.
var judgementTypes = regexp.MustCompile(`\{"type":"judgement-types".*`)

// try returns the status, or "out" for being sent to log in.
func (row routeRow) try(v *servetest.Visitor) (status string, got clitest.Outcome) {
	filled := strings.NewReplacer("{$}", "", "samples/{name}", "samples/1.in", "{name}", "contest.js",
		"problems/{id}", "problems/sum", "{id}", "1", "{case}", "2", "{stream}", "input",
		"{cid}", "contest", "{type}", "teams", "{object}", "3", "event-feed", "event-feed?stream=false&")
	method, path, _ := strings.Cut(filled.Replace(row.pattern), " ")
	got = v.Request(method, path+"?verdict=WA&view=jury", "submission", "999")
	got.Stdout = strings.ReplaceAll(got.Stdout, path+"?verdict=WA", "") // A page names the address asked for.
	got.Stdout = judgementTypes.ReplaceAllString(got.Stdout, "")
	if got.Code == 303 && strings.HasPrefix(got.Stderr, "/login") {
		return "out", got
	}
	return fmt.Sprint(got.Code), got
}

// tryEveryRoute also checks that no answer has a secret, unless it is to the jury.
func tryEveryRoute(s *servetest.Server, phase string, roles []servetest.Credentials, secrets ...string) {
	s.Helper()
	var visitors []*servetest.Visitor
	for _, role := range roles {
		visitors = append(visitors, s.LogIn(role))
	}
	for _, row := range routeTable {
		if phase == "over" && row.pattern == "POST /jury/thaw" {
			secrets = nil
		}
		var statuses []string
		for i, v := range visitors {
			status, got := row.try(v)
			statuses = append(statuses, status)
			if i != 4 && !strings.HasPrefix(row.pattern, "GET /assets") && !strings.HasSuffix(row.pattern, ".json") {
				got.Lacks(secrets...).Lacks(servetest.HiddenInput, "730023", "covert")
			}
			if i != 4 && i != 2 {
				got.Lacks("stderr.write")
			}
		}
		want := row.wanted(phase, s.Read("contest.yaml"))
		if got := strings.Join(statuses, " "); got != want {
			s.Errorf("%s, %s: %s, want %s", phase, row.pattern, got, want)
		}
	}
}

func TestEveryRouteAsEveryRoleInEveryPhase(t *testing.T) {
	testkit.Slow(t)
	for _, rules := range []string{"icpc", "ioi", "oi"} {
		t.Run(rules, func(t *testing.T) {
			if rules != "icpc" {
				rules += "\npublic: true" // It goes into the file with them.
			}
			s := servetest.Serve(t, servetest.Timed(rules, time.Now().Add(time.Hour), 5*time.Hour, time.Hour), nil)
			roles := []servetest.Credentials{
				{}, {Token: strings.Split(s.AddAccount("w", "--role=worker").Token, ".")[0]}, s.AddAccount("ann"),
				s.AddAccount("bo"), s.Ready.Jury,
			}
			ann, bo, jury := s.LogIn(roles[2]), s.LogIn(roles[3]), s.LogIn(roles[4])
			jury.Post("/clarifications", "problem", "sum", "text", "Zebra needs care").Wants(303)
			tryEveryRoute(s, "before", roles, "Zebra", `"sum"`, "/sum")

			start := time.Now().Add(-time.Hour)
			s.RestartWith(servetest.Timed(rules, start, 5*time.Hour, time.Hour))
			jury.AwaitVerdict(ann.Submit(servetest.WrongSum), "WA")
			jury.Get("/submissions/1").Wants(200, servetest.HiddenInput, "covert", "stderr.write")
			ann.Post("/api/v1/runs", "problem", "sum", "language", "python", "source", servetest.WrongSum).Wants(201)
			var verdicts []string
			if strings.HasPrefix(rules, "oi") {
				verdicts = []string{`"WA"`, "verdict WA", `"score":50`, `"tries":1`}
			}
			tryEveryRoute(s, "running", roles, verdicts...)

			frozenFrom := time.Now()
			s.RestartWith(servetest.Timed(rules, start, 5*time.Hour, time.Until(start.Truncate(time.Second).
				Add(5*time.Hour))))
			jury.AwaitVerdict(s.Join("cy").Submit(fixture.SumPython), "AC")
			solved := []string{
				`"solved":1`, `"solved":true`, `"score":100`, "solved by 1", "cell first", "cell solved",
				"verdict AC\" title=\"accepted\">AC</abbr> 100",
			}
			tryEveryRoute(s, "frozen", roles, append(verdicts, solved...)...)
			jury.Get("/api/v1/standings").Wants(200, solved[:3]...)

			end(s, rules, start, frozenFrom)
			bo.Get("/api/v1/standings").Lacks(solved...)
			ann.AwaitVerdict(1, "WA")
			tryEveryRoute(s, "over", roles, solved...)
			bo.Get("/api/v1/standings").Wants(200, solved[:3]...)

			jury.Post("/jury/practice", "after", "practice").Wants(303)
			tryEveryRoute(s, "practice", roles)
		})
	}
}
