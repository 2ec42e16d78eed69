package web

import (
	"cmp"
	"net/http"
	"strconv"
)

// countNotices is what a hidden tab asks for its title, since it has given up its stream of events.
func (s *server) countNotices(r *request) error {
	count, err := r.user.Notices()
	if err != nil {
		return err
	}
	return r.send(http.StatusOK, "text/plain; charset=utf-8", []byte(strconv.Itoa(count)))
}

func (s *server) readNotices(r *request) error {
	var ids []int64
	for _, id := range r.PostForm["notice"] {
		ids = append(ids, idOf(id))
	}
	if err := r.user.MarkRead(ids); err != nil {
		return err
	}
	return r.redirectTo(cmp.Or(r.pageAddress(), r.address("/")))
}
