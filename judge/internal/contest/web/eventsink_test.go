package web_test

import (
	"bufio"
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/contest/rules"
	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/contesttest"
)

func TestAStreamThatIsClosedFreesItsPlaceInEitherProtocol(t *testing.T) {
	const maxPerAccount = 32
	for _, major := range []int{1, 2} {
		t.Run(fmt.Sprint("HTTP ", major), func(t *testing.T) {
			c := contesttest.Start(t, rules.ICPC, -time.Hour)
			ann := openSite(t, c, c.Add("ann", record.Contestant))
			server := httptest.NewUnstartedServer(ann.handler)
			server.EnableHTTP2 = major == 2
			server.StartTLS()
			t.Cleanup(server.Close)
			open := func() http.Response {
				request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, server.URL+"/events", nil)
				testkit.Must(t, err)
				request.AddCookie(ann.cookies[0])
				response, err := server.Client().Do(request)
				testkit.Must(t, err)
				t.Cleanup(func() { _ = response.Body.Close() })
				return *response
			}
			first := open()
			line, err := bufio.NewReader(first.Body).ReadString('\n')
			got := fmt.Sprint(first.ProtoMajor, " ", first.Header.Get("Content-Type"), " ", line, err)
			if want := fmt.Sprint(major, " text/event-stream data: changed\n<nil>"); got != want {
				t.Errorf("the stream begins with %q", got)
			}
			for range maxPerAccount - 1 {
				open()
			}
			if refused := open(); refused.StatusCode != http.StatusTooManyRequests {
				t.Errorf("a stream too many gets %s", refused.Status)
			}
			testkit.Must(t, first.Body.Close())
			testkit.Eventually(t, "there is room", func() bool { return open().StatusCode == http.StatusOK })
		})
	}
}
