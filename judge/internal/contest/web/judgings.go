package web

import (
	"cmp"
	"fmt"
	"slices"

	"queenside/judge/internal/contest/service"
	"queenside/judge/internal/model/result"
)

func (s *server) judgingRoutes() []route {
	return []route{
		{"GET /jury/judgings/{id}", juror, s.judgingPage},
		{"GET /jury/judgings/{id}/cases/{case}", juror, s.casePage},
		{"GET /jury/judgings/{id}/cases/{case}/{stream}", juror, s.caseStream},
		{"GET /jury/submissions/{id}/changes", juror, s.changesPage},
	}
}

// judgingPage is a submission's page with one of its results, which need not be the one that counts.
func (s *server) judgingPage(r *request) error {
	submission, err := r.user.Jury().AsJudged(r.id())
	if err != nil {
		return err
	}
	return r.renderSubmission(submission)
}

// history is what the jury sees around a submission's result.
type history struct {
	Judgings []service.PastJudging
	Shown    service.PastJudging
	// Previous is the number of the account's submission to the problem before this one, or 0.
	Previous int64
}

// historyOf returns nil unless the user is a juror.
func (r *request) historyOf(submission service.Submission) (*history, error) {
	jury := r.user.Jury()
	if jury == nil {
		return nil, nil
	}
	judgings, err := jury.Judgings(submission)
	if err != nil {
		return nil, err
	}
	previous, _, err := jury.Previous(submission)
	h := &history{Judgings: judgings, Previous: previous.ID}
	for _, judging := range judgings {
		if judging.ID == submission.Judging {
			h.Shown = judging
		}
	}
	return h, err
}

// CaseAddress returns that of the jury's page for a case, by its index in the report.
func (v submissionView) CaseAddress(index int) string {
	return v.base + fmt.Sprintf("/jury/judgings/%d/cases/%d", v.Item.Judging, index+1)
}

// AddressOfCause returns that of the case which decided the verdict, or "" if there is none or it is not the user's
// to see.
func (v submissionView) AddressOfCause() string {
	if v.History == nil || v.Report == nil || v.Report.Verdict == result.AC {
		return ""
	}
	cause := cmp.Or(v.Report.Decisive(), v.Report.FirstFailure())
	if cause == nil {
		return ""
	}
	return v.CaseAddress(slices.IndexFunc(v.Report.Cases, func(c result.Case) bool { return c.Name == cause.Name }))
}
