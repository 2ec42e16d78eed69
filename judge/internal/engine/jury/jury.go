// Package jury runs the jury's programs and understands what they say.
// docs/jury.md describes the protocols.
package jury

import (
	"context"
	"fmt"

	"queenside/judge/internal/engine/describe"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/sandbox"
)

// Program is a built jury program.
type Program struct {
	*problem.JuryProgram
	Role    problem.Role
	Sandbox sandbox.Sandbox
	// Job starts the program, without arguments or streams.
	Job sandbox.Job
	// Crashed reports whether messages are those of an uncaught error. Runtimes exit with 1 or 2
	// after one, or with 0 if it ended only a thread, and a protocol may take any of those for a verdict.
	Crashed func(messages []byte) bool

	fifoOrder sandbox.FIFOOrder // of a manager

	// pass is nil unless the program runs in one of several.
	pass *Pass
}

// Failure means that a jury program crashed, hung, or said what its protocol has no meaning for.
type Failure struct {
	Program *problem.JuryProgram
	Role    problem.Role
	Cause   string
}

func (f *Failure) Error() string {
	return fmt.Sprintf("the %s %s %s", f.Role, f.Program.Program.Name, f.Cause)
}

func (p *Program) failf(run sandbox.Usage, format string, args ...any) error {
	cause := fmt.Sprintf(format, args...)
	if said := gist(run.Messages); said != "" {
		cause += ": " + said
	}
	return &Failure{Program: p.JuryProgram, Role: p.Role, Cause: cause}
}

// abnormal returns a Failure unless the program came to an exit of its own within its limits.
func (p *Program) abnormal(run sandbox.Usage) error {
	if overrun := describe.Overrun(run, p.Job.Limits); !overrun.IsZero() {
		return p.failf(run, "%s (limits.jury)", overrun)
	}
	if run.Signal != 0 {
		return p.failf(run, "crashed, %s", describe.Ending(run))
	}
	return nil
}

// unfinished returns a Failure if a program that claims success lost a thread on the way.
func (p *Program) unfinished(run sandbox.Usage) error {
	if p.Crashed(run.Messages) {
		return p.failf(run, "crashed")
	}
	return nil
}

func (p *Program) run(ctx context.Context, job sandbox.Job) (sandbox.Usage, error) {
	run, err := p.Sandbox.Run(ctx, job)
	if err != nil {
		return run, fmt.Errorf("run the %s %s: %w", p.Role, p.Program.Name, err)
	}
	return run, nil
}

// runToSuccess is for a program that gives no verdict by its exit code, and so must exit with 0.
func (p *Program) runToSuccess(ctx context.Context, job sandbox.Job) (sandbox.Usage, error) {
	run, err := p.run(ctx, job)
	if err != nil {
		return run, err
	}
	if err := p.abnormal(run); err != nil {
		return run, err
	}
	if run.ExitCode != 0 {
		return run, p.failf(run, "%s", describe.Ending(run))
	}
	return run, p.unfinished(run)
}
