package cms

// This file reads the score type and its parameters.

import (
	"cmp"
	"math/big"
	"regexp"
	"slices"
	"strconv"

	"queenside/judge/internal/base/unit"
	"queenside/judge/internal/base/yamlfile"
	"queenside/judge/internal/format/packagefiles"
	"queenside/judge/internal/model/problem"
)

// The score types.
const (
	sum            = "Sum"
	groupMin       = "GroupMin"
	groupMul       = "GroupMul"
	groupThreshold = "GroupThreshold"
)

// regroup settles the score type. Its parameters, if stated, replace the subtasks of the plan.
func (r *loader) regroup() (ok bool) {
	s := &r.settings
	switch {
	case s.scoreParameters != nil && (s.scoreType == "" || s.caseCount == 0):
		s.scoreParameters.Errorf("CMS reads score_type_parameters only together with score_type and n_input; " +
			"give all three")
	case s.scoreParameters != nil && s.scoreType == sum:
		if each := yamlfile.Convert(*s.scoreParameters, unit.ParseDecimal); each != nil {
			s.totalValue = each.Mul(each, big.NewRat(int64(s.caseCount), 1))
		}
		r.plan.subtasks = nil
	case s.scoreParameters != nil:
		r.readGroups(*s.scoreParameters)
	case s.scoreType == groupMul, s.scoreType == groupThreshold:
		r.Errorf(s.file, "the score_type %s needs score_type_parameters and n_input", s.scoreType)
	case s.scoreType == groupMin && r.plan.subtasks == nil:
		r.plan.subtasks = []*subtask{r.wholeTask()}
	case s.scoreType == sum && r.plan.subtasks != nil && !s.isForTaskMaker():
		r.Warnf(s.file, "each subtask scores the mean of its cases, as under task-maker; "+
			"CMS would ignore a score_type without score_type_parameters, and take the worst")
	case s.scoreType == "":
		s.scoreType = groupMin
		if r.plan.subtasks == nil || s.file == origFile && len(r.plan.subtasks) == 1 {
			s.scoreType = sum
		}
	}
	r.refuseEmptySubtasks()
	return r.Diagnostics.Err() == nil
}

func (r *loader) refuseEmptySubtasks() {
	for _, each := range r.plan.subtasks {
		if len(each.cases) == 0 && each.points != nil && each.points.Sign() > 0 {
			r.Diagnostics.Errorf(each.place, "this subtask has points and no cases")
		}
	}
}

// wholeTask is the subtask that a task without any stands for.
func (r *loader) wholeTask() *subtask {
	whole := &subtask{
		group:     numberedGroup(0),
		points:    cmp.Or(r.settings.totalValue, big.NewRat(problem.DefaultPoints, 1)),
		validator: r.usualValidator(1),
	}
	for i := range r.plan.cases {
		whole.cases = append(whole.cases, i)
	}
	return whole
}

// readGroups keeps the names and the validators of the plan's subtasks, if there are as many of those.
func (r *loader) readGroups(parameters yamlfile.Node) {
	items := parameters.List()
	if !r.WithinLimit(r.settings.file, len(items), packagefiles.MaxGroups, "groups") {
		return
	}
	if len(items) == 0 {
		parameters.Errorf("score_type_parameters lists no subtask")
	}
	planned := r.plan.subtasks
	r.plan.subtasks = nil
	picker := &casePicker{}
	for i := range r.plan.cases {
		picker.names = append(picker.names, caseName(i))
	}
	slices.Sort(picker.names)
	total := 0
	for i, item := range items {
		group := &subtask{group: numberedGroup(i), validator: r.usualValidator(0)}
		if len(planned) == len(items) {
			group = planned[i]
		}
		r.readGroup(item, group, picker)
		r.plan.subtasks = append(r.plan.subtasks, group)
		total += len(group.cases)
		if !r.WithinLimit(r.settings.file, total, packagefiles.MaxCases, "cases") {
			return
		}
	}
}

func (r *loader) readGroup(n yamlfile.Node, group *subtask, picker *casePicker) {
	*group = subtask{name: group.name, group: group.group, validator: group.validator, place: n.Place()}
	keys := packagefiles.Keys{
		"max_score": func(n yamlfile.Node) { group.points = yamlfile.Convert(n, unit.ParseDecimal) },
		"testcases": func(n yamlfile.Node) { group.cases = picker.pick(n) },
		"threshold": func(n yamlfile.Node) { group.threshold = yamlfile.Convert(n, unit.ParseDecimal) },
	}
	before := r.Diagnostics.Err()
	if n.IsMap() {
		r.Fields(n, keys, "always_show_testcases")
	} else {
		order := []string{"max_score", "testcases", "threshold"}
		items := n.List()
		for i := range min(len(items), len(order)) {
			keys[order[i]](items[i])
		}
	}
	isWhole := group.points != nil && (group.threshold != nil || r.settings.scoreType != groupThreshold)
	if !isWhole && before == nil && r.Diagnostics.Err() == nil {
		n.Errorf("a subtask needs its points and its cases, as in [30, 5], and under %s a threshold too",
			groupThreshold)
	}
}

// casePicker finds the cases that a subtask's parameter stands for.
type casePicker struct {
	names []string // in the order of their letters, which is CMS's
	next  int      // the first that no count has taken
}

// pick reads a count, a pattern for the start of a name, or a list of names.
func (p *casePicker) pick(n yamlfile.Node) (cases []int) {
	var names []string
	switch {
	case n.IsList():
		names = n.Texts()
	case n.IsInt():
		count := n.Int()
		if count < 0 || count > len(p.names)-p.next {
			n.Errorf("the subtasks count more cases than the %d of n_input", len(p.names))
			return nil
		}
		names = p.names[p.next : p.next+count]
		p.next += count
	default:
		pattern, err := regexp.Compile("^(?:" + n.Text() + ")")
		if err != nil {
			n.Errorf("this pattern is not supported: %.100q", err.Error())
			return nil
		}
		names = slices.DeleteFunc(slices.Clone(p.names), func(name string) bool { return !pattern.MatchString(name) })
	}
	for _, name := range names {
		if _, isKnown := slices.BinarySearch(p.names, name); !isKnown {
			n.Errorf("there is no case %.40q; their names start with %s", name, caseName(0))
			return nil
		}
		index, _ := strconv.Atoi(name)
		cases = append(cases, index)
	}
	slices.Sort(cases)
	return slices.Compact(cases)
}
