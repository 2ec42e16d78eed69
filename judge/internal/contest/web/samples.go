package web

import (
	"net/url"
	"path"
	"slices"

	"queenside/judge/internal/contest/service"
	"queenside/judge/internal/model/source"
)

func (s *server) sampleRoutes() []route {
	return []route{
		{"GET /problems/{id}/samples/{name}", loggedIn, s.sampleFile},
		{"GET /problems/{id}/samples", loggedIn, s.samplesZip},
		{"GET /api/v1/problems/{id}/samples", bearer, s.samplesZip},
	}
}

func (s *server) sampleFile(r *request) error {
	p, isListed := r.user.Problem(r.PathValue("id"))
	if !isListed {
		return service.ErrNotFound
	}
	files := p.SampleFiles()
	at := slices.IndexFunc(files, func(file source.File) bool { return file.Path == r.PathValue("name") })
	if at < 0 {
		return service.ErrNotFound
	}
	name := p.Label + "-" + files[at].Path
	if isData := path.Dir(files[at].Path) != "."; isData { // A program opens it by its own name.
		name = path.Base(name)
	}
	r.allowSlowTransfer()
	return r.sendDownload(name, files[at].Content)
}

func (s *server) samplesZip(r *request) error {
	p, files, err := r.user.SamplesToZip(r.PathValue("id"))
	if err != nil {
		return err
	}
	r.allowSlowTransfer()
	r.attach(p.Label+"-samples.zip", "application/zip")
	return source.WriteZip(r.w, files)
}

// SampleLinks are for the page of a problem.
func (v problemView) SampleLinks() (links []attachmentLink) {
	for _, file := range v.SampleFiles() {
		address := v.base + addressOf(v.ID) + "/samples/" + url.PathEscape(file.Path)
		links = append(links, attachmentLink{Name: file.Path, Address: address})
	}
	return links
}
