package tasktype

import (
	"slices"

	"queenside/judge/internal/engine/lang"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/model/source"
)

// wholeProgram is for the task types in which the hand-in is the program.
type wholeProgram struct{ problem *problem.Problem }

func (wholeProgram) TakesOutputs() bool { return false }

// Program lays the problem's included files over the hand-in's.
func (w wholeProgram) Program(handIn *source.Program, language *lang.Language) *source.Program {
	handIn = w.withNeighbours(handIn)
	included := w.problem.IncludedFor(language.Lineage()...)
	if len(included) == 0 {
		return handIn
	}
	merged := *handIn
	merged.Folder = true

	// A driver starts the program. Mere helpers leave that to a lone file.
	if driver, ok := w.problem.DriverAmong(included, language.IsSource); ok {
		merged.Main = driver
	} else if !handIn.Folder {
		merged.Main = handIn.Files[0].Path
	}

	merged.Files = source.Overlay(handIn.Files, included)
	isReplaced := func(own source.File) bool {
		return slices.ContainsFunc(merged.Files, func(file source.File) bool { return file.Path == own.Path })
	}
	merged.Neighbours = slices.DeleteFunc(slices.Clone(handIn.Neighbours), isReplaced)
	return &merged
}

// withNeighbours lays the problem's own beside a hand-in. They replace the copies that a folder has.
func (w wholeProgram) withNeighbours(handIn *source.Program) *source.Program {
	given := w.problem.Neighbours
	if len(given) == 0 {
		return handIn
	}
	program := *handIn
	program.Neighbours = source.Overlay(handIn.Neighbours, given)
	isCopy := func(own source.File) bool {
		return slices.ContainsFunc(given, func(file source.File) bool { return file.Path == own.Path })
	}
	if own := slices.DeleteFunc(slices.Clone(handIn.Files), isCopy); len(own) > 0 {
		program.Files = own
	}
	return &program
}
