package tps

import (
	"maps"
	"path"
	"slices"

	"queenside/judge/internal/base/diagnostic"
	"queenside/judge/internal/format/packagefiles"
	"queenside/judge/internal/model/problem"
)

const (
	solutionFolder = "solution"
	modelSolution  = "model_solution"
)

// verdicts are what solutions.json says of one solution.
type verdicts struct {
	Verdict string            `json:"verdict"`
	Except  map[string]string `json:"except"`
}

func (v verdicts) in(subtask string) string {
	if verdict, isExcepted := v.Except[subtask]; isExcepted {
		return verdict
	}
	return v.Verdict
}

var (
	accepted = []string{"AC"}
	failures = []string{"WA", "PC", "TLE", "MLE", "OLE", "RE"}
)

// rules are what each verdict asks of a subtask's tests. tps does not tell a lack of memory from a crash.
var rules = map[string]problem.Rule{
	modelSolution:                  {Permitted: accepted},
	"correct":                      {Permitted: accepted},
	"partially_correct":            {Permitted: []string{"AC", "PC"}, Required: []string{"PC"}},
	"incorrect":                    {Required: []string{"WA"}},
	"protocol_violation":           {Required: []string{"WA"}},
	"time_limit":                   {Required: []string{"TLE"}},
	"memory_limit":                 {Required: []string{"MLE", "RE"}},
	"runtime_error":                {Required: []string{"RE", "MLE"}},
	"time_limit_and_runtime_error": {Required: []string{"TLE", "RE", "MLE"}},
	"failed":                       {Required: failures},
}

func (r *loader) readSolutions() {
	if r.Lacks(solutionsFile) {
		return
	}
	var listed map[string]verdicts
	text := readJSON(r, solutionsFile, &listed)
	if text == nil || !r.WithinLimit(solutionsFile, len(listed), packagefiles.MaxPrograms, "programs") {
		return
	}
	objects := entriesOf(text)
	for _, name := range slices.Sorted(maps.Keys(listed)) {
		checkKeys[verdicts](r, solutionsFile, objects[name])
		r.checkVerdicts(name, listed[name])
		if file, ok := r.LocalPath(solutionsFile, path.Join(solutionFolder, name)); ok {
			r.addSolution(file, listed[name])
		}
	}
}

func (r *loader) checkVerdicts(solution string, v verdicts) {
	for _, verdict := range append(slices.Sorted(maps.Values(v.Except)), v.Verdict) {
		if _, isKnown := rules[verdict]; !isKnown {
			r.Warnf(solutionsFile, "the verdict %.60q of %.60q is not checked; %s",
				verdict, solution, diagnostic.Suggest(verdict, slices.Sorted(maps.Keys(rules))))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(v.Except)) {
		if !slices.ContainsFunc(r.subtasks, func(s subtask) bool { return s.name == name }) {
			r.Warnf(solutionsFile, "%.60q has a verdict for %.60q, which is no subtask", solution, name)
		}
	}
}

// addSolution passes over one that cannot be run, with a warning.
func (r *loader) addSolution(file string, v verdicts) {
	p := r.problem
	switch {
	case r.Lacks(file):
		r.Warnf(file, "is missing, so it is not run")
		return
	case path.Ext(file) == ".py2":
		r.Warnf(file, "is not run, since Python 2 is not supported")
		return
	case r.lacksGrader(file):
		r.Warnf(file, "is not run, since the task does not take its language")
		return
	}
	program := r.Program(file)
	if v.Verdict == modelSolution {
		if p.Reference != nil {
			r.Errorf(file, "is a second model solution, and there must be only one")
		}
		p.Reference = program
	}
	p.Solutions = append(p.Solutions, problem.Solution{Program: program, Place: r.Place(file)})
	r.verdicts = append(r.verdicts, v)
}

func (r *loader) lacksGrader(solution string) bool {
	return slices.ContainsFunc(r.languages(), func(l language) bool {
		return path.Ext(solution) == "."+l.extension && !r.problem.Allows(l.id)
	})
}

// expectVerdicts is for when the cases are known.
func (r *loader) expectVerdicts() {
	p := r.problem
	cases := map[string][]string{}
	for _, c := range p.Cases {
		cases[c.Group] = append(cases[c.Group], c.Name)
	}
	p.Solutions = slices.Clone(p.Solutions)
	for i, v := range r.verdicts {
		s := &p.Solutions[i]
		s.Rules = r.rulesOf(v, cases)
		asksFailure := func(rule problem.Rule) bool { return rule.Required != nil }
		isNotAccepted := func(g problem.Group) bool { return !slices.Equal(rules[v.in(g.Name)].Permitted, accepted) }
		switch {
		case !slices.ContainsFunc(p.Groups, isNotAccepted):
			s.Expect = accepted
			s.Rules = nil
		case slices.ContainsFunc(s.Rules, asksFailure):
			s.Expect = failures
		}
	}
}

// rulesOf holds each subtask to its verdict. In the first edition, a failure need only show in some subtask.
func (r *loader) rulesOf(v verdicts, cases map[string][]string) (found []problem.Rule) {
	overall := problem.Rule{Required: rules[v.Verdict].Required, Subject: "the subtasks without a verdict of their own"}
	for _, group := range r.problem.Groups {
		rule, isKnown := rules[v.in(group.Name)]
		_, isExcepted := v.Except[group.Name]
		switch {
		case r.isFirstEdition && !isExcepted && overall.Required != nil:
			overall.Cases = append(overall.Cases, cases[group.Name]...)
		case isKnown:
			rule.Cases = cases[group.Name]
			rule.Subject = "the subtask " + group.Name
			found = append(found, rule)
		}
	}
	if overall.Cases != nil {
		found = append(found, overall)
	}
	return found
}
