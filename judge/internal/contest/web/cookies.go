package web

import (
	"crypto/rand"
	"net/http"
	"slices"
	"strings"
)

// loginCookies begins the name of every server's cookie, and is all of the name in release 1.
const loginCookies = "queenside"

// cookieName is this server's own, since browsers send a host's cookies to all of its ports.
func (h *Host) cookieName(kind string) string {
	return kind + "-" + h.derive("cookie " + h.DataFolder).String()[:12]
}

// sessions returns what may be the browser's login, with the server's own cookie first. The others count too, so that a
// login outlasts an upgrade or a move of the data. Those of other servers are found to be nobody's.
func (r *request) sessions() (sessions []string) {
	const maxTried = 16
	own := r.host.cookieName(loginCookies)
	for _, cookie := range r.Cookies() {
		switch {
		case strings.HasPrefix(cookie.Name, own):
			sessions = slices.Insert(sessions, 0, cookie.Value)
		case strings.HasPrefix(cookie.Name, loginCookies):
			sessions = append(sessions, cookie.Value)
		}
	}
	return sessions[:min(len(sessions), maxTried)]
}

// setSession removes the cookie if seconds is negative.
func (r *request) setSession(session string, seconds int) {
	r.session = session
	name := r.host.cookieName(loginCookies)
	if r.isSecure() {
		name += "-secure" // Over plain HTTP, a browser lets no login take the name of a secure cookie.
	}
	http.SetCookie(r.w, &http.Cookie{
		Name:     name,
		Value:    session,
		Path:     "/",
		MaxAge:   seconds,
		HttpOnly: true,
		Secure:   r.isSecure(),
		SameSite: http.SameSiteLaxMode,
	})
}

// visit returns a cookie that ties forms to a browser which has no login, and sets it if it is new.
func (r *request) visit() string {
	name := r.host.cookieName("visit")
	if cookie, err := r.Cookie(name); err == nil && cookie.Value != "" {
		return cookie.Value
	}
	cookie := &http.Cookie{Name: name, Value: rand.Text(), Path: "/", HttpOnly: true, SameSite: http.SameSiteLaxMode}
	http.SetCookie(r.w, cookie)
	r.AddCookie(cookie)
	return cookie.Value
}

// markCookie has the marks of the accounts that have logged in with this browser, the latest first. It outlasts logins.
const markCookie = "marks"

func (r *request) marks() []string {
	cookie, err := r.Cookie(r.host.cookieName(markCookie))
	if err != nil {
		return nil
	}
	const maxMarks = 20
	marks := strings.Split(cookie.Value, ".")
	return marks[:min(len(marks), maxMarks)]
}

// keepMark does nothing with an empty one.
func (r *request) keepMark(mark string) {
	if mark == "" {
		return
	}
	const year = 365 * 24 * 60 * 60
	others := slices.DeleteFunc(r.marks(), func(other string) bool { return other == mark })
	http.SetCookie(r.w, &http.Cookie{
		Name:     r.host.cookieName(markCookie),
		Value:    strings.Join(append([]string{mark}, others...), "."),
		Path:     "/",
		MaxAge:   year,
		HttpOnly: true,
		Secure:   r.isSecure(),
		SameSite: http.SameSiteLaxMode,
	})
}
