package verify

// This file holds solutions to what other judges' packages ask of them.

import (
	"math/big"
	"slices"
	"strings"

	"queenside/judge/internal/authoring/review"
	"queenside/judge/internal/engine/score"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/model/result"
)

func (v *verifier) checkRules(s judgedSolution) {
	for _, rule := range s.Rules {
		v.checkRuleOnCases(s, rule)
		v.checkRuleOnScore(s, rule)
	}
	v.checkPartial(s)
	v.checkRanges(s)
}

func (v *verifier) checkRanges(s judgedSolution) {
	sheet := score.For(v.Problem).WithGradings(s.report.Gradings).Score(s.report.Cases)
	if sheet.OutOfRange != nil {
		v.Errorf(s.Place, "with %s, %v; correct the range or the scores", s.Program.Name, sheet.OutOfRange)
	}
}

// checkPartial only warns. Which solutions fall short depends on the machine's speed, and for a heuristic no score may
// be full.
func (v *verifier) checkPartial(s judgedSolution) {
	maxScore := s.report.MaxScore
	if s.Partial {
		if maxScore.Exact != nil && s.report.Score.Exact.Cmp(maxScore.Exact) == 0 {
			v.Warnf(s.Place, "should score less than %s, but no case catches it", maxScore)
		}
		return
	}
	failure := s.report.FirstFailure()
	if !v.Draft.Foreign || s.ToleratesWrong() || failure == nil {
		return
	}
	earned := s.report.Score.String()
	if maxScore.Exact != nil {
		earned += " of " + maxScore.String()
	}
	v.Warnf(s.Place, "is accepted with %s points, but gets %s", earned, review.DescribeFailure(*failure))
}

func (v *verifier) checkRuleOnCases(s judgedSolution, rule problem.Rule) {
	cases := s.report.Cases
	who := s.Program.Name
	if rule.Cases != nil {
		isOutside := func(c result.Case) bool { return !slices.Contains(rule.Cases, c.Name) }
		cases = slices.DeleteFunc(slices.Clone(cases), isOutside)
		who = "on " + rule.Subject + ", " + who
	}
	forbidden := firstCase(cases, func(c result.Case) bool {
		return c.Verdict != result.Skip && !isAmong(c.Verdict, rule.Permitted)
	})
	isRequired := func(c result.Case) bool { return isAmong(c.Verdict, rule.Required) }
	hasMessage := func(c result.Case) bool { return strings.Contains(c.Message.String(), rule.Message) }
	switch {
	case len(rule.Permitted) > 0 && forbidden != nil:
		v.Errorf(s.Place, "%s should %s on every case, but gets %s",
			who, expected(rule.Permitted), review.DescribeFailure(*forbidden))
	case len(rule.Required) > 0 && !slices.ContainsFunc(cases, isRequired):
		v.Errorf(s.Place, "%s should %s on some case, but never does", who, expected(rule.Required))
	case rule.Message != "" && !slices.ContainsFunc(cases, hasMessage):
		v.Errorf(s.Place, "%s should draw the message %q on some case, but never does", who, rule.Message)
	}
}

func (v *verifier) checkRuleOnScore(s judgedSolution, rule problem.Rule) {
	if rule.Low == nil {
		return
	}
	earned := s.report.Score
	who := s.Program.Name
	if group := groupNamed(s.report, rule.Group); group != nil {
		earned = group.Score
		who = "in the group " + rule.Group + ", " + who
	}
	// A score may be written as it is shown, with two decimals.
	shown, _ := new(big.Rat).SetString(earned.String())
	isInRange := func(points *big.Rat) bool { return points.Cmp(rule.Low) >= 0 && points.Cmp(rule.High) <= 0 }
	if isInRange(earned.Exact) || isInRange(shown) {
		return
	}
	bounds := []string{result.Points{Exact: rule.Low}.String(), result.Points{Exact: rule.High}.String()}
	v.Errorf(s.Place, "%s should score %s, but scores %s", who, strings.Join(slices.Compact(bounds), " to "), earned)
}
