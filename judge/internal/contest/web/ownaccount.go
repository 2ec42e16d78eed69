package web

// These forms are answered with a page, and never with a redirect. The receipt of that would go to the disk, with a
// quick hash of the passwords.

import (
	"errors"
	"net/http"
	"strings"

	"github.com/kballard/go-shellquote"

	"queenside/judge/internal/base/phrase"
	"queenside/judge/internal/contest/service"
)

func (s *server) ownAccountRoutes() []route {
	return []route{
		{"GET /account", loggedIn, s.ownAccountPage},
		{"POST /account/password", loggedIn, s.changePassword},
		{"POST /account/token", loggedIn, s.changeToken},
	}
}

type ownAccountView struct {
	PasswordRefusal, TokenRefusal *phrase.Phrase
	HasNewPassword                bool
	// Exports are the commands that give `judge submit` a new token.
	Exports   string
	MinLength int
}

func (s *server) ownAccountPage(r *request) error {
	return r.renderOwnAccount(http.StatusOK, ownAccountView{})
}

func (r *request) renderOwnAccount(status int, view ownAccountView) error {
	view.MinLength = service.MinPasswordLength
	return r.render(status, "account", r.t("Your account"), view)
}

// password leaves out blanks at the ends, which come with pasting.
func (r *request) password(field string) string { return strings.TrimSpace(r.PostFormValue(field)) }

// newPassword has been typed twice, since nobody can send its owner another by mail.
func (r *request) newPassword() (string, error) {
	if r.password("new_password") != r.password("repeated_password") {
		return "", service.Refusef(service.Invalid, "The two passwords differ. Type them again.")
	}
	return r.password("new_password"), nil
}

func (r *request) proof() service.Proof {
	return service.Proof{Password: r.password("password"), Session: r.session, From: r.host.clientOf(r.Request)}
}

func (s *server) changePassword(r *request) error {
	var mark string
	password, err := r.newPassword()
	if err == nil {
		mark, err = r.user.ChangePassword(r.Context(), r.proof(), password)
	}
	if refusal, isRefusal := errors.AsType[service.Refusal](err); isRefusal {
		return r.renderOwnAccount(r.refuse(refusal), ownAccountView{PasswordRefusal: refusal.Reason})
	}
	if err != nil {
		return err
	}
	r.keepMark(mark)
	return r.renderOwnAccount(http.StatusOK, ownAccountView{HasNewPassword: true})
}

func (s *server) changeToken(r *request) error {
	token, err := r.user.ChangeToken(r.Context(), r.proof())
	if refusal, isRefusal := errors.AsType[service.Refusal](err); isRefusal {
		return r.renderOwnAccount(r.refuse(refusal), ownAccountView{TokenRefusal: refusal.Reason})
	}
	if err != nil {
		return err
	}
	address := r.siteAddress() + r.base
	if r.contest == nil {
		address += baseOf("CONTEST")
	}
	exports := "export JUDGE_SERVER=" + shellquote.Join(address) + "\nexport JUDGE_TOKEN=" + token
	return r.renderOwnAccount(http.StatusOK, ownAccountView{Exports: exports})
}
