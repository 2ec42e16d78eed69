package grade

import (
	"context"
	"errors"
	"fmt"
	"syscall"

	"golang.org/x/sys/unix"

	"queenside/judge/internal/problem"
	"queenside/judge/internal/result"
	"queenside/judge/internal/sandbox"
	"queenside/judge/internal/unit"
)

// verdictOf classifies a finished run; AC means that its output is worth checking. Limits
// come before the exit status because a program that the judge kills also looks like a crash.
func verdictOf(run run, limits problem.Limits) (result.Verdict, string) {
	switch {
	case run.OutputCapped:
		return result.OLE, fmt.Sprintf("wrote more than %s", limits.Output)
	case run.OutOfMemory:
		return result.MLE, fmt.Sprintf("needed more than %s of memory", limits.Memory)
	case run.CPU > limits.Time:
		return result.TLE, "needed more than " + unit.Time(limits.Time)
	case run.WallExpired:
		return result.TLE, "still asleep or waiting at the wall-clock limit of " + unit.Time(wallLimit(limits.Time))
	case run.refusal != nil:
		return result.RE, "the executable is damaged, and the system cannot start it"
	case !run.ExitedCleanly():
		return result.RE, Ending(run.Usage)
	}
	return result.AC, ""
}

var signalCauses = map[syscall.Signal]string{
	syscall.SIGSEGV: "segmentation fault: an invalid memory access",
	syscall.SIGBUS:  "bus error: an invalid memory access",
	syscall.SIGABRT: "aborted: a failed assertion or an uncaught exception",
	syscall.SIGFPE:  "arithmetic error, such as an integer division by zero",
	syscall.SIGILL:  "illegal instruction, often a function that lacks its return",
	syscall.SIGXFSZ: "wrote a file larger than the output limit",
}

// Ending says in words how a program ended.
func Ending(run sandbox.Usage) string {
	if run.Signal == 0 {
		return fmt.Sprintf("exited with code %d", run.ExitCode)
	}
	cause, known := signalCauses[run.Signal]
	if !known {
		cause = run.Signal.String()
	}
	if name := unix.SignalName(run.Signal); name != "" {
		return cause + " (" + name + ")"
	}
	return cause
}

// blameProgram returns nil if a crash can only be the program's fault.
func (e *Entrant) blameProgram(ctx context.Context, run run) error {
	mayBeOverflow := run.Signal == syscall.SIGSEGV || run.Signal == syscall.SIGBUS || run.Signal == syscall.SIGABRT
	if err := CheckStack(e.limits.Memory); err != nil && mayBeOverflow {
		return fmt.Errorf("the program crashed, perhaps for lack of stack: %w", err)
	}
	_, err := e.grader.cores.use(ctx, false, func() error { return e.grader.Builder.SelfTest(ctx, e.executable.Language) })
	return err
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
