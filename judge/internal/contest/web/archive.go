package web

import (
	"net/http"
	"strings"

	"queenside/judge/internal/contest/service"
)

type archiveView struct {
	service.Archive
	Filter     service.ArchiveFilter
	IsFiltered bool
	Page       pageOf[service.ArchivedProblem]
}

// archivePage is the list of problems of a practice contest, which may have hundreds.
func (s *server) archivePage(r *request) error {
	const perPage = 50
	filter := service.ArchiveFilter{
		Text:   strings.TrimSpace(r.FormValue("text")),
		Stage:  service.Stage(r.FormValue("stage")),
		Source: r.FormValue("source"),
	}
	archive, err := r.user.Archive(filter)
	if err != nil {
		return err
	}
	view := archiveView{Archive: archive, Filter: filter, IsFiltered: filter != service.ArchiveFilter{}}
	view.Page = paged(r, archive.Matches, perPage)
	return r.render(http.StatusOK, "archive", r.t("Problems"), view)
}
