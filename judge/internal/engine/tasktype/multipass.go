package tasktype

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/base/printable"
	"queenside/judge/internal/engine/jury"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/model/result"
	"queenside/judge/internal/sandbox"
)

// multiPass is a task in which a program runs several times on a case, each time on an input that a jury program made
// in the pass before. Each pass is a batch run or an interaction.
type multiPass struct {
	// Type is that of the first pass.
	Type
	problem *problem.Problem
}

func newMultiPass(p *problem.Problem) Type {
	if p.Passes == nil {
		return nil
	}
	return multiPass{Type: cmp.Or(newInteractive(p), newBatch(p)), problem: p}
}

func (multiPass) RunsAlone() bool    { return false }
func (multiPass) NeedsAnswers() bool { return false }

// Run returns the facts of the last pass that ran, with the most time and memory that any pass took.
func (m multiPass) Run(ctx context.Context, a Attempt) (Run, error) {
	var whole Run
	var said passTranscripts
	pass := &jury.Pass{Passes: *m.problem.Passes, Number: 1, Input: a.Case.Input}
	for pass != nil {
		run, err := m.runPass(ctx, a, pass)
		said.add(run.Transcript)
		run.Usage = mergeUsage(whole.Usage, run.Usage)
		whole = run
		whole.Pass = pass.Number
		whole.Transcript = said.String()
		if err != nil {
			return whole, fmt.Errorf("in pass %d, %w", pass.Number, err)
		}
		isAccepted := run.JuryOutcome != nil && run.JuryOutcome.Verdict == result.AC
		if !isAccepted || run.Deadlocked || a.HasFailed(run.Usage) {
			break
		}
		pass = pass.Next()
	}
	return whole, nil
}

func (m multiPass) runPass(ctx context.Context, a Attempt, pass *jury.Pass) (Run, error) {
	// Closing empties the spool of what the pass before wrote.
	if err := a.Output.Close(); err != nil {
		return Run{}, err
	}
	a.Case.Input = pass.Input
	a.Job.NewBox = pass.Number > 1
	for _, file := range pass.SubmissionFiles {
		isReplaced := func(given sandbox.File) bool { return given.Path == file.Path }
		a.Job.Files = slices.DeleteFunc(slices.Clone(a.Job.Files), isReplaced)
		a.Job.AddFile(file.Path, file.Content)
	}

	followsInteraction := pass.Number > 1 && pass.Handover == problem.PolygonFirstInteractive
	if m.problem.Interactor == nil || followsInteraction {
		return m.runBatchPass(ctx, a, pass)
	}
	interactor := a.Validators[problem.RoleInteractor].InPass(pass)
	a.Validators = map[problem.Role]*jury.Program{problem.RoleInteractor: interactor}
	return m.Type.Run(ctx, a)
}

func (m multiPass) runBatchPass(ctx context.Context, a Attempt, pass *jury.Pass) (Run, error) {
	run, err := newBatch(m.problem).Run(ctx, a)
	if err == nil && a.Transcribe {
		run.Transcript, err = transcriptOfStreams(pass.Input, a.Output)
	}
	hasFailed := a.HasFailed(run.Usage) || run.MissingFile != ""
	// After an interaction, Polygon's checker gets the last output with the case's own input.
	isLeftToCheck := pass.Handover == problem.PolygonFirstInteractive
	if err != nil || hasFailed || isLeftToCheck {
		return run, err
	}
	outcome, err := a.Validators[problem.RoleChecker].InPass(pass).Check(ctx, a.Case, a.Output)
	if err != nil {
		return run, err
	}
	run.JuryOutcome = &outcome
	run.IsChecked = true
	return run, nil
}

// mergeUsage adds to a pass's facts those of the earlier ones that bear on the case. Limits hold for each pass.
func mergeUsage(earlier, last sandbox.Usage) sandbox.Usage {
	last.CPU = max(earlier.CPU, last.CPU)
	last.Wall = max(earlier.Wall, last.Wall)
	last.Memory = max(earlier.Memory, last.Memory)
	// What the sandbox did to an earlier pass may be why this one fails.
	last.Unsupported = cmp.Or(last.Unsupported, earlier.Unsupported)
	last.Interrupted = last.Interrupted || earlier.Interrupted
	return last
}

// maxPassTranscript keeps one long pass from hiding those after it.
const maxPassTranscript = maxTranscript / 4

// transcriptOfStreams shows a batch run as the Kattis format does: all of the input, and then the output.
func transcriptOfStreams(input, output blob.Opener) (string, error) {
	var said transcript
	for i, stream := range []blob.Opener{input, output} {
		const maxStream = maxPassTranscript / 4
		text, err := blob.Head(stream, maxStream+1)
		if err != nil {
			return "", err
		}
		isInput := i == 0
		said.record(isInput, []byte(printable.Clip(string(text), maxStream)))
	}
	return said.String(), nil
}

// passTranscripts are joined by a line of three dashes, as in the Kattis format's .interaction files.
type passTranscripts struct {
	parts []string
	size  int
}

func (t *passTranscripts) add(pass string) {
	if t.size > maxTranscript {
		return
	}
	pass = printable.Clip(pass, maxPassTranscript)
	t.parts = append(t.parts, pass)
	t.size += len(pass)
}

func (t *passTranscripts) String() string {
	if t.size == 0 {
		return ""
	}
	return printable.Clip(strings.Join(t.parts, "\n---\n"), maxTranscript)
}
