package web_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/contest/rules"
	"queenside/judge/internal/contest/service"
	"queenside/judge/internal/model/result"
	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/contesttest"
)

// An open page loads itself once when the freeze begins, and is only sent rows after that.
func TestTheJuryIsWarnedOfTheFreezeBeforeAnybodySubmitsInIt(t *testing.T) {
	testkit.Slow(t)
	c := contesttest.Start(t, rules.ICPC, -time.Hour)
	jury := openSite(t, c, c.Add("head", record.Jury))
	freezeStart := time.Now().Add(300 * time.Millisecond)
	c.Edit(func(l *service.Listing) { l.Settings.Freeze = l.Settings.End().Sub(freezeStart) })
	jury.wants("GET", "/standings", nil, http.StatusOK)
	time.Sleep(time.Until(freezeStart))
	page := jury.wants("GET", "/standings", nil, http.StatusOK).Body.String()
	if !strings.Contains(page, "Do not project") {
		t.Errorf("the page is\n%s", page)
	}
}

func TestAnOwnCellThatIsAheadOfTheStepHasItsTries(t *testing.T) {
	c := contesttest.Start(t, rules.ICPC, -time.Hour, func(c *rules.Contest) { c.Window = time.Hour })
	others := make([]record.Account, 100)
	for i := range others {
		others[i].Name = fmt.Sprint("team", i)
	}
	c.AddCrowd(others...)
	ann := c.Add("ann", record.Contestant)
	testkit.Must(t, c.As(ann.Account).Start(0))
	_, err := c.As(ann.Account).Submit(service.Draft{Problem: "A", File: "a.py", Source: []byte("print(3)")})
	testkit.Must(t, err)
	c.JudgeNext(result.AC)
	page := openSite(t, c, ann).wants("GET", "/standings", nil, http.StatusOK).Body.String()
	if tries := matchesOf(`private".*?<small>(.*?)<`, page); len(tries) != 1 || tries[0] != "1 try" {
		t.Errorf("the cell says %q", tries)
	}
}
