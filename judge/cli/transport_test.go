package cli_test

import (
	"crypto/tls"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"strings"
	"testing"
	"time"

	"queenside/judge/internal/testkit"
)

func TestPagesOverTLS(t *testing.T) {
	s := serve(t, openPractice, nil)
	s.account("w", "--role=worker") // This makes a certificate.
	s.stop(os.Interrupt)
	s.ready.URL, s.args = "", []string{"--tls-cert=contest-data/workers.pem", "--tls-key=contest-data/workers.pem"}
	s.start()
	request, _ := http.NewRequest("POST", s.ready.URL+"/login", strings.NewReader(url.Values{"name": {"jury"}, "password": {s.ready.Jury.Password}}.Encode()))
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	response, err := (&http.Transport{TLSClientConfig: &tls.Config{InsecureSkipVerify: true}, DisableKeepAlives: true}).RoundTrip(request)
	testkit.Must(t, err)
	defer response.Body.Close()
	if cookies := response.Cookies(); response.TLS == nil || len(cookies) != 1 || !cookies[0].Secure || !cookies[0].HttpOnly {
		t.Errorf("a login at %s gets %s, with the cookies %v", s.ready.URL, response.Status, cookies)
	}
}

func TestAClientThatStallsIsDropped(t *testing.T) {
	testkit.Slow(t)
	s := serve(t, openPractice, nil)
	conn, err := net.Dial("tcp", strings.TrimPrefix(s.ready.URL, "http://"))
	testkit.Must(t, err)
	defer conn.Close()
	_, err = io.WriteString(conn, "GET /healthz HTTP/1.1\r\nHost: ")
	testkit.Must(t, err)
	testkit.Must(t, conn.SetDeadline(time.Now().Add(2*time.Minute)))
	if _, err := io.ReadAll(conn); err != nil {
		t.Errorf("the server keeps the connection: %v", err)
	}
}
