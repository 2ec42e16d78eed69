package web

import (
	"errors"
	"net/http"
	"time"

	"queenside/judge/internal/contest/icpc"
	"queenside/judge/internal/contest/service"
)

const (
	// feedInterval is how often a feed looks for changes.
	feedInterval = 500 * time.Millisecond
	// feedKeepAlive is well within the minute after which nginx gives a silent answer up.
	feedKeepAlive = 10 * time.Second
)

func (s *server) icpcFeed(r *request) error {
	query := r.URL.Query()
	if query.Has("since_id") {
		return service.Refusef(service.Invalid, "since_id is from an older version of the API; use since_token")
	}
	if err := s.chargeVisitor(r, service.VisitorBytesForWork); err != nil {
		return err
	}
	feed, err := r.user.OpenFeed(query.Get("since_token"), s.host.clientOf(r.Request))
	if err != nil {
		return err
	}
	defer feed.Close()
	events, err := feed.Next()
	if err != nil {
		return err
	}
	if err := s.chargeForList(r, events.Backlog); err != nil {
		return err
	}
	r.w.Header().Set("Content-Type", "application/x-ndjson")
	r.w.Header().Set("X-Accel-Buffering", "no") // Otherwise nginx holds the events back.
	// A client that has gone shows when it is written to.
	_ = http.NewResponseController(r.w).SetReadDeadline(time.Time{})

	stream := feedWriter{request: r}
	isStream := query.Get("stream") != "false" && query.Get("stream") != "0"
	for stream.send(events) && (isStream || events.HasMore) && r.Method != http.MethodHead {
		if !events.HasMore && !s.awaitFeedsTurn(r) {
			break
		}
		// The answer has begun, so it can only end. A client that asks again is told why.
		if events, err = s.nextEvents(r, feed); err != nil {
			if !errors.As(err, new(service.Refusal)) && r.Context().Err() == nil {
				s.log.Error("cannot go on with an event feed", "cause", err)
			}
			if !isStream { // Its end would pass for that of the events.
				panic(http.ErrAbortHandler)
			}
			break
		}
	}
	return nil
}

// awaitFeedsTurn reports whether the client and the server are both still there.
func (s *server) awaitFeedsTurn(r *request) bool {
	select {
	case <-r.Context().Done():
	case <-s.quit.Done():
	case <-time.After(feedInterval):
		return true
	}
	return false
}

// nextEvents admits the reader again, since a feed may be open for longer than they may read it.
func (s *server) nextEvents(r *request, feed *service.Feed) (icpc.Events, error) {
	if err := s.admitToICPC(r, apiSpectator); err != nil {
		return icpc.Events{}, err
	}
	return feed.Next()
}

type feedWriter struct {
	*request
	sentAt time.Time
}

// send reports whether the client is still there. One that has stopped reading is not.
func (w *feedWriter) send(events icpc.Events) bool {
	control := http.NewResponseController(w.w)
	write := func(piece []byte) bool {
		w.sentAt = time.Now()
		_ = control.SetWriteDeadline(w.sentAt.Add(writeTimeout))
		_, err := w.w.Write(piece)
		return err == nil
	}
	if w.sentAt.IsZero() {
		write(nil)
	}
	for piece := range events.Pieces() {
		if !write(piece) {
			return false
		}
	}
	if time.Since(w.sentAt) >= feedKeepAlive {
		write([]byte("\n"))
	}
	return control.Flush() == nil
}
