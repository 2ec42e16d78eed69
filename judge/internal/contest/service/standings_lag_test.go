package service_test

import (
	"fmt"
	"testing"
	"time"

	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/contest/rules"
	"queenside/judge/internal/contest/service"
	"queenside/judge/internal/model/result"
	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/contesttest"
)

func addCrowd(c *contesttest.Contest, size int) record.Account {
	accounts := make([]record.Account, size)
	for i := range accounts {
		accounts[i].Name = fmt.Sprint("team", i)
	}
	return c.AddCrowd(accounts...)[0].Account
}

func TestStandingsThatWaitIntoTheFreezeShowNothingOfIt(t *testing.T) {
	c := contesttest.Start(t, rules.ICPC, -time.Hour)
	ann, bo := c.Add("ann", record.Contestant).Account, c.Add("bo", record.Contestant).Account
	release := c.HoldLog()
	ranked := make(chan *service.Standings)
	go func() {
		standings, _ := c.As(bo).Standings(rules.PublicView)
		ranked <- standings
	}()
	time.Sleep(20 * time.Millisecond)
	c.Edit(func(l *service.Listing) { l.Settings.Freeze = l.Settings.Duration })
	_, err := c.As(ann).Submit(draft)
	testkit.Must(t, err)
	c.JudgeNext(result.AC)
	release()
	if standings := <-ranked; !standings.Frozen || standings.Rows[0].Solved != 0 {
		t.Errorf("a rival sees %+v", standings.Rows)
	}
}

func TestTheJurysExactStandingsAreNeverBehind(t *testing.T) {
	testkit.Slow(t)
	c := contesttest.Start(t, rules.ICPC, -time.Hour)
	head := c.Add("head", record.Jury).Account
	ann := addCrowd(c, 2500)
	_, err := c.As(head).Standings(rules.JuryView)
	testkit.Must(t, err)
	_, err = c.As(ann).Submit(draft)
	testkit.Must(t, err)
	standings, err := c.As(head).Jury().ExactStandings(rules.JuryView)
	testkit.Must(t, err)
	if row, _, _ := standings.RowOf(ann.ID); row.Cells.At(0).Pending != 1 {
		t.Errorf("the row is %+v", row)
	}
}

func TestOwnSubmissionsShowAtOnceWhileTheRankWaitsForTheNextStep(t *testing.T) {
	for _, style := range []rules.Rules{rules.ICPC, rules.OI} {
		t.Run(string(style), func(t *testing.T) {
			c := contesttest.Start(t, style, -time.Hour, withWindow)
			ann := addCrowd(c, 101)
			testkit.Must(t, c.As(ann).Start(0))
			_, err := c.As(ann).Submit(draft)
			testkit.Must(t, err)
			c.JudgeNext(result.AC)
			own := progressOf(t, c.As(ann))
			if !own.Own.IsTried() || own.Own.Solved != (style != rules.OI) || own.Solved != 0 || own.IsOwnHidden {
				t.Errorf("they see %+v, and %d solvers", own.Own, own.Solved)
			}
		})
	}
}

func TestAWindowThatIsOverIsRankedToItsLastMoment(t *testing.T) {
	c := contesttest.Start(t, rules.ICPC, -time.Hour, func(c *rules.Contest) { c.Window = 90 * time.Second })
	head := c.Add("head", record.Jury).Account
	ann := addCrowd(c, 101)
	changeStart(t, c.As(head).Jury(), service.StartChange{Account: ann.ID, ExtraMinutes: 1})
	testkit.Must(t, c.As(ann).Start(0))
	for used, want := range map[time.Duration]time.Duration{
		140 * time.Second: 2 * time.Minute, time.Hour: 150 * time.Second,
	} {
		if got := c.HorizonAt(time.Now().Add(used), ann); got != want {
			t.Errorf("after %s the standings are as of %s, want %s", used, got, want)
		}
	}
}
