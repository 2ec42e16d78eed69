package web

// This file reads what a submission's form holds. Only outputs, and the input of a trial, may be larger than any other
// request.

import (
	"cmp"
	"io"
	"mime/multipart"
	"net/http"
	"strings"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/base/unit"
	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/contest/service"
	"queenside/judge/internal/model/source"
)

// maxUploadBody leaves room for the form around the files.
const maxUploadBody = int64(record.MaxUpload) + maxBody

// boundBody sets how much of a request is read, and for how long. It refuses at once what says that it is larger.
func (s *server) boundBody(r *request, account record.Account) error {
	mayBeOutputs := strings.HasSuffix(r.Pattern, "/submissions") && s.userFor(r, account).MaySubmitOutputs()
	isSmall := r.ContentLength >= 0 && r.ContentLength <= maxBody
	r.errTooLarge = service.ErrTooLarge
	if strings.Contains(r.Pattern, " /jury/") {
		r.errTooLarge = service.Refusef(service.TooLarge,
			"a form may have at most %s, with its file", unit.Bytes(maxBody))
	}
	limit := maxBody
	switch {
	case isSmall:
	case mayBeOutputs:
		r.errTooLarge = service.ErrOutputsTooLarge
		limit = maxUploadBody
	case r.sendsTrial() && account.ID != 0:
		r.errTooLarge = service.ErrTrialInputTooLarge
		limit = maxTrialBody
	}
	if limit > maxBody {
		if err := s.largeTransfers.begin(r, account.ID); err != nil {
			return err
		}
	}
	if r.ContentLength > limit {
		return r.errTooLarge
	}
	r.Body = http.MaxBytesReader(r.w, r.Body, limit)
	return nil
}

func (r *request) draft() (service.Draft, error) {
	draft, err := r.sentDraft()
	if isFromPage := r.session != ""; isFromPage {
		draft = r.asForm(draft)
	}
	return draft, err
}

// sentDraft takes the files, or else pasted text.
func (r *request) sentDraft() (service.Draft, error) {
	draft := service.Draft{
		Problem:  r.PostFormValue("problem"),
		Language: r.PostFormValue("language"),
		Source:   []byte(cmp.Or(r.PostFormValue("source"), r.PostFormValue("file"))),
	}
	draft.MeantAsPractice = r.PostFormValue("practice") != ""
	draft.MeantAsVirtual = r.PostFormValue("virtual") != ""
	if r.MultipartForm == nil {
		return draft, nil
	}
	uploads := r.MultipartForm.File["file"]
	for _, upload := range uploads {
		content, err := contentOf(upload)
		if err != nil {
			return draft, err
		}
		if len(uploads) > 1 {
			name := strings.ToValidUTF8(upload.Filename, "_")
			draft.Files = append(draft.Files, source.File{Path: name, Content: blob.Of(content)})
			continue
		}
		draft.File = upload.Filename
		if len(content) > 0 || r.session != "" { // On a page, the text never passes for an empty file's.
			draft.Source = content
		}
	}
	return draft, nil
}

func contentOf(upload *multipart.FileHeader) ([]byte, error) {
	file, err := upload.Open()
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(file)
}
