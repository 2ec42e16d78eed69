package handin

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"queenside/judge/internal/finding"
	"queenside/judge/internal/memo"
)

func hasEnding(name string, endings ...string) bool {
	return slices.Contains(endings, strings.ToLower(path.Ext(name)))
}

// isData tells of files that lie beside a program and never are one.
func isData(name string) bool {
	return hasEnding(name, ".in", ".out", ".ans", ".o", ".obj", ".class", ".pdb", ".h", ".hpp", ".md", ".pdf", ".csv", ".xlsx", ".html", ".json", ".log",
		".cbp", ".dev", ".layout", ".depend", ".sln", ".vcxproj")
}

// leftover matches what an editor or a project's tools put beside a program, and that looks like one.
var leftover = memo.Regexp(`(?i)(^|/)(tempCodeRunnerFile(\.\w+)?$|(CMakeFiles|venv|node_modules|[^/]+\.dSYM)/)|\.(bak|orig|swp)$`)

func isLeftover(name string) bool { return leftover().MatchString(name) }

func isForeignArchive(name string) bool {
	return hasEnding(name, ".rar", ".7z", ".tar", ".gz", ".tgz", ".zip")
}

// split cuts a base name at the first extension that a language has, in any letter case.
func (r Rules) split(name string) (stem, extension string) {
	parts := strings.Split(width.Fold.String(path.Base(name)), ".")
	for i := 1; i < len(parts); i++ {
		if extension := "." + strings.ToLower(strings.TrimSpace(parts[i])); slices.Contains(r.Extensions, extension) {
			return strings.Join(parts[:i], "."), extension
		}
	}
	return stemOf(name), ""
}

func (r Rules) isProgramLike(name string) bool {
	_, extension := r.split(name)
	return extension != "" && !isData(name)
}

// closeness is how surely a file is meant for a problem.
type closeness int

const (
	unrelated closeness = iota
	inFolder            // it lies in the problem's folder
	misspelt
	decorated // the problem's name is one of its words: "a (1)", "007_a"
	named
)

func (r Rules) closeness(name, problem string) closeness {
	stem, extension := r.split(name)
	words := func(text string) string {
		return " " + strings.Join(strings.FieldsFunc(strings.ToLower(text), func(char rune) bool {
			return char > unicode.MaxASCII != (problem[0] > unicode.MaxASCII) || !unicode.IsLetter(char) && !unicode.IsDigit(char)
		}), " ") + " "
	}
	_, isClose := finding.Nearest(stem, []string{problem})
	switch {
	case isData(name):
	case strings.EqualFold(strings.TrimSpace(stem), problem):
		return named
	case extension == "":
	case strings.TrimSpace(words(problem)) != "" && strings.Contains(words(stem), words(problem)):
		return decorated
	case isClose && len([]rune(problem)) > 2: // Among a, b and c, any letter is one slip from each.
		return misspelt
	case slices.ContainsFunc(strings.Split(path.Dir(name), "/"), func(folder string) bool { return strings.EqualFold(folder, problem) }):
		return inFolder
	}
	return unrelated
}

// meant returns the problems that a file is closest to.
func (r Rules) meant(name string) (problems []string) {
	best := unrelated
	for _, problem := range slices.Concat(r.Problems, r.Others) {
		if c := r.closeness(name, problem); c > best {
			best, problems = c, []string{problem}
		} else if c == best && c != unrelated {
			problems = append(problems, problem)
		}
	}
	return problems
}

// nearMiss looks among the files that are not in their right place.
func (r Rules) nearMiss(problem string, loose []File) Match {
	var candidates, unclaimed []Match
	for _, file := range loose {
		_, extension := r.split(file.Path)
		m := Match{Status: NearMiss, File: file, Extension: extension, Hint: r.fix(file, problem, extension)}
		switch meant := r.meant(file.Path); {
		case len(meant) == 0 && isForeignArchive(file.Path), isForeignArchive(file.Path) && slices.Contains(meant, problem):
			m.Status, m.Extension, m.Hint = Unusable, "", file.Origin+" cannot be opened; unpack it, or make it a plain zip"
			unclaimed = append(unclaimed, m)
		case len(meant) == 0 && r.isProgramLike(file.Path):
			if len(r.Problems) > 1 {
				m.Status, m.Hint = Unusable, fmt.Sprintf("%s is named for no problem; if it is for %s, %s", file.Origin, problem, r.remedy(problem, extension))
			}
			unclaimed = append(unclaimed, m)
		case slices.Contains(meant, problem):
			if len(meant) > 1 {
				m.Status, m.Hint = Unusable, fmt.Sprintf("%s could be for %s; if it is for %s, %s", file.Origin, strings.Join(meant, " or "), problem, r.remedy(problem, extension))
			} else if extension == "" && !hasEnding(file.Path, "", ".exe") {
				m.Status, m.Hint = Unusable, fmt.Sprintf("%s is in no known language; hand in the source itself, named like %s.cpp", file.Origin, problem)
			}
			candidates = append(candidates, m)
		}
	}
	if len(candidates) == 0 {
		candidates = unclaimed
	}
	m := choose(candidates)
	if m.Status == Unusable && m.File.Origin == "" {
		m.Hint += ", and " + r.remedy(problem, ".EXT")
	}
	return m
}

// programless tells of a hand-in that has documents or pictures, and nothing to judge.
func (r Rules) programless(problem string, files []File) Match {
	var names []string
	for _, file := range files {
		if r.isProgramLike(file.Path) || len(r.meant(file.Path)) > 0 {
			return Match{Status: Absent}
		}
		if !hasEnding(file.Path, ".in", ".out", ".ans") { // Organisers put samples in every folder.
			names = append(names, file.Origin)
		}
	}
	if len(names) == 0 {
		return Match{Status: Absent}
	}
	return unusablef("there is no program, only %s; hand in the source itself, named like %s.cpp", list(names), problem)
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
	misplaced := folder != "" && folder != problem+"/"
	var fault string
	switch {
	case base == right && strings.EqualFold(folder, problem+"/"):
		return fmt.Sprintf("%s is in a folder of the wrong letter case; rename the folder to %s", file.Origin, problem)
	case base == right:
		return fmt.Sprintf("%s is a folder too deep, or in the wrong one; move it to %s or %s/%[2]s in the hand-in", file.Origin, right, problem)
	case strings.EqualFold(base, right):
		fault = "has the wrong letter case"
	case stem == problem:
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
