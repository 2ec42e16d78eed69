package lang_test

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/clitest"
	"queenside/judge/internal/testkit/fixture"
)

func TestEveryLanguageEarnsEveryVerdict(t *testing.T) {
	clitest.InEachSandbox(t, earnEveryVerdict)
}

func earnEveryVerdict(t *testing.T, sandbox string) {
	t.Parallel()
	for _, p := range actionPrograms {
		t.Run(p.language, func(t *testing.T) {
			if p.language != "c" {
				testkit.Slow(t)
			}
			p.earnEveryVerdict(clitest.NewSolver(t, nil, p.tool), sandbox)
		})
	}
}

func (p actionProgram) earnEveryVerdict(u *clitest.User, sandbox string) {
	u.Write(testkit.Files{p.file: p.source, "broken/" + p.file: p.broken})
	if p.language == "pypy" { // No extension chooses it, unless the others let go.
		u.Write(testkit.Files{"languages.yaml": "python: {extensions: [.py3]}\npython2: {extensions: [.py2]}"})
	}

	cases := actionCases("AC", "deep", "array", "churn", "threads", "device")
	cases = append(cases, clitest.Case{"chinese", "chinese", "皇后", "AC", ""})
	if report := u.RunCases(fixture.AmpleTime, cases, p.file, sandbox); report.Language != p.language {
		u.Errorf("the language is %q", report.Language)
	}

	cases = append(actionCases("AC", "calm"), actionCases("MLE", "grow", "huge")...)
	if p.language != "c" { // malloc says nothing when it fails.
		cases = append(cases, actionCases("MLE", "vast")...)
	}
	cases = append(cases, clitest.Case{"wrong", "wrong", "ok", "WA", "expected ok, got no"})
	cases = append(append(cases, actionCases("RE", "crash")...), actionCases("OLE", "flood")...)
	u.RunCases("limits: {time: 20s, memory: 64MiB, output: 1MiB}", cases, p.file, sandbox)

	u.RunCases("limits: {time: 200ms}", actionCases("TLE", "spin", "sleep"), p.file, sandbox)

	log := u.WantsCE([]string{p.file}, "sum", "broken/"+p.file, sandbox).Build.Log
	if !regexp.MustCompile(regexp.QuoteMeta(p.file) + `(:|\(|", line | on line )3\b`).MatchString(log) {
		u.Errorf("the messages do not point at line 3:\n%s", log)
	}
}

// Folders are tried without isolation, so that each toolchain is known to work that way too.
func TestFolderSubmissions(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	for tool, program := range map[string]testkit.Files{
		"gcc": {
			"-main.c":   "#include <stdio.h>\n#include \"lib/add.h\"\nint main(void) { printf(\"%d\", add(1, 2)); }",
			"lib/add.h": "int add(int, int);",
			"lib/add.c": "int add(int a, int b) { return a + b; }",
		},
		"g++": {
			"Solve It.CPP": "#include <cstdio>\n#include \"add.hpp\"\nint main() { std::printf(\"%d\", add(1, 2)); }",
			"add.hpp":      "int add(int, int);",
			"@add.cc":      "int add(int a, int b) { return a + b; }",
		},
		"go": {
			"go.mod": "module mine\r\n\r\ngo 1.21\r\n",
			"main.go": "package main\nimport (\"fmt\"; \"mine/add\")\n" +
				"func main() { fmt.Println(add.Ints(one, 2)) }",
			"one.go":       "package main\nconst one = 1",
			"main_test.go": "package main\nimport _ \"testing\"",
			"add/add.go":   "package add\nfunc Ints(a, b int) int { return a + b }",
		},
		"python3": {
			"main.py": "import one\nfrom lib.two import two\nprint(one.one + two)", "one.py": "one = 1",
			"lib/two.py": "two = 2",
		},
		"javac": {
			"src/app/Start.java": "package app; " +
				"public class Start { public static void main(String[] a) { System.out.println(lib.Add.ints(1, " +
				"2)); } }",
			"src/lib/Add.java": "package lib; " +
				"public class Add { public static int ints(int a, int b) { return a + b; } }",
		},
		"rustc": {
			"Cargo.toml":  "[package]\nname = \"mine\"",
			"src/main.rs": "mod add;\nfn main() { println!(\"{}\", add::ints(1, 2)) }",
			"src/add.rs":  "pub fn ints(a: i32, b: i32) -> i32 { a + b }",
		},
		"node": {"index.js": "console.log(require('./add')(1, 2))", "add.js": "module.exports = (a, b) => a + b"},
	} {
		t.Run(tool, func(t *testing.T) {
			u := clitest.NewSolver(t, nil, tool)
			testkit.Write(t, filepath.Join(u.Dir, "mine"), program)
			u.Write(testkit.Files{
				"mine/README.txt": "notes", "mine/.DS_Store": "\x00", "mine/__MACOSX/._main.c": "\x00",
			})
			u.WantsVerdict("AC", "sum", "mine", "--sandbox=none")
		})
	}
}

