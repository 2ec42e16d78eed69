package tasktype_test

import (
	"fmt"
	"strings"
	"testing"

	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/clitest"
)

// The input of a scripted multi-pass case has two lines of shell for each pass: the submission's, and the jury's.
// "again" asks for a pass on the lines that are left.
var scriptedPasses = testkit.Files{
	"reference/task/relay": `#!/bin/sh
input=$1 feedback=$3
say() { printf '%s\n' "$*" >>"$feedback"judgemessage.txt; }
next() { tail -n +3 "$input" >"$feedback"nextpass.in; }
again() { next; exit 42; }
{ read -r theirs; read -r own; } <"$input"
[ "$4" = talk ] && printf '%s\n' "$theirs"
eval "$own"
`,
	"player": scriptedSides["player"],
}

const (
	checkedPasses     = "passes: 3\nchecker: {program: relay, protocol: kattis}\n"
	interactivePasses = "passes: 3\ninteractor: {program: relay, protocol: kattis, args: talk}\n"
)

var passModes = map[string]string{"plain": checkedPasses, "interactive": interactivePasses}

func passes(name, verdict, message string, lines ...string) clitest.Case {
	return clitest.Case{name, strings.Join(lines, "\n"), "answer", verdict, message}
}

func inEachMode(t *testing.T, test func(u *clitest.User, header string)) {
	for name, header := range passModes {
		t.Run(name, func(t *testing.T) { test(clitest.NewSolver(t, scriptedPasses), header) })
	}
}

func TestPassesFollowTheKattisFormat(t *testing.T) {
	inEachMode(t, func(u *clitest.User, header string) {
		u.RunCases(longLimit+header, []clitest.Case{
			passes("one", "AC", "", ":", "exit 42"),
			passes("feedback stays", "AC", "5 6 answer",
				"echo 5", `read n; mkdir "$3"in; echo $n >"$3"in/.kept; again`,
				"echo 6", `read n; echo $n >>"$3"in/.kept; again`,
				":", `[ -e "$3"nextpass.in ] && exit 9; say $(cat "$3"in/.kept "$2"); exit 42`),
			passes("wrong later", "WA", "pass 2: no", ":", "say fine; again", ":", "say no; exit 43"),
			passes("wrong after much talk", "WA", "pass 2: no", ":", "say $(seq 3000); again", ":", "say no; exit 43"),
			passes("silent", "WA", "pass 2: rejected by the", ":", "say fine; again", ":", "exit 43"),
			passes("crash first", "RE", "pass 1: exited with code 9", "exit 9", "again", ":", "exit 9"),
		}, "player")
	})
}

func TestLimitsHoldForEachPass(t *testing.T) {
	testkit.Slow(t)
	const spin = "while :; do :; done"
	inEachMode(t, func(u *clitest.User, header string) {
		u.RunCases("limits: {time: 100ms}\n"+header, []clitest.Case{
			// Together they pass the wall-clock limit of 1.2 s.
			passes("slow in all", "AC", "", "sleep 0.5", "again", "sleep 0.5", "again", "sleep 0.5", "exit 42"),
			passes("slow in one", "TLE", "pass 2: needed more than", ":", "again", spin, "again", ":", "exit 42"),
		}, "player")
		u.RunCases("limits: {time: 600s, memory: 8MiB}\n"+header, []clitest.Case{
			passes("greedy", "MLE", "pass 2", ":", "again", "x=x; while :; do x=$x$x; done", "exit 42"),
		}, "player")
	})
}

func TestOnlyTheLastPassScores(t *testing.T) {
	testkit.Slow(t)
	inEachMode(t, func(u *clitest.User, header string) {
		report := u.RunCases(longLimit+header, []clitest.Case{
			passes("kept", "PC", "pass 2", ":", `echo 25 >"$3"score.txt; again`, ":", "exit 42"),
			passes("replaced", "AC", "", ":", `echo 0 >"$3"score.txt; again`, ":", `echo 50 >"$3"score.txt; exit 42`),
		}, "player")
		u.WantsScore(report, 75)
	})
}

func TestJuryFaultsInPasses(t *testing.T) {
	testkit.Slow(t)
	inEachMode(t, func(u *clitest.User, header string) {
		for cause, input := range map[string]string{
			"the problem allows 3": strings.Repeat(":\nagain\n", 3),
			"and then rejected":    ":\nnext; exit 43",
			"in pass 2, the":       ":\nagain\n:\nexit 0",
			"or 1000 files":        ":\n" + `for i in $(seq 1000); do : >"$3"$i; done; again`,
		} {
			u.WantsJuryFault(longLimit+header, input, []string{cause}, "player")
		}
	})
}

