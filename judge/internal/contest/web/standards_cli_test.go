package web_test

import (
	"testing"

	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/clitest"
	"queenside/judge/internal/testkit/fixture"
	"queenside/judge/internal/testkit/servetest"
)

func TestAProblemOrTheContestChoosesTheStandard(t *testing.T) {
	testkit.Slow(t)
	const source = "#include <cstdio>\nint main() { std::puts(__cplusplus == 201402 ? \"3\" : \"0\"); }"
	problems := testkit.Files{
		"problems/sum.yaml": fixture.SumSpec, "problems/noi.yaml": fixture.SumSpec + "languages: [cpp14, cpp17]",
	}
	s := servetest.Serve(t, servetest.Running("ioi"), problems, "--workers-listen=127.0.0.1:0", "--no-local-worker")
	s.StartWorker(clitest.NewUser(t, nil), s.AddAccount("w", "--role=worker").Token)
	ann := s.Join("ann")
	ann.Get("/problems/sum").Wants(200, `value="cpp"`).Lacks(`value="cpp14"`)
	ann.Get("/problems/noi").Wants(200, `value="cpp14"`).Lacks(`value="cpp"`)
	ann.Post("/api/v1/submissions", "problem", "sum", "language", "cpp14", "source", source).Wants(400)
	ann.Post("/api/v1/submissions", "problem", "noi", "language", "c++14", "source", source).Wants(201)
	ann.AwaitVerdict(1, "AC")
	bob := s.Join("bob")
	bob.Upload("/api/v1/submissions", "noi", testkit.Files{"a.cpp": source}).Wants(201)
	bob.AwaitVerdict(2, "AC")

	s.RestartWith(servetest.Running("ioi") + "\nlanguages: [cpp14, ruby]\n")
	ann.Get("/problems/sum").Wants(200, `value="cpp14"`).Lacks(`value="cpp"`)
	s.Join("cat").Upload("/api/v1/submissions", "sum", testkit.Files{"main.cpp": source, "gen.rb": "p 1"}).Wants(201)
}
