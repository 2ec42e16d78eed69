package web

import (
	"bufio"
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
	feed, err := r.user.OpenFeed(query.Get("since_token"), s.host.clientOf(r.Request))
	if err != nil {
		return err
	}
	defer feed.Close()
	events, err := feed.Next()
	if err != nil {
		return err
	}
	if err := s.chargeForList(r, events.Size()); err != nil {
		return err
	}
	r.w.Header().Set("Content-Type", "application/x-ndjson")
	r.w.Header().Set("X-Accel-Buffering", "no") // Otherwise nginx holds the events back.
	// A client that has gone shows when it is written to.
	_ = http.NewResponseController(r.w).SetReadDeadline(time.Time{})

	stream := feedWriter{request: r}
	isStream := query.Get("stream") != "false" && query.Get("stream") != "0" && r.Method != http.MethodHead
	for stream.send(events) && isStream {
		select {
		case <-r.Context().Done():
			return nil
		case <-s.quit.Done():
			return nil
		case <-time.After(feedInterval):
		}
		// The answer has begun, so it can only end. A client that asks again is told why.
		if events, err = s.nextEvents(r, feed); err != nil {
			if !errors.As(err, new(service.Refusal)) && r.Context().Err() == nil {
				s.log.Error("cannot go on with an event feed", "cause", err)
			}
			break
		}
	}
	return nil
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
	buffered := bufio.NewWriter(w.w)
	write := func(line []byte) bool {
		w.sentAt = time.Now()
		_ = control.SetWriteDeadline(w.sentAt.Add(writeTimeout))
		_, err := buffered.Write(line)
		return err == nil
	}
	if w.sentAt.IsZero() {
		write(nil)
	}
	for line := range events.Lines() {
		if !write(line) {
			return false
		}
	}
	if time.Since(w.sentAt) >= feedKeepAlive {
		write([]byte("\n"))
	}
	return buffered.Flush() == nil && control.Flush() == nil
}
