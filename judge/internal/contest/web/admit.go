package web

import (
	"cmp"
	"crypto/subtle"
	"errors"
	"net/http"
	"strings"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/contest/service"
)

// A form may send each byte of a source as three.
const maxBody = 4 * int64(record.MaxSource)

// admit finds out who asks, and only then reads what they sent. It returns the account even with an error.
func (s *server) admit(r *request, to audience) (record.Account, error) {
	account, err := s.authenticate(r, to)
	switch {
	case errors.Is(err, service.ErrNoAccount):
		r.w.Header().Set("WWW-Authenticate", "Bearer")
		if r.Header.Get("Authorization") != "" {
			return account, errWrongToken
		}
		return account, errNoToken
	case err != nil:
		return account, err
	case to == juror && !account.IsJury():
		return account, service.Refusef(service.Forbidden, "this is for the jury")
	case r.Method == http.MethodPost:
		if err := s.boundBody(r, account); err != nil {
			return account, err
		}
		return account, r.readForm()
	}
	r.Body = http.NoBody
	return account, nil
}

var (
	errNoToken    = service.Refusef(service.Unauthenticated, "send an account's token, as Authorization: Bearer TOKEN")
	errWrongToken = service.Refusef(service.Unauthenticated, "this token is not that of a contestant or juror here; "+
		"it is not the password, and the organisers can make a new one")
)

// authenticate takes no cookie for the API, so no other site can speak to that.
func (s *server) authenticate(r *request, to audience) (record.Account, error) {
	switch to {
	case anybody:
		return record.Account{}, nil
	case bearer:
		scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
		if !strings.EqualFold(scheme, "Bearer") {
			return record.Account{}, service.ErrNoAccount
		}
		return s.contest.ByToken(strings.TrimSpace(token))
	}
	cookie, err := r.Cookie(cookieName)
	if err != nil {
		return record.Account{}, service.ErrNoAccount
	}
	r.session = cookie.Value
	return s.contest.BySession(r.session)
}

func (r *request) readForm() error {
	err := cmp.Or(r.ParseForm(), r.ParseMultipartForm(maxBody))
	switch {
	case errors.As(err, new(*http.MaxBytesError)):
		return r.errTooLarge
	case err != nil && !errors.Is(err, http.ErrNotMultipart):
		return service.Refusef(service.Invalid, "the form cannot be read: %v", err)
	case r.session != "" && !r.hasFormToken():
		return service.Refusef(service.Forbidden, "this form is from another login; load its page again")
	}
	return nil
}

// formToken is known only to pages that were served to this session.
func (r *request) formToken() string { return blob.DigestOf("form", r.session).String() }

func (r *request) hasFormToken() bool {
	return subtle.ConstantTimeCompare([]byte(r.PostFormValue("csrf")), []byte(r.formToken())) == 1
}
