package verify

// This file holds solutions to what a spec expects of them.

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"queenside/judge/internal/authoring/review"
	"queenside/judge/internal/engine/tasktype"
	"queenside/judge/internal/model/result"
)

func (v *verifier) checkSolution(s judgedSolution) {
	isNativeReference := s.Program == v.Problem.Reference && !v.Draft.Foreign
	switch {
	case s.report.Verdict == result.JE:
		v.Fault(s.report.Cause)
	case isNativeReference && s.report.Verdict != result.AC:
		v.reportReference(s)
	case !s.hasExpectedVerdict():
		v.Errorf(s.Place, "%s should %s, but %s%s",
			s.Program.Name, expected(s.Expect), gotOverall(s.report), v.stressAdvice(s))
	default:
		v.checkScore(s)
		v.checkGroups(s)
		v.checkRules(s)
	}
}

// hasExpectedVerdict asks of a solution that names no verdict only that it compiles.
func (s judgedSolution) hasExpectedVerdict() bool {
	if s.Expect == nil {
		return s.report.Verdict != result.CE
	}
	return isAmong(s.report.Verdict, s.Expect)
}

// stressAdvice ends a message about a wrong solution that passes, where the judge can look for a case itself.
func (v *verifier) stressAdvice(s judgedSolution) string {
	if s.report.Verdict != result.AC || v.Problem.Input == nil || isAmong(result.TLE, s.Expect) {
		return ""
	}
	command := shellquote.Join("judge", "stress", v.Problem.ID, s.Program.Name, "--save", "NAME")
	return fmt.Sprintf("; `%s` looks for one", command)
}

func (v *verifier) checkScore(s judgedSolution) {
	wanted := result.Points{Exact: s.Score}
	// A score may be written as it is shown, with two decimals.
	if s.Score != nil && wanted.String() != s.report.Score.String() {
		v.Errorf(s.Place, "%s should score %s, but scores %s", s.Program.Name, wanted, s.report.Score)
	}
}

func (v *verifier) checkGroups(s judgedSolution) {
	for _, name := range slices.Sorted(maps.Keys(s.Groups)) {
		verdict := groupNamed(s.report, name).Verdict
		if !s.report.Build.OK {
			verdict = result.CE
		}
		if isAmong(verdict, s.Groups[name]) {
			continue
		}
		failure := firstCase(s.report.Cases, func(c result.Case) bool { return c.Group == name && c.Verdict.Failed() })
		v.Errorf(s.Place, "in the group %s, %s should %s, but %s",
			name, s.Program.Name, expected(s.Groups[name]), got(s.report, failure))
	}
}

// groupNamed returns nil if there is no such group.
func groupNamed(report *result.Report, name string) *result.Group {
	if at := slices.IndexFunc(report.Groups, func(g result.Group) bool { return g.Name == name }); at >= 0 {
		return &report.Groups[at]
	}
	return nil
}

func expected(verdicts []string) string {
	if verdicts == nil {
		return "compile"
	}
	return "get " + strings.Join(verdicts, " or ")
}

func gotOverall(report *result.Report) string {
	failure := report.FirstFailure()
	if report.Verdict == result.AC && failure != nil && len(report.Gradings) == 0 {
		return fmt.Sprintf("gets AC with %s points, since the problem's rules accept it despite %s",
			report.Score, review.DescribeFailure(*failure))
	}
	return got(report, report.Decisive())
}

func got(report *result.Report, failure *result.Case) string {
	switch {
	case !report.Build.OK:
		return "gets CE\n" + strings.TrimSpace(report.Build.Log.String())
	case failure == nil && len(report.Gradings) > 0:
		return "the custom grader gives it " + string(report.Verdict)
	case failure == nil:
		return "gets AC, so no case catches it"
	}
	return "gets " + review.DescribeFailure(*failure)
}

// reportReference points at the answers, since either they or the reference are wrong.
func (v *verifier) reportReference(s judgedSolution) {
	if !s.report.Build.OK {
		v.Errorf(s.Place, "the reference does not compile\n%s", strings.TrimSpace(s.report.Build.Log.String()))
	}
	for i, c := range s.report.Cases {
		if !c.Verdict.Failed() {
			continue
		}
		isOutputRejected := c.Verdict == result.WA || c.Verdict == result.PC
		if !isOutputRejected || !tasktype.Of(v.Problem).NeedsAnswers() {
			v.Errorf(v.Problem.Cases[i].Place, "the reference %s gets %s", s.Program.Name, review.DescribeFailure(c))
			continue
		}
		origin := v.Draft.Origins[i]
		command := "judge generate"
		if origin.AnswerFile == "" {
			command += " --update-inline"
		}
		rejection := strings.TrimSuffix(fmt.Sprintf("%s: %s", c.Verdict, c.Message), ": ")
		v.Errorf(origin.AnswerPlace, "the reference fails the answer of the case %s (%s); "+
			"mend the reference, or if it is right, run `%s`", c.Name, rejection, command)
	}
}
