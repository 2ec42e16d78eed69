package web

// This file has contestants' pages written a few at a time. If a crowd asks for more than the machine can write, the
// pages wait in line, and submissions and judging go on. Otherwise every step of those would wait behind all pages.

import (
	"net/http"
	"runtime"
	"strings"
	"sync"
)

// pageTurns has a place for each page that is being written.
type pageTurns chan struct{}

func newPageTurns() pageTurns { return make(pageTurns, 2*runtime.GOMAXPROCS(0)) }

func (route route) takesTurns() bool {
	return strings.HasPrefix(route.pattern, "GET ") && (route.audience == loggedIn || route.audience == spectator)
}

// await reports false if the client has gone meanwhile. The turn ends once the answer is begun, so that a slow client
// holds nobody up. A handler that waits for anything else must end it first.
func (turns pageTurns) await(r *request) bool {
	select {
	case turns <- struct{}{}:
	case <-r.Context().Done():
		return false
	}
	r.endTurn = sync.OnceFunc(func() { <-turns })
	r.w = turnEnder{ResponseWriter: r.w, endTurn: r.endTurn}
	return true
}

type turnEnder struct {
	http.ResponseWriter
	endTurn func()
}

func (t turnEnder) Write(content []byte) (int, error) { return t.Unwrap().Write(content) }

// Unwrap is how a stream or a download gets at its connection.
func (t turnEnder) Unwrap() http.ResponseWriter {
	t.endTurn()
	return t.ResponseWriter
}
