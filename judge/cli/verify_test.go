package cli_test

import (
	"encoding/xml"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"queenside/judge/internal/testkit"
)

const twoCases = "cases: [{name: a, stdin: 1, stdout: 2}, {name: b, stdin: 2, stdout: 4}]\n"

const twoGroups = `groups: [{name: small, points: 40}, {name: large, points: 60}]
cases: [{name: a, group: small, stdin: 1, stdout: 2}, {name: b, group: large, stdin: 2, stdout: 4}]
`

func TestEachDefectIsFoundAtItsLine(t *testing.T) {
	t.Parallel()
	compare := `cmp -s "$2" "$3"`
	for name, c := range map[string]struct {
		spec string
		have files
		code int
		want []string
	}{
		"sound":       {twoCases, nil, 0, nil},
		"broken spec": {"tilte: x\n" + twoCases, nil, 1, []string{`error problems/p.yaml:1: unknown key "tilte"`}},
		"invalid input": {"validator: v.sh\n", files{"v.sh": shell(`read n; [ "$n" = 1 ] || { echo n is not 1 >&2; exit 1; }`), "testcases/p/x.in": "2\n", "testcases/p/x.out": "4\n"},
			1, []string{"error testcases/p/x.in:1: the validator reference/p/v.sh refuses the input of the case x: n is not 1"}},
		"validator crashes": {"validator: v.sh\n" + twoCases, files{"v.sh": shell("kill -SEGV $$")},
			3, []string{"error problems/p.yaml:1: judge error: on the case a, the validator reference/p/v.sh crashed"}},
		"missing input": {"cases:\n- {name: a, generate: gen.sh 1}\n", nil,
			1, []string{"error problems/p.yaml:2: testcases/p/generated/a.in is missing; run `judge generate`"}},
		"missing answer": {"", files{"testcases/p/x.in": "1\n"}, 1, []string{"error testcases/p/x.in:1: testcases/p/x.out is missing"}},
		"stale input": {"cases:\n- {name: a, generate: gen.sh 1}\n", files{generated + "a.in": "2\n", generated + "a.out": "4\n"},
			1, []string{"error problems/p.yaml:2: testcases/p/generated/a.in is stale"}},
		"leftover": {twoCases, files{generated + "old.in": "2\n"}, 1, []string{"error testcases/p/generated/old.in:1: this generated file belongs to no case"}},
		"wrong stored answer": {"", files{"testcases/p/x.in": "1\n", "testcases/p/x.out": "3\n"},
			1, []string{"error testcases/p/x.out:1: the reference fails the answer of the case x (WA: line 1: expected 3, got 2)"}},
		"wrong inline answer": {"cases:\n- stdin: 1\n  stdout: 3\n", nil, 1, []string{"error problems/p.yaml:3: the reference fails the answer of the case 1"}},
		"reference crashes": {"cases:\n- {stdin: 1, stdout: 2}\n", files{"solution.sh": shell("exit 5")},
			1, []string{"error problems/p.yaml:2: the reference reference/p/solution.sh gets RE on the case 1: exited with code 5"}},
		"wrong solution passes": {"solutions:\n- {program: s.sh, expect: [WA, RE]}\n" + twoCases, files{"s.sh": doubler},
			1, []string{"error problems/p.yaml:2: reference/p/s.sh should get WA or RE, but gets AC, so no case catches it"}},
		"right solution fails": {"solutions: [s.sh]\n" + twoCases, files{"s.sh": shell("echo 2")},
			1, []string{"error problems/p.yaml:1: reference/p/s.sh should get AC, but gets WA on the case b: line 1: expected 4, got 2"}},
		"other score": {"solutions: [{program: s.sh, expect: WA, score: 60}]\n" + twoGroups, files{"s.sh": shell("echo 2")},
			1, []string{"error problems/p.yaml:1: reference/p/s.sh should score 60, but scores 40"}},
		"other group": {"solutions: [{program: s.sh, groups: {small: AC, large: TLE}}]\n" + twoGroups, files{"s.sh": shell("echo 2")},
			1, []string{"error problems/p.yaml:1: in the group large, reference/p/s.sh should get TLE, but gets WA on the case b"}},
		"checker rejects the answer": {"checker: c.sh\n", files{"c.sh": shell(`[ "$(cat "$2")" = 2 ]`), "testcases/p/x.in": "1\n", "testcases/p/x.out": "two\n"},
			1, []string{"error testcases/p/x.out:1: the checker reference/p/c.sh rejects the answer itself on the case x"}},
		"checker crashes": {"checker: c.sh\n" + twoCases, files{"c.sh": shell("kill -ABRT $$")},
			3, []string{"error problems/p.yaml:1: judge error: given the answer itself on the case a, the checker reference/p/c.sh crashed"}},
		"checker accepts nothing": {"checker: c.sh\n" + twoCases, files{"c.sh": shell(`[ ! -s "$2" ] || ` + compare)},
			0, []string{"warning problems/p.yaml:1: the checker reference/p/c.sh accepts empty output on the case a"}},
		"checker accepts garbage": {"checker: c.sh\n" + twoCases, files{"c.sh": shell(`[ -s "$2" ]`)},
			0, []string{"warning problems/p.yaml:1: the checker reference/p/c.sh accepts garbage on the case a"}},
		"checker chokes": {"checker: c.sh\n" + twoCases, files{"c.sh": shell(`[ -s "$2" ] || exit 3; ` + compare)},
			0, []string{"warning problems/p.yaml:1: empty output would get a contestant a judge error"}},
		"interactor accepts all": {"interactor: i.sh\ncases: [{stdin: 1}]\n", files{"i.sh": shell("echo 1")},
			0, []string{"warning problems/p.yaml:1: the interactor reference/p/i.sh accepts a solution that says nothing", "warning problems/p.yaml:1: the interactor reference/p/i.sh accepts garbage"}},
		"validator accepts garbage": {"validator: v.sh\n" + twoCases, files{"v.sh": shell(":")},
			0, []string{"warning problems/p.yaml:1: the validator reference/p/v.sh accepts garbage"}},
		"duplicate": {twoCases, files{"testcases/p/x.in": "2\r\n", "testcases/p/x.out": "4\n"}, 0, []string{"warning testcases/p/x.in:1: the case x is a duplicate of b"}},
		"unlisted":  {twoCases, files{"reference/p/wrong/old.cpp": "", "notes.txt": ""}, 0, []string{"warning reference/p/wrong/old.cpp:1: nothing lists this program"}},
		"wide tolerance": {"checker: {relative: 1e-6}\ncases: [{stdin: 500000000, stdout: 1000000000}]\n", nil,
			0, []string{"warning problems/p.yaml:2: the tolerance lets the integers next to 1000000000 pass"}},
	} {
		t.Run(name, func(t *testing.T) {
			u := newSetter(t, c.spec+roomy, c.have)
			u.finds(c.code, c.want...)
			u.finds(c.code, c.want...) // from the cache
			if c.code == 0 {
				u.judge("verify", "--strict").wants(min(1, len(c.want)))
			}
		})
	}
}

