package grade

import (
	"cmp"
	"context"
	"slices"

	"queenside/judge/internal/base/printable"
	"queenside/judge/internal/engine/score"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/model/result"
	"queenside/judge/internal/sandbox"
)

// Grade judges a submission. A fault of the judge is a report with the verdict JE.
// The only error is that of ctx.
func (g *Grader) Grade(ctx context.Context, p *problem.Problem, s Submission, options Options) (*result.Report, error) {
	complete, fault := g.completeFor(ctx, p, options)
	if fault != nil {
		return Unjudged(p, s, options, g.Sandbox.Tier(), fault), ctx.Err()
	}
	p = complete
	s = g.withRuntime(ctx, p, s, options)
	report := blankReport(p, s, options, g.Sandbox.Tier())

	var compiled *Compiled
	options.pace(ctx, func() { compiled, report.Build, fault = g.Compile(ctx, p, s, options) })
	if options.OnBuild != nil && ctx.Err() == nil {
		options.OnBuild(report)
	}

	scoring := score.For(p).WithGradings(report.Gradings)
	if compiled != nil {
		fault = compiled.judgeAll(ctx, scoring, report)
	}
	addScore(report, scoring, fault)
	dropUnselected(report, options)

	wasJudged := compiled != nil && fault == nil && ctx.Err() == nil
	if wasJudged && options.OnJudged != nil {
		options.OnJudged(compiled, report)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return report, nil
}

// Unjudged returns the report of a submission whose judging could not begin.
func Unjudged(p *problem.Problem, s Submission, options Options, tier sandbox.Tier, fault error) *result.Report {
	report := blankReport(p, s, options, tier)
	addScore(report, score.For(p), fault)
	dropUnselected(report, options)
	return report
}

func blankReport(p *problem.Problem, s Submission, options Options, tier sandbox.Tier) *result.Report {
	limits := options.Limits.Or(p.LimitsFor(s.Language.Lineage()...))
	report := &result.Report{
		Format:        result.Format,
		Problem:       p.ID,
		ProblemDigest: p.Digest().String(),
		Submission:    s.Program.Name,
		Language:      s.Language.ID,
		Sandbox:       string(tier),
		Limits:        result.LimitsOf(limits.Time, limits.Memory, limits.Output),
		MaxScore:      score.For(p).Max(),
		Gradings:      map[string]result.Grading{},
	}
	for _, c := range p.Cases {
		report.Cases = append(report.Cases, blankCase(c))
	}
	return report
}

func blankCase(c problem.Case) result.Case {
	return result.Case{Name: c.Name, Group: c.Group, Sample: c.Sample, Verdict: result.Skip}
}

// addScore gives a report its verdict and its points.
func addScore(report *result.Report, scoring *score.Model, fault error) {
	sheet := scoring.Score(report.Cases)
	fault = cmp.Or(fault, sheet.Excess)
	switch {
	case fault != nil:
		report.Fault = printable.Text(fault.Error())
		report.Cause = fault
		sheet.Withhold()
	case !report.Build.OK:
		sheet.Verdict = result.CE
	}
	report.Verdict = sheet.Verdict
	report.Score = sheet.Score
	report.Groups = sheet.Groups
}

func dropUnselected(report *result.Report, options Options) {
	report.Cases = slices.DeleteFunc(report.Cases, func(c result.Case) bool { return !options.selects(c.Name) })
}
