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

func moveClock(t *testing.T, jury *service.Jury, change service.ClockChange) {
	t.Helper()
	plan, err := jury.PlanClock(change)
	testkit.Must(t, err)
	testkit.Must(t, jury.ChangeClock(change, plan.Basis))
}

func progressOf(t *testing.T, user *service.User) service.Progress {
	t.Helper()
	progress, err := user.Progress()
	testkit.Must(t, err)
	return progress[0]
}

func TestPracticeStaysUnrankedAndSecretWhenAnOIContestIsReopened(t *testing.T) {
	c := contesttest.Start(t, rules.OI, -6*time.Hour)
	ann, head := c.Add("ann", record.Contestant).Account, c.Add("head", record.Jury).Account
	_, err := c.As(ann).Submit(draft)
	wantRefusal(t, err, service.Forbidden)

	testkit.Must(t, c.As(head).Jury().SetAfter(rules.AfterPractice))
	id, err := c.As(ann).Submit(draft)
	testkit.Must(t, err)
	c.JudgeNext(result.AC)
	if got := progressOf(t, c.As(ann)); !got.Practice.Solved || got.Own.IsTried() || got.Solved != 0 {
		t.Errorf("in practice the progress is %+v", got)
	}

	moveClock(t, c.As(head).Jury(), service.ClockChange{Kind: rules.Extending, Minutes: 120})
	submission, err := c.As(ann).Submission(id)
	testkit.Must(t, err)
	if got := progressOf(t, c.As(ann)); got.Practice.IsTried() || submission.Verdict != "" || !submission.IsPractice {
		t.Errorf("under hidden verdicts its owner sees %+v and %+v", got, submission)
	}
	standings, err := c.As(head).Standings(rules.JuryView)
	testkit.Must(t, err)
	if standings.Rows[0].Cells.At(0).IsTried() {
		t.Errorf("it is ranked as %+v", standings.Rows[0])
	}

	meant := draft
	meant.MeantAsPractice = true
	_, err = c.As(ann).Submit(meant)
	wantRefusal(t, err, service.Conflict)
	_, err = c.As(ann).Submit(draft)
	testkit.Must(t, err)
	if got := progressOf(t, c.As(ann)); got.Own.Pending != 1 || got.IsOwnHidden {
		t.Errorf("a ranked submission leaves %+v", got)
	}
}

func TestPracticeFollowsTheThaw(t *testing.T) {
	c := contesttest.Start(t, rules.ICPC, -6*time.Hour, func(settings *rules.Contest) {
		settings.Freeze = time.Hour
		settings.PracticeAfter = true
	})
	ann, head := c.Add("ann", record.Contestant).Account, c.Add("head", record.Jury).Account
	wantClosed := func() {
		t.Helper()
		_, err := c.As(ann).Submit(draft)
		wantRefusal(t, err, service.Forbidden)
	}
	wantClosed()
	moveClock(t, c.As(head).Jury(), service.ClockChange{Kind: rules.Thawing})
	_, err := c.As(ann).Submit(draft)
	testkit.Must(t, err)
	moveClock(t, c.As(head).Jury(), service.ClockChange{Kind: rules.Undoing})
	wantClosed()
	testkit.Must(t, c.As(head).Jury().SetAfter(rules.AfterClosed))
	moveClock(t, c.As(head).Jury(), service.ClockChange{Kind: rules.Thawing})
	wantClosed()
}

func TestAVisitorHasNoStandingsUnlessTheyArePublic(t *testing.T) {
	c := contesttest.Start(t, rules.ICPC, -time.Hour)
	_, err := c.As(record.Account{}).Standings(rules.PublicView)
	wantRefusal(t, err, service.Unauthenticated)
}

func TestVisitorsHaveAShareEachAndAShareTogether(t *testing.T) {
	var shares service.VisitorShares
	const wholeShare = 64 << 20
	address := netip.MustParseAddr("192.0.2.1")
	testkit.Must(t, shares.Spend(address, wholeShare))
	wantRefusal(t, shares.Spend(address, wholeShare), service.TooMany)
	served := 1
	for ; served < 100; served++ {
		address = address.Next()
		if shares.Spend(address, wholeShare) != nil {
			break
		}
	}
	if served < 8 || served == 100 {
		t.Errorf("%d addresses got their whole share", served)
	}
}

func TestAVisitorGetsNoFurtherShareFromAnotherAddressOfItsIPv6Network(t *testing.T) {
	var shares service.VisitorShares
	const wholeShare = 64 << 20
	testkit.Must(t, shares.Spend(netip.MustParseAddr("2001:db8:0:1::1"), wholeShare))
	wantRefusal(t, shares.Spend(netip.MustParseAddr("2001:db8:0:1:ffff::2"), wholeShare), service.TooMany)
	testkit.Must(t, shares.Spend(netip.MustParseAddr("2001:db8:0:2::1"), wholeShare))
}
