package grade

import (
	"queenside/judge/internal/base/printable"
	"queenside/judge/internal/engine/describe"
	"queenside/judge/internal/engine/jury"
	"queenside/judge/internal/model/message"
	"queenside/judge/internal/model/result"
	"queenside/judge/internal/sandbox"
)

func failure(verdict result.Verdict, why message.Message) *jury.Outcome {
	return &jury.Outcome{Verdict: verdict, Message: why}
}

// failureOf returns the verdict that the facts of a run already settle, or nil if its output is to be checked.
func failureOf(done run, limits sandbox.Limits) *jury.Outcome {
	// The first failure wins, and what the submission did after a rejection was in vain.
	if done.JuryOutcome != nil && done.JuryOutcome.Verdict == result.WA {
		return done.JuryOutcome
	}
	if abnormal := abnormalEnd(done, limits); abnormal != nil {
		return abnormal
	}
	if done.MissingFile != "" {
		return failure(result.WA, message.New(message.NoOutputFile, printable.Line(done.MissingFile)))
	}
	return nil
}

// abnormalEnd returns nil if a run kept to its limits and exited with code 0. Limits come before the exit status
// because a program that the judge kills also looks like a crash.
func abnormalEnd(done run, limits sandbox.Limits) *jury.Outcome {
	overrun := describe.Overrun(done.Usage, limits)
	switch {
	case done.Overruns.Has(sandbox.OverOutput):
		return failure(result.OLE, overrun)
	case done.Overruns.Has(sandbox.OverMemory):
		return failure(result.MLE, overrun)
	case done.Deadlocked:
		return failure(result.TLE, message.New(message.Deadlocked, overrun))
	case done.hangsWhileLoading:
		return failure(result.TLE, message.New(message.HangsWhileLoading))
	case done.ranOutOfTime(limits):
		return failure(result.TLE, overrun)
	case done.isUnstartable:
		return failure(result.RE, message.New(message.Unstartable))
	case done.RefusedMemory > limits.Memory && !done.ExitedCleanly():
		return failure(result.MLE, message.New(message.MemoryRefused, done.RefusedMemory, limits.Memory))
	case !done.missing.IsZero():
		return failure(result.RE, done.missing)
	case !done.ExitedCleanly():
		return failure(result.RE, describe.Ending(done.Usage))
	}
	return nil
}

// refusedMemory returns MLE if a program that exited with code 0 was refused memory, or else nil.
// A refusal may end only the thread that asked, and it then explains a wrong or an empty output.
func (s *Compiled) refusedMemory(done run, limits sandbox.Limits) *jury.Outcome {
	wasRefused := done.RefusedMemory > limits.Memory || s.executable.WasRefusedMemory(done.Messages)
	if !wasRefused || !done.ExitedCleanly() {
		return nil
	}
	done.Overruns.Add(sandbox.OverMemory)
	return failure(result.MLE, describe.Overrun(done.Usage, limits))
}
