package cms

// This file has what gen/GEN, gen/cases.gen and gen/gen.toml have in common: a list of cases, in subtasks.

import (
	"fmt"
	"iter"
	"maps"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"queenside/judge/internal/base/diagnostic"
	"queenside/judge/internal/base/printable"
	"queenside/judge/internal/base/unit"
	"queenside/judge/internal/format/packagefiles"
	"queenside/judge/internal/model/problem"
)

// plan says how a task's cases are made and grouped.
type plan struct {
	file  string
	cases []plannedCase
	// subtasks are nil if the task states none.
	subtasks []*subtask
	// validator is the path of the one that has a usual name, or "".
	validator string
	// looseValidator is for cases in no subtask, such as those of a stress test.
	looseValidator command
}

// plannedCase is a copy of a file, or a run of a generator, or else only what lies in input/.
type plannedCase struct {
	copyOf string
	// isPublic says that contestants have that file.
	isPublic  bool
	generator command
	place     diagnostic.Place
}

// command is a program of the task's, by its path, with arguments.
type command struct {
	path string
	args []string
}

type subtask struct {
	// name is empty if none is stated, and group is what the judge calls it.
	name, group string
	points      *big.Rat
	// cases are indices, and take in those of the dependencies once these are resolved.
	cases []int
	// caseNames are what those are called in this subtask.
	caseNames    []string
	dependencies []string
	validator    command
	threshold    *big.Rat
	place        diagnostic.Place
}

func (r *loader) readPlan() (ok bool) {
	r.plan.validator = r.one("gen/validator", "gen/valida")
	r.plan.looseValidator = r.usualValidator(0)
	switch {
	case r.settings.file == tomlFile: // Any other list is left over.
		r.plan = plan{file: genTOMLFile}
		r.readGenTOML()
	case !r.Lacks(casesFile):
		r.plan.file = casesFile
		r.readCasesGen()
	case !r.Lacks(genFile):
		r.plan.file = genFile
		r.readGEN()
	default:
		r.plan.file = r.settings.file
		r.planStoredCases(r.settings.caseCount)
	}
	isWithinLimits := r.WithinLimit(r.plan.file, len(r.plan.cases), packagefiles.MaxCases, "cases") &&
		r.WithinLimit(r.plan.file, len(r.plan.subtasks), packagefiles.MaxGroups, "groups")
	if !isWithinLimits || r.Diagnostics.Err() != nil {
		return false
	}
	r.checkCaseCount()
	r.resolveDependencies()
	return r.Diagnostics.Err() == nil
}

// planStoredCases takes all that lie in input/, unless a count is stated.
func (r *loader) planStoredCases(count int) {
	r.plan.cases = nil
	for i := 0; i < count || count == 0 && i <= packagefiles.MaxCases && !r.Lacks(inputPath(i)); i++ {
		r.plan.cases = append(r.plan.cases, plannedCase{place: r.Place(inputPath(i))})
	}
}

func (r *loader) checkCaseCount() {
	s := r.settings
	count := len(r.plan.cases)
	switch {
	case count == 0 && r.plan.file != s.file:
		r.Errorf(r.plan.file, "lists no cases; add a line of arguments for the generator")
	case count == 0:
		r.Errorf(r.plan.file, "the task has no cases; list them in %s, or start with %s", genFile, inputPath(0))
	case s.caseCount != 0 && s.caseCount != count:
		r.Errorf(s.file, "n_input is %d, but %s lists %s", s.caseCount, r.plan.file, printable.Count(count, "case"))
	}
}

const (
	colourCode   = "\x1b["
	colourAdvice = "the file has a terminal's colour codes; save it without them"
)

// lines yields each line of the plan's file that is not blank. It stops after the first line with an error, since what
// follows may only seem wrong.
func (r *loader) lines() iter.Seq2[diagnostic.Place, string] {
	text, _ := r.Text(r.plan.file)
	return func(yield func(diagnostic.Place, string) bool) {
		at := r.Place(r.plan.file)
		for line := range strings.Lines(text) {
			at.Line++
			if strings.Contains(line, colourCode) {
				r.Diagnostics.Errorf(at, colourAdvice)
				return
			}
			before := len(r.Diagnostics)
			if line = strings.TrimSpace(line); line != "" && !yield(at, line) || len(r.Diagnostics) > before {
				return
			}
		}
	}
}

