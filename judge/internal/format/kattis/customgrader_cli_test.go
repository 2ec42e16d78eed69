package kattis_test

import (
	"fmt"
	"testing"

	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/clitest"
	"queenside/judge/internal/testkit/fixture"
	"queenside/judge/internal/testkit/servetest"
)

// squares scores the square of the number of accepted results, times its first argument. It rejects fewer than its
// second argument, with the last verdict that it was told of.
const squares = `#!/bin/sh
count=0 failure=WA
while read verdict score; do
	if [ $verdict = AC ]; then count=$((count + score)); else failure=$verdict; fi
done
if [ $count -lt ${2:-0} ]; then echo $failure 0; else echo AC $(($1 * count * count)); fi
`

// squaredGroups has two groups that the custom grader scores, and that the default one adds up.
func squaredGroups() testkit.Files {
	const group = "grading: custom\non_reject: continue\ngrader_flags: 10 1\nrange: 0 40\n"
	return fixture.KattisCases(testkit.Files{
		"problem.yaml":                 "type: scoring\n",
		"graders/squares.sh":           squares,
		"data/testdata.yaml":           "on_reject: continue\ngrader_flags: ignore_sample accept_if_any_accepted\n",
		"data/secret/g1/testdata.yaml": group,
		"data/secret/g2/testdata.yaml": group,
	}, "g1/b", "g1/c", "g2/d", "g2/e")
}

func TestACustomGraderScoresGroups(t *testing.T) {
	u := newKattisUser(t, squaredGroups())
	u.Write(testkit.Files{"most.sh": echoUnless("c", "echo no")})
	u.WantsPoints("AC", "50/80 sample:0 secret/g1:10 secret/g2:40", "p/", "most.sh")
}

func TestACustomGraderDecidesVerdicts(t *testing.T) {
	testkit.Slow(t)
	u := newKattisUser(t, fixture.Merge(squaredGroups(), testkit.Files{
		"data/testdata.yaml":           "on_reject: break\ngrader_flags: ignore_sample\n",
		"data/secret/g1/testdata.yaml": "grading: custom\non_reject: continue\ngrader_flags: 1 3\n",
		"submissions/accepted/echo.sh": fixture.Echo,
	}))
	// No case fails, and yet the second group is not run.
	u.WantsCases(u.WantsVerdict("WA", "p/", "echo"),
		"sample/1:AC secret/g1/b:AC secret/g1/c:AC secret/g2/d:SKIP secret/g2/e:SKIP")
	u.Judge("run", "p/", "echo", "--format=json").Wants(1, `"max_score": null`)
	u.Judge("verify", "p/").Wants(1, "echo.sh should get AC, but the custom grader gives it WA")
	u.Judge("show", "p/").Wants(0, "squares.sh")
	u.Judge("import", "p/", "--root=set").Wants(2, "custom grader", "squares.sh")
	u.Judge("export", "p/", "--out=q").Wants(2, "custom grader", "squares.sh")

	u.Write(testkit.Files{"crash.sh": echoUnless("b", "exit 1"), "flood.sh": echoUnless("b", "yes")})
	u.WantsVerdict("RE", "p/", "crash.sh")
	u.WantsVerdict("OLE", "p/", "flood.sh")
	u.WantsVerdict("AC", "p/", "echo", "--samples")
}

func TestSamplesThatTheCustomGraderRejectsEndJudging(t *testing.T) {
	testkit.Slow(t)
	u := newKattisUser(t, fixture.Merge(squaredGroups(), testkit.Files{
		"data/testdata.yaml":        "on_reject: break\ngrader_flags: ignore_sample\n",
		"data/sample/testdata.yaml": "grading: custom\ngrader_flags: 1 2\n",
	}))
	wantsKattisScore(u, "WA", 0, "p/", "echo")
}

func TestAFailingCustomGraderIsAJudgeError(t *testing.T) {
	testkit.Slow(t)
	u := newKattisUser(t, fixture.Merge(squaredGroups(), testkit.Files{
		"problem.yaml": "type: scoring\nlimits: {validation_time: 0.5}\n",
	}))
	for command, cause := range map[string]string{
		"echo AC 1; echo oops >&2; exit 3": "oops",
		"kill -SEGV $$":                    "crashed",
		"while :; do :; done":              "limits.jury",
		":":                                `printed ""`,
		"echo JE 0":                        `printed "JE 0`,
		"echo AC 1; echo AC 1":             `printed "AC 1`,
		"echo AC nan":                      `gave "nan" where a number`,
		"echo AC 41":                       "earned 41 points, and the problem allows it at most 40",
		"echo AC -1":                       "earned -1 points, and the problem allows it at least 0",
	} {
		u.Write(testkit.Files{"p/graders/squares.sh": fixture.Script(command)})
		u.WantsJE(cause, "p/", "echo")
	}
}

func TestACustomGraderOnARemoteWorker(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	testkit.Need(t, "python3")
	atTheTop := fixture.Merge(squaredGroups(), testkit.Files{
		"data/secret/testdata.yaml":    "grading: custom\ngrader_flags: 1\nrange: 0 16\n",
		"data/secret/g1/testdata.yaml": "grading: default\ngrader_flags: always_accept\n",
		"data/secret/g2/testdata.yaml": "grading: default\ngrader_flags: always_accept\n",
	})
	packages := fixture.Merge(
		testkit.Under("set/added", fixture.KattisPackage(squaredGroups())),
		testkit.Under("set/whole", fixture.KattisPackage(atTheTop)),
	)
	args := []string{"--root=set", "--workers-listen=127.0.0.1:0", "--no-local-worker"}
	s := &servetest.Server{User: clitest.NewUser(t, packages), Args: args}
	clitest.NeedIsolation(s.User)
	s.RestartWith(servetest.Running("ioi"))
	s.StartWorker(clitest.NewUser(t, nil), s.AddAccount("rack", "--role=worker").Token)
	ann := s.Join("ann")
	for _, id := range []string{"added", "whole"} {
		for _, solved := range []string{"abc", "ade"} {
			source := fmt.Sprintf("x = input()\nprint(x if x in %q else 0)", solved)
			ann.AwaitVerdict(ann.SubmitTo(id, source), "AC")
		}
	}
	var board struct {
		Rows []struct {
			Problems map[string]struct{ Score float64 }
		}
	}
	ann.Get("/api/v1/standings").Wants(200).Decode(&board)
	// The best groups of two submissions add up only where the custom grader does not put them together.
	if cells := board.Rows[0].Problems; cells["added"].Score != 80 || cells["whole"].Score != 4 {
		t.Errorf("the standings have %+v, want 80 and 4", cells)
	}
}
