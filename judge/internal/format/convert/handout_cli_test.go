package convert_test

import (
	"fmt"
	"testing"

	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/clitest"
	"queenside/judge/internal/testkit/fixture"
)

func TestAHandoutJudgesTheSamplesAndHasNothingHidden(t *testing.T) {
	testkit.Slow(t)
	solution := fixture.Script(`echo "Got $1:" $(cat *.txt) # covert`)
	u := clitest.NewSetter(t, fixture.AmpleTime+`checker: numbers
data: a.txt
attachments: start/task.h
groups: [{name: covert, points: 7}]
cases:
  - {name: shown, sample: true, group: covert, args: 1, data: b.txt, stdout: 1 2 3}
  - {name: covert, group: covert, args: [4, covert], data: covert.txt, stdout: 4 2 5}
`, testkit.Files{
		"solution.sh": solution, "problems/p.md": "# Listing\n", "reference/p/start/task.h": "int f();\r\n",
		"testcases/p/a.txt": "2\n", "testcases/p/b.txt": "3\n", "testcases/p/covert.txt": "5 covert\n",
	})
	u.Judge("export", "p", "--to=handout", "--out=out").Wants(0)
	u.Shell("find out -type f -print -exec cat {} +").Wants(0, "shown.in").Lacks("covert")
	u.WantsFiles(testkit.Files{
		"out/problems/p.md": "# Listing\n", "out/reference/p/attachments/task.h": "int f();\r\n",
	})
	u.WantsVerdict("AC", "p", "reference/p/solution.sh", "--root=out")
	u.Write(testkit.Files{"wrong.sh": fixture.Script("echo 1 2")})
	u.WantsVerdict("WA", "p", "wrong.sh", "--root=out")

	u.ChangesNothing("export", "p", "--to=handout", "--out=out").Wants(2, "already exists")
	u.Judge("export", "p", "--to=handout", "--out=out", "--force").Wants(0)
	u.Judge("export", "p", "--to=handout", "--out=out.zip").Wants(0)
	u.Judge("import", "problems/p.yaml", "--root=copy").Wants(0)
	u.WantsPoints("AC", "7/7 covert:7", "p", "--root=copy")
	u.ChangesNothing("export", "p", "--to=handout", "--out=copy", "--force").Wants(2, "has no .handout")
}

func TestAHandoutKeepsSecretInputs(t *testing.T) {
	testkit.Slow(t)
	const own, twins = "- {stdin: open, sample: true}\n", "- {stdin: covert, sample: true}\n- {stdin: covert}\n"
	const talk = `echo go; read -r said; [ "$said" = hi ] && exit 42; exit 43`
	for name, kind := range map[string]struct{ keys, jury string }{
		"interactive": {"interactor: {program: jury, protocol: kattis}\n", talk},
		"passes":      {"interactor: {program: jury, protocol: kattis}\npasses: 2\n", talk},
		"manager":     {"interactor: {program: jury, protocol: cms}\n", `echo go >"$2"; read -r said <"$1"; echo 1`},
	} {
		t.Run(name, func(t *testing.T) {
			head := fixture.AmpleTime + kind.keys + "cases:\n"
			u := clitest.NewSetter(t, head+own+twins, testkit.Files{
				"jury": fixture.Script(kind.jury), "solution.sh": fixture.Script("read -r word; echo hi"),
			})
			exported := u.Judge("export", "p", "--to=handout", "--out=out")
			exported.Wants(0, "a contest never shows", "sample 2 is left out")
			u.Shell("find out -type f -exec cat {} +").Wants(0, "open").Lacks("covert")
			u.WantsVerdict("AC", "p", "reference/p/solution.sh", "--root=out")
			u.Write(testkit.Files{"problems/p.yaml": head + twins})
			u.Judge("export", "p", "--to=handout", "--out=none").Wants(2, "must stay secret")
		})
	}
}

func TestAHandoutLeavesOutAnInputThatTheStatementReplaces(t *testing.T) {
	testkit.Slow(t)
	const metadata = "{problem_format_version: 2025-09, name: P, type: interactive, limits: {time_limit: 9}}"
	u := clitest.NewUser(t, testkit.Under("p", testkit.Files{
		"problem.yaml":         metadata,
		"output_validator/run": fixture.Script("exit 42"),
		"data/sample/1.in":     "open", "data/sample/1.ans": "",
		"data/sample/2.in": "covert", "data/sample/2.ans": "", "data/sample/2.in.statement": "shown",
		"data/secret/1.in": "covert too", "data/secret/1.ans": "",
	}))
	u.Judge("export", "./p", "--to=handout", "--out=out").Wants(0, "the statement shows another input")
	u.Shell("find out -type f -exec cat {} +").Wants(0, "open", "shown").Lacks("covert")
}

func TestHandoutsThatAreRefused(t *testing.T) {
	testkit.Slow(t)
	const spec = "checker: check.py\ncases: [{sample: %t, stdin: 1, stdout: 2}]\nreference: best.py\n"
	u := clitest.NewSetter(t, fmt.Sprintf(spec, false), testkit.Files{"check.py": "import best\n", "best.py": "pass\n"})
	u.ChangesNothing("export", "p", "--to=handout", "--out=out").Wants(2, "no sample")
	u.Write(testkit.Files{"problems/p.yaml": fmt.Sprintf(spec, true)})
	u.ChangesNothing("export", "p", "--to=handout", "--out=out").Wants(2, "holds the solution")
}

func TestImportKeepsPointsAndLanguages(t *testing.T) {
	testkit.Slow(t)
	u := clitest.NewSetter(t, "points: 2.5\nlanguages: [python, c]\ncases: [{stdin: 1, stdout: 2}]\n", nil)
	u.Judge("import", "problems/p.yaml", "--root=copy").Wants(0)
	u.WantsText(u.Read("copy/problems/p.yaml"), "points: 2.5\n", "languages: [python, c]\n")
	u.WantsCE([]string{"python, c"}, "p", "--root=copy")
	u.Judge("export", "p", "--out=package").Wants(2, "only some languages")
}

func TestAHandoutSaysThatItHasTheGrader(t *testing.T) {
	const spec = "grader: {python: grader.py}\ncases: [{sample: true, stdin: 1, stdout: 2}]\n"
	u := clitest.NewSetter(t, spec, testkit.Files{"grader.py": "import solution\n"})
	u.Judge("export", "p", "--to=handout", "--out=out").Wants(0, "the source of the grader")
}
