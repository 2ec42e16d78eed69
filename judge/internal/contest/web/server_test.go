package web_test

import (
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/contest/rules"
	"queenside/judge/internal/contest/web"
	"queenside/judge/internal/model/result"
	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/contesttest"
)

// site answers requests for a contest, as one account.
type site struct {
	t       *testing.T
	handler http.Handler
	token   string
	cookies []*http.Cookie
}

func openSite(t *testing.T, c *contesttest.Contest, as record.Credentials) *site {
	t.Helper()
	s := &site{t: t, handler: web.New(t.Context(), c.Site(), web.Host{}, c.Log).Handler, token: as.Token}
	form := url.Values{"name": {as.Name}, "password": {as.Password}}
	login := s.wants("POST", "/login", form, http.StatusSeeOther)
	cookie, err := http.ParseSetCookie(login.Header().Get("Set-Cookie"))
	testkit.Must(t, err)
	s.cookies = append(s.cookies, cookie)
	return s
}

func (s *site) wants(method, path string, form url.Values, status int, texts ...string) *httptest.ResponseRecorder {
	s.t.Helper()
	request := httptest.NewRequest(method, path, strings.NewReader(form.Encode()))
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	request.Header.Set("Authorization", "Bearer "+s.token)
	for _, cookie := range s.cookies {
		request.AddCookie(cookie)
	}
	response := httptest.NewRecorder()
	s.handler.ServeHTTP(response, request)
	isMissing := func(text string) bool { return !strings.Contains(response.Body.String(), text) }
	if response.Code != status || slices.ContainsFunc(texts, isMissing) {
		s.t.Errorf("%s %s gives %d, want %d and %q:\n%s", method, path, response.Code, status, texts, response.Body)
	}
	return response
}

func TestASubmissionReachesEveryPage(t *testing.T) {
	c := contesttest.Start(t, rules.IOI, -time.Hour)
	ann := openSite(t, c, c.Add("ann", record.Contestant))
	form := url.Values{"problem": {"sum"}, "language": {"python"}, "source": {"print('<b>')"}}
	ann.wants("POST", "/api/v1/submissions", form, http.StatusCreated, `{"id":1}`)
	ann.wants("GET", "/api/v1/submissions/1", nil, http.StatusOK, `"status":"queued"`, `"score":null`)
	c.JudgeNext(result.AC)

	jury := openSite(t, c, c.Add("head", record.Jury))
	for path, text := range map[string]string{
		"/":                     "solved by 1",
		"/problems/A":           "Zebra sums",
		"/submissions":          "ann",
		"/submissions/1":        "&lt;b&gt;",
		"/standings":            "cell first",
		"/jury":                 "None has joined",
		"/jury/standings.csv":   "1,ann,,1,0,100,100",
		"/jury/sources.zip":     "ann/sum/1-AC.py",
		"/api/v1/submissions/1": `"verdict":"AC","score":100`,
	} {
		jury.wants("GET", path, nil, http.StatusOK, text)
	}
}

func TestRefusalsGetTheirStatuses(t *testing.T) {
	c := contesttest.Start(t, rules.ICPC, -time.Hour)
	ann := openSite(t, c, c.Add("ann", record.Contestant))
	ann.wants("GET", "/jury", nil, http.StatusForbidden, "for the jury")
	ann.wants("GET", "/submissions/1", nil, http.StatusNotFound, "nothing here")
	ann.wants("POST", "/clarifications", url.Values{"text": {"why?"}}, http.StatusForbidden, "another login")
	ann.wants("POST", "/api/v1/submissions", url.Values{"problem": {"sum"}}, http.StatusBadRequest, "no source")
	huge := url.Values{"problem": {"sum"}, "source": {strings.Repeat("x", int(record.MaxSource)+1)}}
	ann.wants("POST", "/api/v1/submissions", huge, http.StatusRequestEntityTooLarge, "256 KiB")
	ann.token = c.Add("machine", record.Worker).Token
	ann.wants("GET", "/api/v1/contest", nil, http.StatusUnauthorized, "not that of a contestant")
}
