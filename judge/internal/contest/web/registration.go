package web

// This file lets people into a contest, and keeps out those who take no part in it.

import (
	"errors"
	"net/http"
	"strings"

	"queenside/judge/internal/base/phrase"
	"queenside/judge/internal/contest/service"
)

const joinPattern = "POST /join"

func (s *server) registrationRoutes() []route {
	return []route{
		{"GET /register", anybody, s.registrationPage},
		{"POST /register", anybody, s.register},
		{"POST /join", loggedIn, s.join},
	}
}

type registrationView struct {
	Name, FullName, Organisation    string
	Refusal                         *phrase.Phrase
	MaxName, MaxFullName, MinLength int
}

func (s *server) registrationPage(r *request) error {
	return s.renderRegistration(r, http.StatusOK, registrationView{})
}

func (s *server) renderRegistration(r *request, status int, view registrationView) error {
	if !r.user.State().TakesRegistrations() {
		s.hideContest(r)
		return service.ErrRegistrationClosed
	}
	view.MaxName, view.MaxFullName = service.MaxChosenName, service.MaxChosenFullName
	view.MinLength = service.MinPasswordLength
	return r.render(status, "register", r.t("Register"), view)
}

func (s *server) register(r *request) error {
	newcomer := service.Newcomer{
		Name:         r.PostFormValue("name"),
		FullName:     r.PostFormValue("full_name"),
		Organisation: r.PostFormValue("organisation"),
		From:         s.host.clientOf(r.Request),
	}
	var session service.Session
	var err error
	if newcomer.Password, err = r.newPassword(); err == nil {
		session, err = r.contest.Register(r.Context(), newcomer)
	}
	if refusal, isRefusal := errors.AsType[service.Refusal](err); isRefusal {
		return s.renderRegistration(r, r.refuse(refusal), registrationView{
			Name: newcomer.Name, FullName: newcomer.FullName, Organisation: newcomer.Organisation,
			Refusal: refusal.Reason,
		})
	}
	if err != nil {
		return err
	}
	if err := s.takeSession(r, session); err != nil {
		return err
	}
	return r.redirect("/")
}

func (s *server) join(r *request) error {
	if err := r.user.Join(); err != nil {
		return err
	}
	return r.redirect("/")
}

// isShutOut holds for an account that asks for more of a contest than a visitor gets, and takes no part in it.
func (r *request) isShutOut(route route, where reach) bool {
	isForVisitors := (route.audience == spectator || route.audience == apiSpectator) && r.user.State().Public
	return where == inContest && r.user.State().IsOutsider && !isForVisitors && route.pattern != joinPattern
}

// turnAway offers to take part, where that can be done.
func (s *server) turnAway(r *request) error {
	isPage := r.Method == http.MethodGet && !strings.HasPrefix(r.ownPath(), "/api/")
	if isPage && r.user.State().TakesRegistrations() {
		return r.render(http.StatusForbidden, "join", r.t("Take part"), nil)
	}
	if r.Pattern == frontPattern && r.user.State().Public {
		return r.redirect("/standings")
	}
	return service.ErrOutsider
}

// hideContest keeps even the title and the times off the answer, if the home page would not show them to this user.
func (s *server) hideContest(r *request) {
	if !r.user.KnowsOfContest() {
		r.contest, r.base = nil, ""
		r.user = s.site.As(r.user.Account())
	}
}

// TakesPart reports whether the reader is logged in, and may use the contest's pages.
func (p page) TakesPart() bool { return p.Account.ID != 0 && !p.IsOutsider }

// RegistrationOf returns the address at which a visitor registers for a contest.
func (p page) RegistrationOf(contestID string) string {
	if contestID == p.ID {
		return p.Base + "/register"
	}
	return baseOf(contestID) + "/register"
}