func TestResultsShowThePasses(t *testing.T) {
	testkit.Slow(t)
	inEachMode(t, func(u *clitest.User, header string) {
		wrong := passes("c", "WA", "", "echo 5", "read n; again", "echo 6", "read n; exit 43")
		u.RunCases(longLimit+header, []clitest.Case{wrong}, "player")
		var report struct {
			Cases []struct {
				Pass       int
				Transcript string
			}
		}
		u.Judge("run", "task", "player", "--transcript", "--format=json").Decode(&report)
		if got := report.Cases[0].Pass; got != 2 {
			u.Errorf("the case ended in pass %d, want 2", got)
		}
		u.WantsText(report.Cases[0].Transcript, "< echo 5\n", "> 5\n---\n< echo 6\n", "> 6")
	})
}

func TestPassesInASpec(t *testing.T) {
	testkit.Slow(t)
	u := clitest.NewSolver(t, scriptedPasses)
	for header, want := range map[string]string{
		"passes: 2":                            "passes needs a checker or an interactor",
		"passes: 2\nchecker: {program: relay}": "passes cannot go with the protocol testlib",
		"passes: 0":                            "from 1 to 1000",
		"passes: 1001":                         "from 1 to 1000",
		"passes: twice":                        "from 1 to 1000",
	} {
		u.Write(testkit.Files{"problems/task.yaml": header + "\ncases: [{stdin: a, stdout: a}]"})
		u.Judge("run", "task", "player").Wants(2, want)
	}

	// verify takes results from the cache, which must tell the two limits apart.
	const cases = "reference: player\ncases: [{sample: true, stdin: \":\\nagain\\n:\\nagain\\n:\\nexit 42\"}]"
	u.Write(testkit.Files{"reference/task/player": scriptedSides["player"]})
	u.Write(testkit.Files{"problems/task.yaml": checkedPasses + cases})
	u.Judge("verify", "task").Wants(0, "the checker", "accepts garbage")
	u.Judge("show", "task").Wants(0, "at most 3")
	u.Judge("export", "task", "--to", "kattis", "--out", "out").Wants(2, "no multi-pass type")
	u.Write(testkit.Files{"problems/task.yaml": strings.Replace(checkedPasses, "3", "2", 1) + cases})
	u.WantsText(u.Judge("verify", "task").Stdout, "the problem allows 2")
}

// passRaces are passes whose two ends can come in either order.
var passRaces = []clitest.Case{
	passes("all end well", "AC", "", "echo 1", "again", "cat; echo", "again", "echo 1", "read n; exit 42"),
	passes("unread output is not passed on", "AC", "", "seq 1000", "again", "echo 7", "read n; exit $((35 + n))"),
	passes("right, then crashes", "RE", "pass 1", "echo 1; exit 9", "read n; again", ":", "exit 42"),
	passes("crashes with the next input written", "RE", "pass 1", "exit 9", "next; read n; exit 43"),
	passes("wrong, then crashes", "WA", "pass 2", ":", "again", "echo 1; kill -SEGV $$", "read n; exit 43"),
	passes("crashes unheard", "RE", "pass 2", ":", "again", "exit 9", "read n; exit 43"),
	passes("one too many, and crashes", "JE", "allows 3", ":", "again", ":", "again", "exit 9", "again"),
}

// Several judges run each race at once. A long run has 200 rounds, and loads the cores further.
func TestMultiPassRaces(t *testing.T) {
	testkit.Slow(t)
	judges, rounds := 2, 4
	if testkit.LongRun() {
		judges, rounds = 4, 200
		occupyCores(t)
	}
	for _, tier := range []string{"none", "full"} {
		for _, race := range passRaces {
			t.Run(tier+"/"+race.Name, func(t *testing.T) {
				clitest.NeedSandbox(t, tier)
				u := clitest.NewUser(t, scriptedPasses)
				cases := strings.Repeat(fmt.Sprintf("  - {stdin: %q}\n", race.Stdin), rounds/judges)
				u.Write(testkit.Files{"problems/task.yaml": longLimit + interactivePasses + "cases:\n" + cases})
				for i := range judges {
					t.Run(fmt.Sprint(i), func(t *testing.T) {
						t.Parallel()
						repeatsVerdict(u.In(t), race, rounds/judges, "--sandbox="+tier)
					})
				}
			})
		}
	}
}
