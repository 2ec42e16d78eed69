package lang_test

// These tests need the toolchains that .ci/languages installs, and only that script runs them.

import (
	"cmp"
	"os"
	"os/exec"
	"path"
	"strings"
	"testing"

	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/clitest"
	"queenside/judge/internal/testkit/fixture"
)

// samples are small programs in one optional language.
type samples struct {
	language, tool, extension string
	// broken has a syntax error on its third line, and three prints 3.
	broken, three string
	// parts are a program that starts in "sum", and prints 3 with the help of its other files.
	parts testkit.Files
	// grader prints what the function add of a submission makes of 1 and 2, and adds is such a submission.
	grader, adds string
	// lacksAdd is what the compiler says without that function, where the judge adds nothing to it.
	lacksAdd string
	// checker accepts the output 3 in the Kattis protocol, and crashes on the output 0.
	checker string
}

var optionalSamples = []samples{
	{
		language: "kotlin", tool: "kotlinc", extension: ".kt",
		broken: "fun main() {\n\n  val = 1\n}\n", three: "package school\nfun main(args: Array<String>) = println(3)",
		parts: testkit.Files{
			"sum.kt": "fun main() = println(1.plusTwo())", "lib/more.kt": "fun Int.plusTwo() = this + 2",
		},
		grader: "fun main() = println(add(1, 2))",
		adds:   "fun add(a: Int, b: Int) = a + b\nfun main() = println(0)",
		checker: "fun main() { val got = readLine()!!.trim().toInt(); println(1 / got); " +
			"System.exit(if (got == 3) 42 else 43) }",
	},
	csharpWith("dotnet"),
	csharpWith("mcs"),
	{
		language: "pascal", tool: "fpc", extension: ".pas",
		broken: "begin\n\n  writeln(1 +);\nend.\n", three: "program other; begin writeln(3) end.",
		parts: testkit.Files{
			"sum.pas":      "{ unit } uses Solution; begin writeln(three) end.",
			"solution.pas": "(* program *) UNIT solution; interface const three = 3; implementation end.",
		},
		grader: "program grader; uses solution; begin writeln(add(1, 2)) end.",
		adds: "unit solution; interface function add(a, b: longint): longint;\n" +
			"implementation function add(a, b: longint): longint; begin add := a + b end; end.",
		checker: "var got: longint; begin read(got); if 9 div got = 3 then halt(42); halt(43) end.",
	},
	{
		language: "haskell", tool: "ghc", extension: ".hs",
		broken: "main :: IO ()\n\nmain = print )\n", three: "#!/usr/bin/env runghc\nmain = print 3",
		parts: testkit.Files{
			"sum.hs": "import Lib.More\nmain = print three", "Lib/More.hs": "module Lib.More where\nthree = 3",
		},
		grader:   "import Solution (add)\nmain = print (add 1 2)",
		adds:     "module Solution where\nadd a b = a + b",
		lacksAdd: "does not export",
		checker: "import System.Exit\n" +
			"main = readLn >>= \\got -> exitWith (ExitFailure (if 9 `div` got == 3 then 42 else 43))",
	},
	{
		language: "ruby", tool: "ruby", extension: ".rb",
		broken: "puts 'ok'\n\nputs )\n", three: "require 'set'\nputs Set[3].first",
		parts:   testkit.Files{"sum.rb": "require_relative 'lib/more'\nputs THREE", "lib/more.rb": "THREE = 3"},
		grader:  "require_relative 'solution'\nputs add(1, 2)",
		adds:    "def add(a, b)\n  a + b\nend",
		checker: "exit(9 / $stdin.read.to_i == 3 ? 42 : 43)",
	},
	{
		language: "php", tool: "php", extension: ".php",
		broken: "<?php\n\necho );\n", three: "<? echo 3;",
		parts: testkit.Files{
			"sum.php": "<?php require 'lib/more.php'; echo THREE;", "lib/more.php": "<?php const THREE = 3;",
		},
		grader:  "<?php require 'solution.php'; echo add(1, 2);",
		adds:    "<?php function add($a, $b) { return $a + $b; }",
		checker: "<? exit(intdiv(9, (int) fgets(STDIN)) == 3 ? 42 : 43);",
	},
}

