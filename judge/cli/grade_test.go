package cli_test

import (
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"queenside/judge/internal/testkit"
)

// classSet has "sum" on the standard streams, and "echo" in files.
var classSet = files{
	"problems/sum.yaml": "title: Sum\n" + roomy + `cases:
- {name: shown, sample: true, stdin: 1 2, stdout: 3}
- {name: secret-small, stdin: 40001 2, stdout: 40003}
- {name: secret-large, stdin: 3000000000 1, stdout: 3000000001}`,
	"problems/echo.yaml": "title: Echo\n" + roomy + "io: {input: echo.in, output: echo.out}\ncases: [{stdin: Hello There, stdout: Hello There}]",
}

func inC(body string) string {
	return "#include <stdio.h>\n#include <stdlib.h>\nint main(void) { long a, b; char s[99] = \"\";\n" + body + "\n}\n"
}

const (
	readsTwo  = `scanf("%ld %ld", &a, &b); `
	printsSum = `printf("%ld\n", a + b); `
	opensIn   = `freopen("echo.in", "r", stdin); `
	opensOut  = `freopen("echo.out", "w", stdout); `
	copies    = `if (fgets(s, 99, stdin)) fputs(s, stdout); `
)

var rightSum, rightEcho = inC(readsTwo + printsSum), inC(opensIn + opensOut + copies)

type gradeReport struct {
	Format      int
	Notes       []string
	Contestants []struct {
		ID, Name string
		Rank     *int
		Score    *float64
		Problems map[string]struct {
			File, Verdict, Hint, Summary string
			Score                        *float64
			NearMiss                     bool `json:"near_miss"`
		}
	}
}

func shown[T any](value *T) string {
	if value == nil {
		return "null"
	}
	return fmt.Sprint(*value)
}

// standings returns "rank id score" for each contestant.
func (r gradeReport) standings() string {
	var rows []string
	for _, c := range r.Contestants {
		rows = append(rows, shown(c.Rank)+" "+c.ID+" "+shown(c.Score))
	}
	return strings.Join(rows, ", ")
}

func newTeacher(t *testing.T, have files) *user {
	t.Helper()
	t.Parallel()
	testkit.Need(t, "gcc")
	u := newUser(t, classSet)
	u.write(have)
	return u
}

func (u *user) gradesClass(code int, args ...string) (report gradeReport) {
	u.Helper()
	if !slices.Contains(args, "--sandbox=none") {
		needIsolation(u)
	}
	u.judge(append([]string{"grade", "--format=json"}, args...)...).wants(code).decode(&report)
	return report
}

func (u *user) ranks(report gradeReport, want string) {
	u.Helper()
	if got := report.standings(); got != want {
		u.Errorf("the standings are\n%s\nwant\n%s", got, want)
	}
}

// planted is a hand-in for one problem, with the mark that it should get and a part of its hint.
type planted struct {
	who     string
	files   files
	problem string
	mark    string
	hint    string
}

