package worker_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/fixture"
	"queenside/judge/internal/testkit/servetest"
)

// If they shared the core case by case, the practice would end first, since it has fewer cases.
func TestARunningContestOvertakesPracticeThatFillsEverySlot(t *testing.T) {
	testkit.Slow(t)
	spec := func(cases int) string {
		lines := []string{fixture.AmpleTime + "cases:"}
		for i := range cases {
			lines = append(lines, fmt.Sprintf("- {stdin: %d 1, stdout: %d}", i, i+1))
		}
		return strings.Join(lines, "\n")
	}
	s := servetest.ServeSite(t, testkit.Files{
		"problems/old.yaml": spec(6), "contests/archive.yaml": servetest.OpenPractice + "problems: [old]\n",
		"problems/new.yaml": spec(8), "contests/cup.yaml": servetest.Running("icpc") + "problems: [new]\n",
	}, "-j1")
	ann, bo, jury := s.Join("ann"), s.Join("bo"), s.LogIn(s.Ready.Jury)
	const slow = "import time\ntime.sleep(0.5)\n" + fixture.SumPython
	for _, practising := range []*servetest.Visitor{ann.In("archive"), bo.In("archive")} {
		practising.AwaitText(fmt.Sprint("/api/v1/submissions/", practising.SubmitTo("old", slow)), `"judging"`)
	}
	cup := ann.In("cup")
	cup.AwaitVerdict(cup.SubmitTo("new", fixture.SumPython), "AC")
	jury.In("cup").Post("/jury/rejudges", "problem", "new").Wants(303)

	var order []string
	judged := regexp.MustCompile(`"msg":"judged".*"submission":(\d+)`)
	testkit.Eventually(t, "all four results are logged", func() bool {
		order = nil
		for _, match := range judged.FindAllStringSubmatch(s.Read("log"), -1) {
			order = append(order, match[1])
		}
		return len(order) == 4
	})
	if got := strings.Join(order, " "); order[0] != "3" || strings.Count(got, "3") != 2 {
		t.Errorf("the results are those of the submissions %s", got)
	}
}
