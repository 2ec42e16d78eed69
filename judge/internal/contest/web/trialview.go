package web

import (
	"cmp"
	"slices"
	"time"

	"queenside/judge/internal/base/printable"
	"queenside/judge/internal/base/unit"
	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/contest/service"
	"queenside/judge/internal/model/message"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/model/result"
)

// trialView is a trial, or the refusal of one. The zero value shows nothing.
type trialView struct {
	service.Trial
	// Base begins the addresses of the contest.
	Base    string
	Refusal string
	Log     message.Message
	Runs    []runView
	// Accepted counts the samples that are.
	Accepted int
	// ShownAt makes the link that looks again differ from the present address, which a browser would not load anew.
	ShownAt time.Time
}

// HoldSeconds is how long a trial is held after a submission.
func (trialView) HoldSeconds() int { return int(service.TrialHold.Seconds()) }

type runView struct {
	result.TrialRun
	Why message.Message
	// Number is the sample's, or 0 for an own input.
	Number int
	IsOpen bool
	// Rows have the texts that go side by side.
	Rows [][]textView
}

type textView struct {
	Label, Text string
	// Cut says what part it is, unless it is whole.
	Cut string
}

func (r *request) trialViewOf(trial service.Trial) trialView {
	view := trialView{Trial: trial, Base: r.base, ShownAt: time.Now()}
	if trial.Result == nil {
		return view
	}
	view.Log = message.Message(trial.Result.Log)
	outputLabel := r.t("Your output")
	if p, isListed := r.user.Problem(trial.Problem); isListed && p.IO.Output != "" {
		outputLabel = r.t("Your output, in %s", p.IO.Output)
	}
	for i, run := range trial.Result.Runs {
		var sample record.TriedSample
		if !trial.HasOwnInput {
			sample = trial.Result.Samples[i]
		}
		view.Runs = append(view.Runs, runView{
			TrialRun: run,
			Why:      message.Message(run.Message),
			Number:   sample.Number,
			IsOpen:   run.Verdict.Failed() || i == 0 && !trial.Result.Verdict.Failed(),
			Rows:     r.textsOfRun(run, sample, outputLabel),
		})
		if run.Verdict == result.AC {
			view.Accepted++
		}
	}
	return view
}

func (r *request) textsOfRun(run result.TrialRun, sample record.TriedSample, outputLabel string) [][]textView {
	answerLabels := map[problem.Mode]string{
		problem.Regex: r.t("The output must match"), problem.Contains: r.t("The output must contain"),
	}
	var transcript, stderr []textView
	if run.Transcript != "" {
		transcript = []textView{{Label: r.t("What your program was told (<) and said (>)"), Text: run.Transcript}}
	}
	if run.Stderr.Size > 0 {
		stderr = []textView{{Label: r.t("Standard error"), Text: printable.Text(string(run.Stderr.Content))}}
	}
	if !run.Stderr.IsWhole() {
		stderr[0].Cut = r.t("the last %s of %s", unit.Bytes(len(run.Stderr.Content)), unit.Bytes(run.Stderr.Size))
	}
	rows := [][]textView{
		slices.Concat(
			r.startViews(outputLabel, run.Output),
			transcript,
			r.startViews(cmp.Or(answerLabels[sample.Mode], r.t("Answer")), sample.Answer),
			r.startViews(r.t("Sample interaction"), sample.Interaction),
		),
		stderr,
		r.startViews(r.t("Input"), sample.Input),
	}
	return slices.DeleteFunc(rows, func(row []textView) bool { return len(row) == 0 })
}

// startViews returns one view, or none for nil.
func (r *request) startViews(label string, start *result.Kept) []textView {
	if start == nil {
		return nil
	}
	view := textView{Label: label, Text: printable.Text(string(start.Content))}
	if !start.IsWhole() {
		view.Cut = r.t("the first %s of %s", unit.Bytes(len(start.Content)), unit.Bytes(start.Size))
	}
	return []textView{view}
}
