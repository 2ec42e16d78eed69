package web

import (
	"time"

	"queenside/judge/internal/contest/service"
)

const (
	changedEvent   = "data: changed\n\n"
	keepAliveEvent = "event: alive\ndata: alive\n\n"

	// A page that hears nothing for a few of these takes the stream for broken.
	keepAliveInterval = 10 * time.Second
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
	watch, err := s.watchStandings(r)
	if err != nil {
		stop()
		return err
	}
	stream := eventStream{server: s, contest: r.contest, changes: changes, watch: watch}
	r.streamEvents(func(sink eventSink) {
		defer stop()
		stream.run(sink)
	})
	return nil
}

// eventStream is all that is kept for an open page, of which there may be thousands.
type eventStream struct {
	server  *server
	contest *service.Contest
	changes <-chan struct{}
	// watch is nil unless the page has the standings.
	watch *standingsWatch
}

func (e eventStream) run(sink eventSink) {
	var looks <-chan time.Time
	if e.watch != nil {
		watchers.Add(1)
		defer watchers.Add(-1)
		looks = time.After(nextLook())
	}
	event := keepAliveEvent
	if len(e.changes) > 0 {
		<-e.changes
		event = changedEvent
	}
	silence := time.NewTimer(keepAliveInterval)
	for sink.send(event) && !e.contest.IsReplaced() { // The page then opens a stream to the new one.
		silence.Reset(keepAliveInterval)
		if event == changedEvent {
			time.Sleep(minEventInterval)
		}
		for event = ""; event == ""; {
			select {
			case <-sink.gone:
				return
			case <-e.server.quit.Done():
				return
			case <-e.changes:
				event = changedEvent
			case <-looks:
				event, looks = e.look(), time.After(nextLook())
			case <-silence.C:
				event = keepAliveEvent
			}
		}
	}
}

// look uses another goroutine, so that the stream's own keeps a small stack. A panic there must end only what it would
// end in a handler, and not the server.
func (e eventStream) look() string {
	event := make(chan string)
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				e.server.log.Error("cannot push the standings", "cause", cause)
				event <- changedEvent
			}
		}()
		event <- e.server.look(e.watch)
	}()
	return <-event
}
