package tasktype_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/clitest"
	"queenside/judge/internal/testkit/fixture"
)

// doubles is an output-only problem whose cases a, b, c and d have the answers 2, 4, 6 and 8.
const doubles = fixture.AmpleTime + `output_only: true
checker: exact
cases:
  - {name: a, stdin: 1, stdout: 2}
  - {name: b, stdin: 2, stdout: 4}
  - {name: c, stdin: 3, stdout: 6}
  - {name: d, stdin: 4, stdout: 8}
`

var rightOutputs = testkit.Files{"a.out": "2\n", "b.out": "4\n", "c.out": "6\n", "d.out": "8\n"}

func newOutputsUser(t *testing.T, have testkit.Files) *clitest.User {
	t.Helper()
	t.Parallel()
	return clitest.NewUser(t, fixture.Merge(testkit.Files{"problems/p.yaml": doubles}, have))
}

type zipEntry struct {
	name, content string
	mode          fs.FileMode
}

func zipOf(t *testing.T, entries ...zipEntry) string {
	t.Helper()
	var content bytes.Buffer
	zipped := zip.NewWriter(&content)
	for _, e := range entries {
		header := &zip.FileHeader{Name: e.name, Method: zip.Deflate}
		header.SetMode(e.mode | 0o644)
		w, err := zipped.CreateHeader(header)
		testkit.Must(t, err)
		_, err = w.Write([]byte(e.content))
		testkit.Must(t, err)
	}
	testkit.Must(t, zipped.Close())
	return content.String()
}

func TestOutputsAreJudgedByTheirNames(t *testing.T) {
	mine := testkit.Files{
		"A.OUT": "\ufeff2\r\n", "deep/output_b.txt": "\xff\xfe4\x00\r\x00\n\x00", "c.out.txt": "6\n",
		"d.out": "8\n", "output_d.txt": "9\n", "copy/a.out": "\ufeff2\r\n", "__MACOSX/._a.out": "junk",
	}
	u := newOutputsUser(t, fixture.Merge(testkit.Under("mine", mine), testkit.Files{
		"mine.zip": testkit.Zip(t, testkit.Under("wrapper", mine)),
	}))
	for _, handIn := range []string{"mine", "mine.zip"} {
		u.Judge("run", "p", handIn).Wants(1, "AC   a", "AC   b", "50/100", "c.out.txt",
			"name it c.out or output_c.txt", "output_d.txt are both for this case").Lacks("MACOSX", " ms")
	}
}

func TestALoneOutput(t *testing.T) {
	testkit.Slow(t)
	u := newOutputsUser(t, testkit.Files{"b.out": "4\n", "mine.txt": "6\n"})
	u.WantsCases(u.WantsVerdict("WA", "p", "b.out"), "a:WA b:AC c:WA d:WA")
	u.WantsVerdict("AC", "p", "mine.txt", "--case", "c")
	u.Judge("run", "p", "b.out", "--case", "c").Wants(1, "name it c.out")
	u.WantsCE([]string{"such as a.out or output_a.txt", "mine.txt"}, "p", "mine.txt")
}

func TestBinaryAndLargeOutputs(t *testing.T) {
	testkit.Slow(t)
	u := newOutputsUser(t, testkit.Files{
		"problems/p.yaml": "output_only: true\nbinary: true\nchecker: exact\nlimits: {output: 1KiB}\n",
		"mine/a.out":      "\r", "mine/b.out": "\r", "mine/c.out": strings.Repeat("x", 1025),
	})
	u.Write(testkit.Under("testcases/p", testkit.Files{
		"a.in": "1", "a.out": "\r", "b.in": "2", "b.out": "\n", "c.in": "3", "c.out": "x",
	}))
	u.WantsCases(u.WantsVerdict("WA", "p", "mine"), "a:AC b:WA c:OLE")
}

