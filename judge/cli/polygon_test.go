package cli_test

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"queenside/judge/internal/testkit"
)

// polygonParts are pieces of a problem.xml. The zero value gives a standard package that doubles a number.
type polygonParts struct{ judging, tests, groups, resources, jury, solutions string }

func polygonPackage(parts polygonParts) files {
	const descriptor = `<?xml version="1.0" encoding="utf-8"?>
<problem short-name="twice"><names><name language="russian" value="Дважды"/><name language="english" value="Twice"/></names>
<judging %s><testset name="pretests"><time-limit>1</time-limit></testset>
<testset name="tests"><time-limit>20000</time-limit><memory-limit>268435456</memory-limit>
<input-path-pattern>tests/%%02d</input-path-pattern><answer-path-pattern>tests/%%02d.a</answer-path-pattern>
<tests>%s</tests><groups>%s</groups></testset></judging>
<files><resources>%s</resources><executables><executable><source path="files/gen"/></executable></executables></files>
<assets>%s<solutions><solution tag="main"><source path="solutions/main"/></solution>%s</solutions></assets></problem>`
	return files{
		"problem.xml": fmt.Sprintf(descriptor, parts.judging, cmp.Or(parts.tests, `<test method="manual" sample="true"/><test method="generated" cmd="gen 2"/>`),
			parts.groups, parts.resources, cmp.Or(parts.jury, standardNcmp), parts.solutions),
		"tests/01": "1\r\n", "files/gen": shell(`echo "$1"`), "solutions/main": doubler,
	}
}

const (
	standardNcmp  = `<checker name="std::ncmp.cpp" type="testlib"><source path="files/absent.cpp"/></checker>`
	polygonCustom = `<checker type="testlib"><source path="files/check"/></checker>`
)

// polygonTests takes "group:points" for each test. The input of each is its number.
func polygonTests(tests ...string) (xml string) {
	for i, test := range tests {
		group, points, _ := strings.Cut(test, ":")
		xml += fmt.Sprintf(`<test cmd="gen %d" group=%q points=%q/>`, i+1, group, points)
	}
	return xml
}

func newPolygonUser(t *testing.T, parts polygonParts, more files) *user {
	t.Parallel()
	return newUser(t, together(testkit.Under("p", polygonPackage(parts)), files{"right": doubler}, more))
}

func TestPolygonStandardPackage(t *testing.T) {
	u := newPolygonUser(t, polygonParts{jury: standardNcmp + `<validators><validator><source path="files/val"/></validator></validators><novelty/>`}, files{
		"p/files/val": shell(`read n; [ "$*" = "--testset tests" ] && [ "$n" -lt 3 ]`), "plus": shell("read n; echo +$((2 * n))"),
	})
	u.changesNothing("verify", "./p").wants(0, `"novelty" is ignored`)
	u.judge("list", "--root", "p").wants(0, "Twice", "20 s", "256 MiB")
	u.earns("AC", "100/100", "./p", "right")
	u.earns("WA", "0/100", "./p", "plus")
	u.write(files{"p/tests/02": "3\n", "p/tests/02.a": "7\n"})
	u.grades("WA", "./p", "right")
	u.judge("verify", "./p").wants(1, "files/val")
}

func TestPolygonGroups(t *testing.T) {
	const groups = `<group name="a" points-policy="each-test"/><group name="none" points-policy="each-test"/>
<group name="b" points-policy="complete-group"><dependencies><dependency group="a"/><dependency group="none"/></dependencies></group>`
	u := newPolygonUser(t, polygonParts{tests: polygonTests("a:10", "a:10", "b:0", "b:80.0"), groups: groups}, together(
		files{"but2": doublerBut("2"), "but3": doublerBut("3")},
		testkit.Under("uneven", polygonPackage(polygonParts{tests: polygonTests("b:50", "a:7.5", "a:2.5", ":5"), groups: groups})),
		testkit.Under("pointless", polygonPackage(polygonParts{tests: polygonTests("a:", "a:", "b:", "b:"), groups: groups})),
	))
	u.earns("WA", "10/100 a:10 b:0", "./p", "but2")
	u.earns("WA", "20/100 a:20 b:0", "./p", "but3")
	u.earns("AC", "65/65 b:50 a:10", "./uneven", "right")
	u.earns("WA", "12.5/65 b:0 a:7.5", "./uneven", "but3")
	u.earns("WA", "75/100", "./pointless", "but3")
}

