package web_test

import (
	"crypto/rand"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/contest/rules"
	"queenside/judge/internal/contest/service"
	"queenside/judge/internal/contest/web"
	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/contesttest"
)

func TestLoggingIn(t *testing.T) {
	testkit.Slow(t)
	c := contesttest.Start(t, rules.ICPC, -time.Hour)
	ann, bo := c.Add("ann", record.Contestant), c.Add("bo", record.Contestant)
	open := func(t *testing.T, site web.Host) *plainBrowser {
		return newPlainBrowser(t, web.New(t.Context(), c.Site(), site, c.Log).Handler)
	}
	logOut := func(b *plainBrowser) { b.wantsRedirect(formIn(b.get("/"), "/logout"), "/login") }

	t.Run("leads back to a local page only", func(t *testing.T) {
		b := open(t, web.Host{})
		login := b.get("/problems/sum?lang=zh").Wants(http.StatusSeeOther).Stderr
		refused := b.send(loginIn(b.get(login), ann).with("password", "wrong")).Wants(http.StatusUnauthorized)
		b.wantsRedirect(loginIn(refused, ann), "/problems/sum?lang=zh")
		foreign := []string{"//a.test", `/\a.test`, "/\t/a.test", "https://a.test", `/x/../\a.test`, "a.test"}
		for _, next := range foreign {
			b.wantsRedirect(loginIn(b.get("/login"), ann).with("next", next), "/")
		}
	})

	t.Run("brings a form back to its author alone", func(t *testing.T) {
		b := open(t, web.Host{Secret: "secret"}).logIn(ann)
		form := formIn(b.get("/problems/sum"), "/submissions").with("language", "python")
		const source = "print('</textarea>covered')"
		pasted := form.with("source", source)
		logOut(b)

		login := b.send(pasted).Wants(http.StatusUnauthorized, "It is kept").Lacks("covered")
		b.wantsRedirect(loginIn(login, bo), "/problems/sum")
		sealed := formIn(login, "/login").fields.Get("unsent")
		b.send(formIn(b.get("/problems/sum"), "/submissions").with("unsent", sealed)).Wants(http.StatusForbidden)
		login = b.send(pasted).Wants(http.StatusForbidden, "It is kept").Lacks("covered")
		b.get("/submissions/1").Wants(http.StatusNotFound)

		login = b.send(loginIn(login, ann).with("password", "wrong")).Wants(http.StatusUnauthorized)
		offer := b.send(loginIn(login, ann)).Wants(http.StatusOK, "&lt;/textarea&gt;covered", `href="/problems/sum"`)
		b.wantsRedirect(formIn(offer, "/submissions"), "/submissions/1")
		b.wantsRedirect(formIn(offer, "/submissions"), "/submissions/1")
		b.get("/submissions/1").Wants(http.StatusOK, "covered")

		// It is still from the first login, but ann is now logged in. Its content hardly compresses.
		for len(form.file) < int(record.MaxSource)-30 {
			form.file += "#" + rand.Text() + "\n"
		}
		offer = b.send(form).Wants(http.StatusForbidden, "mine.py", "Send it now")
		logOut(b)
		login = b.send(formIn(offer, "/submissions")).Wants(http.StatusUnauthorized)
		b.wantsRedirect(formIn(b.send(loginIn(login, ann)), "/submissions"), "/submissions/2")
		b.get("/submissions/2/file").Wants(http.StatusOK, form.file)

		logOut(b)
		form.file = strings.Repeat("x", 2<<20)
		b.send(form).Wants(http.StatusUnauthorized, "too large to keep")
	})

	t.Run("takes a cookie of release 1, and gives each server its own", func(t *testing.T) {
		one := open(t, web.Host{DataFolder: "/one"}).logIn(ann)
		other := newPlainBrowser(t, open(t, web.Host{DataFolder: "/other"}).handler).logIn(bo)
		one.jar.SetCookies(plainHost, other.jar.Cookies(plainHost))
		other.jar = one.jar
		one.get("/").Wants(http.StatusOK, `data-account="ann"`)
		other.get("/").Wants(http.StatusOK, `data-account="bo"`)

		old := open(t, web.Host{})
		session, _ := c.Site().LogIn(t.Context(), service.Attempt{Name: ann.Name, Password: ann.Password})
		old.jar.SetCookies(plainHost, []*http.Cookie{{Name: "queenside", Value: session.ID}})
		old.get("/").Wants(http.StatusOK, `data-account="ann"`)
		logOut(old.logIn(bo))
		old.get("/").Wants(http.StatusSeeOther)
	})

	t.Run("from another origin", func(t *testing.T) {
		const public = "http://contest.test"
		tokenless := filledForm{path: "/login", fields: url.Values{"name": {ann.Name}, "password": {ann.Password}}}
		b := open(t, web.Host{})
		b.header.Set("Origin", public)
		b.send(tokenless).Wants(http.StatusForbidden, "--public-url")
		b.send(loginIn(open(t, web.Host{}).get("/login"), ann)).Wants(http.StatusForbidden, "--public-url")
		b.logIn(ann)
		b.header.Set("Sec-Fetch-Site", "same-site")
		b.send(formIn(b.get("/"), "/logout")).Wants(http.StatusForbidden)

		b = open(t, web.Host{PublicURL: public})
		b.header.Set("Origin", public)
		b.send(tokenless).Wants(http.StatusSeeOther)
		b.header.Set("Origin", "http://other.test")
		b.send(loginIn(b.get("/login"), ann)).Wants(http.StatusForbidden, "--public-url")
	})

	t.Run("after a rival's guesses from the same address", func(t *testing.T) {
		b := open(t, web.Host{})
		login := loginIn(b.get("/login"), bo)
		testkit.Eventually(t, "the guesses are too many", func() bool {
			return b.send(login.with("password", "wrong")).Code == http.StatusTooManyRequests
		})
		b.wantsRedirect(login, "/")
	})
}
