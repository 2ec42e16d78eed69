package convert_test

import (
	"testing"

	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/clitest"
	"queenside/judge/internal/testkit/fixture"
)

// exportsAndVerifies writes the problem p as the package q, and imports that into the set "back".
func exportsAndVerifies(u *clitest.User) {
	u.Helper()
	u.Judge("export", "p", "--to=kattis-2025", "--out=q").Wants(0)
	u.Judge("verify", "q/", "--strict").Wants(0)
	u.Judge("import", "q/", "--root=back").Wants(0)
}

func TestTheStartersSurviveA2025Export(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	testkit.Need(t, "python3")
	starters := map[string]string{"interactive": "interactive]", "multi-pass": "multi-pass]", "output-only": "answer]"}
	for kind, types := range starters {
		t.Run(kind, func(t *testing.T) {
			u := clitest.NewUser(t, testkit.Files{"problems/.keep": ""})
			u.Judge("new", "p", "--type", kind).Wants(0)
			exportsAndVerifies(u)
			u.WantsText(u.Read("q/problem.yaml"), "problem_format_version: 2025-09\n", types)
			u.Judge("verify", "q", "--root=back").Wants(0)
		})
	}
}

func TestAnInteractorsSamplesStaySecretIn2025(t *testing.T) {
	u := clitest.NewUser(t, testkit.Files{
		"problems/p.yaml":     "interactor: {program: talk.py, protocol: kattis}\ncases: [{stdin: 7, sample: true}]\n",
		"reference/p/talk.py": "exit(42)\n",
	})
	u.Judge("export", "p", "--to=kattis-2025", "--out=q").Wants(0, "the samples are now secret")
	u.WantsListing("q/data", "secret")
}

func TestGradersBecomeIncludedCodeAndComeBack(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	testkit.Need(t, "gcc", "python3", "javac")
	u := clitest.NewUser(t, fixture.Merge(testkit.Under("reference/p", testkit.Files{
		"twice.h": "int twice(int n);\n",
		"grader.c": "#include <stdio.h>\n#include \"twice.h\"\n" +
			"int main() { printf(\"%d\\n\", twice(getchar() - 48)); }\n",
		"grader.py": "import doubler\nprint(doubler.twice(int(input())))\n",
		"Grader.java": "public class Grader { public static void main(String[] a) throws Exception " +
			"{ System.out.println(Twice.of(System.in.read() - 48)); } }\n",
		"ok/a.c":        "#include \"twice.h\"\nint twice(int n) { return 2 * n; }\n",
		"ok/b.py":       "def twice(n): return 2 * n\n",
		"ok/Twice.java": "public class Twice { static int of(int n) { return 2 * n; } }\n",
		"ok/wrong.py":   "def twice(n): return n\n",
	}), testkit.Files{"problems/p.yaml": `limits: {time: 20s}
grader: {c: [grader.c, twice.h], python: {files: grader.py, module: doubler}, java: Grader.java}
solutions:
  - {program: ok/a.c, expect: AC}
  - {program: ok/b.py, expect: AC}
  - {program: ok/Twice.java, expect: AC}
  - {program: ok/wrong.py, expect: WA}
cases: [{stdin: 4, stdout: 8}]
`}))
	exportsAndVerifies(u)
	u.WantsListing("q/include/python3", "__main__.py")
	u.WantsListing("q/include/java", "Grader.java", "Main.java")
	u.WantsText(u.Read("q/problem.yaml"), "languages: [c, java, python3]")
	u.WantsText(u.Read("back/problems/q.yaml"), "module: doubler")
	u.Judge("verify", "q", "--root=back").Wants(0, "Twice", "wrong")
	u.Judge("export", "p", "--out=old").Wants(2, "grader", "--to kattis-2025")
	// Included code may hold secrets.
	u.Write(testkit.Files{"q/data/sample/1.in": "1\n", "q/data/sample/1.ans": "2\n"})
	u.Judge("export", "q/", "--to=handout", "--out=public").Wants(2, "adds files")
	u.Judge("import", "q/", "--root=again").Wants(0, "now a grader, which a handout gives")
}

