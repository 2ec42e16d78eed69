package service_test

import (
	"net/netip"
	"testing"
	"time"

	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/contest/rules"
	"queenside/judge/internal/contest/service"
	"queenside/judge/internal/model/result"
	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/contesttest"
)

func TestASubmissionThatWaitsIsJudgedAfterAHandover(t *testing.T) {
	testkit.Slow(t)
	c := contesttest.Start(t, rules.ICPC, -time.Hour)
	ann, jury := c.Add("ann", record.Contestant), c.Site().As(c.Add("head", record.Jury).Account).Jury()
	draft := service.Draft{Problem: "sum", File: "mine.py", Source: []byte("print(3)")}
	_, err := c.As(ann.Account).Submit(draft)
	testkit.Must(t, err)
	c.Edit(func(l *service.Listing) { l.ID = "renamed" })
	replaced := c.Site().Contest("renamed")
	feed, err := replaced.As(jury.Account()).OpenFeed("", netip.Addr{})
	testkit.Must(t, err)
	defer feed.Close()
	_, err = feed.Next() // What this stores is no data of the contest's own.
	testkit.Must(t, err)

	plan, err := jury.PlanHandover("main", "renamed")
	testkit.Must(t, err)
	testkit.Must(t, jury.HandOver("main", "renamed", plan.Basis))
	if _, err := replaced.As(ann.Account).Submit(draft); err == nil {
		t.Error("the contest that was replaced has acknowledged a submission")
	}
	_, err = feed.Next()
	wantRefusal(t, err, service.NotFound)
	c.JudgeNext(result.AC)
	standings, err := c.Site().Contest("renamed").As(ann.Account).Standings(rules.PublicView)
	testkit.Must(t, err)
	if solved := standings.Rows[0].Solved; solved != 1 {
		t.Errorf("%d are solved, want 1", solved)
	}
}
