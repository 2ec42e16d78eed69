package web

// This file has what depends on how the server is reached, which may be through a proxy.

import (
	"crypto/hmac"
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/contest/service"
)

// Host says how a server is reached, and tells it from others.
type Host struct {
	// PublicURL is what ParsePublicURL returns, or empty if the organiser has given none.
	PublicURL string
	// TrustedProxies are believed when they say whom they speak for.
	TrustedProxies []netip.Prefix
	// Secret is that of the data. A copy of the data has the same one, and another DataFolder.
	Secret, DataFolder string
	// MayGainContests says that a site with one contest can come to have more while it runs.
	MayGainContests bool
}

func (h *Host) derive(purpose string) blob.Digest {
	mac := hmac.New(sha256.New, []byte(h.Secret))
	mac.Write([]byte(purpose))
	return blob.Digest(mac.Sum(nil))
}

// ParsePublicURL returns an address as browsers name it in the header Origin.
func ParsePublicURL(text string) (string, error) {
	defaultPorts := map[string]string{"http": ":80", "https": ":443"}
	address, err := url.Parse(text)
	switch {
	case err != nil, defaultPorts[address.Scheme] == "", address.Hostname() == "", address.User != nil:
		return "", fmt.Errorf("%q is not an address such as https://contest.example.org", text)
	case strings.Trim(address.Path, "/") != "", address.RawQuery != "", address.Fragment != "":
		return "", fmt.Errorf("%q goes on after the host, but the pages must be at the root of a host or a port", text)
	}
	host := strings.TrimSuffix(strings.ToLower(address.Host), defaultPorts[address.Scheme])
	return address.Scheme + "://" + host, nil
}

// ParseProxy reads a network, or a single address.
func ParseProxy(text string) (netip.Prefix, error) {
	if address, err := netip.ParseAddr(text); err == nil {
		return address.Unmap().Prefix(address.Unmap().BitLen())
	}
	network, err := netip.ParsePrefix(text)
	if err != nil {
		return network, fmt.Errorf("%q is not an address such as 127.0.0.1, or a network such as 10.0.0.0/24", text)
	}
	return network, nil
}

// clientOf returns the nearest sender of a request that is no trusted proxy. Each proxy adds its sender to the right of
// X-Forwarded-For, and whatever stands further left may have been made up.
func (h *Host) clientOf(r *http.Request) netip.Addr {
	client := parseSender(r.RemoteAddr)
	senders := strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")
	for _, text := range slices.Backward(senders) {
		isTrusted := slices.ContainsFunc(h.TrustedProxies, func(p netip.Prefix) bool { return p.Contains(client) })
		sender := parseSender(strings.TrimSpace(text))
		if !isTrusted || !sender.IsValid() {
			break
		}
		client = sender
	}
	return client
}

// parseSender reads an address with or without a port. It returns the zero one for anything else.
func parseSender(text string) netip.Addr {
	address, _ := netip.ParseAddr(text)
	if withPort, err := netip.ParseAddrPort(text); err == nil {
		address = withPort.Addr()
	}
	return address.Unmap().WithZone("")
}

// isSecure reports whether the browser uses HTTPS, if only as far as a proxy.
func (r *request) isSecure() bool {
	origin := r.Header.Get("Origin")
	if origin == "" {
		origin = r.host.PublicURL
	}
	return r.TLS != nil || r.Header.Get("X-Forwarded-Proto") == "https" || strings.HasPrefix(origin, "https://")
}

// sameOrigin trusts no origin but the request's own.
var sameOrigin = http.NewCrossOriginProtection()

// checkOrigin refuses a request that another site has made a browser send.
//
// Over plain HTTP a browser gives only the Origin, and a proxy may have changed the Host that this is compared with.
// Without a public address, it is then in doubt, and the form's token must show that it was served here.
func (r *request) checkOrigin() (isInDoubt bool, _ error) {
	isPublic := r.host.PublicURL != "" && r.Header.Get("Origin") == r.host.PublicURL
	switch {
	case isPublic, sameOrigin.Check(r.Request) == nil:
		return false, nil
	case r.host.PublicURL == "" && r.Header.Get("Sec-Fetch-Site") == "":
		return true, nil
	}
	return false, r.errOtherSite()
}

func (r *request) errOtherSite() error {
	return service.Refusef(service.Forbidden, "this form was sent from %.100q, which the server does not know as its "+
		"own address; if it is that, tell the organisers to give it with --public-url", r.Header.Get("Origin"))
}
