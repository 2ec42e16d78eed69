package web

import (
	"io"
	"net/http"
	"time"
)

const (
	changedEvent   = "data: changed\n\n"
	keepAliveEvent = "event: alive\ndata: alive\n\n"

	// A page that hears nothing for a few of these takes the stream for broken.
	keepAliveInterval = 10 * time.Second
	writeTimeout      = 25 * time.Second
	minEventInterval  = 300 * time.Millisecond
)

// events says only that something has changed. The page then asks again, as whoever is logged in. A page of the
// standings is also sent its rows.
func (s *server) events(r *request) error {
	// A page says when it was written. Without that, anything may have changed since.
	since, _ := time.Parse(time.RFC3339, r.URL.Query().Get("since"))
	changes, stop, err := r.user.Subscribe(since)
	if err != nil {
		return err
	}
	defer stop()
	watch, err := s.watchStandings(r)
	if err != nil {
		return err
	}
	var looks <-chan time.Time
	if watch != nil {
		watchers.Add(1)
		defer watchers.Add(-1)
		looks = time.After(nextLook())
	}
	r.w.Header().Set("Content-Type", "text/event-stream")
	r.w.Header().Set("X-Accel-Buffering", "no") // Otherwise nginx holds the events back.
	// A client that has gone shows when it is written to.
	_ = http.NewResponseController(r.w).SetReadDeadline(time.Time{})

	event := keepAliveEvent
	if len(changes) > 0 {
		<-changes
		event = changedEvent
	}
	silence := time.NewTimer(keepAliveInterval)
	for r.sendEvent(event) && !r.contest.IsReplaced() { // The page then opens a stream to the new one.
		silence.Reset(keepAliveInterval)
		if event == changedEvent {
			time.Sleep(minEventInterval)
		}
		for event = ""; event == ""; {
			select {
			case <-r.Context().Done():
				return nil
			case <-s.quit.Done():
				return nil
			case <-changes:
				event = changedEvent
			case <-looks:
				event, looks = s.look(r, watch), time.After(nextLook())
			case <-silence.C:
				event = keepAliveEvent
			}
		}
	}
	return nil
}

// sendEvent reports whether the client is still there.
func (r *request) sendEvent(event string) bool {
	control := http.NewResponseController(r.w)
	_ = control.SetWriteDeadline(time.Now().Add(writeTimeout))
	_, err := io.WriteString(r.w, event)
	return err == nil && control.Flush() == nil
}
