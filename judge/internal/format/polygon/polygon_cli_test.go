package polygon_test

import (
	"fmt"
	"testing"

	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/clitest"
	"queenside/judge/internal/testkit/fixture"
)

func TestPolygonStandardPackage(t *testing.T) {
	u := clitest.NewPolygonUser(t, fixture.PolygonParts{
		Jury: fixture.PolygonNcmp +
			`<validators><validator><source path="files/val"/></validator></validators><novelty/>`,
	}, testkit.Files{
		"p/files/val": fixture.Script(`read n; [ "$*" = "--testset tests" ] && [ "$n" -lt 3 ]`),
		"plus":        fixture.Script("read n; echo +$((2 * n))"),
	})
	u.ChangesNothing("verify", "./p").Wants(0, `"novelty" is ignored`)
	u.Judge("list", "--root", "p").Wants(0, "Twice", "20 s", "256 MiB")
	u.WantsPoints("AC", "100/100", "./p", "right")
	u.WantsPoints("WA", "0/100", "./p", "plus")
	u.Write(testkit.Files{"p/tests/02": "3\n", "p/tests/02.a": "7\n"})
	u.WantsVerdict("WA", "./p", "right")
	u.Judge("verify", "./p").Wants(1, "files/val")
}

func TestPolygonGroups(t *testing.T) {
	const groups = `<group name="a" points-policy="each-test"/><group name="none" points-policy="each-test"/>
<group name="b" points-policy="complete-group">
<dependencies><dependency group="a"/><dependency group="none"/></dependencies></group>`
	u := clitest.NewPolygonUser(t, fixture.PolygonParts{
		Tests: fixture.PolygonTests("a:10", "a:10", "b:0", "b:80.0"), Groups: groups,
	}, fixture.Merge(testkit.Files{
		"but2": fixture.DoublerBut("2"), "but3": fixture.DoublerBut("3"),
	}, testkit.Under("uneven", fixture.PolygonPackage(fixture.PolygonParts{
		Tests: fixture.PolygonTests("b:50", "a:7.5", "a:2.5", ":5"), Groups: groups,
	})), testkit.Under("pointless", fixture.PolygonPackage(fixture.PolygonParts{
		Tests: fixture.PolygonTests("a:", "a:", "b:", "b:"), Groups: groups,
	}))))
	u.WantsPoints("WA", "10/100 a:10 b:0", "./p", "but2")
	u.WantsPoints("WA", "20/100 a:20 b:0", "./p", "but3")
	u.WantsPoints("AC", "65/65 b:50 a:10", "./uneven", "right")
	u.WantsPoints("WA", "12.5/65 b:0 a:7.5", "./uneven", "but3")
	u.WantsPoints("WA", "75/100", "./pointless", "but3")
}

func TestPolygonCheckerPoints(t *testing.T) {
	parts := fixture.PolygonParts{Tests: fixture.PolygonTests("a:20", "b:80"), Jury: fixture.PolygonCustom}
	u := clitest.NewPolygonUser(t, parts, testkit.Files{
		"p/files/check": fixture.Script("# checker.group()\n" + `[ "$7" = a ] && exit 0; echo points 10 >&2; exit 7`),
	})
	u.WantsPoints("PC", "30/100 a:20 b:10", "./p", "right")
	parts.Judging = `treat-points-from-checker-as-percent="true"`
	u.Write(testkit.Under("p", fixture.PolygonPackage(parts)))
	u.WantsPoints("PC", "28/100 a:20 b:8", "./p", "right")
}

func TestPolygonTags(t *testing.T) {
	tagged := func(tag, name, extra string) string {
		return fmt.Sprintf(`<solution tag=%q><source path="solutions/%s"/><extra-tags>%s</extra-tags></solution>`, tag,
			name, extra)
	}
	parts := fixture.PolygonParts{
		Tests: fixture.PolygonTests("a:50", "b:50"),
		Solutions: tagged("wrong-answer", "wa", `<extra-tag group="a" tag="accepted"/>`) +
			tagged("rejected", "re", "") + tagged("time-limit-exceeded-or-accepted", "ok", "") + tagged("do-not-run",
			"absent", "") +
			`<solution tag="accepted"><source path="solutions/old.py" type="python.2"/></solution>`,
	}
	u := clitest.NewPolygonUser(t, parts, testkit.Files{
		"p/solutions/wa": fixture.DoublerBut("2"), "p/solutions/re": fixture.Script("exit 1"),
		"p/solutions/ok": fixture.Doubler,
	})
	u.Judge("verify", "./p").Wants(0, "Python 2")
	for _, wrong := range []string{
		fixture.Doubler, fixture.DoublerBut("1"), fixture.Script("read n; [ $n = 1 ] && echo 2"),
	} {
		u.Write(testkit.Files{"p/solutions/wa": wrong})
		u.Judge("verify", "./p").Wants(1, "solutions/wa should")
	}
}