// spinC uses the CPU time that it is told to, however busy the machine is.
func spinC(milliseconds string) string {
	return "#include <stdio.h>\n#include <time.h>\nint main(void) { while (clock() < " + milliseconds + " * (CLOCKS_PER_SEC / 1000)); puts(\"2\"); }\n"
}

func TestATimeLimitNeedsRoomOnBothSides(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "gcc")
	u := newSetter(t, "limits: {time: 400ms}\nsolutions:\n- fast.c\n- {program: slow.c, expect: TLE}\ncases: [{stdin: 1, stdout: 2}]", files{"fast.c": spinC("250"), "slow.c": spinC("9999")})
	u.finds(0, "warning problems/p.yaml:3: the time limit of 400 ms is too close to the slowest accepted solution: reference/p/fast.c takes")
	u.judge("verify").wants(0, "the suggested limit is 800 ms")
	u.edit(files{"fast.c": spinC("0"), "slow.c": spinC("450")})
	u.finds(0, "warning problems/p.yaml:4: the time limit of 400 ms is too close to the fastest slow solution: reference/p/slow.c takes only")
	u.judge("verify").wants(0, "the suggested limit is 200 ms")
}

func TestVerifyShowsAGridAndEveryProblem(t *testing.T) {
	u := newSetter(t, roomy+"solutions: [{program: s.sh, expect: WA}]\n"+twoGroups, files{"s.sh": shell("echo 2"), "problems/a.yaml": "cases: []", "problems/z.yaml": "x: 1"})
	got := u.judge("verify").wants(1, "problems/a.yaml:1", "problems/z.yaml:1", "1 of 3 problems passed")
	if grid := `solution +small +large +score\nok +solution.sh +AC +\d+ ms +AC +\d+ ms +100\nok +s.sh +AC +\d+ ms +WA +\d+ ms +40\n`; !regexp.MustCompile(grid).MatchString(got.stdout) {
		t.Errorf("no grid in\n%s", got.stdout)
	}
	u.judge("verify", "p", "problems/p.yaml").wants(0, "1 of 1 problem passed")
}

func TestFindingsStayTextInEveryFormat(t *testing.T) {
	u := newSetter(t, roomy+"cases: [{stdin: 1, stdout: 2}]", files{"solution.sh": shell(`printf 'a\n::error::<b>100%%\000\033[0m' >&2; exit 1`), "a,b.py": ""})
	u.judge("verify").wants(1, `\x1b[0m`).lacks("\x1b")

	annotations := strings.Split(u.judge("verify", "--format=github").wants(1).stdout, "\n")
	u.mentions(annotations[0], "::error file=problems/p.yaml,line=2,", "%0A::error::<b>100%25")
	u.mentions(annotations[1], "::warning file=reference/p/a%2Cb.py,line=1,")

	var junit struct {
		Failures int      `xml:"failures,attr"`
		Texts    []string `xml:"testsuite>testcase>failure"`
	}
	testkit.Must(t, xml.Unmarshal([]byte(u.judge("verify", "--format=junit", "--strict").wants(1).stdout), &junit))
	if junit.Failures != 2 || len(junit.Texts) != 2 || !strings.Contains(junit.Texts[0], "<b>100%") {
		t.Errorf("the JUnit report has %+v", junit)
	}
}

func TestWatchVerifiesAgainOnSave(t *testing.T) {
	u := newSetter(t, roomy+twoCases, nil)
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	testkit.Must(t, err)
	defer log.Close()
	command := u.command("verify", "--watch")
	command.Stdout, command.Stderr = log, log
	testkit.Must(t, command.Start())
	defer func() { _ = command.Process.Signal(os.Interrupt); _ = command.Wait() }()
	shows := func(text string, times int) {
		testkit.Eventually(t, "it shows "+text, func() bool { return strings.Count(testkit.Read(t, log.Name()), text) >= times })
	}
	shows("1 of 1 problem passed", 1)
	u.edit(files{"solution.sh": shell("echo 2")})
	shows("the reference fails the answer of the case b", 1)
	u.write(files{"problems/p.yaml": "cases: ["})
	shows("0 of 1 problem passed", 2)
	u.edit(files{"solution.sh": doubler, "problems/p.yaml": roomy + twoCases})
	shows("1 of 1 problem passed", 2)
}
