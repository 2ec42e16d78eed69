package tasktype_test

import (
	"fmt"
	"strings"
	"testing"

	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/clitest"
)

func TestCallsGiveOneVerdictUnderLoad(t *testing.T) {
	testkit.Long(t)
	occupyCores(t)
	const rounds = 200
	functions := testkit.Files{"functions.py": `print("loading")
def right(): return 1
def wrong(): return 2
def crashes(): return 1 // 0
def spins():
    while True: pass
`}
	for call, verdict := range map[string]string{"right": "AC", "wrong": "WA", "crashes": "RE", "spins": "TLE"} {
		t.Run(call, func(t *testing.T) {
			u := clitest.NewSolver(t, functions, "python3")
			header := longLimit
			if verdict == "TLE" {
				header = "limits: {time: 20ms}\n"
			}
			cases := strings.Repeat(fmt.Sprintf("  - {call: %s(), stdout: 1}\n", call), rounds)
			u.Write(testkit.Files{"problems/task.yaml": header + "languages: [python]\ncases:\n" + cases})
			judged := u.WantsVerdict(verdict, "task", "functions.py").Cases
			if len(judged) != rounds {
				t.Fatalf("%d cases were judged, want %d", len(judged), rounds)
			}
			for _, c := range judged {
				if c.Verdict != verdict {
					t.Errorf("case %s is %s %q, want %s", c.Name, c.Verdict, c.Message, verdict)
				}
			}
		})
	}
}