var messyClass = []planted{
	{"right", files{"sum.c": rightSum, "sum.exe": "MZ", "sum.in": "1 2", "sum.c~": "old", ".DS_Store": ""}, "sum", "AC 100", ""},
	{"files", files{"echo.c": rightEcho}, "echo", "AC 100", ""},
	{"script", files{"sum": shell("read a b; echo $((a + b))")}, "sum", "AC 100", ""},
	{"overflow", files{"sum.c": inC(readsTwo + `printf("%d\n", (int)(a + b));`)}, "sum", "WA 50", ""},
	{"wrong", files{"sum.c": inC(readsTwo + `printf("-%ld\n", a + b);`)}, "sum", "WA 0", ""},
	{"prompt", files{"sum.c": inC(`printf("Enter two numbers: "); ` + readsTwo + printsSum)}, "sum", "WA 0", `after a prompt, "Enter two numbers:"`},
	{"exit", files{"sum.c": inC(readsTwo + printsSum + "return 1;")}, "sum", "RE 0", "the output is right, but the program ends with a non-zero exit code"},
	{"spaces", files{"echo.c": inC(opensOut + `puts("HelloThere");`)}, "echo", "WA 0", "only whitespace differs"},
	{"case", files{"echo.c": inC(opensOut + `puts("hello there");`)}, "echo", "WA 0", "only letter case differs"},
	{"streams", files{"echo.c": inC("// " + opensIn + opensOut + "\n" + copies)}, "echo", "WA 0", "it reads standard input and writes standard output, but the problem asks for the file echo.in and the file echo.out"},
	{"freopen", files{"sum.c": inC(`freopen("sum.in", "r", stdin); freopen("sum.out", "w", stdout); ` + readsTwo + printsSum)}, "sum", "WA 0", "it reads the file sum.in and writes the file sum.out, but the problem asks for standard input"},
	{"outname", files{"echo.c": inC(opensIn + `freopen("echo.ans", "w", stdout); ` + copies)}, "echo", "WA 0", "it writes the file echo.ans, but the problem asks for the file echo.out"},
	{"silent", files{"echo.c": inC("")}, "echo", "WA 0", ""},
	{"header", files{"sum.c": "#include <windows.h>\n" + rightSum}, "sum", "CE 0", "windows.h, a Windows-only header"},
	{"pause", files{"sum.c": inC(readsTwo + printsSum + `return system("pause") != 0;`)}, "sum", "RE 0", `system("pause")`},
	{"exe", files{"sum.exe": "MZ\x90\x00"}, "sum", "CE 0", "Windows executable"},
	{"txt", files{"sum.c.txt": rightSum}, "sum", "MISSING 0", "sum.c.txt has the wrong ending; rename it to"},
	{"upper", files{"SUM.CPP": rightSum}, "sum", "MISSING 0", "SUM.CPP has the wrong letter case"},
	{"typo", files{"smu.c": rightSum}, "sum", "MISSING 0", "smu.c is not named for the problem"},
	{"both", files{"sum.c": rightSum, "sum.cpp": rightSum}, "sum", "MISSING 0", "there are 2 candidates"},
}

func TestAMessyClassGetsItsPlantedMarksInEveryLayout(t *testing.T) {
	u := newTeacher(t, nil)
	named := func(format string) func(planted, int) files {
		return func(p planted, number int) files {
			placed := files{}
			for name, content := range p.files {
				placed[strings.NewReplacer("WHO", p.who, "N", fmt.Sprint(number), "PROBLEM", p.problem, "FILE", name).Replace(format)] = content
			}
			return placed
		}
	}
	for name, layout := range map[string]struct {
		place func(planted, int) files
		flags []string
	}{
		"noi":         {place: named("WHO/PROBLEM/FILE")},
		"plain":       {place: named("WHO/FILE")},
		"moodle":      {place: named("WHO_N_assignsubmission_file/FILE")},
		"moodle-flat": {place: named("WHO_N_assignsubmission_file_FILE")},
		"canvas":      {place: named("WHO_N_9N_FILE")},
		"pattern":     {named("WHO_FILE"), []string{"--pattern", "{id}_{problem}.{ext}"}},
		"zips":        {place: func(p planted, _ int) files { return files{p.who + ".zip": testkit.Zip(t, p.files)} }},
		"wrapped-zips": {place: func(p planted, _ int) files {
			return files{p.who + "/work.zip": testkit.Zip(t, testkit.Under("my work", p.files))}
		}},
	} {
		class := files{}
		for i, p := range messyClass {
			maps.Copy(class, layout.place(p, 100+i))
		}
		wrapped := testkit.Under("Class 7", class)
		wrapped["__MACOSX/Class 7/._x"], wrapped["README.txt"] = "", ""
		u.write(testkit.Under(name, class))
		u.write(files{name + ".zip": testkit.Zip(t, wrapped)})
		sources := []string{name + ".zip"}
		if testkit.Thorough() || name == "plain" {
			sources = append(sources, name)
		}
		for _, source := range sources {
			before := u.snapshot()
			u.hasPlantedMarks(source, u.gradesClass(0, append(layout.flags, source)...))
			if !maps.Equal(before, u.snapshot()) {
				t.Errorf("grading %s changed files", source)
			}
		}
	}
}

