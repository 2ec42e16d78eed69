package kattis

import (
	"path"
	"slices"
	"strings"

	"queenside/judge/internal/model/problem"
)

// verdictsOf returns the judge's verdicts for the format's, which has none for memory or output.
func verdictsOf(names ...string) (verdicts []string) {
	ours := map[string][]string{"AC": {"AC"}, "WA": {"WA", "OLE"}, "TLE": {"TLE"}, "RTE": {"RE", "MLE"}}
	for _, name := range names {
		verdicts = append(verdicts, ours[name]...)
	}
	return verdicts
}

// legacyFolders give the one verdict of a whole submission.
var legacyFolders = map[string]string{
	"accepted":            "AC",
	"partially_accepted":  "AC",
	"wrong_answer":        "WA",
	"time_limit_exceeded": "TLE",
	"run_time_error":      "RTE",
}

func (r *loader) readSubmissions() {
	rules := r.readRules()
	for _, folder := range r.List("submissions") {
		r.readSubmissionFolder(folder, rules)
	}
	r.chooseReference()
}

func (r *loader) readSubmissionFolder(folder string, rules []submissionRule) {
	dir := path.Join("submissions", folder)
	hasUnchecked := false
	for _, name := range r.programsIn(dir) {
		program := r.optionalProgram(name)
		if program == nil {
			continue
		}
		// Another submission beside it, named like a module, is no part of it.
		program.Neighbours, program.Origins = nil, nil
		s := problem.Solution{Program: program, Place: r.Place(name)}
		if verdict, known := legacyFolders[folder]; known && !r.checksEveryCase() {
			s.Expect = verdictsOf(verdict)
			s.SetsTime = folder == "accepted"
			s.Grace = r.safetyMargin
			s.Margin = r.safetyMargin
		} else {
			r.applyRules(&s, strings.TrimPrefix(name, "submissions/"), rules)
		}
		s.Partial = folder == "partially_accepted" && r.scoring
		r.readAnnotations(name, &s)
		expectsNothing := s.Expect == nil && s.Score == nil && len(s.Rules) == 0 && !s.Partial
		if expectsNothing {
			hasUnchecked = true
			continue
		}
		r.problem.Solutions = append(r.problem.Solutions, s)
	}
	if hasUnchecked {
		r.Warnf(dir, "has submissions that are not run, since nothing says what they should get")
	}
}

// chooseReference prefers an accepted submission in a language that is fast, and that most machines have.
func (r *loader) chooseReference() {
	for _, id := range []string{"cpp", "c", "python", "java", "go", "rust"} {
		for _, s := range r.problem.Solutions {
			inLanguage := s.Program.Language == "" && builtIn[path.Ext(s.Program.Files[0].Path)] == id
			if r.problem.Reference == nil && inLanguage && !s.Partial && slices.Equal(s.Expect, []string{"AC"}) {
				r.problem.Reference = s.Program
			}
		}
	}
}
