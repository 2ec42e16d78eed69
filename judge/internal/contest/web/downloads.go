package web

import (
	"fmt"
	"net/http"
	"path"
	"time"

	"queenside/judge/internal/model/source"
)

// allowSlowTransfer gives a large upload or download more time than a page has. At worst, the usual time holds.
func (r *request) allowSlowTransfer() {
	deadline := time.Now().Add(10 * time.Minute)
	control := http.NewResponseController(r.w)
	_ = control.SetReadDeadline(deadline)
	_ = control.SetWriteDeadline(deadline)
}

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

// submissionFile sends a submission as it is stored: one source, or a zip.
func (s *server) submissionFile(r *request) error {
	submission, err := r.user.Submission(r.id())
	if err != nil {
		return err
	}
	content, err := r.user.Source(submission)
	if err != nil {
		return err
	}
	r.allowSlowTransfer()
	r.attach(fmt.Sprintf("submission-%d%s", submission.ID, path.Ext(submission.File)), "application/octet-stream")
	_, _ = r.w.Write(content) // The client may have gone.
	return nil
}
