package app_test

import (
	"testing"
	"time"

	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/clitest"
	"queenside/judge/internal/testkit/fixture"
)

func TestVerifyChecksTheContestFiles(t *testing.T) {
	testkit.Slow(t)
	u := clitest.NewUser(t, testkit.Files{
		"problems/sum.yaml":         secretProblem,
		"reference/sum/solution.py": fixture.SumPython,
		"contests/a.yaml":           timed("Alpha", time.Hour, "sum"),
		"contests/README.md":        "Ours.",
	})
	u.Judge("verify").Wants(0, "1 of 1 problem and 1 of 1 contest file passed")

	u.Write(testkit.Files{"contests/b.yaml": timed("Beta", time.Hour, "smu"), "contests/a.yml": "rules: practice"})
	u.Write(testkit.Files{"contests/old/1.in": "1 2\n", "contests/old/1.out": "3\n"})
	u.Judge("verify", "sum").Wants(0).Lacks("contest")
	u.Judge("verify", "contests/").Wants(1, "1 of 3 contest files passed", "would both be the contest a").
		Lacks("1 problem", "no problems")
	u.Judge("verify", "--format", "github").Wants(1, "::error file=contests/b.yaml,line=4,", "unknown problem")
	u.Judge("verify", "--format", "junit").Wants(1, `<testsuite name="contests/b.yaml" tests="1" failures="1"`)
	u.Judge("verify", "--format", "json").Wants(1, `"contests": [`, `"file": "contests/b.yaml"`)
}

func TestVerifyChecksTheContestFilesOfPackages(t *testing.T) {
	testkit.Slow(t)
	for _, folder := range []string{"problems/sum/", "sum/"} {
		u := clitest.NewUser(t, testkit.Files{
			folder + "problem.yaml":                "name: Sum\n",
			folder + "data/secret/1.in":            "1 2\n",
			folder + "data/secret/1.ans":           "3\n",
			folder + "submissions/accepted/sum.py": fixture.SumPython,
			"contests/a.yaml":                      timed("Alpha", time.Hour, "sum"),
		})
		u.Judge("verify", "contests/").Wants(0, "1 of 1 contest file passed")
		u.Write(testkit.Files{"contests/b.yaml": timed("Beta", time.Hour, "smu")})
		u.Judge("verify", "contests/").Wants(1, "unknown problem")
		u.Judge("verify").Wants(1, "1 of 2 contest files passed")
	}
}
