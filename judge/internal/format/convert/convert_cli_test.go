package convert_test

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"queenside/judge/internal/format"
	"queenside/judge/internal/format/native"
	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/clitest"
	"queenside/judge/internal/testkit/fixture"
	"queenside/problems"
	"queenside/reference"
	"queenside/testcases"
)

func TestShippedProblemsSurviveExportAndImport(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	shipped := native.Embedded(format.Folders{
		"problems": problems.Files, "testcases": testcases.Files, "reference": reference.Files,
	})
	ids, err := shipped.IDs()
	testkit.Must(t, err)
	tools := map[string]string{
		".c": "gcc", ".cpp": "g++", ".py": "python3", ".js": "node", ".java": "javac", ".rs": "rustc", ".go": "go",
	}
	for _, id := range ids {
		t.Run(id, func(t *testing.T) {
			t.Parallel()
			p, err := shipped.Load(id)
			testkit.Must(t, err)
			if p.Interactor != nil && testkit.Thorough() {
				testkit.Need(t, "go", "python3")
			}
			u := clitest.NewUser(t, nil)
			u.Judge("export", id, "--to", "kattis", "--out", "package.zip").Wants(0)
			u.Judge("import", "package.zip", "--root", "back", "--id", id).Wants(0)
			for _, s := range p.Solutions {
				extension := path.Ext(s.Program.Name)
				copies, _ := filepath.Glob(filepath.Join(u.Dir, "back/reference", id, "*",
					strings.TrimSuffix(path.Base(s.Program.Name), extension)+"*"))
				if len(copies) != 1 {
					t.Fatalf("%s came back as %q", s.Program.Name, copies)
				}
				if !testkit.Thorough() {
					continue
				}
				t.Run(path.Base(s.Program.Name), func(t *testing.T) {
					testkit.Need(t, tools[extension])
					u := u.In(t)
					args := []string{id, copies[0], "--root", "back"}
					if s.Expect[0] != "TLE" {
						args = append(args, "--time-limit=20s")
					}
					if report := u.WantsVerdict(s.Expect[0], args...); s.Score != nil && len(p.Groups) > 0 {
						want, _ := s.Score.Float64()
						u.WantsScore(report, want)
					}
				})
			}
		})
	}
}

// judgesAlike runs an echo that fails on the given inputs, on a package and on its import.
func judgesAlike(u *clitest.User, original, imported string, failOn ...string) {
	u.Helper()
	for _, inputs := range failOn {
		u.Write(testkit.Files{
			"echo": "#!/bin/sh\nread n\ncase $n in " + inputs + ") echo wrong ;; *) echo $n ;; esac\n",
		})
		var before, after clitest.RunReport
		u.Judge("run", original, "echo", "--format=json").Decode(&before)
		u.Judge("run", imported, "echo", "--format=json").Decode(&after)
		if before.Score == nil || after.Score == nil || *before.Score != *after.Score {
			u.Errorf("failing on %s:\n%+v\n%+v", inputs, before, after)
		}
	}
}

func echoPackage(more testkit.Files, cases ...string) testkit.Files {
	all := testkit.Files{"pack/problem.yaml": "type: scoring\n", "pack/.timelimit": "10", "problems/.keep": ""}
	for _, name := range cases {
		all["pack/data/"+name+".in"], all["pack/data/"+name+".ans"] = path.Base(name)+"\n", path.Base(name)+"\n"
	}
	maps.Copy(all, testkit.Under("pack", more))
	return all
}

var subtaskRecipe = testkit.Files{
	"data/testdata.yaml":        "on_reject: continue\ngrader_flags: ignore_sample\n",
	"data/secret/testdata.yaml": "grader_flags: first_error accept_if_any_accepted\n",
}

func TestImportMakesGroupsOfSubtasks(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	more := maps.Clone(subtaskRecipe)
	more["data/secret/a/testdata.yaml"] = "on_reject: break\ngrader_flags: min\naccept_score: 30\n"
	more["data/secret/b/testdata.yaml"] = "on_reject: break\ngrader_flags: min\naccept_score: 50\n" +
		"output_validator_flags: \"\"\n"
	more["data/secret/c/testdata.yaml"] = "grader_flags: sum accept_if_any_accepted\naccept_score: 10\n" +
		"output_validator_flags: float_tolerance 0.5\n"
	u := clitest.NewUser(t, echoPackage(more, "sample/0", "secret/a/1", "secret/a/2", "secret/b/1", "secret/b/2",
		"secret/b/3", "secret/c/4", "secret/c/5"))
	u.Judge("import", "pack", "--id", "echo").
		Wants(0, "problems/echo.yaml", "verdict of its first failure", "no statement")
	for _, want := range []string{
		"{name: b, points: 50, needs: [a]}", "{name: c, points: 20, scoring: each}", "absolute: 0.5",
	} {
		if spec := u.Read("problems/echo.yaml"); !strings.Contains(spec, want) {
			t.Errorf("the spec lacks %q:\n%s", want, spec)
		}
	}
	judgesAlike(u, "pack", "problems/echo.yaml", "none", "0", "2", "3", "4", "1|5")
}

