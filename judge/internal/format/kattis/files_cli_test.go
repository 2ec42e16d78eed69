package kattis_test

import (
	"regexp"
	"strings"
	"testing"

	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/clitest"
	"queenside/judge/internal/testkit/fixture"
	"queenside/judge/internal/testkit/servetest"
)

const currentKattis = "problem_format_version: 2025-09\nname: Echo\n"

func TestKattisWorkingFolders(t *testing.T) {
	u := newKattisUser(t, fixture.KattisCases(testkit.Files{
		"problem.yaml":                 currentKattis,
		"include/default/given.txt":    "given",
		"include/default/both.txt":     "given",
		"data/secret/b.files/both.txt": "b",
		"input_validators/v/v.sh": fixture.Script(`read x; ` +
			`[ -f own.txt ] && { [ $x = a ] || [ "$(cat both.txt)" = b ]; } && exit 42`),
		"input_validators/v/own.txt": "",
		"submissions/accepted/a.sh": fixture.Script(`read x; ` +
			`[ "$(cat given.txt)" = given ] && if [ $x = a ]; then echo a; else cat both.txt; fi`),
		"submissions/accepted/folder/main.sh":  fixture.Script("cat - mine.txt"),
		"submissions/accepted/folder/mine.txt": "",
	}, "b"))
	u.Judge("verify", "--strict", "./p").Wants(0, "a.sh", "folder")
	u.Write(testkit.Files{"p/data/secret/b.files/both.txt": "c"})
	u.Judge("verify", "./p").Wants(1, "refuses the input of the case secret/b")
}

func TestKattisLimitOnCode(t *testing.T) {
	u := newKattisUser(t, fixture.KattisCases(testkit.Files{"problem.yaml": "limits: {code: 1}"}, "b"), "python3")
	const echo = "print(input())#"
	u.Write(testkit.Files{
		"fits.py": echo + strings.Repeat(".", 1024-len(echo)),
		"long.py": echo + strings.Repeat(".", 1025-len(echo)),
	})
	u.WantsVerdict("AC", "./p", "fits.py")
	u.Judge("run", "./p", "long.py").Wants(1, "CE", "at most 1 KiB of code")
}

func TestVerifyWarnsIfItRanNothing(t *testing.T) {
	u := newKattisUser(t, fixture.KattisCases(testkit.Files{}, "b"))
	u.Write(testkit.Files{"problems/own.yaml": "cases: [{stdin: 1, stdout: 1}]"})
	for _, name := range []string{"./p", "own"} {
		u.Judge("verify", name).Wants(0, "no solution was run")
		u.Judge("verify", "--strict", name).Wants(1)
	}
	u.Write(testkit.Files{"p/submissions/accepted/a.sh": fixture.Script("cat")})
	u.Judge("verify", "--strict", "./p").Wants(0)
}

// shownOtherwise has one sample with another answer for the jury, one as usual, and one that is only shown.
var shownOtherwise = fixture.KattisPackage(fixture.KattisCases(testkit.Files{
	"problem.yaml":              currentKattis,
	"statement/problem.en.md":   "Opening.\n\n{{nextsample}}\n\nRemark.\n",
	"data/sample/1.ans":         "confidential\n",
	"data/sample/1.out":         "public\n",
	"data/sample/2.in":          "second\n",
	"data/sample/2.ans":         "second\n",
	"data/sample/3.interaction": "<ping\n>pong\n",
	"output_validator/v.sh":     fixture.Script("grep -q . && exit 42; exit 43"),
}, "b"))

func showsSamplesInPlace(o clitest.Outcome) {
	o.Helper()
	o.Lacks("confidential", "nextsample")
	if !regexp.MustCompile(`(?s)Opening.*public.*Remark`).MatchString(o.Stdout) {
		o.Errorf("the first sample is not in its place:\n%s", o.Stdout)
	}
}

func TestKattisSamplesAreShownAsThePackageSays(t *testing.T) {
	u := newKattisUser(t, shownOtherwise)
	showsSamplesInPlace(u.Judge("show", "./p").Wants(0, "second", ">pong"))
	u.Judge("show", "./p", "--format", "json").Wants(0, `"stdout": "public\n"`).Lacks("confidential", "nextsample")
	u.Judge("import", "./p", "--root", "set").Wants(0)
	showsSamplesInPlace(u.Judge("show", "p", "--root", "set").Wants(0, "second", ">pong"))
}

func TestAnOutputWithoutAnInputIsNoSample(t *testing.T) {
	u := newKattisUser(t, shownOtherwise)
	u.Write(testkit.Files{
		"p/data/sample/a.out":          "\x7fELF stray",
		"p/data/sample/4.in.statement": "asked\n",
		"p/data/sample/4.out":          "told\n",
	})
	u.Judge("show", "./p").Wants(0, "public", "asked", "told").Lacks("stray")
	u.Judge("verify", "./p").Wants(0, "a.out", "belongs to no sample")
}

func TestAContestShowsKattisSamplesAsThePackageSays(t *testing.T) {
	testkit.Slow(t)
	s := servetest.Serve(t, servetest.OpenPractice, testkit.Under("set/sum", shownOtherwise), "--root=set")
	showsSamplesInPlace(s.Join("ann").Get("/problems/sum").Wants(200, "second", "Sample interaction"))
}

func TestAnInteractiveSampleKeepsItsSecret(t *testing.T) {
	u := newKattisUser(t, fixture.KattisPackage(fixture.KattisCases(testkit.Files{
		"problem.yaml":          currentKattis + "type: interactive\n",
		"data/sample/1.in":      "confidential\n",
		"data/sample/1.ans":     "confidential\n",
		"output_validator/v.sh": fixture.Script("exit 43"),
	}, "b")))
	u.Judge("show", "./p").Wants(0).Lacks("confidential")
	u.Write(testkit.Files{"class/ann/p": fixture.Script("true")})
	u.Judge("grade", "class", "--root=p", "--feedback=pages", "--out=jury.html").Wants(0)
	u.WantsText(u.Read("jury.html"), "confidential")
	u.WantsText(u.Read("pages/ann.html"), "sample/1")
	if strings.Contains(u.Read("pages/ann.html"), "confidential") {
		t.Error("the feedback has the interactor's input")
	}
}
