package web_test

import (
	"testing"

	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/browser"
	"queenside/judge/internal/testkit/fixture"
	"queenside/judge/internal/testkit/servetest"
)

func TestTheArchiveIsFoundSearchedAndKeptFreshInABrowser(t *testing.T) {
	testkit.Slow(t)
	s := servetest.ServeSite(t, testkit.Files{
		"problems/two.yaml":     "title: Second sums\n" + fixture.SumSpec,
		"contests/archive.yaml": "title: All our problems\nrules: practice\n",
	})
	ann, tab := s.Join("ann"), browser.Open(t)
	tab.Visit(s.Ready.URL + "/contests")
	tab.Type("[name=name]", ann.Name+"\t"+ann.Password+"\r")
	tab.Shows("#programme", "All our problems")
	tab.Click("#programme a")
	tab.Shows("#problems", "Second sums")
	tab.Type("[name=text]", "ZEB\r")
	tab.Shows("#problems", "Zebra sums", "1 problem matches")
	ann.Submit(fixture.SumPython)
	tab.Shows("#progress", "solved 1 of 2")
	tab.Shows("#problems", "you solved it", "1 problem matches")
	tab.Fits("archive")
}
