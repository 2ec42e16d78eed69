package service_test

import (
	"errors"
	"testing"
	"time"

	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/contest/rules"
	"queenside/judge/internal/contest/service"
	"queenside/judge/internal/model/result"
	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/contesttest"
)

func withWindow(settings *rules.Contest) { settings.Window = 2 * time.Hour }

func changeStart(t *testing.T, jury *service.Jury, change service.StartChange) service.StartPlan {
	t.Helper()
	plan, err := jury.PlanStart(change)
	testkit.Must(t, err)
	testkit.Must(t, jury.ChangeStart(change, plan.Basis))
	return plan
}

func TestAStartIsRefusedIfItGivesLessThanWasPromised(t *testing.T) {
	c := contesttest.Start(t, rules.ICPC, -4*time.Hour, withWindow)
	ann := c.Add("ann", record.Contestant).Account
	if err := c.As(ann).Start(2 * time.Hour); !errors.Is(err, service.ErrStale) {
		t.Errorf("an hour before the end, a start for two gives %v", err)
	}
	testkit.Must(t, c.As(ann).Start(c.As(ann).State().TimeLeft()))
	own := c.As(ann).State().Own
	if err := c.As(ann).Start(0); !errors.Is(err, service.ErrStartedAlready) || c.As(ann).State().Own != own {
		t.Errorf("a second start gives %v", err)
	}
	if !own.End.Equal(c.State().End()) {
		t.Errorf("the window ends at %s", own.End)
	}
}

func TestTheJuryGivesMoreTimeAndTakesAStartBackAndRestoresIt(t *testing.T) {
	c := contesttest.Start(t, rules.ICPC, -time.Hour, withWindow)
	ann, head := c.Add("ann", record.Contestant).Account, c.Add("head", record.Jury).Account
	changeStart(t, c.As(head).Jury(), service.StartChange{Account: ann.ID, ExtraMinutes: 30})
	if left := c.As(ann).State().TimeLeft(); left != 150*time.Minute {
		t.Errorf("before the start, %s are promised", left)
	}
	testkit.Must(t, c.As(ann).Start(0))
	first := c.As(ann).State().Own
	takeBack := service.StartChange{Account: ann.ID, TakesBack: true}
	early, err := c.As(head).Jury().PlanStart(takeBack)
	testkit.Must(t, err)
	id, err := c.As(ann).Submit(draft)
	testkit.Must(t, err)
	c.JudgeNext(result.AC)
	if own := progressOf(t, c.As(ann)).Own; !own.Solved || own.Minute != 0 {
		t.Errorf("an hour into the contest, and at once after the start, the cell is %+v", own)
	}

	if err := c.As(head).Jury().ChangeStart(takeBack, early.Basis); !errors.Is(err, service.ErrStale) {
		t.Errorf("a plan from before the submission gives %v", err)
	}
	if plan := changeStart(t, c.As(head).Jury(), takeBack); plan.LeftOut != 1 {
		t.Errorf("the plan is %+v", plan)
	}
	_, err = c.As(ann).Submit(draft)
	wantRefusal(t, err, service.Forbidden)
	if unread, _ := c.As(ann).Unread(); len(unread) != 2 || unread[0].Kind != record.StartTakenBack {
		t.Errorf("the notices are %+v", unread)
	}
	testkit.Must(t, c.As(ann).Start(0))
	submission, err := c.As(ann).Submission(id)
	testkit.Must(t, err)
	if own := progressOf(t, c.As(ann)).Own; own.IsTried() || !submission.IsLeftOut {
		t.Errorf("after a new start there is %+v, from %+v", own, submission)
	}

	second := c.As(ann).State().Own
	restore := service.StartChange{Account: ann.ID, Restores: first.ID}
	if plan := changeStart(t, c.As(head).Jury(), restore); plan.TakenIn != 1 {
		t.Errorf("the plan is %+v", plan)
	}
	testkit.Must(t, c.ReadOwnClocks())
	own := c.As(ann).State().Own
	if own.ID != first.ID || !own.End.Equal(first.End) || progressOf(t, c.As(head)).Solved != 1 {
		t.Errorf("the restored clock is %+v, want %+v", own, first)
	}
	starts, err := c.As(head).Jury().Starts()
	testkit.Must(t, err)
	if back := starts[0].TakenBack; len(back) != 1 || back[0].ID != second.ID {
		t.Errorf("the jury could restore %+v", back)
	}
}