func TestImportNamesIncludedFilesThatAreNoGrader(t *testing.T) {
	testkit.Slow(t)
	for want, included := range map[string]testkit.Files{
		"helper.py to submissions in python that start": {"include/python3/helper.py": ""},
		"adds lib.h to submissions in every language":   {"include/default/lib.h": ""},
		"under which name main.py":                      {"include/python3/main.py": "import unheard\n"},
		"adds words.txt":                                {"include/c/main.c": "", "include/c/words.txt": ""},
	} {
		u := clitest.NewUser(t, echoPackage(included, "secret/1"))
		u.Judge("import", "pack/").Wants(2, want)
	}
	u := clitest.NewUser(t, echoPackage(testkit.Files{"include/default/words.txt": "1\n"}, "secret/1"))
	u.Judge("import", "pack/").Wants(0, "words.txt, are now data, which a handout gives")
	u.Write(testkit.Files{"reads": fixture.Script("cat words.txt")})
	u.WantsVerdict("AC", "pack", "reads")
}

func TestPartialPointsAndPassesIn2025(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	testkit.Need(t, "python3")
	// The first pass leaves a score of 0, which the second replaces by what the submission prints.
	const checker = `import sys
first = not open(sys.argv[1]).read().startswith("again")
open(sys.argv[3] + "score.txt", "w").write("0" if first else input())
if first: open(sys.argv[3] + "nextpass.in", "w").write("again " + open(sys.argv[1]).read())
sys.exit(42)
`
	u := clitest.NewUser(t, testkit.Files{
		"problems/p.yaml": `limits: {time: 20s}
passes: 2
checker: {program: check.py, protocol: kattis, points: percent}
groups: [{name: a, points: 40, scoring: each}, {name: b, points: 60, needs: [a]}]
cases: [{stdin: 1, group: a}, {stdin: 2, group: a}, {stdin: 3, group: b}]
`,
		"reference/p/check.py":    checker,
		"reference/p/solution.py": "print(100)\n",
	})
	exportsAndVerifies(u)
	for half, want := range map[string]float64{"2": 30, "3": 70} {
		u.Write(testkit.Files{"half": fixture.Script(`read _ n; [ "$n" = ` + half + ` ] && echo 50 || echo 100`)})
		for _, where := range [][]string{{"p"}, {"q/"}, {"q", "--root=back"}} {
			var report clitest.RunReport
			u.Judge(append([]string{"run", where[0], "half", "--format=json"}, where[1:]...)...).Decode(&report)
			u.WantsScore(report, want)
		}
	}
}

func TestArgumentsDataAndCheckersOfCasesIn2025(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "python3")
	u := clitest.NewUser(t, testkit.Files{
		"problems/p.yaml": `limits: {time: 20500ms}
points: 10
data: [word.txt]
cases:
  - {args: ["a b"], stdout: "a b word"}
  - {args: [x], stdout: "X WORD", checker: {mode: tokens, ignore_case: true}}
`,
		"problems/p.md":           "# P\n\nSay it.\n",
		"testcases/p/word.txt":    "word\n",
		"reference/p/solution.py": "import sys\nprint(sys.argv[1], open('word.txt').read())\n",
		"shout":                   fixture.Script(`echo "$1" WORD`),
	})
	exportsAndVerifies(u)
	u.WantsScore(u.WantsVerdict("WA", "q/", "shout"), 5)
	u.WantsText(u.Read("q/problem.yaml"), "time_limit: 20.5\n  time_resolution: 20.5\n")
	u.WantsFiles(testkit.Files{"q/statement/problem.en.md": "Say it.\n"})
	u.Judge("export", "p", "--to=kattis-2025", "--out=packed.zip").Wants(0)
	u.WantsScore(u.WantsVerdict("WA", "packed.zip", "shout"), 5)
}

