package web

// This file serves the standings of a public contest to those who have no account. There may be any number of them,
// so they all share one answer, which is written and compressed at most once in a while. They get no event stream.

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"net/http"
	"net/url"
	"strings"
	"time"

	"queenside/judge/internal/base/memo"
	"queenside/judge/internal/contest/locale"
	"queenside/judge/internal/contest/service"
)

// letsVisitorIn holds for somebody who has no login. A wrong token is still refused, since a juror's program would
// otherwise take the frozen standings for the jury's.
func (s *server) letsVisitorIn(r *request, to audience) bool {
	hasToken := len(strings.Fields(r.Header.Get("Authorization"))) > 1
	isPublic := r.contest != nil && r.contest.State().Public || r.contest == nil && s.site.HasPublicContest()
	return isPublic && (to == spectator || to == apiSpectator && !hasToken)
}

type visitors struct {
	answers memo.Map[visitorKey, visitorAnswer]
	shares  service.VisitorShares
}

type visitorKey struct {
	contest           *service.Contest
	base, contentType string
	locale            *locale.Locale
}

type visitorAnswer struct {
	plain, compressed []byte
}

// sendStandings has write make the answer, unless visitors have a recent one.
func (s *server) sendStandings(r *request, contentType string, write func(*request) ([]byte, error)) error {
	if r.user.Account().ID != 0 {
		body, err := write(r)
		if err != nil {
			return err
		}
		return r.send(http.StatusOK, contentType, body)
	}

	const maxAge = 2 * time.Second
	key := visitorKey{contest: r.contest, base: r.base, contentType: contentType, locale: r.locale}
	answer, err := s.visitors.answers.GetRecent(key, maxAge, func() (visitorAnswer, error) {
		plain, err := write(r.anonymous())
		if err != nil {
			return visitorAnswer{}, err
		}
		return withCompressed(plain)
	})
	if err != nil {
		return err
	}
	takesGzip := strings.Contains(r.Header.Get("Accept-Encoding"), "gzip")
	body := answer.plain
	if takesGzip {
		body = answer.compressed
	}
	if err := s.visitors.shares.Spend(s.host.clientOf(r.Request), len(body)); err != nil {
		return err
	}
	if takesGzip {
		r.w.Header().Set("Content-Encoding", "gzip")
	}
	r.w.Header().Add("Vary", "Accept-Encoding")
	return r.send(http.StatusOK, contentType, body)
}

// anonymous keeps only the path and the language, so that nothing that one visitor sends can reach another.
func (r *request) anonymous() *request {
	bare := *r
	bare.Request = &http.Request{Method: http.MethodGet, URL: &url.URL{Path: r.ownPath()}, Header: http.Header{}}
	bare.lacksBase = true
	bare.session = "shared" // Otherwise the page would set a cookie, for forms that it does not have.
	return &bare
}

func withCompressed(plain []byte) (visitorAnswer, error) {
	var compressed bytes.Buffer
	compressor := gzip.NewWriter(&compressed)
	_, err := compressor.Write(plain)
	err = cmp.Or(err, compressor.Close())
	return visitorAnswer{plain: plain, compressed: compressed.Bytes()}, err
}
