package service_test

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/contest/rules"
	"queenside/judge/internal/contest/service"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/contesttest"
	"queenside/judge/internal/testkit/statementtest"
)

// wantUnread checks a contestant's notices, newest first, and returns their ids.
func wantUnread(t *testing.T, u *service.User, want ...string) (ids []int64) {
	t.Helper()
	notices, err := u.Unread()
	testkit.Must(t, err)
	count, err := u.Notices()
	testkit.Must(t, err)
	var got []string
	for _, n := range notices {
		got = append(got, strings.Join(strings.Fields(fmt.Sprint(n.Kind, " ", n.Question, " ", n.Answer)), " "))
		ids = append(ids, n.ID)
	}
	if strings.Join(got, "; ") != strings.Join(want, "; ") || count != len(want) {
		t.Fatalf("%s has %d notices, %q, want %q", u.Account().Name, count, got, want)
	}
	return ids
}

func TestEachChangeToAnAnswerReachesThoseItConcerns(t *testing.T) {
	c := contesttest.Start(t, rules.ICPC, -time.Hour)
	ann, bo := c.As(c.Add("ann", record.Contestant).Account), c.As(c.Add("bo", record.Contestant).Account)
	jury := c.As(c.Add("head", record.Jury).Account).Jury()
	testkit.Must(t, ann.Clarify("A", "why?"))
	wantUnread(t, ann)

	testkit.Must(t, jury.Answer(record.Answer{Question: 1, Text: "one"}))
	first := wantUnread(t, ann, "answered why? one")
	wantUnread(t, bo)
	testkit.Must(t, bo.MarkRead(first))
	wantUnread(t, ann, "answered why? one")

	testkit.Must(t, jury.Answer(record.Answer{Question: 1, Revision: 1, Text: "two"}))
	testkit.Must(t, ann.MarkRead(first)) // Her page still showed the first.
	testkit.Must(t, ann.MarkRead(wantUnread(t, ann, "answer-corrected why? two")))

	published := record.Answer{Question: 1, Revision: 2, Text: "two", Public: true}
	testkit.Must(t, jury.Answer(published))
	wantUnread(t, ann)
	testkit.Must(t, bo.MarkRead(wantUnread(t, bo, "answered why? two")))
	published.Revision++
	testkit.Must(t, jury.Answer(published)) // It changes nothing.
	wantUnread(t, bo)

	testkit.Must(t, jury.Answer(record.Answer{Question: 1, Revision: 3, Text: "three", Public: true}))
	wantUnread(t, bo, "answer-corrected why? three")
	testkit.Must(t, jury.Answer(record.Answer{Question: 1, Revision: 4, Text: "secret"}))
	testkit.Must(t, jury.Answer(record.Answer{Question: 1, Revision: 5, Text: "more secret"}))
	wantUnread(t, bo, "answer-withdrawn")
	wantUnread(t, ann, "answer-corrected why? more secret")
}

func TestOfJurorsWhoAnswerAtOnceOneIsTaken(t *testing.T) {
	c := contesttest.Start(t, rules.ICPC, -time.Hour)
	ann := c.As(c.Add("ann", record.Contestant).Account)
	head := c.Add("head", record.Jury).Account
	testkit.Must(t, ann.Clarify("", "why?"))

	taken := make(chan string, 8)
	var jurors sync.WaitGroup
	for i := range cap(taken) {
		jurors.Go(func() {
			text := fmt.Sprint("because ", i)
			if err := c.As(head).Jury().Answer(record.Answer{Question: 1, Text: text}); err == nil {
				taken <- text
			} else if !errors.Is(err, service.ErrAnsweredSince) {
				t.Error(err)
			}
		})
	}
	jurors.Wait()
	if len(taken) != 1 {
		t.Fatalf("%d answers were taken", len(taken))
	}
	wantUnread(t, ann, "answered why? "+<-taken)
}