func TestACheckerOfCMSIsExported(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	testkit.Need(t, "python3")
	u := clitest.NewUser(t, testkit.Files{
		"problems/p.yaml": `checker: {program: check.py, protocol: cms}
groups: [{name: a, points: 40}]
cases: [{stdin: 1, stdout: 2, group: a}]
`,
		"reference/p/check.py": `import sys
given, answer, output = (open(name).read().strip() for name in sys.argv[1:])
assert (given, answer) == ("1", "2")
print(output)
print("ok", file=sys.stderr)
`,
	})
	u.Judge("export", "p", "--out=old").Wants(0)
	u.Judge("export", "p", "--to=kattis-2025", "--out=q").Wants(0)
	u.Judge("import", "q/", "--root=back").Wants(0)
	u.WantsText(u.Read("back/problems/q.yaml"), "protocol: cms")
	for _, where := range []string{"p", "old/", "q/"} {
		for printed, want := range map[string]float64{"1.0": 40, "0.25": 10, "0": 0} {
			u.Write(testkit.Files{"mine": fixture.Script("echo " + printed)})
			var report clitest.RunReport
			u.Judge("run", where, "mine", "--format=json").Decode(&report)
			u.WantsScore(report, want)
		}
		u.Write(testkit.Files{"mine": fixture.Script("echo")})
		u.WantsVerdict("JE", where, "mine")
	}
}

func TestOutputOnlyBecomesSubmitAnswer(t *testing.T) {
	testkit.Slow(t)
	u := clitest.NewUser(t, testkit.Files{
		"problems/p.yaml": `output_only: true
solutions: [{program: all, expect: AC}, {program: half, expect: WA, score: 50}]
cases: [{name: a, stdin: 1, stdout: 2}, {name: b, stdin: 2, stdout: 4}]
`,
		"reference/p/all/a.out": "2\n", "reference/p/all/output_b.txt": "4\n", "reference/p/half/b.out": "4\n",
	})
	exportsAndVerifies(u)
	u.WantsText(u.Read("q/problem.yaml"), "type: [scoring, submit-answer]", "  code: 131072\n")
	u.WantsListing("q/attachments", "secret-1-all-1-a.in", "secret-1-all-2-b.in")
	u.WantsScore(u.WantsVerdict("WA", "q/", "q/submissions/rejected/half"), 50)
}

func TestA2025ExportKeepsTheLimitOnCode(t *testing.T) {
	testkit.Slow(t)
	u := clitest.NewUser(t, echoPackage(testkit.Files{"problem.yaml": "limits: {code: 3}\n"}, "secret/1"))
	u.Judge("export", "pack/", "--to=kattis-2025", "--out=q").Wants(0).Lacks("size of a submission")
	u.WantsText(u.Read("q/problem.yaml"), "  code: 3\n")
}

func TestA2025ExportNamesWhatItCannotCarry(t *testing.T) {
	testkit.Slow(t)
	const oneCase = "cases: [{stdin: 1, stdout: 1}]\n"
	for want, spec := range map[string]string{
		"the group g is worth 2.50": "groups: [{name: g, points: 2.5}]\ncases: [{stdin: 1, stdout: 1, group: g}]\n",
		"reads or writes files":     "io: {input: in.txt}\n" + oneCase,
		"the checker numbers":       "checker: numbers\n" + oneCase,
		`has "call:"`:               "languages: [python]\ncases: [{call: f(), stdout: 1}]\n",
		"the case slow has limits": "cases: [{stdin: 1, stdout: 1}, " +
			"{name: slow, stdin: 2, stdout: 2, limits: {time: 9s}}]\n",
		"the case own has a checker": "cases: [{stdin: 1, stdout: 1}, " +
			"{name: own, stdin: 2, stdout: 2, checker: lines}]\n",
		"a name such as a b.txt": "data: [a b.txt]\n" + oneCase,
	} {
		u := clitest.NewUser(t, testkit.Files{"problems/p.yaml": spec, "testcases/p/a b.txt": ""})
		u.ChangesNothing("export", "p", "--to=kattis-2025", "--out=q").Wants(2, want)
	}
}
