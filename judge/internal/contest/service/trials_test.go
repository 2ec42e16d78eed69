package service_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"queenside/judge/internal/contest/queue"
	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/contest/rules"
	"queenside/judge/internal/contest/service"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/model/result"
	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/contesttest"
)

// trialContest has no worker. A test takes its trials as one would.
type trialContest struct {
	*contesttest.Contest
	t       *testing.T
	ann, bo record.Account
}

func startTrials(t *testing.T, style rules.Rules) trialContest {
	c := trialContest{Contest: contesttest.Start(t, style, -time.Hour), t: t}
	c.ann = c.Add("ann", record.Contestant).Account
	c.bo = c.Add("bo", record.Contestant).Account
	return c
}

func sumDraft(source string) service.Draft {
	return service.Draft{Problem: "sum", Language: "python", Source: []byte(source)}
}

func (c trialContest) try(account record.Account, source string) int64 {
	c.t.Helper()
	id, err := c.As(account).Try(service.TrialDraft{Draft: sumDraft(source)})
	testkit.Must(c.t, err)
	return id
}

func (c trialContest) lease() *queue.Trial {
	python, err := c.Languages().Named("python")
	testkit.Must(c.t, err)
	return c.TrialSource().Lease([]string{python.Signature()})
}

func (c trialContest) trial(account record.Account, id int64) service.Trial {
	c.t.Helper()
	trial, err := c.As(account).Trial(id)
	testkit.Must(c.t, err)
	return trial
}

func (c trialContest) finishNext() (source string) {
	trial := c.lease()
	c.TrialSource().Finish(trial.Lease, &result.Trial{Verdict: result.CE})
	return string(trial.Source)
}

func wantsRefusalOf(t *testing.T, kind service.Kind, text string, err error) {
	t.Helper()
	refusal, isRefusal := errors.AsType[service.Refusal](err)
	if !isRefusal || refusal.Kind != kind || !strings.Contains(refusal.Error(), text) {
		t.Errorf("got %v, want a refusal with %q", err, text)
	}
}

func TestTrialsAreBoundedTakeTurnsAndSpendNoSubmission(t *testing.T) {
	c := startTrials(t, rules.ICPC)
	for range record.MaxWaitingTrials {
		c.try(c.ann, "ann")
	}
	_, err := c.As(c.ann).Try(service.TrialDraft{Draft: sumDraft("ann")})
	wantsRefusalOf(t, service.TooMany, "5 of your trials are waiting", err)
	ofBo := c.try(c.bo, "bo")
	if _, err := c.As(c.ann).Trial(ofBo); !errors.Is(err, service.ErrNotFound) {
		t.Errorf("another's trial gives %v", err)
	}
	if c.TrialSource().Lease(nil) != nil {
		t.Error("a worker without the language got a trial")
	}
	if turns := c.finishNext() + " " + c.finishNext() + " " + c.finishNext(); turns != "ann bo ann" {
		t.Errorf("the turns are %s", turns)
	}

	// The allowance fills again meanwhile, however slowly this runs.
	for err = nil; err == nil; c.finishNext() {
		_, err = c.As(c.ann).Try(service.TrialDraft{Draft: sumDraft("ann")})
	}
	wantsRefusalOf(t, service.TooMany, "10 programs a minute", err)
	id, err := c.As(c.ann).Submit(sumDraft("real"))
	if id != 1 || err != nil || c.Health().Unfinished != 1 {
		t.Errorf("after the trials, a submission got the number %d, %v", id, err)
	}
}

func TestOnlyTheLatestTrialsAreKept(t *testing.T) {
	c := startTrials(t, rules.Practice)
	jury := c.Add("jury", record.Jury).Account
	ofAnn := c.try(c.ann, "ann")
	c.finishNext()
	first := c.try(jury, "jury")
	c.finishNext()
	for range record.MaxKeptTrials {
		c.try(jury, "jury")
		c.finishNext()
	}
	if _, err := c.As(jury).Trial(first); !errors.Is(err, service.ErrNotFound) {
		t.Errorf("the oldest trial gives %v", err)
	}
	c.trial(jury, first+1)
	c.trial(c.ann, ofAnn)
}