func csharpWith(tool string) samples {
	return samples{
		language: "csharp", tool: tool, extension: ".cs",
		broken: "class A {\n\n  int x = ;\n}\n", three: "class A { static void Main() { System.Console.Write(3); } }",
		parts: testkit.Files{
			"sum.cs":      "class Sum { static void Main() { System.Console.Write(1.PlusTwo()); } }",
			"lib/more.cs": "static class Extras { public static int PlusTwo(this int n) => n + 2; }",
		},
		grader: "class Grader { static void Main() { System.Console.Write(Solution.add(1, 2)); } }",
		adds:   "class Solution { public static int add(int a, int b) => a + b; }",
		checker: "class C { static int Main() { int got = int.Parse(System.Console.ReadLine()); " +
			"return 9 / got == 3 ? 42 : 43; } }",
	}
}

func newOptionalSolver(t *testing.T, tool string) *clitest.User {
	t.Helper()
	if os.Getenv("JUDGE_TEST_LANGUAGES") == "" {
		t.Skip("it is for .ci/languages; set JUDGE_TEST_LANGUAGES")
	}
	if _, err := exec.LookPath(tool); err != nil {
		t.Skipf("this machine lacks %s", tool)
	}
	u := clitest.NewSolver(t, nil)
	if tool == "mcs" { // Mono stands in where .NET is missing.
		u.Write(testkit.Files{"languages.yaml": "csharp: {tool: no-such-tool}"})
	}
	return u
}

func inEachOptionalLanguage(t *testing.T, test func(u *clitest.User, s samples)) {
	for _, s := range optionalSamples {
		t.Run(s.tool, func(t *testing.T) { test(newOptionalSolver(t, s.tool), s) })
	}
}

func TestOptionalLanguagesEarnEveryVerdict(t *testing.T) {
	programs := []actionProgram{{"pypy", "pypy3", "actions.py", actionsPython, "print('ok')\n\nprint((1, 2)\n"}}
	for _, s := range optionalSamples {
		file := "actions" + s.extension
		text := testkit.Read(t, "testdata", "actions", file)
		programs = append(programs, actionProgram{s.language, s.tool, file, text, s.broken})
	}
	for _, p := range programs {
		for _, way := range []string{"full", "namespaces", "landlock", "namespaces-nobody", "landlock-nobody"} {
			t.Run(p.tool+"/"+way, func(t *testing.T) {
				u := newOptionalSolver(t, p.tool)
				tier, isUnprivileged := strings.CutSuffix(way, "-nobody")
				clitest.NeedSandbox(t, tier)
				if isUnprivileged {
					u.DropPrivileges()
				}
				p.earnEveryVerdict(u, "--sandbox="+tier)
				if p.language != "pypy" {
					p.readsFastAndLitters(u, "--sandbox="+tier)
				}
			})
		}
	}
}

// readsFastAndLitters tries two more actions: fast sums numbers with buffered input, and litter is churn with small
// objects. The live data is then more than half of the limit.
func (p actionProgram) readsFastAndLitters(u *clitest.User, sandbox string) {
	fast := clitest.Case{"fast", "fast\n100000\n" + strings.Repeat("7 ", 100000) + "\n", "700000", "AC", ""}
	cases := append(actionCases("AC", "churn", "litter"), fast)
	u.RunCases("limits: {time: 20s, memory: 76MiB}", cases, p.file, sandbox)
}

func TestOptionalLanguagesTakeAnyFileName(t *testing.T) {
	inEachOptionalLanguage(t, func(u *clitest.User, s samples) {
		// These are all built under one name, and so only once.
		for _, stem := range []string{"-o 皇后 $(id);'", "@args", "set", "system"} {
			u.Write(testkit.Files{stem + s.extension: "\ufeff" + strings.ReplaceAll(s.three, "\n", "\r\n")})
			u.WantsVerdict("AC", "sum", "--", stem+s.extension)
		}
		u.Write(testkit.Files{"A" + strings.ToUpper(s.extension): s.three})
		u.WantsVerdict("AC", "sum", "A"+strings.ToUpper(s.extension))
	})
}

func TestOptionalLanguagesTakeSeveralFiles(t *testing.T) {
	inEachOptionalLanguage(t, func(u *clitest.User, s samples) {
		u.Write(testkit.Under("class/ann", s.parts))
		u.WantsVerdict("AC", "sum", "class/ann", "--sandbox=none")

		u.Write(testkit.Files{"class/ann/draft" + s.extension: s.three + "\n)"})
		u.Write(testkit.Under("class/bob", testkit.Files{"sum" + s.extension: s.broken}))
		u.WantsRanks(u.GradeClass(0, "class"), "1 ann 100, 2 bob 0")
	})
}

