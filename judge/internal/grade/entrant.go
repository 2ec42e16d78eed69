package grade

import (
	"cmp"
	"context"
	"strings"
	"sync/atomic"

	"queenside/judge/internal/blob"
	"queenside/judge/internal/compare"
	"queenside/judge/internal/lang"
	"queenside/judge/internal/printable"
	"queenside/judge/internal/problem"
	"queenside/judge/internal/result"
	"queenside/judge/internal/sandbox"
	"queenside/judge/internal/unit"
)

// Entrant is a built submission, ready to be judged on cases of one problem.
type Entrant struct {
	grader     *Grader
	problem    *problem.Problem
	options    Options
	limits     problem.Limits
	executable *lang.Executable
	job        sandbox.Job // without its streams
	// provenSlow is set once a case has run out of time with the machine to itself.
	provenSlow atomic.Bool
}

// Enter builds a submission. The entrant is nil unless the build is OK.
func (g *Grader) Enter(ctx context.Context, p *problem.Problem, s Submission, options Options) (*Entrant, result.Build, error) {
	hide := g.hidden(p, options.Hide...)
	build, err := g.build(ctx, lang.Request{Program: s.Program, Language: s.Language, Stdio: p.IO == problem.IO{}, Hide: hide})
	shown := result.Build{OK: build.Executable != nil, Log: printable.Text(build.Log)}
	if err != nil || !shown.OK {
		return nil, shown, err
	}
	limits := limitsFor(p, s, options)
	job := build.Executable.Job("submission", hide, sandboxLimits(limits, p.IO))
	return &Entrant{grader: g, problem: p, options: options, limits: limits, executable: build.Executable, job: job}, shown, nil
}

func (g *Grader) build(ctx context.Context, request lang.Request) (build lang.Build, err error) {
	_, err = g.cores.use(ctx, false, func() error {
		return despiteLostBoxes(func() (err error) {
			build, err = g.Builder.Build(ctx, request)
			return err
		})
	})
	return build, err
}

func limitsFor(p *problem.Problem, s Submission, options Options) problem.Limits {
	own := p.LimitsFor(s.Language.ID)
	return problem.Limits{
		Time:   cmp.Or(options.Limits.Time, own.Time),
		Memory: cmp.Or(options.Limits.Memory, own.Memory),
		Output: cmp.Or(options.Limits.Output, own.Output),
	}
}

// Judge runs one case and checks it. With an error, the case's verdict is JE.
func (e *Entrant) Judge(ctx context.Context, c problem.Case) (result.Case, error) {
	judged := blankCase(c)
	var output blob.Spool
	defer output.Close()
	run, err := e.runFairly(ctx, c, &output)
	judged.CPU, judged.Wall, judged.MemoryKiB = result.MillisOf(run.CPU), result.MillisOf(run.Wall), int64(run.Memory/unit.KiB)
	if err == nil {
		judged.Verdict, judged.Message, err = e.decide(ctx, c, run, &output)
	}
	if err == nil && judged.Verdict.Failed() {
		judged.Stderr = excerptOfEnd(run.Messages)
		judged.Input, err = Excerpt(c.Input)
	}
	if err != nil {
		judged.Verdict, judged.Message = result.JE, printable.Line(err.Error())
	}
	return judged, err
}

func (e *Entrant) decide(ctx context.Context, c problem.Case, run run, output blob.Opener) (result.Verdict, string, error) {
	verdict, message := verdictOf(run, e.limits)
	switch {
	case verdict == result.RE:
		return verdict, message, e.blameProgram(ctx, run)
	case verdict != result.AC:
		return verdict, message, nil
	case run.outputMissing:
		return result.WA, "the output file " + printable.Line(e.problem.IO.Output) + " was not written", nil
	}
	difference, err := compare.Outputs(e.problem.Checker, c.Answer, output)
	if difference != "" {
		return result.WA, difference, err
	}
	return result.AC, "", err
}

// The size of an excerpt.
const excerptLines, excerptWidth = 6, 120

// Excerpt returns the first few lines of content, safe to show.
func Excerpt(content blob.Opener) (string, error) {
	const mostRead = 16 << 10
	start, err := blob.Head(content, mostRead)
	lines := strings.Split(strings.TrimSuffix(string(start), "\n"), "\n")
	if len(lines) > excerptLines {
		lines = append(lines[:excerptLines-1], "…")
	}
	return joinClipped(lines), err
}

// excerptOfEnd is for error messages, whose cause may come first or last.
func excerptOfEnd(messages []byte) string {
	lines := strings.Split(strings.TrimSpace(string(messages)), "\n")
	if len(lines) > 2*excerptLines {
		lines = append(append(lines[:excerptLines-1:excerptLines-1], "…"), lines[len(lines)-excerptLines:]...)
	}
	return joinClipped(lines)
}

func joinClipped(lines []string) string {
	for i, line := range lines {
		lines[i] = printable.Text(printable.Clip(line, excerptWidth))
	}
	return strings.Join(lines, "\n")
}