func (r *loader) addSubtask(at diagnostic.Place, points string) *subtask {
	worth, err := unit.ParseDecimal(points)
	if err != nil {
		r.Diagnostics.Errorf(at, "%.40q is not a subtask's number of points", points)
	}
	added := &subtask{points: worth, group: numberedGroup(len(r.plan.subtasks)), place: at}
	r.plan.subtasks = append(r.plan.subtasks, added)
	return added
}

func numberedGroup(index int) string { return fmt.Sprintf("subtask%d", index) }

func (s *subtask) setName(name string) {
	if name != "" {
		s.name = printable.Line(name)
		s.group = s.name
	}
}

// current returns the subtask that a line is about. If there is none, it reports that and returns a spare one.
func (r *loader) current(at diagnostic.Place) *subtask {
	if len(r.plan.subtasks) == 0 {
		r.Diagnostics.Errorf(at, "this line belongs in a subtask, and none has begun")
		return &subtask{}
	}
	return r.plan.subtasks[len(r.plan.subtasks)-1]
}

func (r *loader) addCase(c plannedCase) {
	if len(r.plan.subtasks) > 0 {
		owner := r.current(c.place)
		owner.cases = append(owner.cases, len(r.plan.cases))
	}
	r.plan.cases = append(r.plan.cases, c)
}

// addCopy leaves the path unchecked, since the file is not needed if the input is stored.
func (r *loader) addCopy(at diagnostic.Place, name string) {
	if name == "" {
		r.Diagnostics.Errorf(at, "COPY needs the path of a file")
	}
	r.addCase(plannedCase{copyOf: name, isPublic: isPublished(name), place: at})
}

// usualValidator is how task-maker calls gen/validator. Subtasks count from 1 here, and 0 stands for none.
func (r *loader) usualValidator(number int) command {
	return command{path: r.plan.validator, args: []string{problem.ValidatedFile, strconv.Itoa(number)}}
}

// resolveDependencies gives each subtask the cases of those that it depends on, and of theirs.
func (r *loader) resolveDependencies() {
	byGroup := map[string]*subtask{}
	own := map[*subtask][]int{}
	for _, s := range r.plan.subtasks {
		if byGroup[s.group] != nil {
			r.Diagnostics.Errorf(s.place, "two subtasks are named %.60q; rename one", s.group)
		}
		byGroup[s.group] = s
		own[s] = s.cases
	}
	all := slices.Sorted(maps.Keys(byGroup))
	dependenciesOf := func(name string) []string { return byGroup[name].dependencies }
	total := 0
	for _, s := range r.plan.subtasks {
		included, unknown, ok := reachable(s.group, all, dependenciesOf)
		if !ok {
			r.Diagnostics.Errorf(s.place, "the subtask depends on %.60q, and no subtask has that name", unknown)
			return
		}
		s.cases = nil
		for _, name := range included {
			s.cases = append(s.cases, own[byGroup[name]]...)
		}
		slices.Sort(s.cases)
		total += len(s.cases)
		if !r.WithinLimit(r.plan.file, total, packagefiles.MaxCases, "cases") {
			return
		}
	}
}

// reachable returns the names that one leads to, itself among them. "*" stands for all, which are sorted.
// Unless ok, it has met an unknown name.
func reachable(start string, all []string, next func(string) []string) (names []string, unknown string, ok bool) {
	isSeen := map[string]bool{}
	for queue := []string{start}; len(queue) > 0; queue = queue[1:] {
		name := queue[0]
		_, isKnown := slices.BinarySearch(all, name)
		switch {
		case isSeen[name]:
		case isKnown:
			names = append(names, name)
			queue = append(queue, next(name)...)
		case name == "*":
			queue = append(queue, all...)
		default:
			return nil, name, false
		}
		isSeen[name] = true
	}
	return names, "", true
}
