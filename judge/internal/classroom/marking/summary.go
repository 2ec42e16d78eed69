package marking

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"queenside/judge/internal/base/printable"
	"queenside/judge/internal/model/message"
	"queenside/judge/internal/model/result"
)

// notesOn explains a score that seems to contradict its verdict.
func notesOn(report *result.Report) []message.Message {
	score := report.Score.Exact
	maximum := report.MaxScore.Exact
	hasFullMarks := score != nil && maximum != nil && maximum.Sign() > 0 && score.Cmp(maximum) >= 0
	if !hasFullMarks || report.FirstFailure() == nil {
		return nil
	}
	if slices.ContainsFunc(report.Cases, func(c result.Case) bool { return c.Verdict.Failed() && !c.Sample }) {
		return []message.Message{message.New(message.FullDespiteACase)}
	}
	return []message.Message{message.New(message.FullDespiteASample)}
}

// summaryOf says what became of a submission, in words that give no case away.
func summaryOf(report *result.Report) message.Message {
	switch report.Verdict {
	case result.AC:
		return report.Verdict.Message()
	case result.JE:
		return message.New(message.NotGraded)
	case result.CE:
		return message.New(message.DidNotCompile, firstError(report.Build.Log))
	}
	if report.FirstFailure() == nil { // A custom grader may reject cases that all passed.
		return report.Verdict.Message()
	}
	return message.Join(message.Clauses, countFailures(report.Cases), whyNoPoints(report))
}

var compilerError = regexp.MustCompile(`(?im)^.*(error|undefined reference|\.go:\d+).*$`)

// firstError returns the line of a build log that says most.
func firstError(said message.Message) string {
	const maxLength = 200
	log := said.String()
	firstLine, _, _ := strings.Cut(strings.TrimSpace(log), "\n")
	line := cmp.Or(compilerError.FindString(log), firstLine)
	if said.Kind() == message.UnfitForCases {
		line = firstLine
	}
	return printable.Line(printable.Clip(strings.TrimSpace(line), maxLength))
}

// countFailures says how many cases got each verdict but AC, in the order in which those first came.
func countFailures(cases []result.Case) message.Message {
	var verdicts []result.Verdict
	counts := map[result.Verdict]int{}
	for _, c := range cases {
		counts[c.Verdict]++
		if counts[c.Verdict] == 1 && c.Verdict != result.AC {
			verdicts = append(verdicts, c.Verdict)
		}
	}
	parts := make([]message.Message, len(verdicts))
	for i, verdict := range verdicts {
		parts[i] = message.New(message.VerdictOnCases, verdict.Message(), counts[verdict])
	}
	failures := message.Join(message.Items, parts...)
	if len(cases) == 1 {
		return message.New(message.OfOneCase, failures)
	}
	return message.New(message.OfCases, failures, len(cases))
}

// whyNoPoints explains a score of zero for a submission that passed some cases.
func whyNoPoints(report *result.Report) message.Message {
	passed := func(c result.Case) bool { return c.Verdict == result.AC }
	if report.Score.Exact.Sign() > 0 || !slices.ContainsFunc(report.Cases, passed) {
		return message.Message{}
	}
	if slices.ContainsFunc(report.Cases, func(c result.Case) bool { return passed(c) && c.Group != "" }) {
		return message.New(message.GroupIncomplete)
	}
	return message.New(message.SamplesEarnNone)
}