func (u *user) hasPlantedMarks(source string, report gradeReport) {
	u.Helper()
	if len(report.Contestants) != len(messyClass) {
		u.Fatalf("%s: %s", source, report.standings())
	}
	for _, c := range report.Contestants {
		want := messyClass[slices.IndexFunc(messyClass, func(p planted) bool { return p.who == c.ID || p.who == c.Name })]
		got := c.Problems[want.problem]
		if got.Verdict+" "+shown(got.Score) != want.mark || !strings.Contains(got.Hint, want.hint) || (got.Hint == "") != (want.hint == "") || got.Summary == "" {
			u.Errorf("%s: %s gets %s %s %q, want %s %q", source, want.who, got.Verdict, shown(got.Score), got.Hint, want.mark, want.hint)
		}
	}
}

func TestNearMissesAreListedAndAcceptedOnlyOnRequest(t *testing.T) {
	u := newTeacher(t, files{"c/a/sum.c.txt": rightSum, "c/b/x/y/sum.c": rightSum, "c/c/sum.c": rightSum, "c/c/sum.cpp": rightSum, "c/d/sum.c": rightSum, "c/loose.c": ""})
	path := u.env
	u.env = append(slices.Clip(u.env), "PATH=") // A preflight needs no compiler.
	u.judge("grade", "c", "--preflight").wants(1, "a/sum.c.txt has the wrong ending; rename it to sum.c", "b/x/y/sum.c is a folder too deep", "c/sum.c, c/sum.cpp", "loose.c is in no contestant's folder", "4 to mend", "--accept-near-misses would judge 2 misnamed files")
	u.judge("grade", "c/d", "--preflight").wants(2, "--pattern")
	u.env = path
	u.ranks(u.gradesClass(0, "c"), "1 d 100, 2 a 0, 2 b 0, 2 c 0")
	report := u.gradesClass(0, "c", "--accept-near-misses")
	u.ranks(report, "1 a 100, 1 b 100, 1 d 100, 4 c 0")
	if !report.Contestants[0].Problems["sum"].NearMiss || report.Contestants[2].Problems["sum"].NearMiss {
		t.Errorf("near misses are not marked as such: %+v", report)
	}
	u.judge("grade", "c", "--accept-near-misses", "--out=m.csv", "--feedback=pages").
		wants(0, "*AC 100", "accepted as a near miss", "wrote m.csv, 4 pages in pages").lacks("would judge")
}

func TestATeacherWithoutProblemsIsToldHowToStart(t *testing.T) {
	t.Parallel()
	u := newUser(t, files{"c/a/sum.py": "", "shipped/a/wounded-queens.py": ""})
	u.judge("grade", "c").wants(2, "there is no problems/ folder", "write problems/sum.yaml")
	u.judge("grade", "shipped", "--preflight").wants(0, "1 file ready")
}

func TestPreflightNamesWhatOnlyAPersonCanSortOut(t *testing.T) {
	t.Parallel()
	u := newUser(t, classSet)
	u.write(files{"c/a/ex1.py": "", "c/a/ex2.py": "", "c/7b/x/sum.c": "", "c/7b/y/sum.c": "", "c/7b/z/sum/sum.c": ""})
	u.judge("grade", "c", "--preflight").wants(1, "a/ex1.py, a/ex2.py are named for no problem; if one is for sum", "7b counts as one contestant, but has solutions in 3 folders")
}

