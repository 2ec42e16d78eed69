package web_test

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/browser"
	"queenside/judge/internal/testkit/fixture"
	"queenside/judge/internal/testkit/servetest"
)

// desk is a browser at one address of a contest.
type desk struct {
	browser.Tab
	site string
}

func (d desk) open(path string) { d.Helper(); d.Visit(d.site + path) }

func (d desk) isAt(path string) {
	d.Helper()
	d.Wants("document.readyState + location.pathname", "complete"+path)
}

func (d desk) logIn(c servetest.Credentials) {
	d.Helper()
	d.Type("[name=name]", c.Name+"\t"+c.Password+"\r")
	d.Wants("document.body.dataset.account", c.Name)
}

func (d desk) has(selector, property, want string) {
	d.Helper()
	d.Wants(fmt.Sprintf("document.querySelector(%q).%s", selector, property), want)
}

// isConnected waits for the notices that the page shows of its connection, which are none while all is well.
func (d desk) isConnected(state string) {
	d.Helper()
	d.Wants("[...document.querySelectorAll('#connection > :not([hidden])')].map((p) => p.dataset.state)", state)
}

// logOutElsewhere ends the login as another tab would.
func (d desk) logOutElsewhere() {
	d.Helper()
	d.Wants(`window.loggedOut ??= !!fetch("/logout",
		{method: "POST", body: new FormData(document.querySelector(".who"))})
		.then(() => `+importLive+`).then((live) => live.refresh())`, "true")
}

func TestFormsInABrowser(t *testing.T) {
	testkit.Slow(t)
	start := time.Now().Add(-time.Hour).Truncate(time.Second)
	files := testkit.Files{"right.py": fixture.SumPython}
	s := servetest.Serve(t, servetest.Timed("icpc", start, 5*time.Hour, 0), files)
	jury, ann := s.LogIn(s.Ready.Jury), s.Join("ann")
	d := desk{Tab: browser.Open(t), site: s.Ready.URL}
	d.open("/problems/sum")
	d.logIn(jury.Credentials)
	d.isAt("/problems/sum")

	doubleClicksHappenOnce(d, jury, start)
	aLostAnswerRepeatsNothing(d, jury)
	draftsOutlastOtherForms(d, jury, ann)
	anEndedLoginLosesNothing(d, jury, ann)

	// The login page has no stream of events.
	d.Click(".who button")
	d.isAt("/login")
	s.RestartWith(servetest.Timed("icpc", time.Now().Add(time.Hour), 5*time.Hour, 0))
	d.open("/login")
	d.Shows("#clock", "Starts in")
	s.RestartWith(servetest.Running("icpc"))
	d.has("[data-until]", "dataset.until = '2000-01-01'", "2000-01-01")
	d.Shows("#clock", "Ends in")

	d.logIn(ann.Credentials)
	d.open("/standings")
	s.Judge("accounts", "rename", "ann", "anne").Wants(0)
	d.Run(importLive + `.then((live) => live.refresh())`)
	d.Shows(".own", "anne")

	d.ForbidScripts()
	d.open("/problems/sum")
	d.Type("#submit [name=file]", s.Dir+"/right.py")
	d.DoubleClick("#send")
	d.isAt("/submissions/4")
	jury.Get("/submissions/5").Wants(404)
}

func doubleClicksHappenOnce(d desk, jury *servetest.Visitor, start time.Time) {
	d.Type("#submit [name=file]", jury.Dir+"/right.py")
	const changesAfterEachClick = `addEventListener("submit", () => setTimeout(() => (send.form.earlier.value += "x")))`
	d.Click("#own-input summary")
	d.Type("[name=stdin]", "4 5")
	d.Run(changesAfterEachClick)
	d.DoubleClick("#send")
	d.isAt("/submissions/1")
	jury.Get("/submissions/2").Wants(404)
	jury.AwaitVerdict(1, "AC")
	d.open("/problems/sum")
	d.has("[name=stdin]", "value", "4 5")

	d.open("/jury")
	d.DoubleClick("#rejudge")
	d.isAt("/jury/rejudges/1")
	jury.Get("/jury/rejudges/2").Wants(404)

	d.open("/jury/extend?minutes=10")
	d.DoubleClick("#confirm")
	d.isAt("/jury")
	var contest struct{ End time.Time }
	jury.Get("/api/v1/contest").Wants(200).Decode(&contest)
	if length := contest.End.Sub(start); length != 5*time.Hour+10*time.Minute {
		d.Errorf("the contest lasts %s", length)
	}

	d.open("/clarifications")
	d.Type("#ask textarea", "Lunch is served.")
	d.DoubleClick("#ask button")
	d.has("#ask textarea", "value", "")
	d.wantsSaid("Lunch is served.", 1)
}

