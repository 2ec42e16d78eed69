package web

import (
	"fmt"
	"path"

	"queenside/judge/internal/contest/service"
	"queenside/judge/internal/model/source"
)

// inputs sends those of a problem whose submissions are the outputs.
func (s *server) inputs(r *request) error {
	p, inputs, err := r.user.Inputs(r.PathValue("id"))
	if err != nil {
		return err
	}
	r.allowSlowTransfer()
	r.attach(p.Label+"-inputs.zip", "application/zip")
	return source.WriteZip(r.w, inputs)
}

// submissionToDownload counts outputs as a large transfer.
func (s *server) submissionToDownload(r *request) (service.Submission, error) {
	submission, err := r.user.Submission(r.id())
	if err == nil && submission.IsOutputs() {
		err = s.largeTransfers.begin(r, r.user.Account().ID)
	}
	return submission, err
}

// submissionFile sends a submission as it is stored: one source, or a zip.
func (s *server) submissionFile(r *request) error {
	submission, err := s.submissionToDownload(r)
	if err != nil {
		return err
	}
	content, err := r.user.Source(submission)
	if err != nil {
		return err
	}
	r.attach(fmt.Sprintf("submission-%d%s", submission.ID, path.Ext(submission.File)), "application/octet-stream")
	_, _ = r.w.Write(content) // The client may have gone.
	return nil
}
