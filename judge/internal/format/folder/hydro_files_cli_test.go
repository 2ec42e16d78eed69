package folder_test

import (
	"testing"

	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/clitest"
	"queenside/judge/internal/testkit/fixture"
)

// buildScript adds a main program to a submission's function, with the paths that Hydro's machines have.
const buildScript = `#!/bin/bash
set -e
case $HYDRO_LANG in
c) /usr/bin/gcc foo.c main.c -o/w/foo;;
cc.cc14) g++ foo.cc -x c++ main.c -o foo;;
py.py3) cat main.py >>foo.py
  /usr/bin/python3 -c "import py_compile; py_compile.compile('/w/foo.py', '/w/foo', doraise=True)";;
java) mv Main.java Solution.java; mv template.java Main.java
  javac -d /w Main.java Solution.java; jar cf Main.jar *.class;;
go) go build -o foo foo.go main.go;;
*) exit 1;;
esac
`

func scriptedProblem(moreFiles string) testkit.Files {
	return fixture.Merge(fixture.DoublingCases("1"), testkit.Files{
		"config.yaml": "time: 20s\nlangs: [c, cc.cc14, py.py3, java, go]\n" +
			"user_extra_files: [compile.sh, main.c, main.py, main.go, template.java" + moreFiles + "]",
		"compile.sh": buildScript,
		"main.c":     "#include <stdio.h>\nint twice(int);\nint main() { printf(\"%d\", twice(1)); }",
		"main.py":    "\nprint(twice(int(input())))\n",
		"main.go":    "package main\nimport \"fmt\"\nfunc main() { fmt.Print(twice(1)) }",
		"template.java": "public class Main { public static void main(String[] a) {" +
			" System.out.print(Runtime.getRuntime().maxMemory() <= 256 << 20 ? Solution.twice(1) : 0); } }",
	})
}

func TestHydroScripts(t *testing.T) {
	testkit.Slow(t)
	for _, l := range []struct{ tool, file, right, start string }{
		{"gcc", "a.c", "int twice(int n) { return 2 * n; }", "/w/foo"},
		{"python3", "a.py", "def twice(n): return 2 * n", "python3 foo"},
		{"g++", "a.cpp", "int twice(int n) { return 2 * n; }", "./foo"},
		{"javac", "a.java", "public class Solution { static int twice(int n) { return 2 * n; } }",
			"java -cp Main.jar Main"},
		{"go", "a.go", "package main\nfunc twice(n int) int { return 2 * n }", "./foo"},
	} {
		t.Run(l.tool, func(t *testing.T) {
			if l.tool != "gcc" && l.tool != "python3" {
				testkit.Long(t)
			}
			testkit.Need(t, l.tool, "bash")
			u := clitest.NewFolderUser(t, scriptedProblem(""))
			u.Write(testkit.Files{l.file: l.right, "broken/" + l.file: l.right + "\n)"})
			u.WantsVerdict("AC", "./p", l.file)
			u.WantsVerdict("CE", "./p", "broken/"+l.file)

			u.Write(testkit.Under("p", scriptedProblem(", execute.sh")))
			u.Write(testkit.Files{"p/execute.sh": "echo -n $((1 + $(" + l.start + ")))\r\n", "p/1.out": "3"})
			u.WantsVerdict("AC", "./p", l.file)
		})
	}
}

func TestHydroScriptsOnEachTier(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "gcc", "bash")
	clitest.InEachSandbox(t, func(t *testing.T, sandbox string) {
		u := clitest.NewUser(t, testkit.Under("p", scriptedProblem(", execute.sh")))
		u.Write(testkit.Files{"p/execute.sh": "./foo", "a.c": "int twice(int n) { return 2 * n; }"})
		u.WantsVerdict("AC", "./p", "a.c", sandbox)
	})
}

func TestWhatFailsUnderHydroScripts(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "gcc", "bash")
	u := clitest.NewFolderUser(t, scriptedProblem(""))
	u.Write(testkit.Files{"a.c": "int twice(int n) { __builtin_trap(); }", "two/a.c": "int a;", "two/b.c": "int b;"})
	u.WantsVerdict("RE", "./p", "a.c")
	u.WantsCE([]string{"exactly one source"}, "./p", "two")
	u.WantsCE([]string{"takes only"}, "./p", "right")
	u.Judge("import", "./p", "--root=set").Wants(2, "adds files to every submission")
	u.Write(testkit.Files{"p/compile.sh": "absent-compiler foo.c"})
	u.WantsJE("a tool that this machine lacks", "./p", "a.c")
}

