package cli_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"queenside/judge/internal/testkit"
)

func TestACompilerThatWaitsIsStopped(t *testing.T) {
	inEachSandbox(t, func(t *testing.T, sandbox string) {
		u := newSolver(t, files{"a.c": sumC}, "gcc")
		shown := t.TempDir()
		pipe := filepath.Join(shown, "pipe.h")
		testkit.Must(t, os.Chmod(shown, 0o755))
		testkit.Must(t, syscall.Mkfifo(pipe, 0o644))
		u.write(files{"waits.c": `#include "` + pipe + `"`, "short.yaml": "c: {build_time: 700ms, expose: ['" + shown + "']}"})
		u.failsToBuild([]string{"still asleep or waiting"}, "sum", "waits.c", "--languages=short.yaml", sandbox)
		u.grades("AC", "sum", "a.c", "--languages=short.yaml", sandbox)
	})
}

func TestCompilersAreCapped(t *testing.T) {
	t.Parallel()
	const doubling = "#define A(x) x x x x x x x x x x\n#define B(x) A(A(A(x)))\n"
	for name, c := range map[string]struct{ limits, source, says string }{
		"time":   {"build_time: 700ms, flags: -fconstexpr-ops-limit=1000000000000 -fconstexpr-loop-limit=2000000000", "constexpr int f() { for (;;) for (int i = 0; i < 1e9; i++); }\nstatic_assert(f());", "needed more than 700 ms"},
		"memory": {"build_memory: 128MiB", doubling + "int a[] = {B(B(B(1 +))) 1};", "needed more than 128 MiB"},
		"size":   {"", "char a[300 << 20] = {1};\nint main() { return a[7]; }", "File size limit exceeded"},
	} {
		t.Run(name, func(t *testing.T) {
			u := newSolver(t, files{"a.cpp": c.source, "languages.yaml": "cpp: {" + c.limits + "}"}, "g++")
			u.failsToBuild([]string{c.says}, "sum", "a.cpp")
		})
	}
}

func TestEndlessCompilerMessagesAreCut(t *testing.T) {
	source := "template <int N> struct S { typename S<N - 1>::no a; int b[N]::; };\ntemplate <class T, int N> void f() { T::first_error(); " +
		strings.Repeat("T::missing(); ", 10) + "if constexpr (N > 0) f<T*, N - 1>(); }\nint main() { f<int, 100>(); }\n"
	u := newSolver(t, files{"a.cpp": source}, "g++")
	if log := u.failsToBuild([]string{"first_error"}, "sum", "a.cpp").Build.Log; len(log) > 100<<10 {
		t.Errorf("the messages have %d bytes", len(log))
	}
}

func TestABuildMustLeaveAProgram(t *testing.T) {
	t.Parallel()
	for file, c := range map[string]struct{ tool, source, says string }{
		"sum.hpp":    {"g++", sumC, "no program is produced"},
		"empty.c":    {"gcc", "", "main"},
		"library.go": {"go", "package library\nfunc main() {}", "main package"},
	} {
		t.Run(file, func(t *testing.T) {
			newSolver(t, files{file: c.source}, c.tool).failsToBuild([]string{c.says}, "sum", file)
		})
	}
}

func TestCheckingPythonRunsNothing(t *testing.T) {
	u := newSolver(t, files{"a.py": "print('it' + ' ran')\nraise SystemExit(1)\n"}, "python3")
	if build := u.grades("RE", "sum", "a.py").Build; !build.OK || build.Log != "" {
		t.Errorf("the build is %+v", build)
	}
}

func TestMessagesNameTheFileAsItWasGiven(t *testing.T) {
	u := newSolver(t, files{"第一题.c": "int main(void) { return domain.c + main.count; }"}, "gcc")
	u.failsToBuild([]string{"第一题.c:1:", "domain.c + main.count"}, "sum", "第一题.c")
}

func TestOnlineJudgeIsDefinedOnlyForStandardStreams(t *testing.T) {
	u := newSolver(t, files{"a.c": `#include <stdio.h>
int main(void) {
#ifndef ONLINE_JUDGE
  if (!freopen("a.out", "w", stdout)) return 1;
#endif
  puts("3");
}`}, "gcc")
	u.grades("AC", "sum", "a.c")
	u.tries(roomy+"io: {output: a.out}", []trial{{"file", "", "3", "AC", ""}}, "a.c")
}

func TestAnEditedHeaderRebuilds(t *testing.T) {
	u := newSolver(t, files{"mine/a.c": "#include <stdio.h>\n#include \"n.h\"\nint main(void) { printf(\"%d\", N); }", "mine/n.h": "#define N 3"}, "gcc")
	u.grades("AC", "sum", "mine")
	header := filepath.Join(u.dir, "mine/n.h")
	before, err := os.Stat(header)
	testkit.Must(t, err)
	u.write(files{"mine/n.h": "#define N 4"})
	testkit.Must(t, os.Chtimes(header, before.ModTime(), before.ModTime()))
	u.grades("WA", "sum", "mine")
}

// stamping is a language whose every build has a different log, which shows when one is reused.
const stamping = `stamp:
  extensions: [.stamp]
  tool: sh
  compile: ["{tool}", -c, 'cp "$0" {out}/main; od -An -N16 -tx1 /dev/urandom', "{main}"]
  run: "{program}/main"
`

func TestBuildsAreReusedUnlessDamaged(t *testing.T) {
	u := newSolver(t, files{"languages.yaml": stamping, "a.stamp": "#!/bin/sh\necho 3\n"})
	last := u.grades("AC", "sum", "a.stamp").Build.Log
	builds := func(want bool, when string, flags ...string) {
		t.Helper()
		log := u.grades("AC", append([]string{"sum", "a.stamp"}, flags...)...).Build.Log
		if built := log != last; built != want {
			t.Errorf("%s: built again is %v, want %v", when, built, want)
		}
		last = log
	}
	builds(false, "with nothing changed")
	builds(true, "with --no-cache", "--no-cache")
	for _, kind := range []string{"files", "builds"} {
		testkit.Must(t, filepath.WalkDir(filepath.Join(u.cache, kind), func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			return os.WriteFile(path, []byte(strings.NewReplacer("echo 3", "echo 4", "false", "true ").Replace(testkit.Read(t, path))), 0o600)
		}))
		builds(true, "with damaged "+kind)
		builds(false, "after mending "+kind)
	}
}

func TestGoIsPreparedOnceAndBuildsCannotChangeThat(t *testing.T) {
	u := newSolver(t, files{"a.go": "package main\nimport (\"fmt\"; \"container/ring\")\nfunc main() { fmt.Println(ring.New(3).Len()) }"}, "go")
	u.env = append(u.env, "HOME="+t.TempDir())
	u.grades("AC", "sum", "a.go")
	// Compiling the standard library again would take several times this limit.
	u.write(files{"languages.yaml": "go: {build_time: 4s}"})
	u.judge("run", "sum", "a.go").wants(0).lacks("preparing")

	needSandbox(t, "full")
	u.write(files{"a.w": "", "languages.yaml": `writer:
  extensions: [.w]
  tool: sh
  prepare: {command: [sh, -c, "echo original > {prepared}/kept"]}
  check: [sh, -c, "(echo changed > {prepared}/kept) 2>/dev/null; cat {prepared}/kept"]
  run: sh -c 'echo 3' {program}
`})
	u.mentions(u.grades("AC", "sum", "a.w").Build.Log, "original")
}
