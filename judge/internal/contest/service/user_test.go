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

var draft = service.Draft{Problem: "A", File: "mine.py", Source: []byte("print(3)")}

func wantRefusal(t *testing.T, err error, kind service.Kind) {
	t.Helper()
	refusal, ok := errors.AsType[service.Refusal](err)
	if !ok || refusal.Kind != kind {
		t.Errorf("the error is %v, want a refusal of kind %d", err, kind)
	}
}

// submitted returns a contestant's submission after it has got a verdict.
func submitted(t *testing.T, c *contesttest.Contest, verdict result.Verdict) (*service.User, service.Submission) {
	t.Helper()
	ann := c.As(c.Add("ann", record.Contestant).Account)
	id, err := ann.Submit(draft)
	testkit.Must(t, err)
	c.JudgeNext(verdict)
	submission, err := ann.Submission(id)
	testkit.Must(t, err)
	return ann, submission
}

func TestOnlyTheJuryHasTheProblemsBeforeTheStart(t *testing.T) {
	c := contesttest.Start(t, rules.ICPC, time.Hour)
	ann := c.As(c.Add("ann", record.Contestant).Account)
	jury := c.As(c.Add("head", record.Jury).Account)
	if _, found := ann.Problem("sum"); found || len(ann.State().Tasks) > 0 || ann.Jury() != nil {
		t.Errorf("a contestant has %+v", ann.State())
	}
	_, err := ann.Submit(draft)
	wantRefusal(t, err, service.Forbidden)
	_, err = jury.Submit(draft)
	testkit.Must(t, err)
	_, err = jury.Jury().PlanClock(service.ClockChange{Kind: rules.Thawing})
	wantRefusal(t, err, service.Conflict)
}

func TestAContestantSeesNothingOfHiddenCasesOrOfRivals(t *testing.T) {
	c := contesttest.Start(t, rules.ICPC, -time.Hour)
	ann, submission := submitted(t, c, result.WA)
	report, err := ann.Report(submission)
	testkit.Must(t, err)
	if submission.Verdict != result.WA || len(report.Cases) != 1 || !report.Cases[0].Sample {
		t.Errorf("its owner sees %+v and %+v", submission, report)
	}

	rival := c.As(c.Add("bo", record.Contestant).Account)
	_, err = rival.Submission(submission.ID)
	wantRefusal(t, err, service.NotFound)
	if found, err := rival.Submissions(record.Filter{Account: "ann"}, 10); err != nil || len(found) > 0 {
		t.Errorf("a rival finds %v, %v", found, err)
	}
	_, err = c.As(record.Account{}).Submissions(record.Filter{}, 10)
	wantRefusal(t, err, service.Unauthenticated)
}

func TestOIHidesEvenOnesOwnVerdict(t *testing.T) {
	c := contesttest.Start(t, rules.OI, -time.Hour)
	ann, submission := submitted(t, c, result.AC)
	standings, err := ann.Standings(rules.JuryView)
	testkit.Must(t, err)
	if submission.Verdict != "" || submission.Status != service.Done || standings.Rows[0].Score.IsPositive() {
		t.Errorf("its owner sees %+v and %+v", submission, standings.Rows)
	}
	wantRefusal(t, ann.CheckSeesQueue(), service.Forbidden)
}

func TestARejudgeCountsOnlyOnceItIsApplied(t *testing.T) {
	c := contesttest.Start(t, rules.ICPC, -time.Hour)
	ann, _ := submitted(t, c, result.WA)
	wantSolved := func(want int) {
		t.Helper()
		progress, err := ann.Progress()
		testkit.Must(t, err)
		if progress[0].Solved != want {
			t.Errorf("%d have solved it, want %d", progress[0].Solved, want)
		}
	}
	jury := c.As(c.Add("head", record.Jury).Account).Jury()
	id, err := jury.StartRejudge(record.Filter{}, nil)
	testkit.Must(t, err)
	wantRefusal(t, jury.ApplyRejudge(id, ""), service.Conflict)
	c.JudgeNext(result.AC)
	wantSolved(0)
	preview, err := jury.Rejudge(id)
	testkit.Must(t, err)
	testkit.Must(t, jury.ApplyRejudge(id, preview.Basis))
	wantSolved(1)
}

func TestQuestionsAreLimitedAndNotifyTheJury(t *testing.T) {
	c := contesttest.Start(t, rules.ICPC, -time.Hour)
	ann := c.As(c.Add("ann", record.Contestant).Account)
	changes, stop, err := c.As(c.Add("head", record.Jury).Account).Subscribe(time.Now())
	testkit.Must(t, err)
	defer stop()
	for range 5 {
		testkit.Must(t, ann.Clarify("A", "why?"))
	}
	wantRefusal(t, ann.Clarify("A", "why?"), service.TooMany)
	if len(changes) == 0 {
		t.Error("the jury was not notified")
	}
}

func TestASubmissionIsTimedWhenAllOfItHasArrived(t *testing.T) {
	c := contesttest.Start(t, rules.ICPC, -time.Hour)
	account := c.Add("ann", record.Contestant).Account
	ann := c.As(account)
	time.Sleep(3 * time.Millisecond)
	uploaded := time.Now().Truncate(time.Millisecond)

	release := c.HoldWrites()
	ids := make(chan int64)
	go func() {
		id, _ := ann.Submit(draft)
		ids <- id
	}()
	for !c.IsTakingFrom(account) {
		time.Sleep(time.Millisecond)
	}
	arrived := time.Now()
	time.Sleep(3 * time.Millisecond)
	release()

	submission, err := ann.Submission(<-ids)
	testkit.Must(t, err)
	if submission.At.Before(uploaded) || submission.At.After(arrived) {
		t.Errorf("it is timed at %v, want from %v to %v", submission.At, uploaded, arrived)
	}
}

func TestARequestThatOutlastsASwapOfNamesListsOnlyItsOwnSubmissions(t *testing.T) {
	c := contesttest.Start(t, rules.ICPC, -time.Hour)
	ann, _ := submitted(t, c, result.AC)
	bo := c.As(c.Add("bo", record.Contestant).Account)
	jury := c.As(c.Add("head", record.Jury).Account).Jury()
	_, basis, err := jury.Accounts(service.AccountFilter{})
	testkit.Must(t, err)
	swapped := []record.Account{{ID: ann.Account().ID, Name: "bo"}, {ID: bo.Account().ID, Name: "ann"}}
	testkit.Must(t, jury.RenameAccounts(swapped, basis))

	for user, want := range map[*service.User]int{ann: 1, bo: 0} {
		all, err := user.Submissions(record.Filter{}, 10)
		testkit.Must(t, err)
		toProblem, err := user.OwnSubmissions(user.State().Tasks[0], 10)
		if len(all) != want || len(toProblem) != want || err != nil {
			t.Errorf("%s lists %d and %d, %v; want %d", user.Account().Name, len(all), len(toProblem), err, want)
		}
	}
}

func TestAccountsAreFoundByPartsOfNamesAsSubmissionsAre(t *testing.T) {
	c := newCourt(t)
	c.Add("Große", record.Contestant)
	if found, _, err := c.jury().Accounts(service.AccountFilter{Text: "ＧＲＯSS"}); len(found) != 1 || err != nil {
		t.Errorf("it finds %v, %v", found, err)
	}
}