func TestJavaIsHandedInAsJavaWantsIt(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "javac")
	const (
		sum   = "public class Sum { public static void main(String[] x) { var in = new java.util.Scanner(System.in); System.out.println(Adder.add(in.nextLong(), in.nextLong())); } }"
		adder = "public class Adder { public static long add(long a, long b) { return a + b; } public static void main(String[] x) {} }"
	)
	u := newTeacher(t, files{
		"c/flat/Sum.java": sum, "c/flat/Adder.java": adder, "c/flat/Draft.java": "does not compile",
		"c/packages/src/hw/Sum.java": "package hw;\r\nimport util.*;\r\n" + sum, "c/packages/src/util/Adder.java": "\uFEFFpackage util;\r\n" + adder,
		"c/main/Main.java": strings.Replace(sum, "Sum", "Main", 1), "c/main/Adder.java": adder,
		"c/modest/Sum.java":  strings.TrimPrefix(sum, "public ") + strings.TrimPrefix(adder, "public"),
		"c/borrows/Sum.java": "package borrows;\nimport flat.Adder;\n" + sum,
	})
	report := u.gradesClass(0, "c", "--problem=sum", "--accept-near-misses")
	u.ranks(report, "1 flat 100, 1 main 100, 1 modest 100, 1 packages 100, 5 borrows 0")
	if report.Contestants[0].Problems["sum"].NearMiss {
		t.Error("Sum.java is taken for a near miss")
	}
}

func TestEachProgramGetsItsOwnModulesAndNoOthers(t *testing.T) {
	const usesUtil = "import util\nprint(util.of(*map(int, input().split())))"
	zipOf := func(main, operator string) string {
		return testkit.Zip(t, files{main: usesUtil, "util.py": "def of(a, b): return a " + operator + " b"})
	}
	u := newSolver(t, files{
		"problems/queue.yaml": roomy + "cases: [{stdin: 5 2, stdout: 3}]",
		"in/named/sum.zip":    zipOf("main.py", "+"), "in/named/queue.zip": zipOf("main.py", "-"),
		"in/plain/one.zip": zipOf("sum.py", "+"), "in/plain/two.zip": zipOf("queue.py", "-"),
		"in/other/queue.zip":                      zipOf("main.py", "+"),
		"in/deep/hw/sum.py":                       "from queue import Queue\n" + sumPython,
		"in/deep/hw/queue.py":                     "print(3)",
		"in/. Dot_7_assignsubmission_file/sum.py": sumPython,
	}, "python3")
	u.ranks(u.gradesClass(0, "in", "--accept-near-misses"), "1 deep 200, 1 named 200, 1 plain 200, 4 7 100, 5 other 0")
	u.ranks(u.gradesClass(0, "in", "--accept-near-misses", "--problem=sum"), "1 7 100, 1 deep 100, 1 named 100, 1 plain 100, 5 other 0")
}

func TestChineseWindowsNeedsItsEncodingNamed(t *testing.T) {
	// The second byte of 昞 is a backslash, and the bytes of 谢伟 are valid UTF-8 too.
	const bing, xieWei, hello = "\x95\x5c", "\xd0\xbb\xce\xb0", "\xc4\xe3\xba\xc3"
	class := files{bing + "/hi.c": inC(`puts("` + hello + `");`), xieWei + "/hi.c": inC(`puts("你好");`)}
	u := newTeacher(t, files{"problems/hi.yaml": roomy + "cases: [{stdin: x, stdout: 你好}]", "c.zip": testkit.Zip(t, class), "r.csv": "id,name\r\n1," + xieWei + "\r\n2," + hello})
	u.write(testkit.Under("c", class))
	for _, source := range []string{"c.zip", "c"} {
		u.ranks(u.gradesClass(0, source, "--problem=hi", "--encoding=gbk"), "1 昞 100, 1 谢伟 100")
		report := u.gradesClass(0, source, "--problem=hi")
		u.mentions(report.Notes[0], "--encoding gbk")
		u.mentions(report.Contestants[1].Problems["hi"].Hint, "--encoding gbk")
	}
	u.judge("grade", "c", "--roster=r.csv").wants(2, "--encoding gbk")
	u.ranks(u.gradesClass(0, "c", "--problem=hi", "--encoding=GBK", "--roster=r.csv"), "1 1 100, 1 昞 100, 3 2 0")
}

