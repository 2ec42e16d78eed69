package cli_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/clitest"
	"queenside/judge/internal/testkit/fixture"
)

func TestFlagsGoAnywhere(t *testing.T) {
	u := clitest.NewSolver(t, testkit.Files{"three": "#!/bin/sh\necho 3\n"})
	for _, line := range []string{
		"--format json -j 1 run sum three", "run --format=json -j1 sum three", "run sum --format json three --no-cache",
		"run sum three --fail-fast --format json --color never", "run --color problems/sum.yaml three --format json",
	} {
		var report clitest.RunReport
		u.Judge(strings.Fields(line)...).Wants(0).Decode(&report)
		if report.Problem != "sum" || report.Submission != "three" {
			t.Errorf("%s judged %q on %q", line, report.Submission, report.Problem)
		}
	}
}

func TestTheRootIsFoundUpwardOrNamed(t *testing.T) {
	u := clitest.NewSolver(t, testkit.Files{
		"a/b/three": "#!/bin/sh\necho 3\n", "reference/sum/solution.sh": "#!/bin/sh\necho 3\n",
	})
	root := u.Dir
	u.Dir = filepath.Join(root, "a/b")
	u.WantsVerdict("AC", "sum", "three")
	u.Dir = t.TempDir()
	u.WantsVerdict("AC", "sum", "--root", root)
	u.Judge("run", "sum").Wants(2, "sum")
}

func TestUnusableCalls(t *testing.T) {
	u := clitest.NewSolver(t, nil)
	for line, says := range map[string]string{
		"rnu":                              `"run"`,
		"run":                              "usage",
		"run sum echo echo":                "usage",
		"run sun echo":                     `"sum"`,
		"run sum":                          "no reference",
		"run sum absent.c":                 "absent.c",
		"run sum echo --nonsense":          "nonsense",
		"run sum echo --case":              "case",
		"run sum echo --format xml":        "json",
		"run sum echo -j 0":                "at least 1",
		"run sum echo --sandbox ful":       `"full"`,
		"run sum echo --time-limit 2":      "--time-limit",
		"run sum echo --memory-limit 1KiB": "--memory-limit",
		"run sum echo --language pyhton":   `"python"`,
		"list --root absent":               "absent",
		"show":                             "usage",
	} {
		if got := u.Judge(strings.Fields(line)...).Wants(2, says); got.Stdout != "" {
			t.Errorf("%s wrote to stdout: %s", line, got.Stdout)
		}
	}
	u.Judge("run", "sum", "--help").Wants(0, "--fail-fast")
	u.Judge().Wants(0, "doctor")
}

func TestJSONHasEveryPromisedField(t *testing.T) {
	u := clitest.NewSolver(t, nil)
	var report map[string]json.RawMessage
	u.Judge("run", "sum", "echo", "--format=json").Wants(1).Decode(&report)
	for field := range strings.FieldsSeq("format problem problem_digest submission language sandbox verdict score " +
		"max_score build groups cases") {
		if value := string(report[field]); value == "" || value == "null" {
			t.Errorf("%s is %q", field, value)
		}
	}
	u.WantsText(string(report["build"]), `"ok"`, `"log"`)
	u.WantsText(string(report["cases"]), `"name"`, `"group"`, `"verdict"`, `"cpu_ms"`, `"wall_ms"`, `"memory_kib"`,
		`"message"`)
}

func TestResultsThatCannotBeWrittenAreAFault(t *testing.T) {
	u := clitest.NewSolver(t, testkit.Files{"three": "#!/bin/sh\necho 3\n"})
	if _, err := os.Stat("/dev/full"); err != nil {
		testkit.Lacks(t, "/dev/full")
	}
	u.JudgeAfter(nil, "exec > /dev/full", "run", "sum", "three").Wants(3, "cannot write the results")
}