func TestAFolderStartsInTheFileThatTheSpecNames(t *testing.T) {
	for tool, sources := range map[string]testkit.Files{
		"rustc": {"good.rs": `fn main() { println!("3") }`, "main.rs": `fn main() { println!("4") }`},
		"javac": {
			"good.java": "public class Good { public static void main(String[] a) { System.out.println(3); } }",
			"main.java": "public class Main { public static void main(String[] a) { System.out.println(4); } }",
		},
	} {
		t.Run(tool, func(t *testing.T) {
			testkit.Slow(t)
			u := clitest.NewSolver(t, testkit.Under("reference/sum/two", sources), tool)
			extension := filepath.Ext(slices.Sorted(maps.Keys(sources))[0])
			for main, code := range map[string]int{"good": 0, "main": 1} {
				u.Write(testkit.Files{
					"problems/sum.yaml": fixture.SumSpec + "solutions: [{program: two, main: " + main + extension +
						"}]",
				})
				u.Judge("verify").Wants(code)
			}
		})
	}
}

func TestUnclearSubmissionsAreExplained(t *testing.T) {
	u := clitest.NewSolver(t, testkit.Files{
		"two/a.py": fixture.SumPython, "two/b.py": fixture.SumPython, "mixed/a.c": fixture.SumC,
		"mixed/a.py": fixture.SumPython, "a.txt": fixture.SumPython,
	}, "python3")
	u.WantsCE([]string{"a.py, b.py", "main.py"}, "sum", "two")
	u.Judge("run", "sum", "mixed").Wants(2, "mixes languages", "--language")
	u.Judge("run", "sum", "a.txt").Wants(2, "cannot tell the language")
	u.WantsVerdict("AC", "sum", "mixed", "--language", "python")
	u.WantsVerdict("AC", "sum", "a.txt", "--language", "PY")
}

func TestAnyFileName(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	const sumGo = "package main\nimport \"os\"\nfunc main() { os.Stdout.WriteString(\"3\") }"
	for _, c := range []struct {
		tool, source string
		names        []string
	}{
		{
			"gcc", fixture.SumC,
			[]string{
				"my first try.c", "皇后.c", "-o.c", "@args.c", "$(id);'.c", ".c", "{out}.c",
				strings.Repeat("n", 250) + ".c",
			},
		},
		{"g++", fixture.SumC, []string{"A.CPP", "a.c++", "a.C"}},
		{"go", sumGo, []string{"a_test.go", "a_windows.go", "_a.go"}},
		{"python3", "import random\nprint(random.randint(3, 3))", []string{"random.py", "A.PY"}},
		{"rustc", `fn main() { println!("3") }`, []string{"1.two three.rs"}},
		{"node", "import os from 'os';\nconsole.log(3)", []string{"a#b%20.mjs"}},
	} {
		t.Run(c.tool, func(t *testing.T) {
			u := clitest.NewSolver(t, nil, c.tool)
			for _, name := range c.names {
				u.Write(testkit.Files{name: c.source})
				u.WantsVerdict("AC", "sum", "--", name)
			}
		})
	}
}

func TestAnyJavaClassName(t *testing.T) {
	t.Parallel()
	const (
		right = "public static void main(String[] a) { System.out.println(3); }"
		wrong = "public static void main(String[] a) { System.out.println(4); }"
	)
	for file, source := range map[string]string{
		"package.java": "package school.year2;\npublic final class Solver { " + right + " }\nclass Main { " + wrong +
			" }",
		"decoys.java": "// public class A\n/* public class B { */\n" +
			"@SuppressWarnings({\"public class C\"}) class D { char c = '{'; public class E {} }\n" +
			"public class Real { static class Inner { " + right + " } }",
		"notepad.java": "\ufeffpublic class 皇后 {\r\n" + right + "\r\n}\r\n",
		"Second.java":  "class First { " + wrong + " }\nclass Second { " + right + " }",
	} {
		t.Run(file, func(t *testing.T) {
			clitest.NewSolver(t, testkit.Files{file: source}, "javac").WantsVerdict("AC", "sum", file)
		})
	}
	t.Run("no main method", func(t *testing.T) {
		u := clitest.NewSolver(t, testkit.Files{"a.java": "public class A { static void main(int n) {} }"}, "javac")
		u.WantsCE([]string{"public static void main"}, "sum", "a.java")
	})
}

