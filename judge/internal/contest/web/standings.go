package web

import (
	"bytes"
	"html/template"
	"slices"
	"strings"

	"queenside/judge/internal/base/memo"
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
	// Controls are the filter's form, and the links to other pages.
	Controls template.HTML
}

// controlsKey has all that they show, since the version of a frame has the pages, the choices and the language.
type controlsKey struct {
	frame, base string
	query       standingsQuery
}

var writtenControls = memo.NewBounded[controlsKey, template.HTML](256)

func (r *request) standingsControls(view *standingsView, frame string) (template.HTML, error) {
	return writtenControls.Get(controlsKey{frame, r.base, view.Query}, func() (template.HTML, error) {
		var text strings.Builder
		err := r.template("standings").ExecuteTemplate(&text, "standings controls", based{Base: r.base, Item: view})
		return template.HTML(text.String()), err
	})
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
	version := view.version(r)
	if r.isVisitors() {
		if r.hasVersion(version.String()) {
			return nil
		}
		r.session = "none" // Otherwise the page would set a cookie, for forms that it does not have.
		r.URL.RawQuery = query.encode()
	}
	data := &standingsPageView{standingsView: view, Version: version.String(), Watch: query.encode()}
	if data.Controls, err = r.standingsControls(&view, version.frame); err != nil {
		return err
	}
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