func TestOIVerdictsStayHiddenAfterAWindowUntilTheContestIsOver(t *testing.T) {
	c := contesttest.Start(t, rules.OI, -time.Hour, withWindow, func(c *rules.Contest) { c.PracticeAfter = true })
	ann := c.Add("ann", record.Contestant).Account
	testkit.Must(t, c.As(ann).Start(0))
	id, err := c.As(ann).Submit(draft)
	testkit.Must(t, err)
	c.JudgeNext(result.AC)
	c.Edit(func(l *service.Listing) { l.Settings.Window = time.Since(c.As(ann).State().Own.Start) })

	_, err = c.As(ann).Submit(draft)
	wantRefusal(t, err, service.Forbidden)
	wantRefusal(t, c.As(ann).StartVirtual(), service.Conflict)
	submission, err := c.As(ann).Submission(id)
	testkit.Must(t, err)
	if own := progressOf(t, c.As(ann)).Own; submission.Verdict != "" || own.Solved {
		t.Errorf("their owner sees %+v and %+v", submission, own)
	}
}

func TestAVirtualRunHidesVerdictsUnderOIUntilItIsGivenUp(t *testing.T) {
	c := contesttest.Start(t, rules.OI, -6*time.Hour)
	ann, head := c.Add("ann", record.Contestant).Account, c.Add("head", record.Jury).Account
	testkit.Must(t, c.As(ann).StartVirtual())
	meant := draft
	meant.MeantAsVirtual = true
	id, err := c.As(ann).Submit(meant)
	testkit.Must(t, err)
	c.JudgeNext(result.AC)
	see := func() (result.Verdict, rules.Cell) {
		submission, err := c.As(ann).Submission(id)
		testkit.Must(t, err)
		standings, err := c.As(ann).Standings(rules.PublicView)
		testkit.Must(t, err)
		return submission.Verdict, c.As(ann).VirtualResult(standings).Known[0].Ranked
	}
	if verdict, cell := see(); verdict != "" || cell.Pending != 1 || progressOf(t, c.As(ann)).Practice.IsTried() {
		t.Errorf("during the run there is %q and %+v", verdict, cell)
	}
	testkit.Must(t, c.As(ann).GiveUp(c.As(ann).State().Own.ID))
	if verdict, cell := see(); verdict != result.AC || !cell.Solved {
		t.Errorf("after the run there is %q and %+v", verdict, cell)
	}
	_, err = c.As(ann).Submit(meant)
	wantRefusal(t, err, service.Forbidden)

	testkit.Must(t, c.As(head).Jury().EachSource(func(s record.Submission, _ []byte) error {
		t.Errorf("the export has %+v", s)
		return nil
	}))
	moveClock(t, c.As(head).Jury(), service.ClockChange{Kind: rules.Extending, Minutes: 600})
	standings, err := c.As(head).Standings(rules.JuryView)
	testkit.Must(t, err)
	if cell := standings.Rows[0].Cells.At(0); cell.IsTried() || c.As(ann).State().Own.IsVirtual {
		t.Errorf("in the reopened contest it is ranked as %+v", cell)
	}
}

func TestAWithheldProblemCannotBeSatVirtually(t *testing.T) {
	c := contesttest.Start(t, rules.ICPC, -6*time.Hour)
	ann, bo := c.Add("ann", record.Contestant).Account, c.Add("bo", record.Contestant).Account
	testkit.Must(t, c.As(ann).StartVirtual())
	c.Beside("next", func(l *service.Listing) { l.Settings.Start = time.Now().Add(time.Hour) })
	wantRefusal(t, c.As(bo).StartVirtual(), service.Conflict)
	_, err := c.As(ann).Submit(draft)
	wantRefusal(t, err, service.Invalid)
	if progress, _ := c.As(ann).Progress(); len(progress) != 0 {
		t.Errorf("the run has %+v", progress)
	}
}
