package native_test

import (
	"fmt"
	"testing"

	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/clitest"
	"queenside/judge/internal/testkit/fixture"
)

// echoer prints its arguments, and then its data.
var echoer = fixture.Script(`echo "$@"; cat input.txt`)

func TestKeysThatCannotWork(t *testing.T) {
	testkit.Slow(t)
	const one = "cases: [{stdin: 1, stdout: 2}]\n"
	u := clitest.NewSetter(t, one, testkit.Files{"testcases/p/a.txt": "", "testcases/p/b/a.txt": ""})
	for spec, want := range map[string]string{
		one + "languages: [pyton]":                           `unknown language "pyton"`,
		one + "languages: []":                                "names no language",
		one + "points: -1":                                   "cannot be the problem's points",
		one + "data: [absent.txt]":                           "there is no file testcases/p/absent.txt",
		one + "data: [b]":                                    "testcases/p/b cannot be read",
		one + "data: [../q/1.out]":                           "not a path inside",
		one + "data: [a.txt, b/a.txt]":                       "two of these files",
		one + "data: a.txt\nio: {output: a.txt}":             "data and io both",
		one + "attachments: [solution.sh]":                   "this is the reference solution",
		one + "checker: {mode: regex, tolerance: 1}":         "cannot have a tolerance",
		one + "points: 5\ngroups: [{name: g, points: 1}]":    "remove points or groups",
		`cases: [{args: ["\0"], stdout: 1}]`:                 "null character",
		"checker: regex\ncases: [{stdin: 1, stdout: a(}]":    "not an RE2 pattern",
		"checker: regex\ncases: [{stdin: 1}]":                "needs a pattern",
		"checker: contains\ncases: [{stdin: 1, stdout: ''}]": "the answer is blank",
	} {
		u.Write(testkit.Files{"problems/p.yaml": spec + "\n"})
		u.Judge("run", "p").Wants(2, want)
	}
}

func TestGeneratedAnswersFollowArgsAndData(t *testing.T) {
	testkit.Slow(t)
	spec := fixture.AmpleTime + `points: 20
data: [input.txt]
cases:
  - {name: shown, sample: true, args: [a b, c]}
  - {name: other, args: d}
  - {name: own, args: d, data: own/input.txt}
`
	u := clitest.NewSetter(t, spec, testkit.Files{
		"solution.sh": echoer, "testcases/p/input.txt": "\uFEFFshared\r\n", "testcases/p/own/input.txt": "own\n",
	})
	u.Judge("generate").Wants(0)
	u.WantsFiles(testkit.Files{
		"testcases/p/generated/shown.out": "a b c\nshared\n", "testcases/p/generated/own.out": "d\nown\n",
	})
	u.ChangesNothing("generate").Wants(0)
	u.Judge("verify").Wants(0).Lacks("duplicate")
	u.WantsPoints("AC", "20/20", "p")
	u.Judge("show", "p").Wants(0, "'a b' c", "input.txt", "shared")
	u.Judge("run", "p", "--samples").Wants(0, "shown").Lacks("other")
	u.Judge("stress", "p", "reference/p/solution.sh").Wants(2, "has args or data")
	u.Judge("export", "p", "--out", "package").Wants(2, "args or data")

	u.Write(testkit.Files{"testcases/p/input.txt": "changed\n"})
	u.Judge("run", "p").Wants(2, "generated for other args or data").Lacks(`"own"`)
	u.Judge("verify").Wants(1, "is stale")
	u.Judge("generate").Wants(0)
	u.WantsFiles(testkit.Files{"testcases/p/generated/other.out": "d\nchanged\n"})
}

func TestCasesWithTheSameArgsAreDuplicates(t *testing.T) {
	testkit.Slow(t)
	spec := fixture.AmpleTime + "cases: [{args: a, stdout: a}, {args: b, stdout: b}, {args: a, stdout: a}]\n"
	u := clitest.NewSetter(t, spec, testkit.Files{"solution.sh": fixture.Script(`echo "$@"`)})
	u.Judge("verify").Wants(0, "the case 3 is a duplicate of 1").Lacks("the case 2")
	u.Judge("run", "p", "--samples").Wants(2, "has no samples")
}

func TestGenerateNeverReplacesWhatIsSought(t *testing.T) {
	testkit.Slow(t)
	for _, mode := range []string{"contains", "regex"} {
		t.Run(mode, func(t *testing.T) {
			spec := fixture.AmpleTime + "checker: " + mode + "\ncases: [{stdin: 1, stdout: odd}, {name: two}]\n"
			u := clitest.NewSetter(t, spec, testkit.Files{
				"solution.sh":        fixture.Script("echo It is odd"),
				"testcases/p/two.in": "3\n", "testcases/p/two.out": "is odd\n",
			})
			u.ChangesNothing("generate").Wants(0)
			u.Edit(testkit.Files{"solution.sh": fixture.Script("echo It is even")})
			u.ChangesNothing("generate", "--update-inline").Wants(1, "the case 1", "the case two", "never replaced")
		})
	}
}

func TestAnswersThatCheckNothing(t *testing.T) {
	testkit.Slow(t)
	const spec = fixture.AmpleTime + "checker: numbers\ncases: [{stdin: 1%s}]\n"
	u := clitest.NewSetter(t, fmt.Sprintf(spec, ", stdout: none"), testkit.Files{
		"solution.sh": fixture.Script("echo none"),
	})
	u.Judge("run", "p", "reference/p/solution.sh").Wants(2, "the answer has no number")

	u.Write(testkit.Files{"problems/p.yaml": fmt.Sprintf(spec, `, stdout: ""`)})
	u.WantsVerdict("AC", "p", "reference/p/solution.sh")

	u.Write(testkit.Files{"problems/p.yaml": fmt.Sprintf(spec, "")})
	u.Judge("generate").Wants(0)
	u.Judge("run", "p", "reference/p/solution.sh").Wants(2, "the answer has no number")
	u.Judge("verify").Wants(1, "the answer has no number")
}

func TestArgsCannotGoWithFIFOs(t *testing.T) {
	spec := "interactor: {program: manager.sh, protocol: cms, fifos: true}\ncases: [{stdin: 1, args: x}]\n"
	u := clitest.NewSetter(t, spec, testkit.Files{"manager.sh": fixture.Script("echo 1")})
	u.Judge("show", "p").Wants(2, `"args:" cannot go with "fifos: true"`)
}
