package web_test

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/contest/rules"
	"queenside/judge/internal/contest/service"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/model/result"
	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/contesttest"
)

func problemCalled(id, title string) *problem.Problem {
	p := contesttest.Sum()
	p.ID, p.Title = id, title
	return p
}

// club is a site whose contests can be moved in time.
type club struct {
	*contesttest.Contest
	t *testing.T
}

// round serves a contest that is running.
func (c club) round(id string, style rules.Rules, adjust func(*rules.Contest), problems ...*problem.Problem) {
	c.Beside(id, func(l *service.Listing) {
		l.Settings = rules.Default
		l.Settings.Title, l.Settings.Rules = "Round "+id, style
		l.Settings.Start, l.Settings.Duration = time.Now().Add(-time.Hour), 5*time.Hour
		l.Problems = problems
		if adjust != nil {
			adjust(&l.Settings)
		}
	})
}

func (c club) end(id string) {
	c.EditBeside(id, func(l *service.Listing) { l.Settings.Duration = time.Since(l.Settings.Start) })
	time.Sleep(2 * time.Millisecond)
}

func (c club) send(id string, by record.Credentials, problem string, verdict result.Verdict) {
	c.t.Helper()
	draft := service.Draft{Problem: problem, File: "mine.py", Source: []byte("print(3)")}
	_, err := c.Site().Contest(id).As(by.Account).Submit(draft)
	testkit.Must(c.t, err)
	c.JudgeNext(verdict)
}

var listedProblem = regexp.MustCompile(`href="/c/main/problems/([^"]*)"`)

func (s *site) wantsListed(query, want string, texts ...string) {
	s.t.Helper()
	var ids []string
	page := s.wants("GET", "/c/main/?"+query, nil, http.StatusOK, texts...).Body.String()
	for _, match := range listedProblem.FindAllStringSubmatch(page, -1) {
		ids = append(ids, match[1])
	}
	if got := strings.Join(ids, " "); got != want {
		s.t.Errorf("%s lists %q, want %q", query, got, want)
	}
}

func TestTheArchiveIsSearchedAndPaged(t *testing.T) {
	testkit.Slow(t)
	c := contesttest.Start(t, rules.Practice, 0)
	translated := problemCalled("tree7", "Große Bäume")
	translated.Statements = map[string]*problem.Statement{
		"de": {Path: "de.md", Text: blob.Of([]byte("# Große Bäume\n\nText."))},
		"zh": {Path: "zh.md", Text: blob.Of([]byte("# 最小生成树\n\n题面。"))},
	}
	problems := []*problem.Problem{translated, problemCalled("markup", "<b>Bold</b> 100%")}
	for i := range 50 {
		problems = append(problems, problemCalled(fmt.Sprintf("filler-%c%c", 'a'+i/26, 'a'+i%26), "Filler"))
	}
	c.SetProblems(problems, nil)
	ann := openSite(t, c, c.Add("ann", record.Contestant))

	ann.wants("GET", "/c/main/", nil, http.StatusOK, "solved 0 of 52", "Page 1 of 2", `href="/c/main/?page=2"`)
	for _, query := range []string{"page=2", "page=99999999999999999999"} {
		ann.wantsListed(query, "filler-bw filler-bx", "Page 2 of 2")
	}
	for _, text := range []string{"GROSSE", "b%C3%A4u+gro", "生成", "ＴＲＥＥ", "+ree+"} {
		ann.wantsListed("page=-1&text="+text, "tree7", "1 problem matches", "solved 0 of 52")
	}
	ann.wantsListed("text=7", "filler-ae tree7 filler-ao filler-ay filler-bi filler-bs")
	ann.wantsListed("text=%25", "markup", "&lt;b&gt;Bold")
	ann.wantsListed("text=%22><i>%FF", "", "0 problems match", "&#34;&gt;&lt;i&gt;")
	ann.wantsListed("stage=other", "")
}

func TestProgressCountsEveryVerdictThatTheReaderMayKnowAndNoOther(t *testing.T) {
	testkit.Slow(t)
	c := club{contesttest.Start(t, rules.Practice, 0), t}
	here, past := problemCalled("here", "Here"), problemCalled("past", "Past")
	failed := problemCalled("failed", "Failed")
	secret, theirs := problemCalled("okapi", "Okapi"), problemCalled("theirs", "Theirs")
	c.SetProblems([]*problem.Problem{here, past, failed, secret, theirs}, nil)
	c.round("one", rules.ICPC, frozenAndPublic, past, failed, secret)
	c.round("blind", rules.OI, nil, secret)
	c.round("closed", rules.ICPC, func(s *rules.Contest) { s.Groups = []string{"others"} }, theirs)
	annsAccount := c.Add("ann", record.Contestant)
	c.send("one", annsAccount, "past", result.AC)
	c.send("one", annsAccount, "failed", result.WA)
	c.send("main", annsAccount, "here", result.AC)
	c.send("blind", annsAccount, "okapi", result.AC)
	ann, bo := openSite(t, c.Contest, annsAccount), openSite(t, c.Contest, c.Add("bo", record.Contestant))
	ann.wantsListed("", "here", "solved 1 of 1", "4 problems are withheld")
	ann.wantsListed("source=one", "")

	c.end("one")
	c.end("closed")
	ann.wantsListed("stage=solved", "here past", "solved 2 of 4", "you solved it", "solved in a contest")
	ann.wantsListed("stage=tried", "failed")
	ann.wantsListed("stage=untried", "theirs")
	ann.wantsListed("source=one", "past failed", `<option value="one" selected>Round one`)
	for _, query := range []string{"text=okap", "source=blind", "source=closed", "source=absent"} {
		ann.wantsListed(query, "", "0 problems match")
	}
	wantAbsent(t, ann.wants("GET", "/c/main/", nil, http.StatusOK), "kapi", "blind", "closed")
	wantAbsent(t, bo.wants("GET", "/c/main/?text=past", nil, http.StatusOK, "solved 0 of 4"), "solved by 1")
	ann.wants("GET", "/c/main/api/v1/standings", nil, http.StatusOK, `"account":"ann","name":"","solved":1,`)

	c.end("blind")
	ann.wantsListed("source=blind&stage=solved", "okapi", "solved 3 of 5")

	// In a virtual run under OI rules the problem is open, and its verdict is hidden.
	bosAccount := c.Site().Contest("blind").As(record.Account{ID: annsAccount.ID + 1, Role: record.Contestant})
	testkit.Must(t, bosAccount.StartVirtual())
	c.send("blind", record.Credentials{Account: bosAccount.Account()}, "okapi", result.AC)
	bo.wantsListed("stage=untried&text=okapi", "okapi", "solved 0 of 5")
}
