package grade

import (
	"context"
	"errors"
	"fmt"
	"syscall"

	"queenside/judge/internal/result"
	"queenside/judge/internal/sandbox"
	"queenside/judge/internal/unit"
)

// verdictOf classifies a finished run; AC means that its output is worth checking. Limits
// come before the exit status because a program that the judge kills also looks like a crash.
func verdictOf(run run, limits sandbox.Limits) (result.Verdict, string) {
	switch {
	case run.OutputCapped:
		return result.OLE, run.Overrun(limits)
	case run.OutOfMemory:
		return result.MLE, run.Overrun(limits)
	case run.talk.Deadlocked:
		return result.TLE, run.Overrun(limits) + ", and so was the interactor; is the output flushed after each line?"
	case run.CPU > limits.CPU, run.WallExpired:
		return result.TLE, run.Overrun(limits)
	case run.refusal != nil:
		return result.RE, "the executable is damaged, and the system cannot start it"
	case !run.ExitedCleanly():
		return result.RE, run.Ending()
	}
	return result.AC, ""
}

// ruleOutFault returns nil if a crash can only be the program's fault.
func (e *Entrant) ruleOutFault(ctx context.Context, run run) error {
	// A runtime that is told the size of the stack reports an overflow as it does any other error.
	mayBeOverflow := run.Signal == syscall.SIGSEGV || run.Signal == syscall.SIGBUS || run.Signal == syscall.SIGABRT || e.executable.Language.SizesItsStack()
	if err := CheckStack(e.limits.Memory); err != nil && mayBeOverflow {
		return fmt.Errorf("the program crashed, perhaps for lack of stack: %w", err)
	}
	return e.grader.onACore(ctx, func() error { return e.grader.Builder.SelfTest(ctx, e.executable.Language) })
}

// CheckStack returns an error if programs cannot be given a stack as large as their memory limit.
func CheckStack(memory unit.Bytes) error {
	if ceiling := sandbox.StackCeiling(); ceiling < memory {
		return fmt.Errorf("the judge was started with a hard stack limit of %s, below the memory limit of %s; "+
			"start it from a shell where `ulimit -Hs` prints unlimited", ceiling, memory)
	}
	return nil
}

func isMalformed(err error) bool {
	return errors.Is(err, sandbox.ErrCannotStart) && (errors.Is(err, syscall.ENOEXEC) || errors.Is(err, syscall.EIO) || errors.Is(err, syscall.EINVAL))
}

// explainRefusal adds the cause that the system's "no such file" conceals.
func explainRefusal(err error) error {
	if errors.Is(err, sandbox.ErrCannotStart) && errors.Is(err, syscall.ENOENT) {
		return fmt.Errorf("%w; the sandbox lacks it, or the interpreter or loader that it names", err)
	}
	return err
}
