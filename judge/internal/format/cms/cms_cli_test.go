package cms_test

import (
	"testing"

	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/clitest"
	"queenside/judge/internal/testkit/fixture"
)

const (
	script   = "#!/bin/sh\n"
	useStdio = limits + "infile: ''\noutfile: ''\n"
)

func TestGeneratorsValidatorsAndChecks(t *testing.T) {
	testkit.Slow(t)
	const cases = `: GEN default gen/add.sh N
: VAL default gen/any.sh
: VAL small gen/small.sh $ST_NAME $INPUT
: SUBTASK 0 examples
: COPY statement/input0.txt
: SUBTASK 30 small ones
: VAL small
2
: SUBTASK 70 large
: STDEP smallones
50
`
	const wrong = script + "# @check-accepted: ex* large\n# @check-wrong-answer: small*\nread -r n; echo 1\n"
	u := clitest.NewSolver(t, testkit.Under("t", files{
		"task.yaml.orig": limits, "gen/cases.gen": cases, "statement/input0.txt": "1\n", "gen/limiti.yaml": "100\n",
		"gen/add.sh":      script + "read -r base <limiti.yaml; echo $((base + $1))\n",
		"gen/any.sh":      script + `[ "$2" = "$TM_SUBTASK" ] && [ -s "$1" ]` + "\n",
		"gen/small.sh":    script + `read -r n <"$2"; [ "$1" = "$TM_SUBTASK_NAME" ] && [ $n -lt 110 ]` + "\n",
		"sol/solution.sh": script + "read -r n; echo $n\n",
		"sol/wrong.sh":    wrong,
	}))
	u.Judge("verify", "./t").Wants(1, "on the subtask large, t/sol/wrong.sh should get AC").
		Lacks("refuses", "smallones,")
	u.WantsCases(u.WantsVerdict("WA", "./t", "t/sol/wrong.sh"), "000:AC 001:WA large/001:WA 002:WA")

	u.Write(files{"t/sol/wrong.sh": script + "# @check-zero: large\n"})
	u.Judge("verify", "./t", "--strict").Wants(0)
	u.Judge("import", "./t").Wants(0, "validator t/gen/any.sh is left out")
	u.WantsPoints("AC", "100/100 examples:0 smallones:30 large:70", "t", "t/sol/solution.sh")

	u.Write(files{"t/gen/cases.gen": cases + ": SUBTASK 0 mixed\n: VAL small\n: STDEP large\n"})
	u.Judge("verify", "./t").Wants(1, "small.sh refuses the input of the case mixed/002").Lacks("mixed/001:")
}

func TestAGraderIsBuiltWithEVAL(t *testing.T) {
	testkit.Slow(t)
	u := clitest.NewSolver(t, testkit.Under("t", fixture.Merge(stored, files{
		"sol/echo.h": "int echo(int);\n",
		"sol/grader.c": `#include <stdio.h>
#include "echo.h"
int main(void) {
#ifdef EVAL
    if (!freopen("input.txt", "r", stdin) || !freopen("output.txt", "w", stdout)) return 1;
#endif
    int n;
    return scanf("%d", &n) != 1 || printf(" %d\t\n\n", echo(n)) < 0;
}
`,
		"sol/soluzione.c": "#include \"echo.h\"\nint echo(int n) { return n; }\n",
	})), "gcc")
	u.Judge("verify", "./t", "--strict").Wants(0)
	u.Judge("import", "./t").Wants(0)
	u.WantsText(u.Read("problems/t.yaml"), "defines: [EVAL]", "checker: white-diff")
	u.WantsVerdict("AC", "t", "t/sol/soluzione.c")

	u.Write(files{"problems/t.yaml": "defines: [A -o x]\ncases: [{stdin: 1, stdout: 1}]\n"})
	u.Judge("show", "t").Wants(2, "is not the name of a macro")
}

func TestAGeneratorReadsTheFilesThatItNames(t *testing.T) {
	testkit.Slow(t)
	u := clitest.NewSolver(t, testkit.Under("t", files{
		"task.yaml": useStdio, "gen/GEN": "./gen/hard/a.txt\n", "gen/hard/a.txt": "1\n", "testo/italian.tex": "2\n",
		"gen/generatore.sh": script + `read -r a <"$1"; read -r b <testo/italian.tex; echo "$a$b"` + "\n",
		"sol/soluzione.sh":  script + "read -r n; echo $n\n",
		"twelve.sh":         script + "echo 12\n",
	}))
	u.WantsVerdict("AC", "./t", "t/twelve.sh")
}