func TestImportRefusesWhatWouldScoreOtherwise(t *testing.T) {
	t.Parallel()
	for want, more := range map[string]testkit.Files{
		"best of several cases": {
			"data/secret/testdata.yaml": "on_reject: continue\ngrader_flags: max accept_if_any_accepted\n",
		},
		"points for a failed case": {"data/secret/testdata.yaml": "reject_score: 1\n"},
		"would score it otherwise": {
			"data/secret/testdata.yaml": "on_reject: break\ngrader_flags: avg accept_if_any_accepted\n",
		},
		"adds helper.py": {"include/python3/helper.py": ""},
	} {
		u := clitest.NewUser(t, echoPackage(more, "secret/1", "secret/2", "secret/3"))
		u.Judge("import", "pack").Wants(2, "cannot import pack", want)
		wantsOnly(u, "pack", "problems")
	}
}

func wantsOnly(u *clitest.User, names ...string) {
	u.Helper()
	entries, err := os.ReadDir(u.Dir)
	testkit.Must(u, err)
	if !slices.EqualFunc(entries, names, func(entry fs.DirEntry, name string) bool { return entry.Name() == name }) {
		u.Errorf("the folder holds %v, want %v", entries, names)
	}
}

func TestImportReplacesOnlyWithForce(t *testing.T) {
	t.Parallel()
	u := clitest.NewUser(t, testkit.Files{
		"all/one/1.in": "1\n", "all/one/1.out": "1\n", "all/two 2.0/1.in": "2\n", "all/two 2.0/1.out": "2\n",
		"problems/one.yml": "mine", "problems/one.zh.md": "mine", "problems/one-more.yaml": "kept",
		"testcases/one/old.in": "",
	})
	var report struct {
		OK       bool
		Problems []struct{ ID, Error string }
	}
	u.Judge("import", "all", "--format=json").Wants(2, "--force").Decode(&report)
	if report.OK || report.Problems[0].Error == "" || report.Problems[1].ID != "two-2-0" ||
		u.Read("problems/one.yml") != "mine" {
		t.Errorf("%+v", report)
	}
	u.Judge("import", "all", "--id", "x").Wants(2, "holds 2 problems")
	u.Judge("import", "all/one", "--id", "../x", "--force").Wants(2, "cannot be a problem's id")
	u.Judge("import", "all/one", "--force").Wants(0)
	_, err := os.Stat(filepath.Join(u.Dir, "problems/one.zh.md"))
	if !errors.Is(err, fs.ErrNotExist) || u.Read("problems/one-more.yaml") != "kept" {
		t.Errorf("the wrong files were replaced: %v", err)
	}
	u.Judge("show", "one").Wants(0)
	wantsOnly(u, "all", "problems", "reference", "testcases")
}

func TestImportFixesAnInferredTimeLimit(t *testing.T) {
	t.Parallel()
	have := echoPackage(testkit.Files{
		"problem.yaml": "limits: {time_resolution: 30}\n", "submissions/accepted/echo.sh": fixture.Echo,
	}, "secret/1")
	delete(have, "pack/.timelimit")
	u := clitest.NewUser(t, have)
	u.Judge("import", "pack").Wants(0, "30 s was worked out on this machine")
	u.Judge("show", "problems/pack.yaml").Wants(0, "30 s").Lacks("inferred")
	u.Judge("verify", "problems/pack.yaml").Wants(0)
	u.Judge("export", "./pack", "--out", "again.kpp").Wants(0)
	u.Judge("show", "again.kpp").Wants(0, "30 s").Lacks("inferred")
}

func TestTestsInNoGroupAreConverted(t *testing.T) {
	t.Parallel()
	u := clitest.NewUser(t, fixture.Merge(testkit.Under("p", fixture.PolygonPackage(fixture.PolygonParts{
		Tests: fixture.PolygonTests("a:40", "b:60", ":0"),
	})), testkit.Files{"but3": fixture.DoublerBut("3")}))
	u.Judge("import", "./p", "--root", "set").Wants(0)
	u.WantsPoints("WA", "100/100 a:40 b:60 unscored:0", "p", "but3", "--root", "set")
	u.Judge("export", "./p", "--out", "out").Wants(0)
	if got := u.Read("out/data/secret/3-unscored/1-3.in"); got != "3\n" {
		t.Errorf("the last input is %q", got)
	}
}

func TestExportKeepsThePointsOfALoneGroup(t *testing.T) {
	t.Parallel()
	u := clitest.NewUser(t, testkit.Files{
		"problems/p.yaml": "limits: {time: 10s}\ngroups: [{name: a, points: 40}]\n" +
			"cases: [{stdin: 1, stdout: 1, group: a}]",
	})
	u.Judge("export", "p", "--out", "pack").Wants(0)
	judgesAlike(u, "p", "./pack", "none", "1")
}

