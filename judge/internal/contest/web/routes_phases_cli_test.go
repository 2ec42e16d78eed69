package web_test

import (
	"cmp"
	"fmt"
	"strings"
	"testing"
	"time"

	"queenside/judge/internal/contest/web"
	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/fixture"
	"queenside/judge/internal/testkit/servetest"
)

// The columns of a routeRow.
const (
	asVisitor = iota
	asWorker
	asOwner
	asRival
	asJury
)

// wantedInWindow is for a public contest, in which the rival has not started. To them it is as before the start.
func (row routeRow) wantedInWindow(ownersPhase string) string {
	const file = "public: true"
	if row.window != "" {
		return row.window
	}
	statuses := strings.Fields(row.wanted("running", file))
	statuses[asRival] = strings.Fields(row.wanted("before", file))[asRival]
	// A time that is up closes what the end does, and opens nothing.
	if over := strings.Fields(row.wanted("over", file))[asOwner]; ownersPhase == "over" && over == "403" {
		statuses[asOwner] = over
	}
	return strings.Join(statuses, " ")
}

// wantedBeside is for a contest that has not begun, and has nothing of its own.
func (row routeRow) wantedBeside() string {
	if strings.Contains(row.pattern, "/clarifications/{id}") {
		return strings.Replace(row.running, "200", "404", 1)
	}
	return cmp.Or(row.before, row.running)
}

// tryContestRoutes checks that each role's answers lack the secrets that are listed for it.
func tryContestRoutes(
	s *servetest.Server, contest string, roles []servetest.Credentials, wanted func(routeRow) string,
	secrets map[int][]string,
) {
	s.Helper()
	var visitors []*servetest.Visitor
	for _, role := range roles {
		visitors = append(visitors, s.LogIn(role).In(contest))
	}
	for _, row := range routeTable {
		if !web.IsInContest(row.pattern) {
			continue
		}
		var statuses []string
		for role, v := range visitors {
			status, got := row.try(v)
			statuses = append(statuses, status)
			if role != asJury && !strings.HasSuffix(row.pattern, ".json") {
				got.Lacks(secrets[role]...).Lacks(servetest.HiddenInput, "730023", "covert")
			}
		}
		if got, want := strings.Join(statuses, " "), wanted(row); got != want {
			s.Errorf("%s, %s: %s, want %s", contest, row.pattern, got, want)
		}
	}
}

func TestEveryRouteAsEveryRoleInAWindowBesideAComingContest(t *testing.T) {
	testkit.Slow(t)
	open := servetest.Running("icpc") + "\npublic: true\nproblems: [sum]\n"
	coming := servetest.Timed("icpc", time.Now().Add(time.Hour), time.Hour, 0) + "\nproblems: [sum]\n"
	s := servetest.ServeSite(t, testkit.Files{
		"contests/open.yaml":   open + "window: 2h\n",
		"contests/coming.yaml": coming,
	})
	roles := []servetest.Credentials{
		{}, {Token: strings.Split(s.AddAccount("w", "--role=worker").Token, ".")[0]}, s.AddAccount("ann"),
		s.AddAccount("bo"), s.Ready.Jury,
	}
	ann, cy, jury := s.LogIn(roles[asOwner]).In("open"), s.Join("cy").In("open"), s.LogIn(roles[asJury]).In("open")
	bosStart := fmt.Sprintf("/jury/starts/%s/take-back", accountID(s.LogIn(roles[asRival]).In("open")))

	ann.Post("/api/v1/start").Wants(200)
	jury.AwaitVerdict(ann.Submit(servetest.WrongSum), "WA")
	ann.Post("/api/v1/runs", "problem", "sum", "language", "python", "source", servetest.WrongSum).Wants(201)
	jury.Post("/clarifications", "problem", "sum", "text", "Zebra needs care").Wants(303)
	cy.Post("/api/v1/start").Wants(200)
	cy.Post("/clarifications", "text", "May a Zebra be negative?").Wants(303)
	jury.Post("/jury/clarifications/2", "text", "No", "public", "yes", "revision", "0").Wants(303)
	ann.Get("/clarifications").Wants(200, "May a Zebra")
	jury.AwaitVerdict(cy.Submit(fixture.SumPython), "AC")
	solved := []string{`"solved":1`, `"solved":true`, `"score":100`, "solved by 1", "cell first", "cell solved"}
	ann.AwaitText("/api/v1/standings", `"solved":1`)

	nothing := append([]string{"Zebra", `"sum"`, "/sum", `"tries"`, "stderr.write"}, solved...)
	unstarted := map[int][]string{asVisitor: nothing, asWorker: nothing, asRival: nothing}
	inWindow := func(ownersPhase string) func(routeRow) string {
		return func(row routeRow) string { return row.wantedInWindow(ownersPhase) }
	}
	tryContestRoutes(s, "open", roles, inWindow("running"), unstarted)
	jury.Ask(bosStart).Confirm().Wants(303)

	// Nothing of the running contest can be reached through the other, not even by its owner.
	all := map[int][]string{asVisitor: nothing, asWorker: nothing, asOwner: nothing, asRival: nothing}
	tryContestRoutes(s, "coming", roles, routeRow.wantedBeside, all)

	// A window that has shrunk to a millisecond ended before anybody else had solved anything.
	s.Write(testkit.Files{"contests/open.yaml": open + "window: 0.001s\n"})
	ann.AwaitText("/", "Your time is up")
	unstarted[asOwner] = solved
	tryContestRoutes(s, "open", roles, inWindow("over"), unstarted)
}

func accountID(v *servetest.Visitor) string {
	_, rest, _ := strings.Cut(v.Get("/").Stdout, `data-account-id="`)
	id, _, _ := strings.Cut(rest, `"`)
	return id
}
