package service_test

import (
	"testing"
	"time"

	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/contest/rules"
	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/contesttest"
)

// KeepAnswer is never called, as when the server is killed before that.
func TestAClarificationIsMadeOnceThoughItsAnswerWasNeverKept(t *testing.T) {
	c := contesttest.Start(t, rules.ICPC, -time.Hour)
	head := c.Add("head", record.Jury).Account
	for _, account := range []record.Account{head, c.Add("ann", record.Contestant).Account} {
		first := c.As(account)
		first.ActUnder(record.Receipt{Key: "key", Fingerprint: "print"})
		testkit.Must(t, first.Clarify("", "Lunch"))

		again := c.As(account)
		receipt, err := again.Receipt("key")
		testkit.Must(t, err)
		again.ActUnder(receipt)
		testkit.Must(t, again.Clarify("", "Lunch"))
	}
	if made, err := c.As(head).Clarifications(""); err != nil || len(made) != 2 {
		t.Errorf("one announcement and one question make %+v (%v)", made, err)
	}
}