func TestColour(t *testing.T) {
	u := clitest.NewSolver(t, nil)
	u.Judge("run", "sum", "echo").Wants(1).Lacks("\x1b")
	u.Judge("run", "sum", "echo", "--color").Wants(1, "\x1b[31mWA")
	u.Judge("run", "sum", "echo", "--color=always", "--format=json").Wants(1).Lacks("\x1b")

	testkit.Need(t, "script")
	onTerminal := func(flags string) clitest.Outcome {
		return u.JudgeAfter(nil, `exec script -qec "'$1' run sum echo `+flags+`" /dev/null`).Wants(1, "WA")
	}
	u.Env = append(u.Env, "TERM=xterm", "SHELL=/bin/sh")
	onTerminal("").Wants(1, "\x1b[31m")
	onTerminal("--color=never").Lacks("\x1b[31m")
	u.Env = append(u.Env, "NO_COLOR=1")
	onTerminal("").Lacks("\x1b[31m")
	onTerminal("--color=always").Wants(1, "\x1b[31m")
}

func TestControlBytesNeverReachTheTerminal(t *testing.T) {
	const name = "a\x1b[2J\xff"
	u := clitest.NewSolver(t, testkit.Files{
		name:        "#!/bin/sh\nprintf '\\033[2J\\0\\377\\302\\233'; printf '\\033]0;title\\007\\r' >&2\n",
		name + ".c": "#error \x1b[2J \x00 \xff \a\n",
		"problems/p.yaml": "title: T\n" + fixture.AmpleTime +
			`cases: [{sample: true, stdin: "\e[2J", stdout: "\e[1m"}]`,
		"problems/p.md": "# \x1b[2J\n",
	}, "gcc")
	for _, format := range []string{"--format=text", "--format=json"} {
		for _, got := range []clitest.Outcome{
			u.Judge("run", "p", name, format).Wants(1, "WA"), u.Judge("run", "p", name+".c", format).Wants(1, "CE"),
			u.Judge("show", "p", format).Wants(0), u.Judge("run", "p", name+".absent", format).Wants(2),
			u.Judge("run", name, "echo", format).Wants(2),
		} {
			got.Lacks("\x1b", "\x00", "\xff", "\a", "\r", "\u009b")
		}
	}
}

func TestListAndShow(t *testing.T) {
	t.Parallel()
	u := clitest.NewUser(t, nil)
	u.Judge("list").Wants(0, "wounded-queens", "board-validity", "tic-tac-toe-replay")
	u.Judge("show", "wounded-queens").Wants(0, "Wounded Queens", "256 MiB", "Sample n4", "needs small").Lacks("93566")
	u.Judge("show", "wounded-queens", "--lang", "zh").Wants(0, "皇后")
	u.Judge("show", "wounded-queens", "--lang", "fr").Wants(2, "zh")

	u.Write(testkit.Files{"problems/sum.yaml": fixture.SumSpec, "problems/broken.yaml": "csaes: []"})
	var listed struct{ Problems []struct{ ID string } }
	u.Judge("list", "--format=json").Wants(2, "broken.yaml:1:1").Lacks("wounded-queens").Decode(&listed)
	if len(listed.Problems) != 1 || listed.Problems[0].ID != "sum" {
		t.Errorf("listed %v, want only sum", listed.Problems)
	}
}

func TestDoctor(t *testing.T) {
	u := clitest.NewSolver(t, nil)
	u.InstallTool("gcc", "echo cannot find cc1 >&2; exit 1")
	shell := "{extensions: [.sh], tool: sh, run: 'sh {program}/{main}'"
	u.Write(testkit.Files{"languages.yaml": "tested: " + shell + ", self_test: echo 3}\nplain: " + shell + "}\n"})
	// The other toolchains are tried by their own tests.
	const others = "cpp go pypy python2 python java rust javascript mono csharp pascal haskell ruby php"
	for id := range strings.FieldsSeq(others) {
		u.Write(testkit.Files{"languages.yaml": u.Read("languages.yaml") + id + ": {tool: no-such-tool}\n"})
	}
	type language struct{ ID, Status string }
	var checkup struct {
		OK        bool
		Languages []language
	}
	u.Judge("doctor", "--format=json").Wants(3, "cannot find cc1").Decode(&checkup)
	for _, want := range []language{{"c", "broken"}, {"cpp", "missing"}, {"tested", "ok"}, {"plain", "untested"}} {
		if checkup.OK || !slices.Contains(checkup.Languages, want) {
			t.Errorf("got %v, want a failure with %v", checkup, want)
		}
	}
	u.Write(testkit.Files{"languages.yaml": u.Read("languages.yaml") + "c: {tool: no-such-tool}\n"})
	u.Judge("doctor", "--sandbox=none").Wants(0, "none: programs have limits", "not on PATH", "kotlin, mono")
}
