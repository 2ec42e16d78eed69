package web

import (
	"bytes"
	"context"
	"io"
	"net"
	"net/http"
	"time"
)

const writeTimeout = 25 * time.Second

// eventSink is the answer to a request for events.
type eventSink struct {
	// send reports whether the client is still there.
	send func(event string) bool
	gone <-chan struct{}
}

// streamEvents begins the answer, and has run write it. It may return before run does.
//
// An HTTP/1 connection is taken over from package http, which would keep two buffers, the request and a grown stack
// for as long as the page is open. HTTP/2 has no connection for each answer.
func (r *request) streamEvents(run func(eventSink)) {
	header := r.w.Header()
	header.Set("Content-Type", "text/event-stream")
	header.Set("X-Accel-Buffering", "no") // Otherwise nginx holds the events back.
	control := http.NewResponseController(r.w)
	connection, _, err := control.Hijack()
	if err == nil {
		header.Set("Connection", "close")
		head := bytes.NewBufferString("HTTP/1.1 200 OK\r\n")
		_ = header.Write(head) // A buffer takes everything.
		head.WriteString("\r\n")
		go streamTo(connection, head.String(), run)
		return
	}
	_ = control.SetReadDeadline(time.Time{})
	run(eventSink{gone: r.Context().Done(), send: func(event string) bool {
		_ = control.SetWriteDeadline(time.Now().Add(writeTimeout))
		_, err := io.WriteString(r.w, event)
		return err == nil && control.Flush() == nil
	}})
}

func streamTo(connection net.Conn, head string, run func(eventSink)) {
	defer connection.Close()
	open, end := context.WithCancel(context.Background())
	go func() {
		defer end()
		_, _ = connection.Read(make([]byte, 1)) // A client sends nothing more, so this waits until it has gone.
	}()
	run(eventSink{gone: open.Done(), send: func(event string) bool {
		_ = connection.SetWriteDeadline(time.Now().Add(writeTimeout))
		_, err := io.WriteString(connection, head+event)
		head = ""
		return err == nil
	}})
}
