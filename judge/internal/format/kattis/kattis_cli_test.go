package kattis_test

import (
	"os"
	"path/filepath"
	"testing"

	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/clitest"
	"queenside/judge/internal/testkit/fixture"
)

// newKattisUser has such a package in the folder p.
func newKattisUser(t *testing.T, more testkit.Files, tools ...string) *clitest.User {
	t.Helper()
	return clitest.NewSolver(t, testkit.Under("p", fixture.KattisPackage(more)), tools...)
}

// echoUnless is a submission that runs a shell command in place of answering one input.
func echoUnless(input, command string) string {
	return "#!/bin/sh\nread x\nif [ $x = " + input + " ]; then " + command + "; else echo $x; fi\n"
}

func wantsKattisScore(u *clitest.User, verdict string, score float64, args ...string) clitest.RunReport {
	u.Helper()
	report := u.WantsVerdict(verdict, args...)
	if *report.Score != score {
		u.Errorf("%v scores %v, want %v", args, *report.Score, score)
	}
	return report
}

func TestKattisPassFail(t *testing.T) {
	u := newKattisUser(t, fixture.KattisCases(testkit.Files{
		"problem.yaml": "author: J\xf6rg\nsandbox-type: x\nvalidator_flags: # none\n" +
			"limits:\n",
		"problem_statement/problem.en.tex":       "%\\problemname{Old}\n\\problemname{Echo Chamber}\n",
		"submissions/accepted/upper.sh":          "#!/bin/sh\ntr a-z A-Z\n",
		"submissions/accepted/left-over-binary":  "\x7fELF",
		"submissions/accepted/echo.lua":          "#!/usr/bin/env lua\nprint(io.read())\n",
		"submissions/accepted/Echo.scala":        "object Echo {}\n",
		"submissions/wrong_answer/late.sh":       echoUnless("10", "echo no"),
		"submissions/run_time_error/crash.sh":    echoUnless("2", "exit 1"),
		"submissions/slow_do_not_use/ignored.sh": fixture.Echo,
		"submissions/mixed/noted.sh": echoUnless("2",
			"exit 1") + "# @EXPECTED_RESULTS@: wrong-answer, RUN-ERROR\n",
		"output_validators/unused.sh": "#!/bin/sh\nexit 43\n",
	}, "2", "10"))
	u.Judge("verify", "p/").Wants(0, "sandbox-type", "echo.lua", "Echo.scala", "slow_do_not_use",
		"noted.sh", "validation: custom").Lacks("left-over")
	u.Judge("show", "p/").Wants(0, "Echo Chamber")
	report := wantsKattisScore(u, "WA", 0, "p/", "p/submissions/wrong_answer/late.sh")
	if last := report.Cases[2]; last.Name != "secret/2" || last.Verdict != "SKIP" {
		t.Errorf("the last case is %+v", last)
	}
	u.Write(testkit.Files{"p/submissions/wrong_answer/right.sh": fixture.Echo})
	u.Judge("verify", "p/").Wants(1, "right.sh should get WA or OLE, but gets AC")
}

func TestKattisZipWithDOMjudgeSettings(t *testing.T) {
	contents := fixture.KattisPackage(testkit.Files{
		"data/secret/1.in -> ": "../sample/1.in", "data/secret/1.ans -> ": "../sample/1.ans",
	})
	delete(contents, "problem.yaml")
	contents["domjudge-problem.ini"] = "name = \"Zipped\"\ntimelimit='20.0'\n"
	u := clitest.NewSolver(t, testkit.Files{
		"p.zip": testkit.Zip(t, contents), "q.kpp": testkit.Zip(t, testkit.Under("q", contents)),
	})
	u.Judge("show", "p.zip").Wants(0, "Zipped", "20 s")
	wantsKattisScore(u, "AC", 100, "q.kpp", "echo")
}

func TestKattisDefaultValidatorFlags(t *testing.T) {
	u := newKattisUser(t, testkit.Files{
		"problem.yaml":                     "validator_flags: float_absolute_tolerance 1e-2 # as the statement says\n",
		"data/secret/1.in":                 "1.005\n",
		"data/secret/1.ans":                "1\n",
		"data/secret/strict/testdata.yaml": "output_validator_flags: case_sensitive\n",
		"data/secret/strict/deep/1.in":     "2.005 a\n",
		"data/secret/strict/deep/1.ans":    "2 A\n",
	})
	if report := u.WantsVerdict("WA", "p/", "echo"); report.Cases[1].Verdict != "AC" {
		t.Errorf("got %+v", report.Cases)
	}
	u.Write(testkit.Files{"p/data/secret/strict/deep/1.ans": "2   a"})
	u.WantsVerdict("AC", "p/", "echo")
	u.Write(testkit.Files{
		"p/data/secret/strict/deep/testdata.yaml": "output_validator_flags: space_change_sensitive\n",
	})
	u.WantsVerdict("WA", "p/", "echo")
}

