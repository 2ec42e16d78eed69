package verify

// This file checks the upper bound that a package's slow solutions put on its time limit.
// It only warns, since this machine may be faster than the one that the package was made for.

import (
	"slices"
	"time"

	"queenside/judge/internal/base/unit"
	"queenside/judge/internal/engine/grade"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/model/result"
)

func (v *verifier) checkSlowness(s judgedSolution) {
	hadMoreTime := s.report.Limits.Time.Duration() > v.Problem.Limits.Time
	if hadMoreTime {
		return
	}
	if s.Margin > 0 {
		v.checkSensitivity(s)
	}
	for _, rule := range s.Rules {
		if rule.Margin > 0 && !v.keepsMargin(s, rule) {
			return // Several patterns may ask the same of it.
		}
	}
}

// checkSensitivity tries the cases that timed out first, since no other can change with more time.
func (v *verifier) checkSensitivity(s judgedSolution) {
	longer := v.timesTheLimit(s.Margin)
	endsInTime := func(name string) bool { return v.endsWithin(s, name, longer) }
	if !slices.ContainsFunc(timedOutCases(s.report), endsInTime) {
		return
	}
	retried, err := v.judge(s.Solution, grade.Options{Cached: true, Limits: problem.Limits{Time: longer}})
	if err != nil {
		return
	}
	if retried.Verdict == result.JE {
		v.Fault(retried.Cause)
		return
	}
	if retried.Verdict != s.report.Verdict || retried.Score.Cmp(s.report.Score) != 0 {
		v.Warnf(s.Place, "is sensitive to the time limit: it gets %s with %s points in %s, and %s with %s in %s; %s",
			s.report.Verdict, s.report.Score, unit.Time(v.Problem.Limits.Time),
			retried.Verdict, retried.Score, unit.Time(longer), slownessAdvice)
	}
}

const slownessAdvice = "lower the limit, or add larger cases"

func (v *verifier) keepsMargin(s judgedSolution, rule problem.Rule) bool {
	names := timedOutCases(s.report)
	where := "every case"
	if rule.Cases != nil {
		names = slices.DeleteFunc(names, func(name string) bool { return !slices.Contains(rule.Cases, name) })
		where += " of " + rule.Subject
	}
	longer := v.timesTheLimit(rule.Margin)
	staysSlow := func(name string) bool { return !v.endsWithin(s, name, longer) }
	if slices.ContainsFunc(names, staysSlow) {
		return true
	}
	v.Warnf(s.Place, "should need more than %s, which is %v times the limit, but it ends sooner on %s; %s",
		unit.Time(longer), rule.Margin, where, slownessAdvice)
	return false
}

func (v *verifier) timesTheLimit(factor float64) time.Duration {
	return time.Duration(float64(v.Problem.Limits.Time) * factor)
}

func timedOutCases(report *result.Report) (names []string) {
	for _, c := range report.Cases {
		if c.Verdict == result.TLE {
			names = append(names, c.Name)
		}
	}
	return names
}

// endsWithin runs one case again under another limit.
func (v *verifier) endsWithin(s judgedSolution, name string, limit time.Duration) bool {
	options := grade.Options{Cached: true, Only: []string{name}, Limits: problem.Limits{Time: limit}}
	report, err := v.judge(s.Solution, options)
	return err == nil && timedOutCases(report) == nil
}
