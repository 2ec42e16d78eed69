package web

import (
	"bytes"
	"slices"

	"queenside/judge/internal/base/unit"
	"queenside/judge/internal/contest/rules"
	"queenside/judge/internal/contest/service"
)

func (s *server) standingsRoutes() []route {
	return []route{
		{"GET /standings", spectator, s.standingsPage},
		{"GET /jury/ceremony", juror, s.ceremonyPage},
		{"GET /jury/ceremony/steps", juror, s.ceremonySteps},
		{"POST /jury/practice", juror, s.setPractice},
	}
}

func (r *request) standings() (*service.Standings, error) {
	if r.FormValue("view") == "public" {
		return r.user.Standings(rules.PublicView)
	}
	return r.user.Standings(rules.JuryView) // Others than the jury get the public one.
}

// standingsPageView is a standingsView with what only a whole page needs.
type standingsPageView struct {
	standingsView
	Version string
	// Watch is what the page's event stream is asked for.
	Watch string
}

func (s *server) standingsPage(r *request) error {
	query, err := r.standingsQuery()
	if err != nil {
		return err
	}
	if err := s.chargeVisitor(r, service.LeastVisitorBytes); err != nil {
		return err
	}
	view, err := s.standingsView(r, query)
	if err != nil {
		return err
	}
	version := view.version(r).String()
	if r.isVisitors() {
		if r.hasVersion(version) {
			return nil
		}
		r.session = "none" // Otherwise the page would set a cookie, for forms that it does not have.
		r.URL.RawQuery = query.encode()
	}
	data := &standingsPageView{standingsView: view, Version: version, Watch: query.encode()}
	page, err := r.writePage("standings", r.standingsHeading(view), data)
	if err != nil {
		return err
	}
	head, tail, _ := bytes.Cut(page, []byte(bodyMark))
	parts := slices.Concat([]textPart{privateText(head)}, view.body(), []textPart{privateText(tail)})
	return s.sendStandings(r, view.Standings, htmlType, parts...)
}

// sendStandings compresses what is shared, unless that has results which are still secret.
func (s *server) sendStandings(r *request, standings *service.Standings, contentType string, parts ...textPart) error {
	if standings.View == rules.JuryView && standings.HidesResults(r.user.State().Now) {
		r.Header.Del("Accept-Encoding")
	}
	pieces := r.encoded(parts...)
	if err := s.chargeVisitor(r, unit.Bytes(sizeOf(pieces))-service.LeastVisitorBytes); err != nil {
		r.w.Header().Del("Content-Encoding")
		return err
	}
	return r.sendPieces(contentType, pieces)
}

func (r *request) standingsHeading(view standingsView) string {
	switch {
	case view.IsJurys():
		return r.t("Standings: the jury's view")
	case r.user.Account().IsJury():
		return r.t("Standings: the public view")
	}
	return r.t("Standings")
}
