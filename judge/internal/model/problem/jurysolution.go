package problem

import (
	"slices"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/model/source"
)

// IsSolution reports whether a program has the files of the reference, or of one of the jury's other solutions.
func (p *Problem) IsSolution(program *source.Program) bool {
	files := blob.DigestOf(program.Files)
	isSame := func(s Solution) bool { return s.Program != nil && blob.DigestOf(s.Program.Files) == files }
	return isSame(Solution{Program: p.Reference}) || slices.ContainsFunc(p.Solutions, isSame)
}