func TestSourceEncodings(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	const gbk = "\xbb\xca\xba\xf3" // 皇后
	t.Run("java", func(t *testing.T) {
		u := clitest.NewSolver(t, testkit.Files{
			"a.java": `class A { public static void main(String[] a) { System.out.println("` + gbk + `"); } }`,
		}, "javac")
		u.WantsCE([]string{"GBK", "save it as UTF-8"}, "sum", "a.java")
	})
	t.Run("python", func(t *testing.T) {
		u := clitest.NewSolver(t, testkit.Files{
			"comment.py":  fixture.SumPython + "\n\n# " + gbk + "\n",
			"declared.py": "# coding: gbk\nprint(len('" + gbk + "') + 1)\n",
			"utf16.py":    "\xff\xfe" + strings.Join(strings.Split("print(3)\r\n", ""), "\x00") + "\x00",
		}, "python3")
		u.WantsCE([]string{"comment.py", "save it as UTF-8"}, "sum", "comment.py")
		u.WantsVerdict("AC", "sum", "declared.py")
		u.WantsVerdict("AC", "sum", "utf16.py")
	})
	t.Run("c", func(t *testing.T) {
		clitest.NewSolver(t, testkit.Files{"a.c": "// " + gbk + "\r\n" + fixture.SumC}, "gcc").
			WantsVerdict("AC", "sum", "a.c")
	})
}

func TestJavaScriptOutputSurvivesExit(t *testing.T) {
	testkit.Slow(t)
	u := clitest.NewSolver(t, testkit.Files{"a.js": "console.log(' '.repeat(8e6) + 3); process.exit(0)"}, "node")
	u.WantsVerdict("AC", "sum", "a.js")
}

func TestJavaScriptSyntaxErrorsAreFoundAnywhere(t *testing.T) {
	testkit.Slow(t)
	u := clitest.NewSolver(t, testkit.Files{
		"module.js":    "import fs from 'fs';\nlet = = 1;",
		"lib/main.js":  "require('./other')",
		"lib/other.js": "\n\nlet = = 1;",
		"script.js":    "#!/usr/bin/env node\nconsole.log(03);\nreturn;",
	}, "node")
	u.WantsCE([]string{"module.js:2", "SyntaxError"}, "sum", "module.js")
	u.WantsCE([]string{"other.js:3"}, "sum", "lib")
	u.WantsVerdict("AC", "sum", "script.js")
}

func TestReadyMadePrograms(t *testing.T) {
	clitest.InEachSandbox(t, func(t *testing.T, sandbox string) {
		u := clitest.NewSolver(t, nil)
		binary := testkit.Read(t, testkit.CompileC(t, fixture.SumC))
		u.Write(testkit.Files{
			"a.out":            binary,
			"packed/solver":    binary,
			"packed/notes.txt": "notes",
			"sum.sh":           "#!/bin/sh\nread a b; echo $((a + b))\n",
			"sum.exe":          "MZ\x90\x00" + strings.Repeat("\x00", 200),
			"notepad.sh":       "#!/bin/sh\r\necho 3\r\n",
			"foreign":          binary[:18] + "\x08\x00" + binary[20:],
			"cut":              binary[:100],
		})
		for _, name := range []string{"a.out", "packed", "sum.sh"} {
			u.WantsVerdict("AC", "sum", name, sandbox)
		}
		for name, cause := range map[string]string{
			"sum.exe": "Windows executable", "notepad.sh": "LF line ends", "foreign": "another kind of machine",
		} {
			u.WantsCE([]string{cause}, "sum", name, sandbox)
		}
		u.WantsVerdict("RE", "sum", "cut", sandbox)
	})
}

func TestTheDocumentedLanguageFileWorks(t *testing.T) {
	example := regexp.MustCompile("(?s)```yaml languages.yaml\n(.*?)```").
		FindStringSubmatch(testkit.Read(t, testkit.Checkout("docs/languages.md")))[1]
	u := clitest.NewSolver(t, testkit.Files{
		"languages.yaml": example, "a.pl": "my ($x, $y) = split ' ', <STDIN>; print $x + $y;", "bad.pl": "print (;",
		"a.cpp": "static_assert(__cplusplus == 201402);\n" + fixture.SumC,
	}, "perl", "g++")
	if report := u.WantsVerdict("AC", "sum", "a.pl"); report.Language != "perl" {
		t.Errorf("the language is %q", report.Language)
	}
	u.WantsCE([]string{"bad.pl line 1"}, "sum", "bad.pl")
	u.WantsVerdict("AC", "sum", "a.cpp")
}

