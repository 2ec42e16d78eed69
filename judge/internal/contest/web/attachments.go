package web

import (
	"io"
	"mime"
	"net/url"
	"slices"
	"strconv"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/contest/service"
	"queenside/judge/internal/model/source"
)

func (s *server) attachment(r *request) error {
	p, isListed := r.user.Problem(r.PathValue("id"))
	if !isListed {
		return service.ErrNotFound
	}
	at := slices.IndexFunc(p.Attachments, func(file source.File) bool { return file.Path == r.PathValue("name") })
	if at < 0 {
		return service.ErrNotFound
	}
	return r.sendDownload(p.Attachments[at].Path, p.Attachments[at].Content)
}

// sendDownload sends a file so that no browser runs it as a page of the contest.
func (r *request) sendDownload(name string, file *blob.Blob) error {
	return r.sendFile("application/octet-stream", "attachment", name, file)
}

func (r *request) sendFile(contentType, disposition, name string, file *blob.Blob) error {
	content, err := file.Open()
	if err != nil {
		return err
	}
	defer content.Close()
	header := r.w.Header()
	header.Set("Content-Type", contentType)
	header.Set("Content-Disposition", mime.FormatMediaType(disposition, map[string]string{"filename": name}))
	header.Set("Content-Length", strconv.FormatInt(file.Size(), 10))
	_, _ = io.Copy(r.w, content) // The client may have gone, and otherwise sees that the file is short.
	return nil
}

// attachmentLink is an attachment on a problem's page.
type attachmentLink struct{ Name, Address string }

func (r *request) attachmentLinks(p service.Problem) (links []attachmentLink) {
	for _, file := range p.Attachments {
		address := r.base + addressOf(p.ID) + "/attachments/" + url.PathEscape(file.Path)
		links = append(links, attachmentLink{Name: file.Path, Address: address})
	}
	return links
}
