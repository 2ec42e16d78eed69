package web

// This file admits requests to the ICPC Contest API, which has its own ways to log in and to fail.

import (
	"errors"
	"net/http"
	"strings"
	"time"

	"queenside/judge/internal/contest/icpc"
	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/contest/service"
)

// icpcRoutes take the audience bearer for any account, which may give its password here too.
func (s *server) icpcRoutes() []route {
	return []route{
		{"GET /api", anybody, s.icpcInformation},
		{"GET /api/{$}", anybody, s.icpcInformation},
		{"GET /api/contests", apiSpectator, s.icpcContests},
		{"GET /api/contests/{$}", apiSpectator, s.icpcContests},
		{"GET /api/contests/{cid}", apiSpectator, s.icpcContest},
		{"GET /api/contests/{cid}/access", apiSpectator, s.icpcAccess},
		{"GET /api/contests/{cid}/account", apiSpectator, s.icpcOwnAccount},
		{"GET /api/contests/{cid}/state", apiSpectator, s.icpcState},
		{"GET /api/contests/{cid}/scoreboard", apiSpectator, s.icpcScoreboard},
		{"GET /api/contests/{cid}/event-feed", apiSpectator, s.icpcFeed},
		{"GET /api/contests/{cid}/{type}", apiSpectator, s.icpcCollection},
		{"GET /api/contests/{cid}/{type}/{object}", apiSpectator, s.icpcObject},
		{"GET /api/contests/{cid}/submissions/{id}/files", bearer, s.icpcFiles},
		{"POST /api/contests/{cid}/submissions", bearer, s.icpcSubmit},
		{"POST /api/contests/{cid}/clarifications", bearer, s.icpcAsk},
	}
}

// handleICPC adds the routes, and an answer in the API's own form for all else beneath them.
func (s *server) handleICPC(mux *http.ServeMux) {
	for _, route := range s.icpcRoutes() {
		mux.Handle(route.pattern, s.icpcHandler(route))
	}
	rest := route{"/api/contests/", anybody, func(r *request) error {
		if r.Method == http.MethodGet {
			return service.ErrNotFound
		}
		return service.Refusef(service.Forbidden, "this API takes only a team's submissions and questions")
	}}
	mux.Handle(rest.pattern, s.icpcHandler(rest))
}

func (s *server) icpcHandler(route route) http.HandlerFunc {
	return func(w http.ResponseWriter, raw *http.Request) {
		defer s.metrics.observe(route.pattern, time.Now())
		r := s.newRequest(w, raw, route)
		defer func() { r.endTransfer() }()
		// With this value, a browser lets no other site read an answer for which it has sent a password of its own.
		w.Header().Set("Access-Control-Allow-Origin", "*")
		body := raw.Body
		err := s.admitToICPC(r, route.audience)
		if err == nil {
			err = route.handle(r)
		}
		if err != nil {
			r.discardRestOf(body)
			s.failInICPC(r, err)
		}
	}
}

var errNoPassword = service.Refusef(service.Unauthenticated,
	"send an account's name with its password or its token, by HTTP Basic authentication")

// admitToICPC tells somebody without a login nothing of which contests there are, unless those are public.
func (s *server) admitToICPC(r *request, to audience) error {
	if to == anybody {
		return nil
	}
	if isInDoubt, err := r.checkOrigin(); isInDoubt || err != nil {
		return r.errOtherSite()
	}
	account, err := s.icpcAccount(r)
	if err != nil {
		return err
	}
	id := r.PathValue("cid")
	r.contest = s.contestWithICPCID(id)
	r.user = s.userFor(r, account)
	switch isVisitor := account.ID == 0; {
	case isVisitor && (to == bearer || !s.site.HasPublicContest() || id != "" && r.contest == nil):
		return errNoPassword
	case id == "":
		return nil
	case r.contest == nil:
		return service.ErrNotFound
	}
	if err := r.user.CheckReadsICPC(); !errors.Is(err, service.ErrNoAccount) {
		return err
	}
	return errNoPassword
}

// icpcAccount returns the zero one for a visitor. It takes no cookie.
func (s *server) icpcAccount(r *request) (record.Account, error) {
	if name, secret, isBasic := r.BasicAuth(); isBasic {
		return s.clientLogins.Find(r.Context(), s.site, name, secret, s.host.clientOf(r.Request))
	}
	if hasCredentials := len(strings.Fields(r.Header.Get("Authorization"))) > 1; hasCredentials {
		return s.authenticate(r, bearer)
	}
	return record.Account{}, nil
}

func (s *server) contestWithICPCID(id string) *service.Contest {
	for _, c := range s.site.Contests() {
		if icpc.ContestID(c.ID()) == id {
			return c
		}
	}
	return nil
}

func (s *server) failInICPC(r *request, err error) {
	status, reason := s.explain(r, err)
	if status == http.StatusUnauthorized {
		r.w.Header().Set("WWW-Authenticate", `Basic realm="Queenside", charset="UTF-8"`)
	}
	_ = r.sendJSON(status, icpc.Failure{Code: status, Message: reason.Error()}) // There is nothing left to say.
}
