package kattis_test

import (
	"testing"

	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/fixture"
)

func TestAnIncludedGraderStartsTheProgram(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "python3")
	u := newKattisUser(t, fixture.KattisCases(testkit.Files{
		"include/python3/grader.py": "import echo\nprint(echo.echo(input()))\n",
	}, "b"))
	u.Write(testkit.Files{"echo.py": "def echo(text): return text\n"})
	u.WantsVerdict("AC", "p/", "echo.py")
}

func TestAnIncludedGraderIsALibraryIn2025(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "python3")
	u := newKattisUser(t, fixture.KattisCases(testkit.Files{
		"problem.yaml":              "problem_format_version: 2025-09\n",
		"include/python3/grader.py": "def ask(): return input()\n",
	}, "b"))
	u.Write(testkit.Files{"asks.py": "import grader\nprint(grader.ask())\n"})
	u.WantsVerdict("AC", "p/", "asks.py")
	u.Judge("export", "p/", "--to=kattis-2025", "--out=q").Wants(0)
	u.WantsListing("q/include/python3", "grader.py")
}

func TestAnEntryPointMayBeAClass(t *testing.T) {
	p, err := read(t, files{
		".timelimit":                           "1",
		"submissions/submissions.yaml":         "accepted/two: {entrypoint: Start}\n",
		"submissions/accepted/two/Helper.java": "",
		"submissions/accepted/two/Start.java":  "",
	})
	testkit.Must(t, err)
	if main := p.Solutions[0].Program.Main; main != "Start.java" {
		t.Errorf("the program starts in %q", main)
	}
}
