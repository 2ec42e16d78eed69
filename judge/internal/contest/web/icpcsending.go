package web

// This file takes a team's submissions and questions through the ICPC Contest API.

import (
	"errors"
	"io"
	"mime"
	"net/http"

	"queenside/judge/internal/contest/icpc"
	"queenside/judge/internal/contest/service"
)

func (s *server) icpcSubmit(r *request) error {
	if err := s.boundBody(r, r.user.Account()); err != nil {
		return err
	}
	read := r.icpcDraft
	if kind, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); kind == "multipart/form-data" {
		read = r.domjudgeDraft
	}
	draft, err := read()
	if err != nil {
		return err
	}
	made, err := r.user.SubmitAsTeam(draft)
	if err != nil {
		return err
	}
	r.w.Header().Set("Location", r.URL.Path+"/"+made.ID)
	return r.sendJSON(http.StatusCreated, made)
}

func (r *request) icpcDraft() (service.Draft, error) {
	body, err := r.wholeBody()
	if err != nil {
		return service.Draft{}, err
	}
	sent, err := icpc.ParseSubmission(body, r.user.Account().ID)
	if err != nil {
		return service.Draft{}, service.Refusef(service.Invalid, "%v", err)
	}
	draft := service.Draft{Problem: sent.ProblemID, Language: sent.LanguageID, File: icpc.FileName, Source: sent.Zip()}
	return draft, nil
}

// domjudgeDraft reads the form of DOMjudge's submit, which differs from this site's only in the name of its files.
func (r *request) domjudgeDraft() (service.Draft, error) {
	if err := r.readForm(); err != nil {
		return service.Draft{}, err
	}
	if uploads := r.uploads(); uploads != nil {
		uploads["file"] = append(uploads["file"], uploads["code[]"]...)
	}
	return r.sentDraft()
}

func (r *request) wholeBody() ([]byte, error) {
	body, err := io.ReadAll(r.Body)
	switch {
	case errors.As(err, new(*http.MaxBytesError)):
		return nil, r.errTooLarge
	case err != nil:
		return nil, service.Refusef(service.Invalid, "the form cannot be read: %v", err)
	}
	return body, nil
}

func (s *server) icpcAsk(r *request) error {
	if err := s.boundBody(r, r.user.Account()); err != nil {
		return err
	}
	body, err := r.wholeBody()
	if err != nil {
		return err
	}
	question, err := icpc.ParseQuestion(body, r.user.Account().ID)
	if err != nil {
		return service.Refusef(service.Invalid, "%v", err)
	}
	made, err := r.user.AskAsTeam(question)
	if err != nil {
		return err
	}
	r.w.Header().Set("Location", r.URL.Path+"/"+made.ID)
	return r.sendJSON(http.StatusCreated, made)
}
