package web_test

import (
	"testing"
	"time"

	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/browser"
	"queenside/judge/internal/testkit/fixture"
	"queenside/judge/internal/testkit/servetest"
)

func TestAWindowAndAVirtualRunInABrowser(t *testing.T) {
	testkit.Slow(t)
	s := servetest.Serve(t, servetest.Running("icpc")+"\nwindow: 3h\n", testkit.Files{"right.py": fixture.SumPython})
	ann, bo, jury := s.Join("ann"), s.Join("bo"), s.LogIn(s.Ready.Jury)
	s.Judge("submit", "A", "right.py", "--server", s.Ready.URL, "--token", bo.Token).Wants(2, "start it there")
	bo.Get("/api/v1/contest").Wants(200, `"window_seconds":10800`, `"own_clock":{"phase":"before"`, `"problems":[]`)
	bo.Post("/api/v1/start").Wants(200, `"phase":"running"`, `"seconds_left":10800`)
	bo.AwaitVerdict(bo.Submit(servetest.WrongSum), "WA")
	bo.AwaitVerdict(bo.Submit(fixture.SumPython), "AC")

	tab := browser.Open(t)
	tab.Visit(s.Ready.URL)
	tab.Type("[name=name]", "ann\t"+ann.Password+"\r")
	sitInTheWindow(tab, s, jury, accountID(ann))

	end := time.Now().Truncate(time.Second)
	jury.Ask("/jury/end?end=" + end.UTC().Format("2006-01-02T15:04:05Z")).Confirm().Wants(303)
	original := jury.Get("/jury/standings.csv?details=yes").Wants(200, "1,bo,,1,20,").Stdout
	sitVirtually(tab, s, ann)
	if after := jury.Get("/jury/standings.csv?details=yes").Stdout; after != original {
		t.Errorf("a virtual run has changed the export from\n%s\nto\n%s", original, after)
	}
	bo.Get("/standings").Wants(200).Lacks("(virtual)", "would have had")

	s.RestartWith(s.Read("contest.yaml") + "public: true\n")
	ann.Get("/api/v1/virtual").Wants(200, `"phase":"over"`, `"rank":1`, `"solved":1`, `"of":2`)
	tab.Click(".who button")
	tab.Shows("h1", "Log in")
	tab.Type("[name=name]", s.Ready.Jury.Name+"\t"+s.Ready.Jury.Password+"\r")
	tab.Shows(".who", s.Ready.Jury.Name)
	tab.Visit(s.Ready.URL + "/jury/starts")
	tab.Shows("#starts", "0 not started, 0 running, 2 finished")
	tab.Wants(`document.querySelector("[name=minutes]").value`, "30")
	tab.Fits("jury-starts")
	jury.Get("/jury/log").
		Wants(200, "Changed the extra time of ann from 0 min to 30 min.", "Took back the start of ann")
}

func sitInTheWindow(tab browser.Tab, s *servetest.Server, jury *servetest.Visitor, id string) {
	tab.Shows("#own-clock", "you will have 3 h")
	tab.Shows("#clock", "Ends for all in 03:5")
	tab.Fits("window-awaited")
	tab.Click("#start")
	tab.Shows(".confirm", "You will have 3 h.")
	tab.Fits("window-question")
	tab.DoubleClick("#confirm")
	tab.Shows("#clock", "Your time ends in 02:59")
	tab.Shows("#problems", "Zebra sums")

	jury.Ask("/jury/starts/"+id+"/take-back", "can start again").Confirm().Wants(303)
	tab.Shows("#unread", "taken back your start")
	tab.Shows("#problems", "appear here when you start")
	tab.Click("#start")
	tab.Click("#confirm")
	tab.Shows("#problems", "Zebra sums")
	jury.Ask("/jury/starts/"+id+"/extra-time?minutes=30", "3 h 30 min").Confirm().Wants(303)
	tab.Shows("#clock", "Your time ends in 03:29")

	tab.Click("#unread button")
	tab.Visit(s.Ready.URL + "/standings")
	tab.Shows(`[data-of="bo"]`, "2 tries") // It is pushed once as much time has gone by.
	tab.Fits("window-standings")
}

func sitVirtually(tab browser.Tab, s *servetest.Server, ann *servetest.Visitor) {
	tab.Visit(s.Ready.URL)
	tab.Shows("#own-clock", "You can sit this contest virtually")
	tab.Fits("virtual-offer")
	tab.Click("#start")
	tab.Fits("virtual-question")
	tab.Click("#confirm")
	tab.Shows("#clock", "Virtual run ends in")
	tab.Visit(s.Ready.URL + "/problems/sum")
	tab.PasteOver("#source", fixture.SumPython)
	tab.Click("#send")
	tab.Shows("main", "AC", "virtual")
	tab.Visit(s.Ready.URL + "/standings")
	tab.Shows(".board .virtual", "ann (virtual)", "1 try")
	tab.Fits("virtual-standings")

	tab.Click("#give-up")
	tab.Click("#confirm")
	tab.Shows("#virtual-place", "rank 1 of 2")
	tab.Fits("virtual-result")
	ann.Send(fixture.SumPython).Wants(403)
}
