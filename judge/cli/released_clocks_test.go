package cli_test

import (
	"testing"
	"time"

	"queenside/judge/internal/testkit/clitest"
	"queenside/judge/internal/testkit/servetest"
)

// withOwnClocks adds what the API says in a virtual run of a contest with a window to some answers, by route.
func withOwnClocks(t *testing.T, answers map[string][]clitest.Outcome) map[string][]clitest.Outcome {
	s := &servetest.Server{User: clitest.NewUser(t, servetest.ProblemSet)}
	s.RestartWith(servetest.Timed("icpc", time.Now().Add(-2*time.Hour), time.Hour, 0) + "window: 30m")
	team := s.Join("team")
	add := func(route string, answer clitest.Outcome) { answers[route] = append(answers[route], answer) }
	add("POST /api/v1/virtual", team.Post("/api/v1/virtual").Wants(200))
	add("GET /api/v1/virtual", team.Get("/api/v1/virtual").Wants(200))
	add("GET /api/v1/contest", team.Get("/api/v1/contest").Wants(200))
	add("GET /api/v1/standings", team.Get("/api/v1/standings").Wants(200))
	add("POST /api/v1/submissions", team.Send("def (").Wants(201))
	add("GET /api/v1/submissions/{id}", team.Get("/api/v1/submissions/1").Wants(200))
	return answers
}