func TestImportKeepsAwkwardText(t *testing.T) {
	t.Parallel()
	u := clitest.NewUser(t, testkit.Files{
		"p.yaml": "title: \"No: #1 {\\\"x\\\"} 中\"\nbinary: true\nio: {input: a b.in}\n" +
			"limits: {time: 250ms, memory: 5000KiB}\ncases: [{name: \"null, [x]\"}]",
		"testcases/p/null, [x].in": "1\r\n", "testcases/p/null, [x].out": "\xff",
	})
	u.Judge("import", "p.yaml", "--root", "set").Wants(0)
	u.Judge("show", "p", "--root", "set").Wants(0, `No: #1 {"x"} 中`, "a b.in")
	u.Judge("export", "p.yaml", "--out", "out").Wants(2, "reads or writes files")
}

func TestExportReplacesOnlyAPackage(t *testing.T) {
	t.Parallel()
	u := clitest.NewUser(t, testkit.Files{
		"problems/p.yaml": "cases: [{stdin: 1, stdout: 1}]", "notes/mine.txt": "", "problem.yaml": "",
	})
	u.Judge("export", "p").Wants(2, "--out")
	u.Judge("export", "p", "--to", "polygon", "--out", "out").Wants(2, "kattis")
	u.Judge("export", "p", "--out", "out.tar.gz").Wants(2, "a folder or a .zip")
	u.Judge("export", "p", "--out", "problem.yaml/out").Wants(2, "nothing can be written in")
	u.Judge("export", "p", "--out", "out").Wants(0, "no accepted solution", "takes every input")
	u.Judge("export", "p", "--out", "out").Wants(2, "--force")
	u.Judge("export", "p", "--out", "out", "--force", "--format=json").Wants(0, `"notes"`)
	u.Judge("export", "p", "--out", "notes", "--force").Wants(2, "replaces only a package")
	u.Judge("export", "p", "--out", ".", "--force").Wants(2, "holds the problem")
	wantsOnly(u, "notes", "out", "problem.yaml", "problems")
}

const halfChecker = `#include <stdio.h>
int main(int argc, char **argv) {
	int got = 0, want = 0;
	fscanf(fopen(argv[2], "r"), "%d", &got);
	fscanf(fopen(argv[3], "r"), "%d", &want);
	if (got == want && argc == 5) return 0;
	fputs(want % 2 ? "wrong answer no\n" : "points 0.5 half\n", stderr);
	return want % 2 ? 1 : 7;
}
`

func TestExportWrapsTestlibPrograms(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	testkit.Need(t, "gcc", "awk")
	u := clitest.NewUser(t, testkit.Files{"reference/p/check.c": halfChecker, "problems/p.yaml": `
limits: {time: 10s}
checker: {program: check.c, args: ["two words"]}
groups: [{name: a, points: 40}, {name: b, points: 60, scoring: each, needs: [a]}]
cases: [{stdin: 1, stdout: 1, group: a}, {stdin: 2, stdout: 2, group: a},
        {stdin: 3, stdout: 3, group: b}, {stdin: 4, stdout: 4, group: b}]
`})
	u.Judge("export", "p", "--out", "pack").Wants(0)
	judgesAlike(u, "p", "./pack", "none", "1", "2", "3", "4")
	u.Judge("import", "./pack", "--id", "back").Wants(0)
	if u.Read("reference/back/checker/check.c") != halfChecker {
		t.Error("the checker did not come back")
	}
	judgesAlike(u, "p", "back", "2", "4")
}

func TestRulesOfSingleCasesAreImported(t *testing.T) {
	t.Parallel()
	testkit.Need(t, "python3")
	u := clitest.NewUser(t, testkit.Files{
		"reference/p/two/start.py": "print(input())", "reference/p/two/other.py": "", "problems/p.yaml": `
solutions: [{program: two, main: start.py}]
cases: [{stdin: a, stdout: A, checker: {ignore_case: true}, limits: {time: 9s}},
        {stdin: b, stdout: b, limits: {time: 8s}}]
`, "bad.yaml": "cases: [{stdin: 1, stdout: 1, checker_args: x}]",
	})
	u.Judge("import", "p", "--id", "q").Wants(0)
	u.Judge("verify", "q").Wants(0)
	if spec := u.Read("problems/q.yaml"); !strings.Contains(spec, "limits: {time: 9s}") {
		t.Errorf("the case's limit is lost:\n%s", spec)
	}
	u.Judge("export", "p", "--out", "out").Wants(2, "of its own")
	u.Judge("show", "bad.yaml").Wants(2, "no checker program")
}

func TestExportKeepsOrNamesWhatDecides(t *testing.T) {
	u := clitest.NewSolver(t, testkit.Files{
		"problems/patient.yaml": "limits: {jury: {time: 200s, memory: 4GiB}}\ngroups: [{name: all, points: 100}]\n" +
			"cases: [{sample: true, stdin: 1, stdout: 1}, {group: all, stdin: 2, stdout: 2}]",
	})
	u.Judge("export", "patient", "--to=kattis", "--out=out").Wants(0, "fails only a sample")
	u.WantsText(u.Read("out/problem.yaml"), "validation_time: 200", "validation_memory: 4096")
}
