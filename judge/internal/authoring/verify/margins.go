package verify

// A time limit is safe when another machine, or a contestant's slightly other code, would not change who passes.

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"queenside/judge/internal/base/unit"
	"queenside/judge/internal/engine/tasktype"
	"queenside/judge/internal/model/result"
)

// An accepted solution may take 1/acceptedMargin of the limit, and a slow one must take slowMargin times it.
const acceptedMargin, slowMargin = 2, 1.5

// timing is the longest that a solution took on any case with one time limit.
type timing struct {
	solution judgedSolution
	slowest  result.Case
}

func (t timing) cpu() time.Duration { return t.slowest.CPU.Duration() }

// timings are those under one time limit, by the solution's verdict.
type timings struct{ accepted, slow []timing }

// checkMargins looks at each time limit in turn, since a language or a case may have its own.
func (v *verifier) checkMargins(solutions []judgedSolution) {
	// A run that is cut off at the limit does not show how slow a solution is.
	runsOvertime := tasktype.Of(v.Problem).AllowsOvertime()
	byLimit := map[time.Duration]timings{}
	for _, s := range solutions {
		for limit, slowest := range v.slowestByLimit(s.report) {
			t := timing{solution: s, slowest: slowest}
			all := byLimit[limit]
			switch {
			case s.report.Verdict == result.AC:
				all.accepted = append(all.accepted, t)
			// A program that only waits is as slow under any limit.
			case s.report.Verdict == result.TLE && t.cpu() > limit && runsOvertime:
				all.slow = append(all.slow, t)
			}
			byLimit[limit] = all
		}
	}
	for _, limit := range slices.Sorted(maps.Keys(byLimit)) {
		v.checkMargin(limit, byLimit[limit])
	}
}

func (v *verifier) slowestByLimit(report *result.Report) map[time.Duration]result.Case {
	slowest := map[time.Duration]result.Case{}
	for i, c := range report.Cases {
		limit := report.Limits.Time.Duration()
		if own := v.Problem.Cases[i]; own.Limits.Time != 0 {
			limit = v.Problem.LimitsOn(own, v.Grader.Languages.Lineage(report.Language)...).Time
		}
		if c.CPU >= slowest[limit].CPU {
			slowest[limit] = c
		}
	}
	return slowest
}

func (v *verifier) checkMargin(limit time.Duration, all timings) {
	byCPU := func(a, b timing) int { return cmp.Compare(a.cpu(), b.cpu()) }
	var accepted, slow timing
	if len(all.accepted) > 0 {
		accepted = slices.MaxFunc(all.accepted, byCPU)
	}
	if len(all.slow) > 0 {
		slow = slices.MinFunc(all.slow, byCPU)
	}
	isTooLow := accepted.cpu()*acceptedMargin > limit
	isTooHigh := len(all.slow) > 0 && float64(slow.cpu()) < slowMargin*float64(limit)
	advice := "the suggested limit is " + unit.Time(limitAbove(accepted.cpu()))
	if isTooHigh {
		advice = suggestLimitBetween(accepted.cpu(), slow.cpu())
	}
	if isTooLow {
		v.Warnf(accepted.solution.Place,
			"the time limit of %s is too close to the slowest accepted solution: %s takes %s on the case %s; %s",
			unit.Time(limit), accepted.solution.Program.Name, unit.Time(accepted.cpu()), accepted.slowest.Name, advice)
	}
	if isTooHigh {
		v.Warnf(slow.solution.Place,
			"the time limit of %s is too close to the fastest slow solution: %s takes only %s, on the case %s; %s",
			unit.Time(limit), slow.solution.Program.Name, unit.Time(slow.cpu()), slow.slowest.Name, advice)
	}
}

func suggestLimitBetween(accepted, slow time.Duration) string {
	lowest := limitAbove(accepted)
	highest := limitBelow(slow)
	if highest >= lowest {
		return "the suggested limit is " + unit.Time(highest)
	}
	return "the suggested limit is " + unit.Time(lowest) + ", with larger cases to keep the slow solutions out"
}

// limitAbove leaves some room beyond the margin, so that following the advice does not bring the warning back.
func limitAbove(accepted time.Duration) time.Duration {
	_, above := roundFigures(accepted * 5 / 2)
	return above
}

// limitBelow leaves room as limitAbove does.
func limitBelow(slow time.Duration) time.Duration {
	below, _ := roundFigures(slow / 2)
	return below
}

// roundFigures returns the nearest figures that a statement would give, downward and upward. None is below 10 ms.
func roundFigures(limit time.Duration) (below, above time.Duration) {
	below = 10 * time.Millisecond
	for decade := below; ; decade *= 10 {
		for _, tenths := range []time.Duration{10, 15, 20, 25, 30, 40, 50, 60, 80} {
			figure := decade * tenths / 10
			if figure <= limit {
				below = figure
			}
			if figure >= limit {
				return below, figure
			}
		}
	}
}
