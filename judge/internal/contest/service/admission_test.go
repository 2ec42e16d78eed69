package service_test

import (
	"errors"
	"testing"
	"time"

	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/contest/rules"
	"queenside/judge/internal/contest/service"
	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/contesttest"
)

func TestTheServiceItselfTurnsAnOutsiderAway(t *testing.T) {
	c := contesttest.Start(t, rules.ICPC, -time.Hour, func(c *rules.Contest) { c.Groups = []string{"7A"} })
	ann := c.As(c.Add("ann", record.Contestant).Account)
	_, submitErr := ann.Submit(sumDraft("ann"))
	_, tryErr := ann.Try(service.TrialDraft{Draft: sumDraft("ann")})
	_, readErr := ann.Clarifications("")
	if submitErr == nil || tryErr == nil {
		t.Errorf("submitting gives %v, and trying %v", submitErr, tryErr)
	}
	for i, err := range []error{readErr, ann.Clarify("", "Why?"), ann.CheckStart()} {
		if !errors.Is(err, service.ErrOutsider) {
			t.Errorf("action %d gives %v", i, err)
		}
	}
	if _, err := ann.Standings(rules.PublicView); err == nil || len(ann.State().Tasks) > 0 {
		t.Errorf("the standings give %v, and the problems are %v", err, ann.State().Problems)
	}
}

func TestALatecomerPractisesWithoutARow(t *testing.T) {
	c := contesttest.Start(t, rules.ICPC, -6*time.Hour, func(c *rules.Contest) { c.PracticeAfter = true })
	ann := c.Add("ann", record.Contestant).Account
	wantRows := func(want int) {
		t.Helper()
		if standings, err := c.As(ann).Standings(rules.PublicView); err != nil || len(standings.Rows) != want {
			t.Errorf("the standings are %+v, %v, want %d rows", standings, err, want)
		}
	}
	wantRows(1)
	c.Beside("next", func(*service.Listing) {})
	_, err := c.As(ann).Submit(sumDraft("ann"))
	testkit.Must(t, err)
	wantRows(0)
	if got := progressOf(t, c.As(ann)); got.Practice.Pending != 1 {
		t.Errorf("the progress is %+v", got)
	}
}