func TestKattisLegacySubtasks(t *testing.T) {
	subtask := func(points string) string {
		return "on_reject: break\ngrader_flags: min\naccept_score: " + points + "\n"
	}
	u := newKattisUser(t, fixture.KattisCases(testkit.Files{
		"problem.yaml":                          "problem_format_version: 2023-07-draft\ntype: scoring\n",
		"data/testdata.yaml":                    "on_reject: continue\nrange: 0 100\ngrader_flags: ignore_sample\n",
		"data/secret/testdata.yaml":             "grader_flags: first_error accept_if_any_accepted\n",
		"data/secret/g1/testdata.yaml":          subtask("30") + "input_validator_flags: b\n",
		"data/secret/g2/testdata.yaml":          subtask("70"),
		"input_validators/only.sh":              "#!/bin/sh\nread x\n[ $x = ${1:-$x} ] && exit 42\n",
		"submissions/accepted/echo.sh":          fixture.Echo,
		"submissions/partially_accepted/one.sh": echoUnless("c", "exit 1"),
		"submissions/wrong_answer/none.sh":      echoUnless("b", "echo no"),
	}, "g1/b", "g2/c"))
	for _, name := range []string{"b.in", "b.ans"} {
		testkit.Must(t, os.Symlink("../g1/"+name, filepath.Join(u.Dir, "p/data/secret/g2", name)))
	}
	u.Judge("verify", "p/", "--strict").Wants(0)
	u.Judge("run", "p/", "p/submissions/partially_accepted/one.sh").Wants(0, "30/100  accepted;")
	u.Write(testkit.Files{
		"no-sample": echoUnless("a", "echo no"), "p/submissions/partially_accepted/full.sh": fixture.Echo,
	})
	wantsKattisScore(u, "AC", 100, "p/", "no-sample")
	u.Write(testkit.Under("p", fixture.KattisCases(testkit.Files{}, "g1/d")))
	u.Write(testkit.Files{"p/submissions/wrong_answer/some.sh": echoUnless("c", "echo no")})
	u.Judge("verify", "p/").Wants(1, "refuses the input of the case secret/g1/d", "should score less than 100",
		"gets AC with 30 points, since the problem's rules accept it despite WA on the case secret/g2/c")
}

func TestKattisValidatorsScores(t *testing.T) {
	u := newKattisUser(t, fixture.KattisCases(testkit.Files{
		"problem.yaml":              "type: scoring\nvalidation: custom score\n",
		"data/testdata.yaml":        "range: 0 50\ngrader_flags: ignore_sample\n",
		"data/secret/testdata.yaml": "grader_flags: avg\n",
		"output_validators/score.sh": "#!/bin/sh\nread x\n[ $x = a ] && x=1\n[ $x = mute ] || echo $x >$3/score.txt\n" +
			"exit 42\n",
	}, "0", "15"))
	if report := wantsKattisScore(u, "AC", 7.5, "p/", "echo"); report.MaxScore != 50 {
		t.Errorf("the most is %v", report.MaxScore)
	}
	u.Write(testkit.Files{"mute": "#!/bin/sh\necho mute\n"})
	u.WantsVerdict("JE", "p/", "mute")
	u.Write(testkit.Files{"p/problem.yaml": "validation: custom\n"})
	u.WantsVerdict("JE", "p/", "echo")
}

func TestKattisCurrentSubtasks(t *testing.T) {
	u := newKattisUser(t, fixture.KattisCases(testkit.Files{
		"problem.yaml":                   "problem_format_version: 2025-09\ntype: [scoring]\nconstants: {share: 0.5}\n",
		"data/secret/g1/test_group.yaml": "max_score: 20\n",
		"data/secret/g2/test_group.yaml": "max_score: 80\nscore_aggregation: sum\nrequire_pass: secret/g1\n" +
			"output_validator_args: [half]\n",
		"output_validator/run": "read x\n[ $x = $4 ] && echo {{share}} >$3/score_multiplier.txt && exit 42\n" +
			"[ $x = $(cat $2) ] && exit 42\necho not it >$3/judgemessage.txt\nexit 43\n",
		"submissions/accepted/echo.sh":     fixture.Echo,
		"submissions/other/half.sh":        echoUnless("d", "echo half"),
		"submissions/wrong_answer/g1.sh":   echoUnless("b", "echo no"),
		"submissions/wrong_answer/both.sh": echoUnless("c", "exit 1"),
		"submissions/submissions.yaml": "other/{half,x}.*:\n  score: 80\n" +
			"  secret/g2: {score: [50, 60], permitted: [AC]}\n" +
			"wrong_answer: {permitted: [AC, WA, RTE], required: [WA, RTE]}\n" +
			"wrong_answer/g1.sh: {message: not it, score: 0}\n",
	}, "g1/b", "g2/c", "g2/more/d"))
	u.Judge("verify", "p/", "--strict").Wants(0)
	wantsKattisScore(u, "AC", 80, "p/", "p/submissions/other/half.sh")
	wantsKattisScore(u, "RE", 60, "p/", "p/submissions/wrong_answer/both.sh")
	u.Write(testkit.Files{
		"p/submissions/submissions.yaml": "other:\n  secret/g2: {score: 1}\n  sample: {required: [TLE]}\n" +
			"'*/g1.sh': {message: absent}\n",
	})
	u.Judge("verify", "p/").Wants(1, "should score 1, but scores 60", "should get TLE on some case",
		"on every case, but gets RE", `message "absent"`)
}