func TestHydroSourcesLieBesideASubmission(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "gcc", "python3")
	u := clitest.NewFolderUser(t, fixture.Merge(fixture.DoublingCases("1"), testkit.Files{
		"config.yaml": "{time: 20s, user_extra_files: [lib.c, lib.py, lib.h]}",
		"lib.c":       "int two = 2;\n", "lib.py": "two = 2\n", "lib.h": "#include <stdio.h>\n",
	}))
	u.Write(testkit.Files{
		"a.c":         "#include \"lib.h\"\n#include \"lib.c\"\nint main() { printf(\"%d\", two); }",
		"copy/a.py":   "import lib\nprint(lib.two)",
		"copy/lib.py": "two = 3",
	})
	u.WantsVerdict("AC", "./p", "a.c")
	u.WantsVerdict("AC", "./p", "copy")
	u.WantsVerdict("AC", "./p", "copy/a.py")
}

func TestHydroCheckerTypes(t *testing.T) {
	testkit.Slow(t)
	u := clitest.NewFolderUser(t, fixture.Merge(fixture.DoublingCases("1", "2"), testkit.Files{
		"hustoj.sh":  fixture.Script(`[ $(cat "$3") = $(($(cat "$1") * 2)) ] && [ $(cat "$2") = $(cat "$3") ]`),
		"qduoj.sh":   fixture.Script(`[ $# = 2 ] && [ $(cat "$2") = $(($(cat "$1") * $(cat factor.txt))) ] || exit 9`),
		"syzoj.sh":   fixture.Script(`[ $(cat user_out) = $(cat answer) ] && echo 100 || echo $(cat input).9`),
		"lavish.sh":  fixture.Script("echo 150"),
		"reader.sh":  fixture.Script(`cat "code"`),
		"factor.txt": "2",
	}))
	u.Write(testkit.Files{"blank": fixture.Script(`read n; echo "$((2 * n)) "`)})
	for _, c := range []struct{ config, wrong, verdict, score string }{
		{"{checker_type: hustoj, checker: hustoj.sh}", "but1", "WA", "50/100"},
		{"{checker_type: qduoj, checker: qduoj.sh, judge_extra_files: [factor.txt]}", "but1", "WA", "50/100"},
		{"{checker_type: syzoj, checker: syzoj.sh}", "but2", "PC", "51/100"},
		{"checker_type: strict", "blank", "WA", "0/100"},
	} {
		u.Write(testkit.Files{"p/config.yaml": c.config, "but2": fixture.DoublerBut("2")})
		u.WantsVerdict("AC", "./p", "right")
		u.WantsPoints(c.verdict, c.score, "./p", c.wrong)
		u.Judge("import", "./p", "--root=set").Wants(2, "read in place")
	}
	u.Write(testkit.Files{"p/config.yaml": "{checker_type: syzoj, checker: lavish.sh}"})
	u.WantsJE("more points than the case is worth", "./p", "right")
	u.Write(testkit.Files{"p/config.yaml": "{checker_type: syzoj, checker: reader.sh}"})
	u.Judge("run", "./p", "right").Wants(2, "reads the submission's source")
}

func TestAScriptedSubmissionImportsTheExtraFiles(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "python3", "bash")
	u := clitest.NewFolderUser(t, fixture.Merge(fixture.DoublingCases("1"), testkit.Files{
		"compile.sh": `[ "$HYDRO_LANG" = py.py312 ] && mv foo.py foo`,
		"execute.sh": "python3 foo",
		"lib.py":     "two = 2",
	}))
	u.Write(testkit.Files{"a.py": "import lib\nprint(lib.two)"})
	for _, scripts := range []string{"compile.sh", "compile.sh, execute.sh"} {
		u.Write(testkit.Files{"p/config.yaml": "langs: [c, py.py312]\nuser_extra_files: [lib.py, " + scripts + "]"})
		u.WantsVerdict("AC", "./p", "a.py")
	}
}
