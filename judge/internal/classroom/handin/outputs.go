package handin

// This file matches the problems for which the outputs themselves are handed in.

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"queenside/judge/internal/base/archive"
	"queenside/judge/internal/base/unit"
	"queenside/judge/internal/model/source"
)

// outputProblemOf returns the problem that takes outputs and that a file belongs to, or "". That is the one in whose
// folder it lies. A file in no problem's folder belongs to the only one that has a case of its name.
func (r Rules) outputProblemOf(name string) (found string) {
	for _, folder := range slices.Backward(strings.Split(path.Dir(name), "/")) {
		problem := r.problemLike(folder)
		if _, takesOutputs := r.Outputs[problem]; takesOutputs {
			return problem
		}
		if problem != "" {
			return ""
		}
	}
	for problem, names := range r.Outputs {
		if names.UsualOf(name) == "" {
			continue
		}
		if found != "" {
			return ""
		}
		found = problem
	}
	return found
}

// isOutput reports whether a file is the output for some case.
func (r Rules) isOutput(name string) bool {
	return r.Outputs[r.outputProblemOf(name)].UsualOf(name) != ""
}

// isOutputInPlace reports whether an output lies at the top of a hand-in, or in its problem's folder there.
func (r Rules) isOutputInPlace(name string) bool {
	folder := path.Dir(name)
	return r.isOutput(name) && (folder == "." || r.problemLike(folder) != "")
}

// matchOutputs takes the files that are named after a problem's cases, and tells of those that are missing or left.
func (r Rules) matchOutputs(problem string, h *HandIn, all *archive.Tree) Match {
	files := h.files
	names := r.Outputs[problem]
	var outputs []File
	var unused []string
	var size unit.Bytes
	missing := slices.Clone(names.Usual)
	// Beside the problem's own folder, a loose 1.out is more likely some other problem's sample.
	isInFolder := func(file File) bool { return liesInFolderOf(problem, file.Path) && r.isOutput(file.Path) }
	hasFolder := slices.ContainsFunc(files, isInFolder)
	for _, file := range files {
		owner := r.outputProblemOf(file.Path)
		switch usual := names.UsualOf(file.Path); {
		case owner == problem && usual != "" && isInFolder(file) == hasFolder:
			inspected := Match{Status: Exact, File: file}.inspect(all)
			if inspected.Status != Exact {
				return inspected
			}
			outputs = append(outputs, inspected.File)
			size += unit.Bytes(inspected.File.Size)
			missing = slices.DeleteFunc(missing, func(name string) bool { return name == usual })
		case hasEnding(file.Path, ".in"): // Organisers put the inputs in every folder.
		case owner == problem, owner == "" && r.mayBeOutputFor(problem, file):
			unused = append(unused, file.Origin)
		}
	}
	rule := fmt.Sprintf("name each output after its case, as in %s/%s", problem, names.Usual[0])
	switch {
	case len(outputs) == 0 && len(unused) == 0:
		return Match{Status: Absent}
	case len(outputs) == 0:
		return unusablef("%s takes only outputs, and there is only %s; %s", problem, list(unused), rule)
	case len(outputs) > source.MaxFiles || size > source.MaxBytes:
		return unusablef("the outputs for %s may be at most %d files and %s", problem, source.MaxFiles, source.MaxBytes)
	}

	var hints []string
	if len(missing) > 0 {
		// They may lie in what this machine cannot read.
		if h.fault != nil {
			return Match{Status: Unknown}
		}
		hints = append(hints, "there is no "+list(missing))
		if len(h.troubles) > 0 {
			hints = append(hints, h.troubles[0])
		}
	}
	if len(unused) > 0 && len(missing) > 0 {
		hints = append(hints, "not judged: "+list(unused), rule)
	}
	folder := File{Origin: path.Dir(outputs[0].Origin)}
	return Match{Status: Exact, File: folder, Outputs: outputs, Hint: strings.Join(hints, "; ")}
}

// mayBeOutputFor reports whether a file that belongs to no such problem might have been meant for one.
func (r Rules) mayBeOutputFor(problem string, file File) bool {
	if meant := r.misfitOf(file).meant; len(meant) > 0 {
		return slices.Contains(meant, problem)
	}
	liesWithAnother := slices.ContainsFunc(slices.Concat(r.Problems, r.Others), func(other string) bool {
		return liesInFolderOf(other, file.Path)
	})
	return !liesWithAnother && (hasEnding(file.Path, ".out", ".ans", ".txt") || isForeignArchive(file.Path))
}
