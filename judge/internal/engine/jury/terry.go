package jury

// This file has the protocol of Terry's checkers. One input holds many cases, and there is no answer.

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/model/message"
)

// terryReport is what a checker prints.
type terryReport struct {
	Score                json.Number
	Validation, Feedback struct{ Cases []terryCase }
}

// terryCase has a Status under validation, and Correct under feedback.
type terryCase struct {
	Status, Message string
	Correct         bool
}

func (p *Program) terryCheck(ctx context.Context, data CaseData, output blob.Sized) (Outcome, error) {
	var printed blob.Spool
	defer printed.Close()
	job := p.Job
	job.Args = slices.Concat(job.Args, []string{"input.txt", "output.txt"})
	job.AddFile("input.txt", data.Input)
	job.AddFile("output.txt", output)
	job.Stdout = &printed
	run, err := p.runToSuccess(ctx, job)
	if err != nil {
		return Outcome{}, err
	}

	// That is large, since a report quotes what the checker has skipped of the output.
	const maxBytes = 512 << 20
	text, err := blob.Head(&printed, min(printed.Size(), maxBytes))
	if err != nil {
		return Outcome{}, err
	}
	var report terryReport
	if json.Unmarshal(text, &report) != nil || report.Score == "" {
		return Outcome{}, p.failf(run, "printed no JSON with a score")
	}
	outcome, err := p.award(run, report.Score.String(), p.Points, data.Worth, "")
	if err != nil || len(report.Feedback.Cases) == 0 {
		return outcome, err
	}
	// What the checker says of a case may give its input away.
	outcome.TeamMessage = new(report.summary())
	outcome.Message = message.Join(message.Clauses, report.summary(), report.firstComplaint())
	return outcome, nil
}

func (r terryReport) summary() message.Message {
	right := 0
	for _, c := range r.Feedback.Cases {
		if c.Correct {
			right++
		}
	}
	return message.New(message.PartsRight, right, len(r.Feedback.Cases))
}

func (r terryReport) firstComplaint() message.Message {
	first := slices.IndexFunc(r.Feedback.Cases, func(c terryCase) bool { return !c.Correct })
	if first < 0 {
		return message.Message{}
	}
	said := r.Feedback.Cases[first].Message
	if validated := r.Validation.Cases; first < len(validated) && validated[first].Status != "parsed" {
		said = strings.TrimSuffix(validated[first].Status+": "+validated[first].Message, ": ")
	}
	wrong := message.New(message.FirstWrongPart, first+1)
	if said == "" {
		return wrong
	}
	return message.New(message.WithRemark, wrong, gist([]byte(said)))
}