func TestATrialEndsIfItsWorkersDieOrNoneComes(t *testing.T) {
	c := startTrials(t, rules.ICPC)
	id := c.try(c.ann, "ann")
	for range 3 {
		lost := c.lease()
		if got := c.trial(c.ann, id).Status; got != service.Judging || c.lease() != nil {
			t.Fatalf("a trial that a worker has is %s, or was handed out twice", got)
		}
		c.TendTrialsAt(time.Now().Add(2 * queue.LeaseTime))
		if c.TrialSource().Renew(lost.Lease) {
			t.Error("a lease that has run out was renewed")
		}
	}
	if ended := c.trial(c.ann, id).Result; ended == nil || ended.Verdict != result.JE || ended.Expired {
		t.Errorf("after three deaths, the result is %+v", ended)
	}

	id = c.try(c.ann, "ann")
	c.TendTrialsAt(time.Now().Add(time.Hour))
	if ended := c.trial(c.ann, id).Result; ended == nil || !ended.Expired {
		t.Errorf("after an hour, the result is %+v", ended)
	}

	id = c.try(c.ann, "ann")
	for range 3 {
		c.TrialSource().Finish(c.lease().Lease, &result.Trial{Verdict: result.JE, Fault: "the checker says covert"})
	}
	if ended := c.trial(c.ann, id).Result; ended == nil || ended.Verdict != result.JE || ended.Fault != "" {
		t.Errorf("after three faults, the result is %+v", ended)
	}
}

func TestUnderOIATrialsTurnDoesNotDependOnASubmissionsEnd(t *testing.T) {
	c := startTrials(t, rules.OI)
	_, err := c.As(c.ann).Submit(sumDraft("real"))
	testkit.Must(t, err)
	c.try(c.ann, "ann")
	submitted, err := c.As(c.ann).Submission(1)
	testkit.Must(t, err)
	wantsTurns := func() {
		t.Helper()
		if isHeld, isAside := c.TurnsAt(submitted.At.Add(time.Second), c.ann); !isHeld || isAside {
			t.Errorf("just after the submission, the trial is held: %t; the submission is aside: %t", isHeld, isAside)
		}
		if isHeld, isAside := c.TurnsAt(time.Now().Add(service.TrialHold), c.ann); isHeld || !isAside {
			t.Errorf("after the hold, the trial is held: %t; the submission is aside: %t", isHeld, isAside)
		}
		if _, isAside := c.TurnsAt(time.Now().Add(service.TrialHold), c.bo); isAside {
			t.Error("another account's submissions step aside")
		}
	}
	wantsTurns()
	c.JudgeNext(result.WA)
	wantsTurns()
}

// A contestant could otherwise keep a rejudge from ever being ready.
func TestUnderOISubmissionsStepAsideForTheirAuthorsTrialsButRejudgesDoNot(t *testing.T) {
	c := startTrials(t, rules.OI)
	results := court{Contest: c.Contest, t: t, head: c.Add("head", record.Jury).Account}
	results.submit(c.ann, "sum")
	results.finishAll(result.WA)
	wantsQueued := func(want int) {
		t.Helper()
		queued, err := c.QueueAt(t.Context(), time.Now())
		testkit.Must(t, err)
		if got := len(queued); got != want {
			t.Errorf("%d judgings are queued, want %d", got, want)
		}
	}

	_, err := results.jury().StartRejudge(record.Filter{}, nil)
	testkit.Must(t, err)
	c.try(c.ann, "ann")
	wantsQueued(1)

	results.submit(c.ann, "sum")
	results.submit(c.bo, "sum")
	wantsQueued(2)
	c.TendTrialsAt(time.Now().Add(time.Hour))
	wantsQueued(3)
}

func TestWhatCannotBeTriedIsRefusedWithItsReason(t *testing.T) {
	c := startTrials(t, rules.ICPC)
	own := []byte("1 2")
	for _, test := range []struct {
		edit       func(*problem.Problem)
		input      []byte
		args, want string
	}{
		{edit: func(p *problem.Problem) { p.Cases = p.Cases[1:] }, want: "has no sample"},
		{edit: func(p *problem.Problem) { p.OutputOnly = true }, input: own, want: "takes outputs"},
		{edit: func(p *problem.Problem) { p.OutputToken = "covert" }, input: own, want: "grader is secret"},
		{
			edit:  func(p *problem.Problem) { p.Communication = &problem.Communication{Processes: 2} },
			input: own, want: "needs the jury's manager",
		},
		{args: "-n 3", want: "samples have their own arguments"},
		{input: own, args: `"a`, want: "not closed"},
		{input: own, args: "a\x00", want: "of text"},
	} {
		p := contesttest.Sum()
		if test.edit != nil {
			test.edit(p)
		}
		c.SetProblems([]*problem.Problem{p}, nil)
		_, err := c.As(c.ann).Try(service.TrialDraft{Draft: sumDraft("ann"), Input: test.input, Args: test.args})
		wantsRefusalOf(t, service.Invalid, test.want, err)
	}
}