func TestKattisArgumentsAndFilesOfACase(t *testing.T) {
	u := newKattisUser(t, testkit.Files{
		"problem.yaml":             "problem_format_version: 2025-09\n",
		"data/secret/1.in":         "",
		"data/secret/1.ans":        "inside\n",
		"data/secret/1.yaml":       "args: [note]\n",
		"data/secret/1.files/note": "inside\n",
	})
	u.Write(testkit.Files{"cat": "#!/bin/sh\nexec cat \"$@\"\n"})
	u.WantsVerdict("AC", "p/", "cat")
}

func TestKattisBuildScriptsAndInteraction(t *testing.T) {
	testkit.Slow(t)
	u := newKattisUser(t, fixture.KattisCases(testkit.Files{
		"problem.yaml": "validation: custom interactive\n",
		"output_validators/talk/build": "#!/bin/sh\nset -e\ngcc -o talk talk.c\n" +
			"printf '#!/bin/sh\\nexec $(dirname $0)/talk\\n' >run\nchmod +x run\n",
		"output_validators/talk/talk.c": "#include <stdio.h>\n" +
			"int main(void) { puts(\"b\"); fflush(stdout); return getchar() == 'b' ? 42 : 43; }\n",
	}, "b"), "gcc")
	u.Write(testkit.Files{"right": echoUnless("x", ":"), "wrong": echoUnless("b", "echo no")})
	for _, tier := range []string{"auto", "landlock"} {
		clitest.NeedSandbox(t, tier)
		u.WantsVerdict("AC", "p/", "right", "--sandbox", tier)
	}
	u.WantsVerdict("WA", "p/", "wrong")
}

func TestKattisIncludedCode(t *testing.T) {
	testkit.Slow(t)
	u := newKattisUser(t, fixture.KattisCases(testkit.Files{
		"problem.yaml":              "problem_format_version: 2025-09\nlanguages: [python3]\n",
		"include/python3/helper.py": "ask = input\n",
	}, "b"), "python3")
	u.Write(testkit.Files{"uses.py": "import helper\nprint(helper.ask())\n", "library.py": "def solve(x): return x\n"})
	u.WantsVerdict("AC", "p/", "uses.py")
	u.WantsVerdict("CE", "p/", "echo")
	u.Write(testkit.Files{"p/include/python3/main.py": "import library\nprint(library.solve(input()))\n"})
	u.WantsVerdict("AC", "p/", "library.py")
}

func TestKattisTimeIsInferred(t *testing.T) {
	u := newKattisUser(t, fixture.KattisCases(testkit.Files{
		"problem.yaml":                 "limits: {time_resolution: 30}\n",
		"submissions/accepted/echo.sh": fixture.Echo,
		"submissions/accepted/old.py":  "print raw_input()\n",
	}, "b"))
	testkit.Must(t, os.Remove(filepath.Join(u.Dir, "p/.timelimit")))
	// A version manager's shim is on PATH even where it has nothing to start.
	u.InstallTool("python2", "exit 127")
	u.Judge("list", "--root", "p").Wants(0, "inferred")
	u.Judge("show", "p/").Wants(0, "inferred: 5 times")
	u.Judge("run", "p/", "echo").Wants(0, "30 s")
	u.Judge("verify", "p/").Wants(0, "old.py:1: warning: is not run")
}

func TestKattisSafetyMargin(t *testing.T) {
	testkit.Slow(t)
	u := newKattisUser(t, fixture.KattisCases(testkit.Files{
		".timelimit": "0.01", "problem.yaml": "limits: {time_safety_margin: 1000}\n",
		"submissions/wrong_answer/slow.sh": "#!/bin/sh\ni=0; while [ $i -lt 100000 ]; do i=$((i+1)); done\n",
	}, "b"))
	u.Judge("verify", "p/").Wants(0, "gets WA only when given 10 s")
}

func TestScoringKeysCountInAnyVersion(t *testing.T) {
	groups := testkit.Files{
		".timelimit":                     "20",
		"data/secret/g1/test_group.yaml": "max_score: 30",
		"data/secret/g1/1.in":            "1\n",
		"data/secret/g1/1.ans":           "1\n",
		"data/secret/g2/test_group.yaml": "max_score: 70",
		"data/secret/g2/2.in":            "2\n",
		"data/secret/g2/2.ans":           "3\n",
	}
	u := clitest.NewSolver(t,
		fixture.Merge(testkit.Under("bare", groups), testkit.Under("mixed", groups), testkit.Files{
			"bare/problem.yaml":                 "type: scoring",
			"mixed/problem.yaml":                "problem_format_version: 2025-09\ntype: scoring",
			"mixed/data/secret/test_group.yaml": "on_reject: continue",
		}))
	u.WantsScore(u.WantsVerdict("WA", "bare/", "echo"), 30)
	u.Judge("run", "mixed/", "echo").Wants(1, "30/100", "legacy scoring keys, which are not used")
}