func TestLaterLanguageFilesWinAndRebuild(t *testing.T) {
	testkit.Slow(t)
	u := clitest.NewSolver(t, testkit.Files{"a.c": "#include <stdio.h>\nint main(void) { printf(\"%d\", N); }"}, "gcc")
	prints := func(number string, flags ...string) {
		t.Helper()
		u.RunCases(fixture.AmpleTime, []clitest.Case{{"n", "", number, "AC", ""}}, "a.c", flags...)
	}
	u.Env = append(u.Env, "XDG_CONFIG_HOME="+testkit.Dir(t, testkit.Files{
		"queenside/languages.yaml": "c: {flags: -DN=1}",
	}))
	prints("1")
	u.Write(testkit.Files{
		"languages.yaml": "c: {flags: -DN=2}", "third.yaml": "c: {flags: [-DN=1 + 2]}",
		"fourth.yaml": "C: {flags: -DN=4}",
	})
	prints("2")
	u.Env = append(u.Env, "JUDGE_LANGUAGES=third.yaml")
	prints("3")
	prints("4", "--languages", "fourth.yaml")
}

func TestBrokenLanguageFiles(t *testing.T) {
	u := clitest.NewSolver(t, testkit.Files{
		"mine.yaml": "c:\n  flgs: -O3\n  run: '{progam}/main'\nzig:\n  tool: zig\n",
	})
	u.Judge("run", "sum", "echo", "--languages", "mine.yaml").
		Wants(2, "mine.yaml:2:3", `"flags"`, "mine.yaml:3:8", "{program}", "mine.yaml:4:1", `needs "run"`)
	u.Judge("run", "sum", "echo", "--languages", "absent.yaml").Wants(2, "absent.yaml")
}

func TestUntidyLanguageFiles(t *testing.T) {
	u := clitest.NewSolver(t, testkit.Files{"three.say": "echo 3"})
	const start = "  tool: sh\n  run: sh {program}/{main}\n"
	for name, file := range map[string]string{
		"commas":   "say:\n  extensions: .tell, .say\n" + start,
		"star":     "say:\n  extensions: '*.say'\n" + start,
		"capitals": "Say:\n  extensions: [.SAY]\n" + start,
		"quotes":   "format: 1\nsay:\n  extensions: say\n  tool: sh\n  run: sh \"{program}/{main}\"\n",
		"Notepad":  "\ufeffsay:\r\n  extensions: say\r\n" + strings.ReplaceAll(start, "\n", "\r\n"),
	} {
		u.Write(testkit.Files{"我的 语言.yaml": file})
		if report := u.WantsVerdict("AC", "sum", "three.say", "--languages", "我的 语言.yaml"); report.Language != "say" {
			t.Errorf("%s: the language is %q", name, report.Language)
		}
	}
	for file, says := range map[string]string{
		"say: {extensions: say, tool: sh, run: 'sh {main}'}": "write {program}/{main}",
		"say:\n  extensions: .tar.say\n" + start:             "last dot",
		"c: {flags: '-DA=\"b'}":                              "quote is not closed",
		"pyhton: {flags: -O}":                                `did you mean "python"?`,
		"format: 2\nc: {new: key}":                           "format 2 is newer",
	} {
		u.Write(testkit.Files{"mine.yaml": file})
		u.Judge("run", "sum", "three.say", "--languages", "mine.yaml").Wants(2, "mine.yaml:", says).Lacks("unknown key")
	}
	testkit.Must(t, os.Truncate(filepath.Join(u.Dir, "mine.yaml"), 8<<30))
	u.WantsRefusal([]string{"run", "sum", "three.say", "--languages", "mine.yaml"}, "4 MiB")
}

func TestAProblemSetStartsNothingOutsideTheSandbox(t *testing.T) {
	clitest.NeedSandbox(t, "full")
	u := clitest.NewSolver(t, testkit.Files{"a.py": fixture.SumPython, "languages.yaml": "python: {tool: marker}"})
	mark := filepath.Join(u.Dir, "mark")
	u.InstallTool("marker", "touch '"+mark+"' 2>/dev/null; echo 3")
	u.WantsVerdict("AC", "sum", "a.py")
	if _, err := os.Stat(mark); err == nil {
		t.Error("the set's tool ran outside the sandbox")
	}
	u.Write(testkit.Files{"languages.yaml": "python: {locate: {arguments: -V}, expose: [/opt]}"})
	u.Judge("run", "sum", "a.py").Wants(2, "languages.yaml:1:18", "languages.yaml:1:43", "--languages")
}

func TestVersionManagerShims(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	programs := testkit.Files{"a.c": fixture.SumC, "a.py": fixture.SumPython, "a.js": "console.log(3)"}
	for tool, file := range map[string]string{"gcc": "a.c", "python3": "a.py", "node": "a.js"} {
		t.Run(tool, func(t *testing.T) {
			u := clitest.NewSolver(t, programs, tool)
			behind, err := exec.LookPath(tool)
			testkit.Must(t, err)
			// Like a real shim, it needs the user's environment, which no sandbox has.
			u.InstallTool(tool, `PATH=${PATH#*:}; exec "${CHOSEN_VERSION:?}" "$@"`)
			u.Env = append(u.Env, "CHOSEN_VERSION="+behind)
			u.WantsVerdict("AC", "sum", file)
		})
	}
}
