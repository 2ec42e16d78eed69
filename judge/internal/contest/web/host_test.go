package web

import (
	"net/http"
	"net/http/httptest"
	"net/netip"
	"testing"

	"queenside/judge/internal/testkit"
)

func TestTheClientIsTheNearestUntrustedSender(t *testing.T) {
	var site Host
	for _, text := range []string{"127.0.0.1", "10.0.0.0/24", "fd00::/8"} {
		proxy, err := ParseProxy(text)
		testkit.Must(t, err)
		site.TrustedProxies = append(site.TrustedProxies, proxy)
	}
	for _, c := range []struct {
		peer      string
		forwarded []string
		want      string
	}{
		{"192.0.2.1:5", []string{"192.0.2.9"}, "192.0.2.1"},
		{"127.0.0.1:5", nil, "127.0.0.1"},
		{"127.0.0.1:5", []string{"192.0.2.9, 192.0.2.1"}, "192.0.2.1"},
		{"127.0.0.1:5", []string{"10.0.0.1, 192.0.2.1,10.0.0.7"}, "192.0.2.1"},
		{"127.0.0.1:5", []string{"192.0.2.9", "192.0.2.1:4711", "10.0.0.7"}, "192.0.2.1"},
		{"127.0.0.1:5", []string{"192.0.2.9, unknown, 10.0.0.7"}, "10.0.0.7"},
		{"[::ffff:127.0.0.1]:5", []string{"[2001:db8::1]:4711"}, "2001:db8::1"},
		{"[fd00::1%eth0]:5", []string{"::ffff:192.0.2.1"}, "192.0.2.1"},
	} {
		request := httptest.NewRequest(http.MethodGet, "/", nil)
		request.RemoteAddr = c.peer
		request.Header["X-Forwarded-For"] = c.forwarded
		if got := site.clientOf(request); got != netip.MustParseAddr(c.want) {
			t.Errorf("%s speaks for %q: the client is %s, want %s", c.peer, c.forwarded, got, c.want)
		}
	}
}

func TestAPublicURLIsReadAsAnOrigin(t *testing.T) {
	for text, want := range map[string]string{
		"https://Contest.example.org/": "https://contest.example.org", "HTTPS://a.test:443": "https://a.test",
		"http://a.test:80": "http://a.test", "http://a.test:8080": "http://a.test:8080",
		"https://a.test:80": "https://a.test:80", "http://[::1]:81": "http://[::1]:81",
		"a.test": "", "a.test:80": "", "ftp://a.test": "", "https://": "", "https://a.test/judge": "",
		"https://u@a.test": "", "https://a.test?x": "", "https://a b": "",
	} {
		if got, err := ParsePublicURL(text); got != want || (err == nil) != (want != "") {
			t.Errorf("%q gives %q (%v), want %q", text, got, err, want)
		}
	}
}
