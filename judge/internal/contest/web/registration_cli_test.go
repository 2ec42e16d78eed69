package web_test

import (
	"strings"
	"testing"

	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/browser"
	"queenside/judge/internal/testkit/fixture"
	"queenside/judge/internal/testkit/servetest"
)

const openCup = "title: Open Cup\nrules: practice\ngroups: [club]\n"

func TestRegisteringAndChangingThePassword(t *testing.T) {
	testkit.Slow(t)
	const first, second = "purple 皇后 walks", "green rook sleeps"
	s := servetest.ServeSite(t, testkit.Files{
		"contests/open.yaml":   openCup + "registration: open\n",
		"contests/second.yaml": "title: Second Cup\nrules: practice\nregistration: open\n",
		"contests/club.yaml":   "title: Club Night\nrules: practice\ngroups: [club]\n",
		"contests/all.yaml":    "title: Members Only\nrules: practice\n",
		"sum.py":               fixture.SumPython,
	})
	s.AddAccount("team01", "--group=club", "--organisation=North School", "--unofficial")
	tab := browser.Open(t)
	choose := func(password string) {
		tab.Type("[name=new_password]", password)
		tab.Type("[name=repeated_password]", password)
	}
	tab.Visit(s.Ready.URL)
	tab.Click(`a[href="/c/open/register"]`)
	tab.Type("[name=name]", "teamO1")
	tab.Type("[name=full_name]", "Ann <b>Li")
	choose(first)
	tab.Click("#register button")
	tab.Shows("[role=alert]", "looks too much like")
	tab.Fits("register")
	tab.PasteOver("[name=name]", "ann")
	choose(first)
	tab.Click("#register button")
	tab.Shows("main", "Zebra")

	elsewhere := s.LogIn(servetest.Credentials{Name: "ann", Password: first})
	elsewhere.Get("/").Wants(200, "Open Cup", "Second Cup").Lacks("Club Night", "Members Only")
	for _, closed := range []string{"club", "all"} {
		elsewhere.In(closed).Get("/problems/sum").Wants(403)
		elsewhere.In(closed).Post("/join").Wants(403)
	}
	tab.Visit(s.Ready.URL + "/c/second/")
	tab.Shows("#join", "open to all")
	tab.Fits("join")
	tab.Click("#join button")
	tab.Shows("main", "Zebra")

	tab.Visit(s.Ready.URL + "/c/open/")
	tab.Click(".who a")
	tab.Type("#password [name=password]", "not the one")
	choose(second)
	tab.Click("#password button")
	tab.Shows("[role=alert]", "not your present password")
	tab.Type("#password [name=password]", first)
	choose(second)
	tab.Click("#password button")
	tab.Shows("#password", "has been changed")
	elsewhere.Get("/account").Wants(303)
	elsewhere.Post("/login", "name", "ann", "password", first).Wants(401)

	tab.Type("#token [name=password]", second)
	tab.Click("#token button")
	tab.Shows("#new-token", "JUDGE_TOKEN=")
	tab.Fits("account")
	exports := strings.Fields(strings.NewReplacer("export JUDGE_SERVER", "--server", "export JUDGE_TOKEN", "--token").
		Replace(tab.Run(`document.querySelector("#new-token").textContent`)))

	// Those who have registered stay in when it closes, and a roster does not take them into a group.
	s.Write(testkit.Files{"contests/open.yaml": openCup, "r.csv": "id,group\nann,club\n"})
	s.LogIn(servetest.Credentials{}).AwaitText("/c/open/register", "not open for registration")
	s.Judge("accounts", "import", "r.csv").Wants(0, "has registered the name ann")
	s.Judge(append([]string{"submit", "sum", "sum.py"}, exports...)...).Wants(0, "AC")
	ann := s.LogIn(servetest.Credentials{Name: "ann", Password: second})
	ann.In("club").Get("/").Wants(403)
	ann.In("all").Get("/").Wants(403)

	tab.Click(".who button")
	tab.Type("[name=name]", s.Ready.Jury.Name)
	tab.Type("[name=password]", s.Ready.Jury.Password)
	tab.Fits("login-open")
	tab.Click("main button")
	tab.Shows("main", "Club Night")
	tab.Visit(s.Ready.URL + "/jury/accounts")
	tab.Shows("#accounts", "self-registered", "Ann <b>Li", "North School")
	tab.Fits("accounts-groups")
	tab.Click(`a[href$="change?account=3"]`)
	tab.Type("[name=new_group]", "club")
	tab.Fits("affiliation")
	tab.Click("#preview")
	tab.Shows("main", "who could be anybody")
	tab.Click("#confirm")
	tab.Shows("#accounts", "club")
	ann.In("club").Get("/").Wants(200)
	s.LogIn(s.Ready.Jury).In("open").Get("/jury/log").
		Wants(200, "Registered the account ann.", "Joined this contest.", "Changed their own password.")

}
