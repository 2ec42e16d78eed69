package service_test

import (
	"testing"
	"time"

	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/contest/rules"
	"queenside/judge/internal/contest/service"
	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/contesttest"
)

func TestAPageIsToldOfWhatItMissedBeforeItSubscribed(t *testing.T) {
	c := contesttest.Start(t, rules.ICPC, -time.Hour)
	ann, bo := c.Add("ann", record.Contestant).Account, c.Add("bo", record.Contestant).Account
	hasMissed := func(account record.Account, since time.Time) bool {
		changes, stop, err := c.As(account).Subscribe(since)
		testkit.Must(t, err)
		defer stop()
		return len(changes) > 0
	}
	written := time.Now()
	_, err := c.As(ann).Submit(service.Draft{Problem: "A", File: "a.py", Source: []byte("print(3)")})
	testkit.Must(t, err)
	if !hasMissed(ann, written) || hasMissed(bo, written) || hasMissed(ann, time.Now()) {
		t.Error("a submission is news to its owner's older pages, and to no others")
	}
	jury := c.As(c.Add("head", record.Jury).Account).Jury()
	_, err = jury.AddAccounts([]record.Account{{Name: "cy", Role: record.Contestant}})
	testkit.Must(t, err)
	_, basis, err := jury.Accounts(service.AccountFilter{})
	testkit.Must(t, err)
	beforeReset := time.Now()
	_, err = jury.ResetAccounts([]int64{ann.ID}, basis, "")
	testkit.Must(t, err)
	if !hasMissed(ann, beforeReset) || hasMissed(bo, written) {
		t.Error("a change of an account is news to its owner, and to no other contestant")
	}
	c.SetRules(rules.IOI)
	if !hasMissed(bo, written) || hasMissed(bo, time.Now()) {
		t.Error("a change of the rules is news to all older pages, and to no others")
	}
}

func TestACrowdIsToldOverTimeAndNobodyIsLeftOut(t *testing.T) {
	testkit.Slow(t)
	c := contesttest.Start(t, rules.ICPC, -time.Hour)
	var pages []<-chan struct{}
	for _, name := range "abcdefghijklmnopqrstuvwxyz" {
		account := c.Add(string(name), record.Contestant).Account
		for range 32 {
			changes, stop, err := c.As(account).Subscribe(time.Now())
			testkit.Must(t, err)
			defer stop()
			pages = append(pages, changes)
		}
	}
	told := func() (count int) {
		for _, changes := range pages {
			count += len(changes)
		}
		return count
	}
	c.SetRules(rules.IOI)
	if told() == len(pages) {
		t.Error("all were told at once")
	}
	testkit.Eventually(t, "all are told", func() bool { return told() == len(pages) })
}
