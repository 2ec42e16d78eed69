package kattis

import (
	"slices"

	"queenside/judge/internal/model/problem"
)

const gradersFolder = "graders"

// useCustomGrader leaves a folder's node to the package's own grader, which reads the flags as it likes.
func (r *loader) useCustomGrader(node *problem.Node, f *folder) {
	node.Score = problem.ByGrader
	node.GraderArgs = f.settings.graderFlags
	if r.hasReadGrader {
		return
	}
	r.hasReadGrader = true
	switch names := r.programsIn(gradersFolder); {
	case !r.scoring:
		r.Errorf(f.settings.customGradingFile, `"grading: custom" is only for scoring problems; `+
			`remove it, or put "type: scoring" into %s`, metadataFile)
	case len(names) == 0:
		r.Errorf(f.settings.customGradingFile, `"grading: custom" needs a program in %s`, gradersFolder)
	case len(names) > 1:
		r.Errorf(gradersFolder, "holds %d programs, and the format allows one; "+
			"put the files of one program into a folder", len(names))
	default:
		r.problem.CustomGrader = &problem.JuryProgram{Program: r.program(names[0]), Place: r.Place(names[0])}
	}
}

func (r *loader) warnOfUnusedGrader() {
	if names := r.programsIn(gradersFolder); len(names) > 0 && !r.hasReadGrader {
		r.Warnf(names[0], `is not used, since no folder of cases has "grading: custom"`)
	}
}

// dependsOnGrader reports whether the custom grader scores a node, or one beneath it.
func dependsOnGrader(node *problem.Node) bool {
	return node.Score == problem.ByGrader || slices.ContainsFunc(node.Children, dependsOnGrader)
}
