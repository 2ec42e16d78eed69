package cli_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestEqualSharesAddUp(t *testing.T) {
	u := newSolver(t, files{
		"problems/seven.yaml": roomy + "cases:\n" + manyCases(7, "1", "1"), "problems/many.yaml": roomy + "cases:\n" + manyCases(103, "1", "1"),
		"problems/thirds.yaml": roomy + "cases:\n  - {sample: true, stdin: 1, stdout: 1}\n" + manyCases(2, "1", "1") + manyCases(1, "1", "2"),
		"problems/sample.yaml": roomy + "cases: [{sample: true, stdin: 1, stdout: 1}]",
	})
	u.scored(u.grades("AC", "seven", "echo"), 100)
	u.scored(u.grades("AC", "many", "echo"), 100)
	u.scored(u.grades("WA", "thirds", "echo"), 66.67)
	u.scored(u.grades("AC", "sample", "echo"), 100)
}

func TestGroupsAndNeeds(t *testing.T) {
	u := newSolver(t, files{"problems/p.yaml": roomy + `groups:
  - {name: free, points: 0}
  - {name: all, points: 10}
  - {name: each, points: 20, scoring: each, needs: [free]}
  - {name: blocked, points: 30, needs: [each]}
  - {name: beyond, points: 40, needs: [blocked]}
cases:
  - {group: free, stdin: 1, stdout: 1}
  - {group: all, stdin: 1, stdout: 1}
  - {group: all, stdin: 1, stdout: 2}
  - {group: each, stdin: 1, stdout: 2}
  - {group: each, stdin: 1, stdout: 1}
  - {group: each, stdin: 1, stdout: 1}
  - {group: blocked, stdin: 1, stdout: 1}
  - {group: beyond, stdin: 1, stdout: 1}
`})
	report := u.grades("WA", "p", "echo")
	u.scored(report, 13.33)
	const want = "[{free AC 0 0} {all WA 0 10} {each WA 13.33 20} {blocked AC 0 30} {beyond AC 0 40}]"
	if got := fmt.Sprint(report.Groups); got != want {
		t.Errorf("the groups are %s, want %s", got, want)
	}
	u.judge("run", "p", "echo").wants(1, "13.33/100", "needs each")
}

func TestTheFirstFailureInOrderDecides(t *testing.T) {
	u := newSolver(t, files{"problems/p.yaml": roomy})
	// The earlier failure is the later to end, and comes second by the alphabet.
	for name, script := range map[string]string{"1": "echo 3", "2": "sleep 0.2; echo 4", "10": "exit 1", "11": "echo 3"} {
		u.write(files{"testcases/p/" + name + ".in": script, "testcases/p/" + name + ".out": "3"})
	}
	u.env = append(u.env, "GOMAXPROCS=8")
	for _, jobs := range []string{"-j1", "-j8"} {
		report := u.grades("WA", "p", "obey", jobs)
		u.ran(report, "1:AC 2:WA 10:RE 11:AC")
		u.scored(report, 50)
		report = u.grades("WA", "p", "obey", jobs, "--fail-fast")
		u.ran(report, "1:AC 2:WA 10:SKIP 11:SKIP")
		u.scored(report, 25)
	}
	u.ran(u.grades("RE", "p", "obey", "--case", "11", "--case", "10"), "10:RE 11:AC")
	u.ran(u.grades("AC", "p", "obey", "--case", "1,11"), "1:AC 11:AC")
	u.judge("run", "p", "obey", "--case", "12").wants(2, `no case "12"`)
}

func TestTheDigestFollowsTheCases(t *testing.T) {
	u := newSolver(t, files{"problems/p.yaml": roomy, "testcases/p/1.in": "1", "testcases/p/1.out": "1"})
	first := u.grades("AC", "p", "echo").ProblemDigest
	if again := u.grades("AC", "p", "echo").ProblemDigest; again != first || strings.Trim(first, "0") == "" {
		t.Errorf("one problem has the digests %q and %q", first, again)
	}
	u.write(files{"testcases/p/1.out": "2"})
	if u.grades("WA", "p", "echo").ProblemDigest == first {
		t.Error("a changed answer kept the digest")
	}
}
