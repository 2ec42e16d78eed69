package lang_test

import (
	"testing"

	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/clitest"
	"queenside/judge/internal/testkit/fixture"
)

func TestAProblemOrAFlagChoosesTheStandard(t *testing.T) {
	testkit.Slow(t)
	u := clitest.NewSolver(t, testkit.Files{
		"a.cpp":                    "int add() { return __cplusplus == 201402 ? 3 : 0; }",
		"reference/sum/grader.cpp": "#include <cstdio>\nint add();\nint main() { std::printf(\"%d\", add()); }",
	}, "g++")
	const spec = "cases: [{name: one, stdin: 1 2, stdout: 3}]\ngrader: {cpp: grader.cpp}\n" +
		"limits: {languages: {cpp: {time: 7s}}}\n"

	u.Write(testkit.Files{"problems/sum.yaml": spec})
	u.WantsVerdict("WA", "sum", "a.cpp")
	u.Judge("run", "sum", "a.cpp", "--language", "C++14", "--format=json").Wants(0, `"cpp14"`, `"time_ms": 7000`)

	u.Write(testkit.Files{"problems/sum.yaml": spec + "languages: [cpp14, cpp17]"})
	u.WantsVerdict("AC", "sum", "a.cpp")
	u.WantsVerdict("WA", "sum", "a.cpp", "--language", "cpp17")
	u.WantsCE([]string{"cpp14, cpp17"}, "sum", "a.cpp", "--language", "cpp")
}

func TestVerifyPassesOverAHelperScriptInAnOptionalLanguage(t *testing.T) {
	testkit.Slow(t)
	u := clitest.NewSolver(t, testkit.Files{
		"reference/sum/solution.py": fixture.SumPython, "reference/sum/plot.rb": "", "reference/sum/old.py": "",
	}, "python3")
	u.Judge("verify").Wants(0, "old.py").Lacks("plot.rb")
}
