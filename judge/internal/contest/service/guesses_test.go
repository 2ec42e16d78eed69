package service_test

import (
	"errors"
	"fmt"
	"net/netip"
	"strings"
	"sync"
	"testing"
	"time"

	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/contest/rules"
	"queenside/judge/internal/contest/service"
	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/contesttest"
)

const chosen = "crème brûlée 9"

func openRegistration(c *rules.Contest) { c.OpenRegistration = true }

func isRefusedAs(err error, kind service.Kind) bool {
	refusal, isRefusal := errors.AsType[service.Refusal](err)
	return isRefusal && refusal.Kind == kind
}

func TestGuessesAtAChosenPasswordRunOutButItsOwnerGetsIn(t *testing.T) {
	testkit.Slow(t)
	c := contesttest.Start(t, rules.ICPC, -time.Hour, openRegistration)
	school, home := netip.MustParseAddr("2001:db8::1"), netip.MustParseAddr("192.0.2.1")
	first, err := c.Register(t.Context(), service.Newcomer{Name: "ann", Password: chosen, From: school})
	testkit.Must(t, err)
	_, err = c.Register(t.Context(), service.Newcomer{Name: "ann", Password: chosen, From: school})
	testkit.Must(t, err) // That is a double click.
	_, err = c.Register(t.Context(), service.Newcomer{Name: "ann", Password: "not the same", From: home})
	if !isRefusedAs(err, service.Conflict) {
		t.Errorf("another's name gives %v", err)
	}
	logIn := func(password string, from netip.Addr, marks ...string) error {
		attempt := service.Attempt{Name: "ANN", Password: password, From: from, Marks: marks}
		_, err := c.Site().LogIn(t.Context(), attempt)
		return err
	}
	testkit.Must(t, logIn("cre\u0300me brûlée ９", school)) // A right one costs nothing.

	errs := make([]error, 25)
	var guessing sync.WaitGroup
	for i := range errs {
		guessing.Go(func() { errs[i] = logIn("wrong", netip.MustParseAddr(fmt.Sprint("2001:db8::", i))) })
	}
	guessing.Wait()
	if checked := strings.Count(fmt.Sprint(errs), "do not match"); checked != 10 {
		t.Errorf("%d guesses from one network were checked: %v", checked, errs)
	}
	if err := logIn(chosen, school, "made-up"); !isRefusedAs(err, service.TooMany) {
		t.Errorf("a lucky guess beyond the allowance gives %v", err)
	}
	testkit.Must(t, logIn(chosen, school, "another's", first.Mark))
	testkit.Must(t, logIn(chosen, home))

	jury := c.As(c.Add("head", record.Jury).Account).Jury()
	accounts, basis, err := jury.Accounts(service.AccountFilter{Text: "ann"})
	testkit.Must(t, err)
	proof := service.Proof{Password: chosen, Session: first.ID, From: school}
	_, err = c.As(accounts[0]).ChangeToken(t.Context(), proof)
	testkit.Must(t, err) // That must not make the juror's confirmation stale.
	id, err := jury.ResetAccounts([]int64{accounts[0].ID}, basis, "")
	testkit.Must(t, err)
	slips, err := jury.Slips(id)
	testkit.Must(t, err)
	testkit.Must(t, logIn(slips.Accounts[0].Password, school))
	if err := logIn(chosen, home, first.Mark); !isRefusedAs(err, service.Unauthenticated) {
		t.Errorf("after a reset, the chosen password gives %v", err)
	}
}

func TestWhatANewcomerMayNotChoose(t *testing.T) {
	c := contesttest.Start(t, rules.ICPC, time.Hour, openRegistration)
	c.Add("team01", record.Contestant)
	c.Add("Meier", record.Jury)
	for newcomer, want := range map[service.Newcomer]string{
		{Name: "TeamO1", Password: chosen}:                    "looks too much like",
		{Name: "the_jury", Password: chosen}:                  "the jury's",
		{Name: "ann", FullName: "Мeier", Password: chosen}:    "the jury's",
		{Name: "аnn", Password: chosen}:                       "one alphabet",
		{Name: "ann", FullName: "a\u202eb", Password: chosen}: "cannot be the full name",
		{Name: "ann", Password: "short"}:                      "at least 8",
		{Name: "ann", Password: strings.Repeat("长", 25)}:      "at most 72",
		{Name: "ann", Password: "12345678"}:                   "first guesses",
		{Name: "ann", Password: "abababab"}:                   "first guesses",
		{Name: "ann", Password: "Password1!"}:                 "first guesses",
		{Name: "annette", Password: "annette2027"}:            "first guesses",
	} {
		if _, err := c.Register(t.Context(), newcomer); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v gives %v, want %s", newcomer, err, want)
		}
	}
	c.Edit(func(l *service.Listing) { l.Settings.Start = time.Now().Add(-6 * time.Hour) })
	_, err := c.Register(t.Context(), service.Newcomer{Name: "ann", Password: chosen})
	if !isRefusedAs(err, service.Forbidden) {
		t.Errorf("registering after the end gives %v", err)
	}
}
