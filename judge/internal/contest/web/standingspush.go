package web

// An open page of the standings is sent the rows that have changed. Its stream compares what the page would show now
// with what it was last sent, at moments that no result has any say in.

import (
	"encoding/json"
	"math/rand/v2"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"queenside/judge/internal/contest/record"
)

const (
	minWatchInterval = 2 * time.Second
	// With many open pages, each is looked at less often.
	maxLooksPerSecond = 200
)

// watchers counts the open pages of all contests' standings.
var watchers atomic.Int64

// standingsWatch follows one page.
type standingsWatch struct {
	// opening is what is needed of the request for the stream.
	opening request
	query   standingsQuery
	account record.Account
	shown   standingsVersion
	// known has the versions of the rows that the page has, between blanks.
	known string
	// hasEnded says that the stream may no longer be told anything of the standings.
	hasEnded bool
}

// pushedRows is the data of an event.
type pushedRows struct {
	Version string      `json:"version"`
	Rows    []pushedRow `json:"rows"`
}

// pushedRow has no HTML if the page has a row of that version.
type pushedRow struct {
	Version string `json:"v"`
	Rank    string `json:"r"`
	HTML    string `json:"html,omitempty"`
}

// watchStandings returns nil unless the stream is that of a page of the standings.
func (s *server) watchStandings(r *request) (*standingsWatch, error) {
	frame, rows, isAsked := strings.Cut(r.URL.Query().Get("standings"), ".")
	if !isAsked {
		return nil, nil
	}
	query, err := r.standingsQuery()
	if err != nil {
		return nil, err
	}
	w := &standingsWatch{query: query, account: r.user.Account(), shown: standingsVersion{frame: frame, rows: rows}}
	address := &url.URL{RawQuery: query.encode()}
	w.opening = request{
		Request: &http.Request{URL: address},
		locale:  r.locale, session: strings.Clone(r.session), host: r.host, contest: r.contest, base: r.base,
	}
	view, err := s.standingsView(r, query)
	if err == nil && view.version(r) == w.shown {
		w.known = versionsOf(view.rows())
	}
	return w, err
}

// nextLook is random, so that pages which were opened together drift apart.
func nextLook() time.Duration {
	interval := max(minWatchInterval, time.Duration(watchers.Load())*time.Second/maxLooksPerSecond)
	return interval/2 + rand.N(interval)
}

// look returns the event that brings the page up to date, or "". The page loads itself again for whatever is not a
// change of rows, and so finds out what is wrong too.
func (s *server) look(w *standingsWatch) (event string) {
	if w.hasEnded {
		return ""
	}
	r := w.opening
	r.user = s.userFor(&r, w.account)
	view, err := s.standingsView(&r, w.query)
	if err != nil {
		return changedEvent
	}
	version := view.version(&r)
	if version == w.shown {
		return ""
	}
	// The login may have ended since the stream was opened, and the account or the contest may have changed.
	account, err := s.site.BySession(r.session)
	if err != nil || account != w.account || s.site.Contest(r.contest.ID()) != r.contest {
		w.hasEnded = true
		return changedEvent
	}
	rows, earlier := view.rows(), *w
	w.shown, w.known = version, versionsOf(rows)
	if version.frame != earlier.shown.frame {
		return changedEvent
	}
	push := pushedRows{Version: version.String(), Rows: make([]pushedRow, len(rows))}
	for i, row := range rows {
		push.Rows[i] = pushedRow{Version: row.version, Rank: row.rank}
		if !strings.Contains(earlier.known, " "+row.version+" ") {
			push.Rows[i].HTML = string(row.html)
		}
	}
	var text strings.Builder
	text.WriteString("event: standings\ndata: ")
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(push) // It has only strings.
	text.WriteString("\n")
	return text.String()
}

func versionsOf(rows []writtenRow) string {
	versions := make([]string, len(rows))
	for i, row := range rows {
		versions[i] = row.version
	}
	return " " + strings.Join(versions, " ") + " "
}