func TestTheJurysSolutionsAreProgramsOrOutputs(t *testing.T) {
	testkit.Slow(t)
	const spec = fixture.AmpleTime + `output_only: true
reference: outputs
solutions: [double.sh, right.zip, {program: half, expect: WA, score: 50}]
cases: [{name: a, stdin: 1}, {name: b, stdin: 2}]
`
	u := clitest.NewSetter(t, spec, testkit.Files{
		"double.sh": fixture.Script("read n; echo $((2 * n))"), "right.zip": testkit.Zip(t, rightOutputs),
		"reference/p/outputs/a.out": "2\n", "reference/p/half/output_b.txt": "4\n",
	})
	u.Judge("generate").Wants(1, "name it b.out")
	u.Write(testkit.Files{"reference/p/outputs/b.out": "4\n"})
	u.Judge("generate").Wants(0)
	u.WantsFiles(testkit.Files{"testcases/p/generated/b.out": "4\n"})
	u.Judge("verify", "--strict").Wants(0, "double.sh", "right.zip", "half")
	u.WantsVerdict("AC", "p", "reference/p/double.sh")

	u.Write(testkit.Files{"reference/p/half/output_b.txt": "5\n"})
	u.Judge("verify").Wants(1, "should score 50, but scores 0")
	u.Write(testkit.Files{"reference/p/half/output_b.txt": "4\n", "copy/problems/.gitkeep": ""})
	u.Judge("import", "problems/p.yaml", "--root", "copy").Wants(0)
	u.Judge("verify", "--strict", "--root", "copy").Wants(0, "double.sh", "right.zip", "half")
}

func TestOtherCommandsOnAnOutputOnlyProblem(t *testing.T) {
	testkit.Slow(t)
	u := newOutputsUser(t, testkit.Under("mine", rightOutputs))
	u.Judge("stress", "p", "mine").Wants(2, "output-only")
	u.Judge("mutate", "p").Wants(2, "output-only")
	u.Judge("export", "p", "--to", "kattis", "--out", "package").Wants(2, "output-only")
	u.Judge("show", "p").Wants(0, "only the outputs, such as a.out").Lacks("CPU time")

	u.Judge("export", "p", "--to", "handout", "--out", "bare").Wants(0, "no sample")
	u.WantsListing("bare", ".handout", "inputs")
	u.WantsListing("bare/inputs/p", "a.in", "b.in", "c.in", "d.in")

	u.Write(testkit.Files{"problems/p.yaml": strings.Replace(doubles, "name: a,", "name: a, sample: true,", 1)})
	u.Judge("export", "p", "--to", "handout", "--out", "kit").Wants(0)
	u.WantsFiles(testkit.Files{"kit/inputs/p/d.in": "4\n"})
	u.WantsListing("kit/testcases/p", "a.in", "a.out")
	u.WantsCases(u.WantsVerdict("AC", "p", "mine", "--root", "kit"), "a:AC")

	u.Write(testkit.Files{"problems/p.yaml": doubles + "secret_inputs: true\n"})
	u.Judge("export", "p", "--to", "handout", "--out", "secret").Wants(0)
	u.WantsListing("secret", ".handout")
}

func TestKeysThatNeedAProgramCannotGoWithOutputOnly(t *testing.T) {
	u := newOutputsUser(t, testkit.Files{
		"problems/p.yaml": doubles + "  - {name: e, args: [x], stdout: 1}\nio: {input: in}\nlanguages: [c]\n",
	})
	const conflict = `:" cannot go with "output_only: true"`
	u.Judge("show", "p").Wants(2, "args"+conflict, "io"+conflict, "languages"+conflict)
}

