package kattis

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"queenside/judge/internal/base/printable"
	"queenside/judge/internal/base/yamlfile"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/model/source"
)

const rulesFile = "submissions/submissions.yaml"

// submissionRule is what submissions.yaml says of the submissions that a pattern matches.
type submissionRule struct {
	pattern        *regexp.Regexp
	language, main string
	// expectations has that of all cases first, and then those of some.
	expectations []expectation
}

type expectation struct {
	problem.Rule
	useForTime string
}

// setsTime is true of an expectation that rules out slowness, unless it says otherwise.
func (e expectation) setsTime() bool {
	rulesOutSlowness := len(e.Permitted) > 0 && !slices.Contains(e.Permitted, "TLE")
	return e.useForTime == "lower" || e.useForTime == "" && rulesOutSlowness
}

// boundsTime is true of an expectation that asks for slowness, unless it says otherwise.
func (e expectation) boundsTime() bool {
	return e.useForTime == "upper" || e.useForTime == "" && slices.Equal(e.Required, verdictsOf("TLE"))
}

var folderRules = map[string]problem.Rule{
	"accepted":            {Permitted: verdictsOf("AC")},
	"wrong_answer":        {Permitted: verdictsOf("AC", "WA"), Required: verdictsOf("WA")},
	"time_limit_exceeded": {Permitted: verdictsOf("AC", "TLE"), Required: verdictsOf("TLE")},
	"run_time_error":      {Permitted: verdictsOf("AC", "RTE"), Required: verdictsOf("RTE")},
	"rejected":            {Required: verdictsOf("WA", "TLE", "RTE")},
	"brute_force":         {Permitted: verdictsOf("AC", "TLE", "RTE"), Required: verdictsOf("TLE", "RTE")},
}

// readRules starts from the folders' own rules, which a key that is a folder's bare name changes.
func (r *loader) readRules() (rules []submissionRule) {
	defaults := maps.Clone(folderRules)
	if root, ok := r.parse(rulesFile, &r.Diagnostics); ok {
		for _, listed := range root.Entries() {
			rules = append(rules, r.readRule(listed, defaults[listed.Name]))
			delete(defaults, listed.Name)
		}
	}
	for _, folder := range slices.Sorted(maps.Keys(defaults)) {
		rules = append(rules, submissionRule{
			pattern:      regexp.MustCompile("^" + folder + "/"),
			expectations: []expectation{{Rule: defaults[folder]}},
		})
	}
	return rules
}

func (r *loader) readRule(listed yamlfile.Entry, base problem.Rule) submissionRule {
	rule := submissionRule{pattern: readGlob(listed)}
	whole := expectation{Rule: base}
	handlers := whole.keys()
	handlers["language"] = func(n yamlfile.Node) { rule.language = languageID(scalar(n)) }
	handlers["entrypoint"] = func(n yamlfile.Node) { rule.main = scalar(n) }
	for _, key := range listed.Value.Entries() {
		isKnown := handlers[key.Name] != nil || key.Name == "authors"
		if !isKnown && key.Value.IsMap() {
			handlers[key.Name] = func(yamlfile.Node) {
				rule.expectations = append(rule.expectations, r.readCaseExpectations(key)...)
			}
		}
	}
	r.Fields(listed.Value, handlers, "authors", "model_solution")
	rule.expectations = slices.Insert(rule.expectations, 0, whole)
	return rule
}

// readCaseExpectations reads an expectation of some cases. A score is expected of each group that matches.
func (r *loader) readCaseExpectations(key yamlfile.Entry) []expectation {
	pattern := readGlob(key)
	part := expectation{Rule: problem.Rule{Subject: printable.Line(key.Name)}}
	r.Fields(key.Value, part.keys())
	for _, c := range r.problem.Cases {
		if pattern.MatchString(c.Name) {
			part.Cases = append(part.Cases, c.Name)
		}
	}
	if part.Cases == nil {
		r.Diagnostics.Warnf(key.Key.Place(), "%.60q matches no case, and is ignored", key.Name)
		return nil
	}
	low, high := part.Low, part.High
	if key.Name == "secret" || low == nil {
		return []expectation{part}
	}
	part.Low, part.High = nil, nil
	expectations := []expectation{part}
	for _, g := range r.problem.Groups {
		if pattern.MatchString(g.Name) {
			expectations = append(expectations, expectation{Rule: problem.Rule{Group: g.Name, Low: low, High: high}})
		}
	}
	if len(expectations) == 1 {
		r.Diagnostics.Warnf(key.Key.Place(), "%.60q matches no group, so its score is not checked", key.Name)
	}
	return expectations
}

func (e *expectation) keys() keys {
	verdicts := func(n yamlfile.Node) (list []string) {
		for _, name := range n.OneOrMore() {
			list = append(list, verdictsOf(yamlfile.OneOf(name, "AC", "WA", "TLE", "RTE"))...)
		}
		return list
	}
	return keys{
		"permitted":          func(n yamlfile.Node) { e.Permitted = verdicts(n) },
		"required":           func(n yamlfile.Node) { e.Required = verdicts(n) },
		"message":            func(n yamlfile.Node) { e.Message = scalar(n) },
		"use_for_time_limit": e.readUseForTime,
		"score":              e.readScore,
	}
}

// readUseForTime takes "true" for the default.
func (e *expectation) readUseForTime(n yamlfile.Node) {
	e.useForTime = strings.TrimSuffix(strings.ToLower(scalar(n)), "true")
}

func (e *expectation) readScore(n yamlfile.Node) {
	ends := n.OneOrMore()
	if len(ends) != 1 && len(ends) != 2 {
		n.Errorf("a score is one number, or a list of the least and the most")
		return
	}
	e.Low = number(ends[0])
	e.High = number(ends[len(ends)-1])
}

func (r *loader) applyRules(s *problem.Solution, name string, rules []submissionRule) {
	timedOnAll := false
	for _, rule := range rules {
		if !rule.pattern.MatchString(name) {
			continue
		}
		s.Program.Language = cmp.Or(rule.language, s.Program.Language)
		s.Program.Main = cmp.Or(fileOfEntryPoint(s.Program, rule.main), s.Program.Main)
		for _, e := range rule.expectations {
			if e.setsTime() {
				s.SetsTime = true
				s.TimedCases = append(s.TimedCases, e.Cases...)
				timedOnAll = timedOnAll || e.Cases == nil
			}
			if e.Cases == nil && slices.Equal(e.Permitted, []string{"AC"}) {
				s.Expect = []string{"AC"}
			}
			if len(e.Permitted)+len(e.Required) > 0 || e.Message != "" || e.Low != nil {
				s.Rules = append(s.Rules, e.Rule)
			}
			if e.boundsTime() {
				tooSlow := problem.Rule{Cases: e.Cases, Subject: e.Subject, Margin: r.safetyMargin}
				if e.useForTime == "upper" {
					tooSlow.Required = verdictsOf("TLE")
				}
				s.Rules = append(s.Rules, tooSlow)
			}
		}
	}
	if timedOnAll {
		s.TimedCases = nil
	}
}

// fileOfEntryPoint takes the name of a class too, which is how the format gives it for Java and Kotlin.
func fileOfEntryPoint(program *source.Program, entry string) string {
	class := strings.TrimSuffix(strings.ReplaceAll(entry, ".", "/"), "Kt")
	for _, file := range program.Files {
		extension := path.Ext(file.Path)
		isClass := extension == ".java" || extension == ".kt"
		if isClass && entry != "" && strings.EqualFold(strings.TrimSuffix(file.Path, extension), class) {
			return file.Path
		}
	}
	return entry
}