func TestPolygonInteractorFeedsTheChecker(t *testing.T) {
	testkit.Slow(t)
	u := clitest.NewPolygonUser(t, fixture.PolygonParts{
		Jury: fixture.PolygonNcmp + `<interactor><source path="files/talk"/></interactor>`,
	}, testkit.Files{
		"p/files/talk": fixture.Script(`cat "$1"; read reply; echo "$reply" > "$2"`), "wrong": fixture.DoublerBut("2"),
	})
	u.Judge("export", "./p", "--to=kattis", "--out=out").Wants(2, "ncmp follows its interactor")
	u.Judge("import", "./p", "--root=set").Wants(2, "ncmp follows its interactor")
	u.WantsVerdict("AC", "./p", "right")
	u.WantsVerdict("WA", "./p", "wrong")
}

func TestPolygonFiles(t *testing.T) {
	u := clitest.NewPolygonUser(t, fixture.PolygonParts{Judging: `input-file="input.txt" output-file="stdout"`},
		testkit.Files{"p/solutions/main": fixture.Script("read n < input.txt; echo $((2 * n))")})
	u.WantsVerdict("AC", "./p", "p/solutions/main")
	u.WantsVerdict("WA", "./p", "right")
}

func TestPolygonGraderFiles(t *testing.T) {
	testkit.Need(t, "gcc", "python3")
	resource := func(name, types string) string {
		return fmt.Sprintf(`<file path="files/%s" for-types=%q><stages><stage name="compile"/></stages><assets>`+
			`<asset name="solution"/></assets></file>`, name, types)
	}
	u := clitest.NewPolygonUser(t, fixture.PolygonParts{
		Resources: resource("grader.c", "c.*") + resource("lib.py", "python.*"),
	}, testkit.Files{
		"p/files/grader.c": "#include <stdio.h>\nint twice(int);\n" +
			"int main(void) { int n; if (scanf(\"%d\", &n) == 1) printf(\"%d\\n\", twice(n)); }",
		"p/files/lib.py": "n = int(input())", "a.c": "int twice(int n) { return 2 * n; }",
		"a.py": "import lib\nprint(2 * lib.n)",
	})
	u.WantsVerdict("AC", "./p", "a.c")
	u.WantsVerdict("AC", "./p", "a.py")
}

func TestPolygonGeneratorThatWritesSeveralTests(t *testing.T) {
	testkit.Slow(t)
	const tests = `<test/><test cmd="gen 7" from-file="2"/><test cmd="gen 7" from-file="%d"/>`
	u := clitest.NewPolygonUser(t, fixture.PolygonParts{Tests: fmt.Sprintf(tests, 3)}, testkit.Files{
		"p/files/gen": fixture.Script("echo 5; echo $1 >2; echo 9 >03"), "but9": fixture.DoublerBut("9"),
	})
	u.WantsCases(u.WantsVerdict("WA", "./p", "but9"), "1:AC 2:AC 3:WA")
	u.Write(testkit.Under("p", fixture.PolygonPackage(fixture.PolygonParts{Tests: fmt.Sprintf(tests, 4)})))
	u.Write(testkit.Files{"p/files/gen": fixture.Script("echo 7 >2")})
	u.Judge("run", "./p", "right").Wants(3, `wrote no file named "4"`)
}

func TestPolygonRefusals(t *testing.T) {
	u := clitest.NewPolygonUser(t, fixture.PolygonParts{}, nil)
	needs := func(group, need string) string {
		return fmt.Sprintf(`<group name=%q><dependencies><dependency group=%q/></dependencies></group>`, group, need)
	}
	for want, parts := range map[string]fixture.PolygonParts{
		"above 2 is not supported":  {Judging: `run-count="3"`},
		"a scorer is not supported": {Jury: fixture.PolygonNcmp + "<scorer/>"},
		"no generator makes it":     {Tests: `<test/><test method="manual"/>`},
		"files/check: ":             {Jury: fixture.PolygonCustom},
		"needs itself": {
			Tests: fixture.PolygonTests("a:1", "b:1"), Groups: needs("a", "b") + needs("b", "a"),
		},
		"is not a number":          {Tests: fixture.PolygonTests("a:1e999999999")},
		"is not a Polygon problem": {Tests: "<test>"},
	} {
		u.Write(testkit.Under("p", fixture.PolygonPackage(parts)))
		u.Judge("run", "./p", "right").Wants(2, want)
	}
}