func TestNoHandInStopsTheOthersOrReachesOutside(t *testing.T) {
	u := newTeacher(t, files{
		"c/good/sum.c": rightSum, "c/inner/src/mine.c": rightSum, "c/broken.zip": "not a zip", "c/piped/.keep": "", "c/thief/.keep": "", "outside/sum.c": rightSum,
		"c/huge.zip":   testkit.Zip(t, files{"sum.c": strings.Repeat(" ", 17<<20)}),
		"c/slip.zip":   testkit.Zip(t, files{"../good/sum.c": "", "/tmp/sum.c": ""}),
		"c/linked.zip": testkit.Zip(t, files{"sum.c -> ": "../good/sum.c"}),
		"c/deep.zip":   testkit.Zip(t, files{"a.zip": testkit.Zip(t, files{"b.zip": testkit.Zip(t, files{"sum.c": rightSum})})}),
		"c/peek/sum.c": `#include "../good/sum.c"`, "c/split/sum.c": `#include "all.h"`, "c/split/all.h": rightSum,
	})
	for link, target := range (files{"c/thief/sum.c": "../good/sum.c", "c/inner/sum.c": "src/mine.c", "c/away": "../outside"}) {
		testkit.Must(t, os.Symlink(target, filepath.Join(u.dir, link)))
	}
	testkit.Must(t, syscall.Mkfifo(filepath.Join(u.dir, "c/piped/sum.c"), 0o644))
	report := u.gradesClass(0, "c", "--problem=sum")
	u.ranks(report, "1 good 100, 1 inner 100, 1 split 100, 4 away 0, 4 broken 0, 4 deep 0, 4 huge 0, 4 linked 0, 4 peek 0, 4 piped 0, 4 slip 0, 4 thief 0")
	for i, hint := range []string{"is a link", "is damaged", "too many zips", "the most is 16 MiB", "is a link", "", "not an ordinary file", "leads out of its zip", "is a link"} {
		u.mentions(report.Contestants[3+i].Problems["sum"].Hint, hint)
	}
}

func TestAJudgeErrorIsNobodysZero(t *testing.T) {
	u := newTeacher(t, files{"c/a/sum.c": rightSum, "c/b/sum.py": sumPython, "languages.yaml": "python: {tool: no-such-python}"})
	u.ranks(u.gradesClass(3, "c", "--out=m.csv"), "1 a 100, null b null")
	u.mentions(u.read("m.csv"), ",b,,ungraded,0,ungraded,", "no-such-python")
	u.judge("grade", "c").wants(3, "JE ungraded", "1 submission could not be graded")
}

func TestGradeChecksItsCallBeforeJudging(t *testing.T) {
	u := newTeacher(t, files{"c/a/sum.c": rightSum, "r.csv": "id\na\n", "empty/.keep": "", "bad.zip": "x"})
	for call, message := range map[string]string{
		"c --out m.pdf": ".csv, .xlsx", "c --out absent/m.csv": "cannot write in", "c --out r.csv --roster r.csv": "would replace the roster",
		"c --out c/a/m.csv": "never altered", "c --feedback c/pages": "among the hand-ins", "c --problem smu": `did you mean "sum"`,
		"c --pattern {problem}": "needs {id}", "c --pattern {id}.{ext}": "--problem", "c --pattern {id}-{problem}": "no file in c fits",
		"sum c": "name a problem with --problem", "c/a/sum.c": "neither a folder nor a zip", "c --feedback r.csv/pages": "r.csv is not a folder",
		"c --encoding klingon": "unknown encoding", "c --roster absent.csv": "no such file", "empty": "holds no files", "bad.zip": "is no zip", "absent": "no such file",
	} {
		u.changesNothing(append([]string{"grade"}, strings.Fields(call)...)...).wants(2, message)
	}
}

