package cli_test

import (
	"strings"
	"testing"

	"queenside/judge/internal/testkit"
)

const addsInPython = "a, b = map(int, input().split())\nprint(a + b)\n"

func TestPupilsMistakesGetTheirOwnHints(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "python3")
	class := []planted{
		{"enter", files{"sum.py": addsInPython + `input("Press Enter")`}, "sum", "RE 0", "it reads past the end of standard input"},
		{"waits", files{"sum.py": addsInPython + "input()"}, "sum", "RE 0", "non-zero exit code: it reads past the end"},
		{"lines", files{"sum.py": "print(int(input()) + int(input()))"}, "sum", "RE 0", "a line of several numbers for one number"},
		{"import", files{"sum.py": "import msvcrt\n" + addsInPython}, "sum", "RE 0", "it imports msvcrt"},
		{"divides", files{"sum.py": "print(1 // 0)"}, "sum", "RE 0", ""},
		{"streams", files{"echo.py": "print(input())"}, "echo", "RE 0", "it reads standard input and writes standard output"},
		{"path", files{"sum.py": `open(r"C:\work\sum.in")`}, "sum", "RE 0", "a Windows path"},
		{"module", files{"sum.py": "import util\n" + addsInPython, "util.py": "x = '\xc4\xe3'"}, "sum", "RE 0", "--encoding gbk"},
		{"unsaved", files{"sum.py": "\r\n"}, "sum", "WA 0", "the file is empty"},
		{"goodbye", files{"sum.py": addsInPython + `print("Bye")`}, "sum", "WA 0", "followed by other text"},
		{"function", files{"sum.py": "def add(a, b):\n    return a + b\n"}, "sum", "WA 0", "it prints nothing"},
		{"float", files{"sum.py": "print(sum(map(float, input().split())))"}, "sum", "WA 0", "as 1.0 is for 1"},
		{"pause", files{"sum.c": inC(readsTwo + `printf("%d\n", (int)(a + b)); system("pause");`)}, "sum", "WA 50", ""},
		{"comment", files{"sum.c": "// \xc4\xe3\n" + inC("int x")}, "sum", "CE 0", ""},
		{"word", files{"work.docx": ""}, "sum", "MISSING 0", "there is no program, only word/work.docx"},
	}
	u := newTeacher(t, nil)
	want := map[string]planted{}
	for _, p := range class {
		want[p.who] = p
		u.write(testkit.Under("c/"+p.who, p.files))
	}
	report := u.gradesClass(0, "c")
	if len(report.Contestants) != len(class) {
		t.Fatal(report.standings())
	}
	for _, c := range report.Contestants {
		p := want[c.ID]
		if got := c.Problems[p.problem]; got.Verdict+" "+shown(got.Score) != p.mark || !strings.Contains(got.Hint, p.hint) || (got.Hint == "") != (p.hint == "") {
			t.Errorf("%s gets %s %s %q, want %s %q", p.who, got.Verdict, shown(got.Score), got.Hint, p.mark, p.hint)
		}
	}
	u.mentions(u.gradesClass(0, "c", "--encoding=gbk").standings(), "1 module 100")
}

func TestAHintDoesNotHideWhatHappened(t *testing.T) {
	u := newTeacher(t, files{"c/a/Sum.c": inC(`puts("0");`)})
	u.gradesClass(0, "c", "--problem=sum", "--accept-near-misses", "--out=m.csv", "--out=m.html")
	for _, report := range []string{"m.csv", "m.html"} {
		u.mentions(u.read(report), "rename it to sum.c (wrong answer on 3 of 3 cases)")
	}
}