func TestPolygonCheckerPoints(t *testing.T) {
	parts := polygonParts{tests: polygonTests("a:20", "b:80"), jury: polygonCustom}
	u := newPolygonUser(t, parts, files{"p/files/check": shell("# checker.group()\n" + `[ "$7" = a ] && exit 0; echo points 10 >&2; exit 7`)})
	u.earns("PC", "30/100 a:20 b:10", "./p", "right")
	parts.judging = `treat-points-from-checker-as-percent="true"`
	u.write(testkit.Under("p", polygonPackage(parts)))
	u.earns("PC", "28/100 a:20 b:8", "./p", "right")
}

func TestPolygonTags(t *testing.T) {
	tagged := func(tag, name, extra string) string {
		return fmt.Sprintf(`<solution tag=%q><source path="solutions/%s"/><extra-tags>%s</extra-tags></solution>`, tag, name, extra)
	}
	parts := polygonParts{tests: polygonTests("a:50", "b:50"), solutions: tagged("wrong-answer", "wa", `<extra-tag group="a" tag="accepted"/>`) +
		tagged("rejected", "re", "") + tagged("time-limit-exceeded-or-accepted", "ok", "") + tagged("do-not-run", "absent", "") +
		`<solution tag="accepted"><source path="solutions/old.py" type="python.2"/></solution>`}
	u := newPolygonUser(t, parts, files{"p/solutions/wa": doublerBut("2"), "p/solutions/re": shell("exit 1"), "p/solutions/ok": doubler})
	u.judge("verify", "./p").wants(0, "Python 2")
	for _, wrong := range []string{doubler, doublerBut("1"), shell("read n; [ $n = 1 ] && echo 2")} {
		u.write(files{"p/solutions/wa": wrong})
		u.judge("verify", "./p").wants(1, "solutions/wa should")
	}
}

func TestPolygonInteractorFeedsTheChecker(t *testing.T) {
	u := newPolygonUser(t, polygonParts{jury: standardNcmp + `<interactor><source path="files/talk"/></interactor>`}, files{
		"p/files/talk": shell(`cat "$1"; read reply; echo "$reply" > "$2"`), "wrong": doublerBut("2"),
	})
	u.judge("export", "./p", "--to=kattis", "--out=out").wants(2, "ncmp follows its interactor")
	u.judge("import", "./p", "--root=set").wants(2, "ncmp follows its interactor")
	u.grades("AC", "./p", "right")
	u.grades("WA", "./p", "wrong")
}

func TestPolygonFiles(t *testing.T) {
	u := newPolygonUser(t, polygonParts{judging: `input-file="input.txt" output-file="stdout"`}, files{"p/solutions/main": shell("read n < input.txt; echo $((2 * n))")})
	u.grades("AC", "./p", "p/solutions/main")
	u.grades("WA", "./p", "right")
}

func TestPolygonGraderFiles(t *testing.T) {
	testkit.Need(t, "gcc", "python3")
	resource := func(name, types string) string {
		return fmt.Sprintf(`<file path="files/%s" for-types=%q><stages><stage name="compile"/></stages><assets><asset name="solution"/></assets></file>`, name, types)
	}
	u := newPolygonUser(t, polygonParts{resources: resource("grader.c", "c.*") + resource("lib.py", "python.*")}, files{
		"p/files/grader.c": "#include <stdio.h>\nint twice(int);\nint main(void) { int n; if (scanf(\"%d\", &n) == 1) printf(\"%d\\n\", twice(n)); }",
		"p/files/lib.py":   "n = int(input())", "a.c": "int twice(int n) { return 2 * n; }", "a.py": "import lib\nprint(2 * lib.n)",
	})
	u.grades("AC", "./p", "a.c")
	u.grades("AC", "./p", "a.py")
}

func TestPolygonRefusals(t *testing.T) {
	u := newPolygonUser(t, polygonParts{}, nil)
	needs := func(group, need string) string {
		return fmt.Sprintf(`<group name=%q><dependencies><dependency group=%q/></dependencies></group>`, group, need)
	}
	for want, parts := range map[string]polygonParts{
		"(run-count) is not supported": {judging: `run-count="2"`},
		"a scorer is not supported":    {jury: standardNcmp + "<scorer/>"},
		"writes several tests":         {tests: `<test/><test cmd="gen" from-file="2"/>`},
		"no generator makes it":        {tests: `<test/><test method="manual"/>`},
		"files/check: ":                {jury: polygonCustom},
		"needs itself":                 {tests: polygonTests("a:1", "b:1"), groups: needs("a", "b") + needs("b", "a")},
		"is not a number":              {tests: polygonTests("a:1e999999999")},
		"is not a Polygon problem":     {tests: "<test>"},
	} {
		u.write(testkit.Under("p", polygonPackage(parts)))
		u.judge("run", "./p", "right").wants(2, want)
	}
}
