package web

import (
	"errors"
	"net/http"
	"strings"

	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/contest/service"
)

// A form may send each byte of a source as three.
const maxBody = 4 * int64(record.MaxSource)

// admit finds out who asks, and only then reads what they sent. It returns the account even with an error.
func (s *server) admit(r *request, to audience) (record.Account, error) {
	isOriginInDoubt, err := r.checkOrigin()
	if err != nil {
		return record.Account{}, err
	}
	account, err := s.authenticate(r, to)
	isNobody := errors.Is(err, service.ErrNoAccount)
	switch {
	case isNobody && s.letsVisitorIn(r, to):
		r.Body = http.NoBody
		return account, nil
	case isNobody && to != bearer && r.Method == http.MethodPost:
		return account, s.keepFormOfNobody(r)
	case isNobody:
		r.w.Header().Set("WWW-Authenticate", "Bearer")
		if r.Header.Get("Authorization") != "" {
			return account, errWrongToken
		}
		return account, errNoToken
	case err != nil:
		return account, err
	case to == juror && !account.IsJury():
		return account, errNotJury
	case r.Method != http.MethodPost && r.Method != http.MethodDelete:
		r.Body = http.NoBody
		return account, nil
	}

	if err := s.readBody(r, account); err != nil {
		return account, err
	}
	switch {
	case r.session != "" && !r.hasTokenOf(r.session):
		return account, r.keepUnsent(errOtherLogin)
	case r.session != "":
		return account, r.restoreUnsent(account)
	case isOriginInDoubt && !r.hasTokenOf(append(r.sessions(), r.visit())...):
		return account, r.errOtherSite()
	}
	return account, nil
}

func (s *server) readBody(r *request, account record.Account) error {
	if err := s.boundBody(r, account); err != nil {
		return err
	}
	if r.Method == http.MethodDelete { // Package http would pass over its form.
		r.Method = http.MethodPost
		defer func() { r.Method = http.MethodDelete }()
	}
	return r.readForm()
}

// keepFormOfNobody returns why a form is refused, with what can be kept of it for an author whose login has ended.
func (s *server) keepFormOfNobody(r *request) error {
	err := s.readBody(r, record.Account{})
	if errors.Is(err, r.errTooLarge) {
		return errUnsent{}
	}
	return r.keepUnsent(service.ErrNoAccount)
}

var (
	errNotJury    = service.Refusef(service.Forbidden, "this is for the jury")
	errNoToken    = service.Refusef(service.Unauthenticated, "send an account's token, as Authorization: Bearer TOKEN")
	errWrongToken = service.Refusef(service.Unauthenticated, "this token is not that of a contestant or juror here; "+
		"it is not the password, and the organisers can make a new one")
)

// authenticate takes no cookie for the API, so no other site can speak to that.
func (s *server) authenticate(r *request, to audience) (record.Account, error) {
	switch to {
	case anybody:
		return record.Account{}, nil
	case bearer, apiSpectator:
		scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
		if !strings.EqualFold(scheme, "Bearer") {
			return record.Account{}, service.ErrNoAccount
		}
		return s.site.ByToken(strings.TrimSpace(token))
	}
	for _, session := range r.sessions() {
		account, err := s.site.BySession(session)
		if !errors.Is(err, service.ErrNoAccount) {
			r.session = session
			return account, err
		}
	}
	return record.Account{}, service.ErrNoAccount
}
