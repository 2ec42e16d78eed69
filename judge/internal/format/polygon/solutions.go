package polygon

import (
	"slices"
	"strings"

	"queenside/judge/internal/model/problem"
)

var (
	accepted = []string{"AC"}
	failures = []string{"WA", "PC", "TLE", "MLE", "OLE", "RE"}
)

// tags are what each tag asks of a solution's cases.
var tags = map[string]problem.Rule{
	"main":                            {Permitted: accepted},
	"accepted":                        {Permitted: accepted},
	"wrong-answer":                    {Required: []string{"WA", "PC"}},
	"presentation-error":              {Required: []string{"WA"}},
	"time-limit-exceeded":             {Required: []string{"TLE"}},
	"memory-limit-exceeded":           {Required: []string{"MLE"}},
	"time-limit-exceeded-or-accepted": {Permitted: []string{"AC", "TLE"}},
	"time-limit-exceeded-or-memory-limit-exceeded": {Required: []string{"TLE", "MLE"}},
	"rejected": {Required: failures},
	"failed":   {Required: failures},
}

func (r *loader) readSolutions() {
	p := r.problem
	caseNames := r.caseNamesByGroup()
	lacksAnswers := slices.ContainsFunc(p.Cases, func(c problem.Case) bool { return c.Pending })
	for _, declared := range r.spec.Assets.Solutions {
		if declared.Tag == "do-not-run" {
			continue
		}
		isNeeded := declared.Tag == "main" && lacksAnswers
		if declared.Source.isPython2() && !isNeeded {
			r.skipPython2(declared.Source)
			continue
		}
		s := r.solution(declared)
		s.Rules = append(s.Rules, r.extraRules(declared.ExtraTags, caseNames)...)
		p.Solutions = append(p.Solutions, s)
		if declared.Tag == "main" {
			p.Reference = s.Program
		}
	}
	if lacksAnswers && p.Reference == nil {
		r.Errorf(specFile, "some tests have no answer, and there is no main solution to give them; "+
			"download the full package, for Linux")
	}
}

func (r *loader) caseNamesByGroup() map[string][]string {
	names := map[string][]string{}
	for group, tests := range r.groups {
		for _, i := range tests {
			names[group] = append(names[group], r.problem.Cases[i].Name)
		}
	}
	return names
}

func (r *loader) solution(declared solution) problem.Solution {
	s := problem.Solution{Program: r.program(declared.Source), Place: r.Place(declared.Source.Path)}
	// The main one may have to give the answers, so it must run without PyPy too.
	if s.Program != nil && declared.Tag != "main" && strings.HasPrefix(declared.Source.Type, "python.pypy3") {
		s.Program.Language = "pypy"
	}
	rule, known := r.ruleOf(declared.Tag)
	if !known {
		return s
	}
	// The verdict is the first failure, which need not be the one that the tag names.
	s.Expect = rule.Permitted
	if s.Expect == nil {
		s.Expect = failures
	}
	expectSaysAll := slices.Equal(s.Expect, accepted) || slices.Equal(rule.Required, failures)
	if !expectSaysAll {
		s.Rules = append(s.Rules, rule)
	}
	return s
}

func (r *loader) ruleOf(tag string) (rule problem.Rule, known bool) {
	rule, known = tags[tag]
	if !known && tag != "do-not-run" {
		r.Warnf(specFile, "the tag %.60q is unknown, so it is not checked", tag)
	}
	return rule, known
}

// extraRules takes the names of the cases by their group.
func (r *loader) extraRules(extras []extraTag, names map[string][]string) (rules []problem.Rule) {
	for _, extra := range extras {
		rule, known := r.ruleOf(extra.Tag)
		isForOtherTestset := extra.Testset != "" && extra.Testset != r.testset.Name
		if !known || isForOtherTestset {
			continue
		}
		if extra.Group != "" {
			rule.Cases = names[extra.Group]
			rule.Subject = "the group " + extra.Group
		}
		if extra.Group == "" || rule.Cases != nil {
			rules = append(rules, rule)
		}
	}
	return rules
}
