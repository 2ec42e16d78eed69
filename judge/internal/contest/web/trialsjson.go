package web

// The API calls a trial a run.

import (
	"net/http"
	"slices"

	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/contest/service"
	"queenside/judge/internal/model/message"
	"queenside/judge/internal/model/result"
)

func (s *server) tryByAPI(r *request) error {
	draft, err := r.trialDraft()
	if err != nil {
		return err
	}
	id, err := r.user.Try(draft)
	if err != nil {
		return err
	}
	r.w.Header().Set("Location", r.address("/api/v1/runs/%d", id))
	return r.sendJSON(http.StatusCreated, createdBody{ID: id})
}

// trialBody has the run on an own input, or else on the first sample that failed, or else on the first.
type trialBody struct {
	ID       int64          `json:"id"`
	Problem  string         `json:"problem"`
	Language string         `json:"language"`
	Status   service.Status `json:"status"`
	runBody
	Build   *result.Build `json:"build,omitempty"`
	Samples []sampleBody  `json:"samples"`
}

// runBody has no verdict while there is no result, and none after a run on an own input that ended well.
type runBody struct {
	Verdict     *result.Verdict `json:"verdict"`
	Message     string          `json:"message"`
	Stdout      string          `json:"stdout"`
	StdoutBytes int64           `json:"stdout_bytes"`
	Stderr      string          `json:"stderr"`
	StderrBytes int64           `json:"stderr_bytes"`
	// IsCut says that not all of a stream or of the answer was kept.
	IsCut      bool          `json:"truncated"`
	Transcript string        `json:"transcript,omitempty"`
	CPU        result.Millis `json:"cpu_ms"`
	MemoryKiB  int64         `json:"memory_kib"`
}

type sampleBody struct {
	Number int `json:"number"`
	runBody
	Answer *string `json:"answer,omitempty"`
}

func (s *server) trialJSON(r *request) error {
	trial, err := r.user.Trial(r.id())
	if err != nil {
		return err
	}
	body := trialBody{
		ID: trial.ID, Problem: trial.Problem, Language: trial.Language, Status: trial.Status, Samples: []sampleBody{},
	}
	if trial.Result != nil {
		body.add(trial.Result)
	}
	return r.sendJSON(http.StatusOK, body)
}

func (b *trialBody) add(tried *record.TrialResult) {
	for i, sample := range tried.Samples {
		shown := sampleBody{Number: sample.Number, runBody: runBodyOf(tried.Runs[i])}
		if sample.Answer != nil {
			shown.Answer = new(string(sample.Answer.Content))
			shown.IsCut = shown.IsCut || !sample.Answer.IsWhole()
		}
		b.Samples = append(b.Samples, shown)
	}
	if len(tried.Runs) > 0 {
		firstFailure := slices.IndexFunc(tried.Runs, func(run result.TrialRun) bool { return run.Verdict.Failed() })
		b.runBody = runBodyOf(tried.Runs[max(firstFailure, 0)])
	}
	b.Verdict = verdictOrNil(tried.Verdict)
	if tried.Verdict == result.JE {
		b.Message = tried.WhyUnrun().Error()
	} else {
		b.Build = &result.Build{OK: tried.Verdict != result.CE, Log: message.Message(tried.Log)}
	}
}

func runBodyOf(run result.TrialRun) runBody {
	var output result.Kept
	if run.Output != nil {
		output = *run.Output
	}
	return runBody{
		Verdict:     verdictOrNil(run.Verdict),
		Message:     message.Message(run.Message).String(),
		Stdout:      string(output.Content),
		StdoutBytes: output.Size,
		Stderr:      string(run.Stderr.Content),
		StderrBytes: run.Stderr.Size,
		IsCut:       !output.IsWhole() || !run.Stderr.IsWhole(),
		Transcript:  run.Transcript,
		CPU:         run.CPU,
		MemoryKiB:   run.MemoryKiB,
	}
}

func verdictOrNil(verdict result.Verdict) *result.Verdict {
	if verdict == "" {
		return nil
	}
	return &verdict
}
