package tasktype_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/clitest"
	"queenside/judge/internal/testkit/fixture"
)

// stepper runs the first line of its input in the first step, after it has put the second in the file for the next.
var stepper = fixture.Script(`case $1 in
0) read -r first; read -r second; printf '%s\n' "$second" >"$2"; eval "$first";;
1) eval "$(cat "$2")";;
esac`)

// steps returns a case for the stepper, whose answer is "end".
func steps(name, first, second, verdict, message string) clitest.Case {
	input := first + "\n" + second + "\n"
	return clitest.Case{Name: name, Stdin: input, Stdout: "end\n", Verdict: verdict, Message: message}
}

// writeTwoSteps writes the task as tps exports it.
func writeTwoSteps(u *clitest.User, seconds float64, cases []clitest.Case) {
	files := testkit.Files{"stepper": stepper, "task/problem.json": fmt.Sprintf(`{"code": "task", "time_limit": %v,
		"memory_limit": 268435456, "task_type": "TwoSteps", "has_grader": false}`, seconds)}
	for i, c := range cases {
		files[fmt.Sprintf("task/tests/%03d.in", i)] = c.Stdin
		files[fmt.Sprintf("task/tests/%03d.out", i)] = c.Stdout
	}
	u.Write(files)
}

func wantsSteps(u *clitest.User, cases []clitest.Case, args ...string) {
	u.Helper()
	var report clitest.RunReport
	got := u.Judge(append([]string{"run", "--format=json", "./task"}, args...)...)
	got.Decode(&report)
	if len(report.Cases) != len(cases) {
		u.Fatalf("the cases were not all judged\n%s%s", got.Stdout, got.Stderr)
	}
	for i, want := range cases {
		if c := report.Cases[i]; c.Verdict != want.Verdict || !strings.Contains(c.Message, want.Message) {
			u.Errorf("%s is %s %q, want %s %q", want.Name, c.Verdict, c.Message, want.Verdict, want.Message)
		}
	}
}

var stepEndings = []clitest.Case{
	steps("right", "echo ignored", "echo end", "AC", ""),
	steps("wrong", "echo end", "echo other", "WA", "pass 2"),
	steps("first crashes", "exit 9", "echo end", "RE", "pass 1"),
	steps("second crashes", ":", "echo end; exit 9", "RE", "pass 2"),
	steps("no file", `rm "$2"`, "echo end", "WA", "intermediate.data"),
	steps("a FIFO for the file", `rm "$2"; mkfifo "$2"`, "echo end", "WA", "intermediate.data"),
	steps("a link out of the folder", `ln -sf /bin/sh "$2"`, "echo end", "WA", "intermediate.data"),
	steps("no input for the second", ":", "cat; echo end", "AC", ""),
}

func TestTwoSteps(t *testing.T) {
	testkit.Slow(t)
	clitest.InEachSandbox(t, func(t *testing.T, sandbox string) {
		u := clitest.NewUser(t, nil)
		writeTwoSteps(u, 10, stepEndings)
		wantsSteps(u, stepEndings, "stepper", sandbox)

		u.Judge("init", "own").Wants(0)
		u.Judge("import", "task", "--root=own").Wants(0)
		u.WantsCases(u.WantsVerdict("WA", "--root=own", "task", "stepper", sandbox),
			"000:AC 001:WA 002:RE 003:RE 004:WA 005:WA 006:WA 007:AC")
		for _, to := range []string{"--to=kattis", "--to=kattis-2025"} {
			u.Judge("export", "--root=own", "task", to, "--out=out").Wants(2, "two steps")
		}
	})
}

func TestTwoStepsShareTheTimeLimit(t *testing.T) {
	testkit.Slow(t)
	spinner := testkit.CompileC(t, `#include <stdio.h>
#include <time.h>
int main(int count, char **args) {
	fclose(fopen(args[2], "a"));
	while (clock() < CLOCKS_PER_SEC * 0.3) continue;
	puts("end");
}`)
	u := clitest.NewUser(t, nil)
	for seconds, verdict := range map[float64]string{0.5: "TLE", 5: "AC"} {
		cases := []clitest.Case{steps("0.3 s in each step", "", "", verdict, "")}
		writeTwoSteps(u, seconds, cases)
		wantsSteps(u, cases, spinner)
	}
}

func TestTwoStepsUnderLoad(t *testing.T) {
	testkit.Long(t)
	const judges, rounds = 4, 200
	occupyCores(t)
	var cases []clitest.Case
	for range rounds / judges {
		cases = append(cases, stepEndings...)
	}
	clitest.InSandboxes(t, []string{"none", "full"}, func(t *testing.T, sandbox string) {
		u := clitest.NewUser(t, nil)
		writeTwoSteps(u, 10, cases)
		var running sync.WaitGroup
		for i := range judges {
			running.Go(func() {
				t.Run(fmt.Sprint(i), func(t *testing.T) { wantsSteps(u.In(t), cases, "stepper", sandbox) })
			})
		}
		running.Wait()
	})
}

func TestKeysThatCannotGoWithTwoSteps(t *testing.T) {
	testkit.Slow(t)
	const plain = "cases: [{stdin: 1, stdout: 2}]"
	u := clitest.NewSetter(t, plain, nil)
	for key, more := range map[string]string{
		"io":          "io: {input: in.txt}\n" + plain,
		"output_only": "output_only: true\n" + plain,
		"args":        "cases: [{args: [a], stdout: 2}]",
		"call":        "languages: [python]\ncases: [{call: f(), stdout: 2}]",
	} {
		u.Write(testkit.Files{"problems/p.yaml": "two_steps: true\n" + more})
		u.Judge("show", "p").Wants(2, `"`+key+`:" cannot go with "two_steps: true"`)
	}
}