func TestAnOfficialSolutionOnTheStandardStreamsGivesTheAnswers(t *testing.T) {
	testkit.Slow(t)
	u := clitest.NewSolver(t, testkit.Under("t", files{
		"task.yaml": limits, "gen/GEN": "#COPY: testo/a.txt\n", "testo/a.txt": "4\n",
		"sol/soluzione.sh": script + "read -r n; echo $((2 * n))\n",
		"sol/files.sh":     script + "echo 8 >output.txt\n",
	}))
	u.WantsVerdict("AC", "./t", "t/sol/files.sh")
	u.WantsVerdict("WA", "./t", "t/sol/soluzione.sh")
	u.Judge("verify", "./t").Wants(0, "gives the answers, but cannot pass")
	u.Judge("import", "./t").Wants(0)
	u.WantsVerdict("AC", "t", "t/sol/files.sh")
}

func TestOnlyTheChosenCasesAreMade(t *testing.T) {
	testkit.Slow(t)
	u := clitest.NewSolver(t, testkit.Under("t", files{
		"task.yaml.orig": limits, "statement/a.txt": "4\n", "sol/solution.sh": script + "read -r n; echo $n\n",
		"gen/GEN":          "#ST: 30\n#STNAME: a\n#COPY: statement/a.txt\n0\n#ST: 70\n#STNAME: b\n#STDEP: a\n1\n",
		"gen/generator.sh": script + "echo 5; exit $1\n",
	}))
	u.WantsCases(u.WantsVerdict("AC", "./t", "--samples"), "000:AC")
	u.WantsCases(u.WantsVerdict("AC", "./t", "--case", "b/001"), "b/001:AC")
	u.Judge("run", "./t").Wants(3, "make the cases that t leaves out")
}

func TestOutputOnly(t *testing.T) {
	testkit.Slow(t)
	u := clitest.NewSolver(t, testkit.Under("t", fixture.Merge(stored, files{
		"task.yaml": "output_only: True",
		"gen/GEN":   "#ST: 30\n#STNAME: a\n0\n1\n#ST: 60\n#STNAME: b\n#STDEP: a\n2\n#ST: 10\n#STNAME: c\n3\n",
	})))
	u.Write(files{"mine/output_000.txt": "0", "mine/output_001.txt": " 1\n\n", "mine/output_002.txt": "2\n"})
	u.WantsPoints("WA", "90/100 a:30 b:60 c:0", "./t", "mine")
	u.Judge("import", "./t").Wants(2, "one file on several cases")

	u.Write(files{"t/gen/GEN": "0\n1\n2\n3\n"})
	u.Judge("import", "./t").Wants(0)
	u.WantsPoints("WA", "75/100", "t", "mine")

	u.Write(files{"t/sol/solution.sh": script + "read -r n <input.txt; echo $n >output.txt\n"})
	u.Judge("verify", "./t", "--strict").Wants(0)
}

func TestThresholdsAndProducts(t *testing.T) {
	testkit.Slow(t)
	settings := func(scoreType string) string {
		return useStdio + "n_input: 4\nscore_type: " + scoreType +
			"\nscore_type_parameters: [[10, '00[01]', 9], [30, '00[12]', 0.2], [60, '00[23]', 0.29]]\n"
	}
	u := clitest.NewSolver(t, testkit.Under("t", fixture.Merge(stored, files{
		"task.yaml":        settings("GroupThreshold"),
		"check/checker":    "\x7fELF",
		"check/checker.sh": script + `read -r n <"$3"; echo 0.$n` + "\n",
		"echo.sh":          script + "read -r n; echo $n\n",
	})))
	u.WantsPoints("WA", "30/100 subtask0:0 subtask1:30 subtask2:0", "./t", "t/echo.sh")
	u.Judge("import", "./t").Wants(2, "thresholds")

	u.Write(files{"t/task.yaml": settings("GroupMul")})
	u.WantsPoints("WA", "4.2/100 subtask0:0 subtask1:0.6 subtask2:3.6", "./t", "t/echo.sh")
	u.Judge("import", "./t").Wants(2, "multiplies")
}
