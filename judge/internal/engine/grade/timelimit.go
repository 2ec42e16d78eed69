package grade

import (
	"context"
	"errors"
	"math"
	"time"

	"queenside/judge/internal/engine/lang"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/model/result"
)

var errNoTimes = errors.New("it states none, and this machine can run none of its accepted solutions; " +
	"give --time-limit, or state one in the package")

// inferTimeLimit leaves out a solution that this machine cannot build, and the cases that one fails.
// If the problem prefers a fast runtime, times on a slow one count only if no other accepted solution has any.
func (g *Grader) inferTimeLimit(ctx context.Context, p *problem.Problem, rule problem.TimeRule) (time.Duration, error) {
	var usual, onSlowRuntime []timedSolution
	for _, solution := range p.Solutions {
		submission, err := Identify(g.Languages, solution.Program, "")
		if !solution.SetsTime || err != nil {
			continue
		}
		timed := timedSolution{solution, g.withRuntime(ctx, p, submission, Options{})}
		if p.PrefersFastRuntime && timed.submission.Language.HasSlowRuntime() {
			onSlowRuntime = append(onSlowRuntime, timed)
		} else {
			usual = append(usual, timed)
		}
	}

	t := timing{grader: g, problem: p, limit: rule.Patience}
	err := t.measure(ctx, usual)
	if err == nil && !t.hasAccepted {
		err = t.measure(ctx, onSlowRuntime)
	}
	if err != nil {
		return 0, err
	}
	if !t.hasAny {
		return 0, errNoTimes
	}
	steps := math.Ceil(float64(t.slowest) * rule.Multiplier / float64(rule.Resolution))
	return rule.Resolution * time.Duration(max(1, steps)), nil
}

type timedSolution struct {
	problem.Solution
	submission Submission
}

// timing finds the slowest case of some solutions.
type timing struct {
	grader  *Grader
	problem *problem.Problem
	limit   time.Duration

	slowest time.Duration
	// These say whether any solution, and any accepted one, has been measured.
	hasAny, hasAccepted bool
}

func (t *timing) measure(ctx context.Context, solutions []timedSolution) error {
	for _, s := range solutions {
		options := Options{Cached: true, Only: s.TimedCases, Limits: problem.Limits{Time: t.limit}}
		report, err := t.grader.Grade(ctx, t.problem, s.submission, options)
		if err != nil {
			return err
		}
		if report.Verdict == result.JE && !lacksToolchain(report.Cause) {
			return report.Cause
		}
		t.add(s.Solution, report)
	}
	return nil
}

// lacksToolchain also holds for an optional one that does not work, such as a .NET that came with another program.
func lacksToolchain(cause error) bool {
	broken, isBroken := errors.AsType[*lang.BrokenError](cause)
	return errors.As(cause, new(*lang.MissingError)) || isBroken && broken.Language.Optional
}

func (t *timing) add(s problem.Solution, report *result.Report) {
	for _, c := range report.Cases {
		ranToItsEnd := c.Verdict != result.TLE && c.Verdict != result.Skip
		if c.Verdict == result.AC || s.ToleratesWrong() && ranToItsEnd {
			t.slowest = max(t.slowest, c.CPU.Duration())
			t.hasAny = true
		}
	}
	if !s.ToleratesWrong() && report.Verdict == result.AC {
		t.hasAccepted = true
	}
}
