package folder

import (
	"cmp"
	"fmt"
	"math/big"
	"path"
	"slices"
	"strconv"
	"strings"

	"queenside/judge/internal/base/printable"
	"queenside/judge/internal/model/problem"
)

// lemonDependency ends an entry among a subtask's inputs that is the number of a subtask that it needs.
const lemonDependency = "_lemon_SUbtaskDEPENDENCE_fLAg"

func (r *lemonLoader) readSubtasks() {
	for i, listed := range r.task.TestCases {
		r.subtasks = append(r.subtasks, r.readSubtask(i+1, listed))
	}
	isGrouped := func(s *subtask) bool { return len(s.cases) != 1 || len(s.needs) > 0 }
	if len(r.subtasks) == 0 || slices.ContainsFunc(r.subtasks, isGrouped) {
		r.inheritCases()
		return
	}
	var cases []*testCase
	for _, s := range r.subtasks {
		s.cases[0].pointsAndLimits = s.pointsAndLimits
		cases = append(cases, s.cases[0])
	}
	r.subtasks = []*subtask{sumOf(cases)}
}

func (r *lemonLoader) readSubtask(number int, listed lemonSubtask) *subtask {
	s := &subtask{name: strconv.Itoa(number), rule: problem.Min}
	var timeErr, memoryErr error
	s.points = big.NewRat(int64(*cmp.Or(listed.FullScore, new(-1))), 1)
	s.limits.Time, timeErr = problem.ParseTimeLimit(fmt.Sprintf("%dms", listed.TimeLimit))
	s.limits.Memory, memoryErr = problem.ParseMemoryLimit(fmt.Sprintf("%dMiB", listed.MemoryLimit))
	if err := cmp.Or(timeErr, memoryErr); err != nil {
		r.errorf("%v", err)
	}
	if s.points.Sign() < 0 {
		r.errorf("the test case %d needs a fullScore of 0 or more", number)
	}
	var inputs []string
	for _, name := range listed.InputFiles {
		if need, isNeed := strings.CutSuffix(name, lemonDependency); isNeed {
			s.needs = append(s.needs, need)
		} else {
			inputs = append(inputs, name)
		}
	}
	if len(inputs) != len(listed.OutputFiles) {
		r.errorf("the test case %d has %s and %s",
			number, printable.Count(len(inputs), "input"), printable.Count(len(listed.OutputFiles), "output"))
		return s
	}
	for i, input := range inputs {
		base := path.Base(slashed(input))
		named, _ := pairOf(base)
		files := pair{name: cmp.Or(named.name, base), input: r.file(input), answer: r.file(listed.OutputFiles[i])}
		c := &testCase{pair: files}
		if r.problem.OutputOnly {
			r.nameOutputOf(c)
		}
		s.cases = append(s.cases, c)
	}
	return s
}

// checkUnlisted warns of folders of cases that belong to no task.
func (r *lemonLoader) checkUnlisted(tasks []LemonTask) {
	if len(LemonFiles(r.FS)) > 1 {
		return // Another contest may have them.
	}
	for _, name := range r.List(r.dir) {
		pairs, _ := pairsAmong(filesIn(r.FS, r.in(name)), answerRequired)
		if len(pairs) > 0 && !slices.ContainsFunc(tasks, func(t LemonTask) bool { return t.Uses(name) }) {
			r.Warnf(r.in(name), "has cases that are not judged, since no task of %s lists them",
				printable.Line(r.config))
		}
	}
}
