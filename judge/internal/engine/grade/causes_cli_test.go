package grade_test

import (
	"testing"

	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/clitest"
)

func TestOrderCountsOnlyUnderANamedChecker(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "python3")
	const cases = `cases:
- {name: call, call: "count('ba')", stdout: "Counter({'b': 1, 'a': 1})", sample: true}
- {name: own, call: "count('ba')", stdout: "{'b': 1, 'a': 1}", checker: lines, sample: true}
- {name: code, code: "print(count('ba'))", stdout: "{'b': 1, 'a': 1}", sample: true}
`
	u := clitest.NewUser(t, testkit.Files{
		"problems/f.yaml":     pythonOnly + cases,
		"problems/named.yaml": pythonOnly + "checker: tokens\n" + cases,
		"f.py":                "def count(s): return {c: s.count(c) for c in sorted(s)}\n",
	})
	u.Judge("export", "--to=handout", "--out=handout").Wants(0)
	for _, root := range []string{"--root=.", "--root=handout"} {
		u.WantsCases(u.WantsVerdict("WA", "f", "f.py", root), "call:AC own:WA code:WA")
		u.WantsCases(u.WantsVerdict("WA", "named", "f.py", root), "call:WA own:WA code:WA")
	}
	u.Write(testkit.Files{"problems/f.yaml": pythonOnly + "checker: values\n" + cases})
	u.Judge("run", "f", "f.py").Wants(2, `only for cases with "call:"`)
}

func TestAGraderThatLacksAHeaderIsAJudgeError(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "gcc")
	const include, right = "#include \"task.h\"\n", "int twice(int n) { return 2 * n; }\n"
	const spec = "{grader: {c: grader.c}, cases: [{stdin: '', stdout: ''}]}"
	const grader = "int twice(int);\nint main() { return twice(0); }"
	u := clitest.NewUser(t, testkit.Files{
		"problems/f.yaml": spec, "reference/f/grader.c": include + grader,
		"includes.c": include + right, "warned.c": "#warning mine\n" + right, "r.c": right,
	})
	for _, reference := range []testkit.Files{nil, {"reference/f/solution.c": "\n" + include + right}} {
		u.Write(reference)
		for _, submission := range []string{"includes.c", "warned.c", "r.c"} {
			u.WantsJE("the grader does not compile", "f", submission)
		}
	}
	// Neither a warning in the grader nor a broken reference excuses a submission's own error.
	u.Write(testkit.Files{"reference/f/grader.c": "#warning old\n" + grader, "misnamed.c": "int twise;"})
	u.WantsCE([]string{"task.h"}, "f", "includes.c")
	u.WantsCE([]string{"does not define twice"}, "f", "misnamed.c")
}

func TestFeedbackDoesNotBlameTheDriver(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "g++")
	u := clitest.NewUser(t, testkit.Files{
		"problems/f.yaml": "languages: [cpp]\ncases: [{code: 'cout << shapes::area(2);', stdout: 4, sample: true}]",
		"class/ann/f.cpp": "int area(int n) { return n * n; }",
		"class/bob/f.cpp": "namespace shapes { int area() { return 4; } }",
	})
	clitest.NeedIsolation(u)
	u.Judge("grade", "class", "--out", "marks.json").Wants(0)
	u.WantsText(u.Read("marks.json"),
		"compile error: the submission does not define a namespace or a class called shapes",
		"compile error: the case does not compile with the submission")
}

func TestASubmissionThatNeverLoadsIsToldSo(t *testing.T) {
	testkit.Slow(t)
	const said = "does not finish loading"
	for _, l := range []struct{ language, tool, extension, hangs, slow string }{
		{"python", "python3", ".py", "def f(): return 1\nwhile True:\n  try: input(); break\n  except: print('again')",
			"def f():\n  while True: pass"},
		{"javascript", "node", ".js", "const f = () => 1;\nfor (;;);", "function f() { for (;;); }"},
	} {
		t.Run(l.language, func(t *testing.T) {
			testkit.Need(t, l.tool)
			u := clitest.NewUser(t, testkit.Files{
				"problems/f.yaml":           "languages: [" + l.language + "]\ncases: [{call: f(), stdout: 1}]",
				"class/eve/f" + l.extension: l.hangs, "slow" + l.extension: l.slow,
			})
			u.Judge("run", "f", "slow"+l.extension).Wants(1, "TLE").Lacks(said)
			clitest.NeedIsolation(u)
			u.Judge("grade", "class", "--out", "marks.json").Wants(0)
			u.WantsText(u.Read("marks.json"), `"hint":"the submission `+said)
		})
	}
}