func TestAnAnnouncementIsCorrectedWithdrawnAndMadeAgain(t *testing.T) {
	c := contesttest.Start(t, rules.ICPC, time.Hour)
	ann := c.As(c.Add("ann", record.Contestant).Account)
	head := c.As(c.Add("head", record.Jury).Account)
	jury := head.Jury()
	testkit.Must(t, head.Clarify("", "noon"))
	testkit.Must(t, head.Clarify("A", "not before the start"))
	testkit.Must(t, ann.MarkRead(wantUnread(t, ann, "announced noon")))

	_, stale, err := jury.Withdrawal(1)
	testkit.Must(t, err)
	testkit.Must(t, jury.Answer(record.Answer{Question: 1, Revision: 1, Text: "one"}))
	wantUnread(t, ann, "announcement-corrected one")
	if err := jury.Withdraw(1, stale); !errors.Is(err, service.ErrStale) {
		t.Errorf("withdrawing a text that the juror has not seen gives %v", err)
	}

	_, basis, err := jury.Withdrawal(1)
	testkit.Must(t, err)
	testkit.Must(t, jury.Withdraw(1, basis))
	wantUnread(t, ann, "announcement-withdrawn")
	if seen, err := ann.Clarifications(""); err != nil || len(seen) != 1 || seen[0].Answer != "" {
		t.Errorf("a contestant sees %+v (%v)", seen, err)
	}
	testkit.Must(t, jury.Answer(record.Answer{Question: 1, Revision: 3, Text: "one"}))
	wantUnread(t, ann, "announced one")
}

func TestOnlyAChangeThatContestantsSeeIsAMendedStatement(t *testing.T) {
	c := contesttest.Start(t, rules.ICPC, -time.Hour)
	ann := c.As(c.Add("ann", record.Contestant).Account)
	p := contesttest.Sum()
	change := func(edit func()) {
		p = new(*p)
		edit()
		c.SetProblems([]*problem.Problem{p}, nil)
	}
	write := func(text string) {
		p.Statements = statementtest.Problem("p.md", testkit.Files{"p.md": text}).Statements
	}
	for _, edit := range []func(){
		func() { write("Add them.") },
		func() { p.Cases[0].Answer = blob.Of([]byte("4")) },
		func() { p.Limits.Time *= 2 },
	} {
		change(edit)
		testkit.Must(t, ann.MarkRead(wantUnread(t, ann, "statement-mended")))
	}
	change(func() { p.Cases[1].Answer = blob.Of([]byte("5")) })
	change(func() { write("Add them.\n\n<!-- The trap is overflow. -->\n") })
	wantUnread(t, ann)
}

func TestEachMoveOfTheEndIsANotice(t *testing.T) {
	for phase, startsIn := range map[string]time.Duration{"before": time.Hour, "running": -time.Hour} {
		t.Run(phase, func(t *testing.T) {
			c := contesttest.Start(t, rules.ICPC, startsIn)
			ann := c.As(c.Add("ann", record.Contestant).Account)
			jury := c.As(c.Add("head", record.Jury).Account).Jury()
			extension := service.ClockChange{Kind: rules.Extending, Minutes: 10}
			moveClock(t, jury, extension)
			first := wantUnread(t, ann, "end-moved")
			moveClock(t, jury, extension)
			testkit.Must(t, ann.MarkRead(first)) // Her page still showed the first.
			testkit.Must(t, ann.MarkRead(wantUnread(t, ann, "end-moved")))
			wantUnread(t, ann)
			moveClock(t, jury, service.ClockChange{Kind: rules.Undoing})
			wantUnread(t, ann, "end-moved")
		})
	}
}

func TestAThawDoesNotSayThatTheEndHasMoved(t *testing.T) {
	c := contesttest.Start(t, rules.ICPC, -6*time.Hour, func(c *rules.Contest) { c.Freeze = time.Hour })
	moveClock(t, c.As(c.Add("head", record.Jury).Account).Jury(), service.ClockChange{Kind: rules.Thawing})
	wantUnread(t, c.As(c.Add("ann", record.Contestant).Account))
}
