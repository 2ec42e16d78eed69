package folder_test

import (
	"testing"

	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/clitest"
	"queenside/judge/internal/testkit/servetest"
)

// The digest leaves the standards out, so they must reach a worker and its cache by other ways.
func TestAPackagesStandardsReachARemoteWorker(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "g++")
	const source = "#include <cstdio>\nint main() { std::puts(__cplusplus == 201402 ? \"3\" : \"0\"); }"
	const checker = "#include <cstdio>\nint main(int, char **names) {\n" +
		"return __cplusplus != 201103 || std::fgetc(std::fopen(names[3], \"r\")) != '3'; }"
	config := func(submissions string) string {
		return "time: 20s\nchecker_type: hustoj\nchecker: {file: chk.cc, lang: cc.cc11}\nlangs: [" + submissions + "]"
	}
	files := testkit.Files{"config.yaml": config("cc.cc14"), "chk.cc": checker, "1.in": "1 2", "1.out": "3"}
	s := servetest.Serve(t, servetest.Running("ioi"), testkit.Under("set/sum", files),
		"--root=set", "--workers-listen=127.0.0.1:0", "--no-local-worker")
	machine := clitest.NewUser(t, testkit.Under("sum", files))
	s.StartWorker(machine, s.AddAccount("w", "--role=worker").Token)
	ann := s.Join("ann")
	ann.Upload("/api/v1/submissions", "sum", testkit.Files{"a.cpp": source}).Wants(201)
	ann.AwaitVerdict(1, "AC")

	machine.Write(testkit.Files{"a.cpp": source})
	machine.WantsVerdict("AC", "./sum", "a.cpp")
	machine.Write(testkit.Files{"sum/config.yaml": config("cc.cc17")})
	machine.WantsVerdict("WA", "./sum", "a.cpp")
}