func (d desk) wantsSaid(text string, times int) {
	d.Helper()
	const said = "[...document.querySelectorAll('#clarifications .said')].filter((p) => p.textContent === %q).length"
	d.Wants(fmt.Sprintf(said, text), fmt.Sprint(times))
}

func aLostAnswerRepeatsNothing(d desk, jury *servetest.Visitor) {
	form := []string{"once", "KEY", "problem", "sum", "language", "python", "source", "print(0)"}
	jury.Post("/submissions", form...).Wants(303, "/submissions/2")
	d.Type("#ask textarea", "Tea is served.")
	d.ClickAndLoseAnswer("#ask button")
	jury.Stop(os.Kill)
	jury.Start()
	jury.Post("/submissions", form...).Wants(303, "/submissions/2")

	d.StepBack()
	d.has("#ask textarea", "value", "Tea is served.")
	d.Click("#ask button")
	d.has("#ask textarea", "value", "")
	d.wantsSaid("Tea is served.", 1)

	// Now that it has been answered, the same is a new action.
	d.Type("#ask textarea", "Tea is served.")
	d.Click("#ask button")
	d.wantsSaid("Tea is served.", 2)
}

func draftsOutlastOtherForms(d desk, jury, ann *servetest.Visitor) {
	// The announcements are the first three.
	const first, second = `[action="/jury/clarifications/4"] `, `[action="/jury/clarifications/5"] `
	ann.Post("/clarifications", "text", "First?").Wants(303)
	d.Type("#ask textarea", "Not yet announced")
	d.Click(first + "[name=public]")
	d.Type(first+"textarea", "Half an")
	ann.Post("/clarifications", "text", "Second?").Wants(303)
	d.Shows("#clarifications", "Second?")
	d.Press(" answer")
	keepsDrafts := func() {
		d.Helper()
		d.has(first+"textarea", "value", "Half an answer")
		d.has(first+"[name=public]", "checked", "true")
		d.has("#ask textarea", "value", "Not yet announced")
	}
	keepsDrafts()
	d.has(second+"textarea", "value", "")
	d.has(second+"[name=public]", "checked", "false")

	d.Type(second+"textarea", "No.")
	d.has("body", "dataset.old = 'yes'", "yes")
	d.Click(second + "button")
	d.Wants("document.readyState + document.body.dataset.old", "completeundefined")
	d.wantsSaid("No.", 1)
	keepsDrafts()
	ann.Get("/clarifications").Lacks("Half an")

	// The draft comes back to its own account, and not to another.
	d.logOutElsewhere()
	d.isConnected("ended")
	keepsDrafts()
	d.Fits("login-ended")
	d.Click("#connection a")
	d.logIn(ann.Credentials)
	d.isAt("/clarifications")
	d.has("#ask textarea", "value", "")
	d.logOutElsewhere()
	d.isAt("/login")
	d.logIn(jury.Credentials)
	d.isAt("/clarifications")
	keepsDrafts()
}

func anEndedLoginLosesNothing(d desk, jury, ann *servetest.Visitor) {
	const source = "print('kept')"
	d.open("/problems/sum")
	d.Type("#submit [name=source]", source)
	d.has("#submit [name=language]", "value = 'python'", "python")
	d.logOutElsewhere()
	d.isConnected("ended")
	d.Click("#send")
	d.Shows("main", "It is kept")
	d.Fits("login-unsent")
	d.logIn(jury.Credentials)
	d.has("#unsent textarea", "value", source)
	d.Fits("unsent")
	d.DoubleClick("#unsent button")
	d.isAt("/submissions/3")
	jury.Get("/submissions/4").Wants(404)
	if got := jury.Get("/submissions/3/file").Wants(200).Stdout; strings.TrimSpace(got) != source {
		d.Errorf("the submission is %q", got)
	}
	ann.Get("/submissions/3").Wants(404)
}

func TestEachRowOfAFormKeepsItsOwnDraft(t *testing.T) {
	testkit.Slow(t)
	s := servetest.Serve(t, servetest.Running("icpc"), nil)
	for _, name := range []string{"ann", "bo", "cy"} {
		s.AddAccount(name)
	}
	d := desk{Tab: browser.Open(t), site: s.Ready.URL}
	d.open("/jury/accounts/rename?all=yes&role=contestant")
	d.logIn(s.Ready.Jury)
	const fullNames = "[...document.querySelectorAll('[name=full_name]')].map((field) => field.value)"
	d.Type("fieldset:nth-of-type(1) [name=full_name]", "Ann Lee")
	d.Type("fieldset:nth-of-type(3) [name=full_name]", "Cy Wu")
	d.open("/jury")
	d.open("/jury/accounts/rename?all=yes&role=contestant")
	if got := d.Run(fullNames); got != "Ann Lee,,Cy Wu" {
		t.Errorf("the full names come back as %q", got)
	}
}
