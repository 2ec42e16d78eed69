package web

import (
	"context"
	"net/http"
	"net/http/httptest"
	"testing"
)

func TestAPageHoldsItsTurnOnlyUntilItsAnswerBegins(t *testing.T) {
	for name, begin := range map[string]func(http.ResponseWriter){
		"a page":   func(w http.ResponseWriter) { _, _ = w.Write([]byte("page")) },
		"a stream": func(w http.ResponseWriter) { _ = http.NewResponseController(w).Flush() },
	} {
		turns := make(pageTurns, 1)
		first := &request{Request: httptest.NewRequest(http.MethodGet, "/", nil), w: httptest.NewRecorder()}
		gone, leave := context.WithCancel(t.Context())
		leave()
		if !turns.await(first) || turns.await(&request{Request: first.WithContext(gone)}) {
			t.Fatalf("%s: the only turn is not the first request's", name)
		}
		begin(first.w)
		if len(turns) != 0 {
			t.Errorf("%s keeps its turn while it is sent", name)
		}
		first.endTurn() // A second end must not wait for a turn to free.
	}
}