func TestGradingRepeatsOnlyWhatIsNew(t *testing.T) {
	d := diary(filepath.Join(t.TempDir(), "diary"))
	adds := func(name string) string { return d.program(name, "read a b; echo $((a + b))") }
	u := newTeacher(t, files{"c/a/sum": adds("twin"), "c/b/sum/sum": adds("twin"), "c/c/sum": adds("other")})
	runs := func(want string) {
		t.Helper()
		testkit.Must(t, os.WriteFile(string(d), nil, 0o600))
		u.gradesClass(0, "c", "--sandbox=none")
		if got := strings.Join(slices.Sorted(strings.FieldsSeq(testkit.Read(t, string(d)))), " "); got != want {
			t.Errorf("%q ran, want %q", got, want)
		}
	}
	runs("other other other twin twin twin")
	runs("")
	u.write(files{"c/late/sum": adds("late")})
	runs("late late late")
	u.write(files{"problems/sum.yaml": strings.Replace(classSet["problems/sum.yaml"], "40001 2", "40000 3", 1)})
	runs("late other twin")
}

func TestAKilledGradingResumes(t *testing.T) {
	d, gate := diary(filepath.Join(t.TempDir(), "diary")), filepath.Join(t.TempDir(), "gate")
	u := newTeacher(t, files{"m.csv": "old", "c/a/sum": d.program("run", fmt.Sprintf("read a b; [ $b = 2 ] || until [ -e %q ]; do sleep 0.1; done; echo $((a + b))", gate))})
	testkit.Must(t, os.WriteFile(string(d), nil, 0o600))
	command := u.command("grade", "c", "--sandbox=none", "-j1", "--out=m.csv")
	testkit.Must(t, command.Start())
	testkit.Eventually(t, "the third case runs", func() bool { return strings.Count(testkit.Read(t, string(d)), "run") == 3 })
	testkit.Must(t, command.Process.Kill())
	_ = command.Wait()
	u.holds(files{"m.csv": "old"})
	testkit.Write(t, path.Dir(gate), files{"gate": ""})
	u.ranks(u.gradesClass(0, "c", "--sandbox=none"), "1 a 100")
	if runs := strings.Count(testkit.Read(t, string(d)), "run"); runs != 4 {
		t.Errorf("%d runs in all, want the three cases and the interrupted one again", runs)
	}
}

func TestPrecompilingChangesNothingThatCompiles(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "g++")
	const bits, body = "#include <bits/stdc++.h>\n", "int main() { long a, b; std::cin >> a >> b; std::cout << a + b; }\n"
	u := newTeacher(t, files{
		"c/a/sum.cpp": bits + body, "c/b/sum.cpp": "// twice\n" + bits + bits + body, "c/c/sum.cpp": "/* c */\n" + bits + "#include <cassert>\n" + body,
		"c/d/sum.cpp": bits + "int y1;\n" + body, "c/e/sum.cpp": "#include <cstdio>\n" + body,
		"c/f/sum.cpp": "/**/ #define _GLIBCXX_DEBUG /**/\n" + bits + "static_assert(sizeof(std::vector<int>) > 3 * sizeof(void *));\n" + body,
	})
	for range 2 { // By the second time, every build finds the header.
		report := u.gradesClass(0, "c", "--problem=sum", "--no-cache")
		u.ranks(report, "1 a 100, 1 b 100, 1 c 100, 1 f 100, 5 d 0, 5 e 0")
		u.mentions(report.Contestants[4].Problems["sum"].Summary, "sum.cpp:2:5: error")
	}
	if headers, _ := filepath.Glob(filepath.Join(u.cache, "toolchains/*/files/start.h.gch")); len(headers) == 0 {
		t.Error("no header was precompiled")
	}
}