func TestOptionalLanguagesHaveGraders(t *testing.T) {
	inEachOptionalLanguage(t, func(u *clitest.User, s samples) {
		grader := "grader" + s.extension
		u.Write(testkit.Files{
			"problems/sum.yaml":                fixture.SumSpec + "grader: {" + s.language + ": " + grader + "}",
			path.Join("reference/sum", grader): s.grader,
			"mine" + s.extension:               s.adds,
			"misnamed" + s.extension:           strings.ReplaceAll(s.adds, "add", "plus"),
		})
		u.WantsVerdict("AC", "sum", "mine"+s.extension)
		u.Judge("run", "sum", "misnamed"+s.extension).Wants(1, cmp.Or(s.lacksAdd, "does not define"), "add")
	})
}

func TestOptionalLanguagesMakeCheckers(t *testing.T) {
	inEachOptionalLanguage(t, func(u *clitest.User, s samples) {
		checker := "checker: {program: check" + s.extension + ", protocol: kattis}"
		u.Write(testkit.Files{"reference/task/check" + s.extension: s.checker})
		u.RunCases(checker, []clitest.Case{{"right", "3\n", "", "AC", ""}, {"wrong", "4\n", "", "WA", ""}}, "echo")
		u.WantsJuryFault(checker, "0\n", []string{"check" + s.extension}, "echo")
	})
}

func TestOptionalLanguagesAreExportedWithScripts(t *testing.T) {
	inEachOptionalLanguage(t, func(u *clitest.User, s samples) {
		checker := "check" + s.extension
		spec := fixture.SumSpec + "checker: {program: " + checker + ", protocol: kattis}"
		u.Write(testkit.Files{"problems/sum.yaml": spec, path.Join("reference/sum", checker): s.checker})
		u.Judge("export", "sum", "--to=kattis", "--out=out").Wants(0)
		u.Env = append(u.Env, "CONDA_PREFIX=/opt/kotlin") // Conda's kotlinc needs its environment to be active.
		u.Shell("cd out/output_validators/checker; ./build; "+
			`for got in 3 4; do echo $got | ./run /dev/null /dev/null . || echo "$got gives $?"; done`).
			Wants(0, "3 gives 42", "4 gives 43")
	})
}

func TestOptionalPascalFindsItsUnits(t *testing.T) {
	u := newOptionalSolver(t, "fpc")
	const unit = "unit lib; interface const three = 3; implementation end."
	const program = "uses Math, Lib; begin writeln(min(three, 4)) end."
	u.Write(testkit.Under("reference/sum", testkit.Files{"a.pas": program, "lib.pas": unit, "math.pas": "begin end."}))
	u.WantsVerdict("AC", "sum", "reference/sum/a.pas")

	u.Write(testkit.Files{"a.pas": program})
	u.Write(testkit.Under("uoj", testkit.Files{
		"problem.conf": "use_builtin_judger on\nuse_builtin_checker ncmp\nn_tests 1\n",
		"input1.txt":   "1 2\n", "output1.txt": "3\n", "require/lib.pas": unit,
	}))
	u.WantsVerdict("AC", "./uoj", "a.pas")
}

func TestOptionalDelphiHasWideIntegers(t *testing.T) {
	const size = "begin writeln(sizeof(integer) - 1) end."
	u := newOptionalSolver(t, "fpc")
	u.Write(testkit.Files{"a.pas": size, "a.dpr": size})
	u.WantsVerdict("WA", "sum", "a.pas")
	u.WantsVerdict("AC", "sum", "a.pas", "--language=delphi")
	u.WantsVerdict("AC", "sum", "a.dpr")
}

func TestOptionalCSharpIsTodays(t *testing.T) {
	u := newOptionalSolver(t, "dotnet")
	u.Write(testkit.Files{"a.cs": `Thread.CurrentThread.CurrentCulture = new System.Globalization.CultureInfo("en-US");
		string? line = Console.ReadLine();
		PriorityQueue<int, int> queue = new(line!.Split().Select(word => (int.Parse(word), 0)));
		int Drain() => queue.Count == 0 ? 0 : queue.Dequeue() + Drain();
		Console.WriteLine(Drain());`})
	u.WantsVerdict("AC", "sum", "a.cs")
}
