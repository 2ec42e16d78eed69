package tasktype

import (
	"strings"
	"testing"
	"time"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/base/unit"
	"queenside/judge/internal/engine/jury"
	"queenside/judge/internal/engine/lang"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/model/result"
	"queenside/judge/internal/model/source"
	"queenside/judge/internal/sandbox"
	"queenside/judge/internal/testkit"
)

func script(text string) sandbox.Job {
	return sandbox.Job{
		Args: []string{"/bin/sh", "-c", text, "sh"},
		Env:  []string{"PATH=/usr/bin:/bin"},
		Limits: sandbox.Limits{
			CPU: 5 * time.Second, Wall: 20 * time.Second, Memory: 256 * unit.MiB,
			Output: unit.KiB, File: unit.MiB, Work: unit.MiB,
		},
	}
}

// attemptOf returns a run of a shell script on the input 20.
func attemptOf(t *testing.T, submission string) Attempt {
	t.Helper()
	pool, _, err := sandbox.Open(sandbox.Auto, 2)
	testkit.Must(t, err)
	t.Cleanup(func() { testkit.Must(t, pool.Close()) })
	return Attempt{
		Sandbox:   pool,
		Job:       script(submission),
		Case:      jury.CaseData{Input: blob.Of([]byte("20\n"))},
		HasFailed: func(usage sandbox.Usage) bool { return !usage.ExitedCleanly() },
		Output:    new(blob.Spool),
	}
}

func TestBatch(t *testing.T) {
	files := problem.IO{Input: "in", Output: "out"}
	for _, test := range []struct {
		name, script, output, missing string
		files                         problem.IO
		isCapped                      bool
	}{
		{name: "streams", script: "cat", output: "20\n"},
		{name: "files", files: files, script: "cat; echo ignored; cat in >out", output: "20\n"},
		{name: "no output file", files: files, script: "cat in", missing: "out"},
		{name: "a file at the limit", files: files, script: "printf %1024s >out", output: strings.Repeat(" ", 1024)},
		{name: "a file past the limit", files: files, script: "printf %1025s >out", isCapped: true},
	} {
		t.Run(test.name, func(t *testing.T) {
			attempt := attemptOf(t, test.script)
			run, err := Of(&problem.Problem{IO: test.files}).Run(t.Context(), attempt)
			testkit.Must(t, err)
			isCapped := run.Overruns.Has(sandbox.OverOutput)
			if run.MissingFile != test.missing || isCapped != test.isCapped || run.JuryOutcome != nil {
				t.Errorf("got %+v", run)
			}
			output, err := blob.Head(attempt.Output, 2000)
			testkit.Must(t, err)
			if !test.isCapped && string(output) != test.output {
				t.Errorf("the output is %q", output)
			}
		})
	}
}

func TestInteractive(t *testing.T) {
	p := &problem.Problem{
		Interactor: &problem.JuryProgram{Program: &source.Program{Name: "talk"}, Protocol: problem.Kattis},
	}
	for reply, want := range map[string]result.Verdict{"21": result.AC, "5": result.WA} {
		attempt := attemptOf(t, "read n; echo "+reply)
		attempt.Transcribe = true
		attempt.Validators = map[problem.Role]*jury.Program{problem.RoleInteractor: {
			JuryProgram: p.Interactor,
			Role:        problem.RoleInteractor,
			Sandbox:     attempt.Sandbox,
			Job:         script(`cat "$1"; read reply; [ "$reply" = 21 ] && exit 42; exit 43`),
			Crashed:     func([]byte) bool { return false },
		}}
		run, err := Of(p).Run(t.Context(), attempt)
		testkit.Must(t, err)
		if run.JuryOutcome == nil || run.JuryOutcome.Verdict != want || run.Transcript != "< 20\n> "+reply {
			t.Errorf("the reply %s gets %+v", reply, run)
		}
	}
}

func TestOnlyAnInteractorsInputIsSecret(t *testing.T) {
	cases := []problem.Case{{Name: "shown", Sample: true}, {Name: "hidden"}}
	for interactor, want := range map[*problem.JuryProgram]bool{nil: false, {}: true} {
		samples := Samples(&problem.Problem{Cases: cases, Interactor: interactor})
		if len(samples) != 1 || samples[0].Name != "shown" || samples[0].IsSecret != want {
			t.Errorf("got %+v", samples)
		}
	}
}

func TestATranscriptHasALineForEachTurn(t *testing.T) {
	const interactor, submission = true, false
	var said transcript
	said.record(interactor, []byte("1\n2"))
	said.record(interactor, []byte("3"))
	said.record(submission, []byte("\x1b\n"))
	if got, want := said.String(), "< 1\n< 23\n> \\x1b"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnIncludedDriverStartsTheProgram(t *testing.T) {
	language := &lang.Language{ID: "x", Extensions: []string{".x"}}
	handIn := &source.Program{Files: []source.File{{Path: "own.x"}}}
	for included, wantMain := range map[string]string{"helper.x": "own.x", "main.x": "main.x"} {
		p := &problem.Problem{Included: map[string][]source.File{"x": {{Path: included}}}}
		program := Of(p).Program(handIn, language)
		if program.Main != wantMain || len(program.Files) != 2 || len(handIn.Files) != 1 {
			t.Errorf("with %s, got %+v", included, program)
		}
	}
}
