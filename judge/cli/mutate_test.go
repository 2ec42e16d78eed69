package cli_test

import (
	"slices"
	"testing"

	"queenside/judge/internal/testkit"
	"queenside/reference"
)

type survivor struct {
	Line           int
	Change         string
	Counterexample *counterexample
}

type mutateReport struct {
	Mutants, Killed int
	Survivors       []survivor
}

func TestMutateProvesAndClosesAHole(t *testing.T) {
	testkit.Slow(t)
	u := newListSetter(t, listSample)
	var report mutateReport
	u.changesNothing("mutate", "list", "--format=json", "--budget=10m").wants(1).decode(&report)
	at := slices.IndexFunc(report.Survivors, func(s survivor) bool { return s.Line == 4 && s.Change == "long long → int" })
	if at < 0 || report.Survivors[at].Counterexample.Expected != "2147483648\n" || report.Killed+len(report.Survivors) != report.Mutants || report.Killed < 10 {
		t.Fatalf("%+v", report)
	}
	u.judge("mutate", "list", "--min-score=50", "--budget=10m", "--save").wants(0, "hole  reference/list/solution.c:4", "- long long sum = 0;", "+ int sum = 0;", "saved  testcases/list/mutant-1.in")
	u.grades("WA", "list", "narrow.c")
	u.judge("mutate", "list", "--budget=10m").wants(0, "no proven hole")
}

func TestMutateFindsTheBoundThatNoCaseTries(t *testing.T) {
	t.Parallel()
	testkit.Need(t, "python3")
	u := newUser(t, files{
		"problems/p.yaml":         roomy + "input: [{n: 1..3}]\ncases: [{stdin: 1, stdout: 'False'}, {stdin: 3, stdout: 'True'}]",
		"reference/p/solution.py": "print(int(input()) >= 2)\n",
	})
	u.judge("mutate", "p", "--budget=10m", "--save").wants(1, "+ print(int(input()) > 2)", "testcases/p/mutant-1.in")
	u.holds(files{"testcases/p/mutant-1.in": "2\n", "testcases/p/mutant-1.out": "True\n"})
}

func TestMutateRefusesWhatItCannotMeasure(t *testing.T) {
	u := newListSetter(t, `cases: [{stdin: "1\n1", stdout: 2}]`)
	u.write(files{"reference/sum/solution.sh": shell("echo 3")})
	u.judge("mutate", "list").wants(2, "gets WA as it is")
	u.judge("mutate", "sum").wants(2, "cannot be mutated")
	u.judge("mutate", "list", "--min-score=0.9").wants(2, "not a percentage")
	u.judge("mutate", "list", "--budget=30").wants(2, "such as 30s")
}

func TestSavedCasesCatchTheTypicalBoardFailures(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	testkit.Need(t, "go", "rustc", "gcc", "python3", "node")
	u := newUser(t, boardSample(t))
	wrong := []string{"two-winners.rs", "no-anti-diagonal.c", "rejects-double-line.py", "rejects-empty-board.js"}
	for _, name := range wrong {
		u.write(files{name: embedded(t, reference.Files, "board-validity/wrong/"+name)})
		u.grades("AC", "b", name)
	}
	u.judge("mutate", "b", "--save", "--budget=90s").wants(1)
	for _, name := range wrong {
		u.grades("WA", "b", name)
	}
}
