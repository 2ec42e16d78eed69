package handin

import (
	"fmt"
	"path"
	"slices"
	"strings"
)

// This file words what is wrong with a hand-in, and how to put it right.

// candidate says what a file is worth for a problem, should there be no other.
func (r Rules) candidate(problem string, file misfit) Match {
	m := Match{Status: Unusable, File: file.File, Extension: file.extension}
	remedy := fmt.Sprintf("if it is for %s, %s", problem, r.remedy(problem, file.extension))
	switch {
	case len(file.meant) == 0 && len(r.Problems) > 1:
		m.Hint = file.Origin + " is named for no problem; " + remedy
	case len(file.meant) > 1:
		m.Hint = file.Origin + " could be for " + strings.Join(file.meant, " or ") + "; " + remedy
	case file.extension == "" && !hasEnding(file.Path, "", windowsExecutable):
		m.Hint = file.Origin + " is in no known language; " + askForSource(problem)
	default:
		m.Status = NearMiss
		m.Hint = r.fix(file.File, problem, file.extension)
	}
	return m
}

func askForSource(problem string) string {
	return fmt.Sprintf("hand in the source itself, such as %s.py or %[1]s.cpp", problem)
}

// programless tells of a hand-in that has documents or pictures, and nothing to judge.
func (r Rules) programless(problem string, files []File) Match {
	var names []string
	for _, file := range files {
		if r.isProgramLike(file.Path) || len(r.misfitOf(file).meant) > 0 {
			return Match{Status: Absent}
		}
		isSample := hasEnding(file.Path, ".in", ".out", ".ans") // Organisers put those in every folder.
		if !isSample && r.outputProblemOf(file.Path) == "" {
			names = append(names, file.Origin)
		}
	}
	if len(names) == 0 {
		return Match{Status: Absent}
	}
	if at := slices.IndexFunc(files, func(file File) bool { return file.isText }); at >= 0 {
		return unusablef("there is no program, only the text entry or link %s; %s",
			files[at].Origin, askForSource(problem))
	}
	return unusablef("there is no program, only %s; %s", list(names), askForSource(problem))
}

func (r Rules) remedy(problem, extension string) string {
	if r.Pattern != nil {
		return "rename it to " + strings.NewReplacer("{problem}", problem, ".{ext}", extension).Replace(r.Pattern.text)
	}
	return "rename it to " + problem + extension
}

// fix says what is wrong with a file that is meant for a problem.
func (r Rules) fix(file File, problem, extension string) string {
	folder, base := path.Split(file.Path)
	stem, _ := r.split(base)
	right := problem + extension
	if r.problemOfClass(base) == problem {
		right = base
	}
	misplaced := folder != "" && folder != problem+"/"
	var fault string
	switch {
	case base == right && strings.EqualFold(folder, problem+"/"):
		return fmt.Sprintf("%s is in a folder of the wrong letter case; rename the folder to %s",
			file.Origin, problem)
	case base == right:
		return fmt.Sprintf("%s is a folder too deep, or in the wrong one; move it to %s or %s/%[2]s in the hand-in",
			file.Origin, right, problem)
	case strings.EqualFold(base, right):
		fault = "has the wrong letter case"
	case strings.EqualFold(stem, problem):
		fault = "has the wrong ending"
	default:
		fault = "is not named for the problem"
	}
	hint := fmt.Sprintf("%s %s; %s", file.Origin, fault, r.remedy(problem, extension))
	if misplaced {
		hint += ", and move it to the top of the hand-in"
	}
	return hint
}
