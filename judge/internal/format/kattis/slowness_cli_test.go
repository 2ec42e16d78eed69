package kattis_test

import (
	"testing"

	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/fixture"
)

// slowSubmissions has one that never ends on the case b, and one that takes half a second of CPU time there.
func slowSubmissions(settings string) testkit.Files {
	const spins = "import time\nx = input()\nwhile x == 'b' and time.process_time() < 0.5: pass\nprint(x)\n"
	return fixture.KattisCases(testkit.Files{
		"problem.yaml":                 settings,
		".timelimit":                   "0.2",
		"submissions/accepted/echo.sh": fixture.Echo,
		"submissions/time_limit_exceeded/endless.sh": echoUnless("b", "while :; do :; done"),
		"submissions/time_limit_exceeded/close.py":   spins,
	}, "b", "c")
}

func TestVerifyNamesASubmissionThatMoreTimeWouldChange(t *testing.T) {
	testkit.Slow(t)
	u := newKattisUser(t, slowSubmissions("limits: {time_safety_margin: 4}\n"), "python3")
	u.Judge("verify", "p/").
		Wants(0, "close.py:1: warning: is sensitive", "TLE with 0 points in 200 ms, and AC with 100 in 800 ms").
		Lacks("endless.sh:1: warning")
}

func TestVerifyChecksTheUpperBoundOfTheTimeLimit(t *testing.T) {
	testkit.Slow(t)
	const settings = "problem_format_version: 2025-09\nlimits: {time_multipliers: {time_limit_to_tle: 4}}\n"
	u := newKattisUser(t, slowSubmissions(settings), "python3")
	u.Judge("verify", "p/").
		Wants(0, "close.py:1: warning: should need more than 800 ms, which is 4 times the limit").
		Lacks("endless.sh:1: warning")

	const rules, optedOut = "p/submissions/submissions.yaml", "time_limit_exceeded: {use_for_time_limit: false}\n"
	u.Write(testkit.Files{rules: optedOut})
	u.Judge("verify", "p/", "--strict").Wants(0)
	u.Write(testkit.Files{rules: optedOut + `"*/close.py": {secret/b: {use_for_time_limit: upper}}` + "\n" +
		`"*/endless.sh": {secret/c: {use_for_time_limit: upper}}` + "\n"})
	u.Judge("verify", "p/").Wants(1, "ends sooner on every case of secret/b", "endless.sh should get TLE on some case")
}