func TestContainmentOfOutputs(t *testing.T) {
	testkit.Slow(t)
	u := newOutputsUser(t, testkit.Files{"testcases/p/e.in": "5\n", "testcases/p/e.out": "31337\n"})
	answer := filepath.Join(u.Dir, "testcases/p/e.out")

	// Without a sandbox, a program that ran would leave its mark.
	mark := filepath.Join(u.Dir, "mark")
	program := fixture.Script("touch " + mark + "; read n; echo $((2 * n))")
	u.Write(testkit.Files{"mine.sh": program, "mine/a.out": program, "mine/run": program, "mine/main.sh": program})
	u.WantsCE([]string{"takes an output file"}, "p", "mine.sh", "--sandbox=none", "--language=binary")
	u.WantsVerdict("WA", "p", "mine", "--sandbox=none")
	if _, err := os.Stat(mark); err == nil {
		t.Error("what was handed in was run")
	}

	testkit.Must(t, os.Symlink(answer, filepath.Join(u.Dir, "mine/e.out")))
	u.Judge("run", "p", "mine").Wants(2, "e.out").Lacks("AC")

	var many []zipEntry
	for i := range 1001 {
		many = append(many, zipEntry{name: fmt.Sprint(i)})
	}
	right := zipEntry{name: "a.out", content: "2\n"}
	for cause, zipped := range map[string]string{
		"e.out, which is a link":      zipOf(t, right, zipEntry{"e.out", answer, fs.ModeSymlink}),
		"leads out of its zip":        zipOf(t, right, zipEntry{name: "../testcases/p/e.out"}),
		"holds a.out twice":           zipOf(t, right, zipEntry{name: "a.out", content: "3\n"}),
		"mine.zip holds a.out twice;": zipOf(t, right, zipEntry{name: "a.out/b.out"}),
		"more than 1000 files":        zipOf(t, many...),
		"unpacks to more than 256":    declaring(t, 257<<20),
		"is damaged at a.out":         declaring(t, 1),
		"is no zip":                   "2\n",
		"holds no files":              zipOf(t),
	} {
		u.Write(testkit.Files{"mine.zip": zipped})
		u.WantsCE([]string{cause}, "p", "mine.zip")
	}
	u.WantsFiles(testkit.Files{"testcases/p/e.out": "31337\n"})
}

// Several judges share the cores, and each checks outputs of every kind with a checker program.
func TestOutputsGetOneVerdictUnderLoad(t *testing.T) {
	testkit.Long(t)
	const judges, rounds = 4, 200
	occupyCores(t)
	spec := strings.Replace(doubles, "checker: exact", "checker: {program: check, protocol: kattis}", 1)
	u := clitest.NewUser(t, testkit.Files{
		"problems/p.yaml":   spec,
		"reference/p/check": fixture.Script(`read n; [ "$n" = "$(cat "$2")" ] && exit 42; exit 43`),
		// The checker leaves most of the second unread.
		"mine.zip": testkit.Zip(t, testkit.Files{
			"a.out": "2\r\n", "b.out": "4\n" + strings.Repeat("unread\n", 1<<15), "c.out": "7\n",
		}),
	})
	for i := range judges {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			t.Parallel()
			u := u.In(t)
			for range rounds / judges {
				u.WantsCases(u.WantsVerdict("WA", "p", "mine.zip"), "a:AC b:AC c:WA d:WA")
			}
		})
	}
}

func TestAProgramMayComeAsAZip(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "python3")
	u := newOutputsUser(t, testkit.Files{
		"problems/p.yaml": strings.Replace(doubles, "output_only: true\n", "", 1),
		"mine.zip": testkit.Zip(t, testkit.Under("wrapper", testkit.Files{
			"main.py": "from twice import twice\nprint(twice(int(input())))\n", "twice.py": "twice = lambda n: 2 * n\n",
		})),
	})
	u.WantsVerdict("AC", "p", "mine.zip")
}

// declaring returns a zip whose one file has two bytes, and claims another size.
func declaring(t *testing.T, size uint64) string {
	t.Helper()
	var content bytes.Buffer
	zipped := zip.NewWriter(&content)
	w, err := zipped.CreateRaw(&zip.FileHeader{Name: "a.out", CompressedSize64: 2, UncompressedSize64: size})
	testkit.Must(t, err)
	_, err = w.Write([]byte("2\n"))
	testkit.Must(t, err)
	testkit.Must(t, zipped.Close())
	return content.String()
}
