package lang

import (
	"slices"
	"strconv"

	"queenside/judge/internal/blob"
	"queenside/judge/internal/sandbox"
	"queenside/judge/internal/source"
	"queenside/judge/internal/unit"
)

// Executable is a built program.
type Executable struct {
	Language *Language
	// Identity covers the files, the command and the runtime: all that its behaviour depends on.
	Identity blob.Digest

	toolchain *toolchain
	tree      *sandbox.Tree
	main      string
}

func newExecutable(language *Language, toolchain *toolchain, files []source.File, main string) *Executable {
	files = slices.Concat(files, language.RunFiles)
	tree := &sandbox.Tree{Digest: blob.DigestOf(files), Files: inBox(".", files)}
	return &Executable{language, blob.DigestOf(tree.Digest, main, language, toolchain.identity), toolchain, tree, main}
}

// Job returns a job that runs the program, for the caller to give streams and arguments.
func (e *Executable) Job(role string, hide []string, limits sandbox.Limits) sandbox.Job {
	// A runtime's own memory counts too, so its heap is less than the limit, but never by more than half.
	heap := max(limits.Memory-e.Language.Reserve, limits.Memory/2)
	const mostJVMStack = unit.GiB
	number := func(size, per unit.Bytes) []string { return []string{strconv.FormatInt(int64(size/per), 10)} }
	values := e.toolchain.values(e.Language.Flags)
	values["{program}"], values["{main}"] = []string{sandbox.ProgramDir}, []string{e.main}
	values["{memory_mib}"], values["{heap_mib}"] = number(limits.Memory, unit.MiB), number(heap, unit.MiB)
	values["{stack_kib}"] = number(min(limits.Memory, mostJVMStack, sandbox.StackCeiling()-unit.MiB), unit.KiB)
	return sandbox.Job{
		View:    sandbox.View{Role: role, Expose: e.toolchain.expose, Hide: hide},
		Program: e.tree,
		Args:    e.toolchain.resolve(values.command(e.Language.Run)),
		Env:     values.environment(e.toolchain.environment(), e.Language.Env),
		Limits:  limits,
	}
}

// SizesItsStack reports whether the runtime is told how large its stack is.
func (l *Language) SizesItsStack() bool { return l.uses("{stack_kib}") }

// RanOutOfMemory reports whether a failed run's runtime said that it was refused memory.
// A heap limit, or a request too large for the machine, ends a program before the sandbox sees it grow.
func (e *Executable) RanOutOfMemory(run sandbox.Usage) bool {
	return !run.ExitedCleanly() && e.Language.OutOfMemory != nil && e.Language.OutOfMemory.Match(run.Messages)
}

// Crashed reports whether messages are what the runtime prints for an uncaught error.
func (e *Executable) Crashed(messages []byte) bool {
	return e.Language.Crash != nil && e.Language.Crash.Match(messages)
}
