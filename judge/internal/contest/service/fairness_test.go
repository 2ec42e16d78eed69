package service_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"queenside/judge/internal/contest/db"
	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/contest/rules"
	"queenside/judge/internal/contest/service"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/model/result"
	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/contesttest"
)

// busySite has a running contest, and an archive with another problem.
type busySite struct {
	court
	archive *service.Contest
	names   map[int64]string // of submissions
	ann, bo record.Account
}

func startBusySite(t *testing.T, style rules.Rules) busySite {
	c := contesttest.Start(t, style, -time.Hour)
	s := busySite{court: court{Contest: c, t: t, head: c.Add("head", record.Jury).Account}, names: map[int64]string{}}
	s.archive = c.Beside("archive", func(l *service.Listing) {
		old := contesttest.Sum()
		old.ID = "old"
		l.Settings.Rules, l.Problems = rules.Practice, []*problem.Problem{old}
	})
	s.ann, s.bo = c.Add("ann", record.Contestant).Account, c.Add("bo", record.Contestant).Account
	return s
}

func (s busySite) send(to *service.Contest, from record.Account, names ...string) {
	for _, name := range names {
		id, err := to.As(from).Submit(service.Draft{
			Problem: to.State().Problems[0], Language: "python", Source: []byte("# " + name),
		})
		testkit.Must(s.t, err)
		s.names[id] = name
	}
}

func (s busySite) wantsQueuedAt(now time.Time, want string) {
	s.t.Helper()
	queued, err := s.QueueAt(s.t.Context(), now)
	testkit.Must(s.t, err)
	var names []string
	for _, id := range queued {
		names = append(names, s.names[id])
	}
	if got := strings.Join(names, " "); got != want {
		s.t.Errorf("the queue has %q, want %q", got, want)
	}
}

// wantsResults judges one job at a time, through the real queue.
func (s busySite) wantsResults(want string) {
	s.t.Helper()
	var order []string
	for range strings.FieldsSeq(want) {
		_, err := s.QueueAt(s.t.Context(), time.Now())
		testkit.Must(s.t, err)
		before := s.unfinished()
		s.JudgeNext(result.WA)
		after := s.unfinished()
		for _, j := range slices.DeleteFunc(before, func(j db.Judging) bool { return slices.Contains(after, j) }) {
			order = append(order, s.names[j.Submission])
		}
	}
	if got := strings.Join(order, " "); got != want {
		s.t.Errorf("the results came in the order\n%s, want\n%s", got, want)
	}
}

func TestARunningContestGoesFirstAndAFloodHoldsNobodyUp(t *testing.T) {
	s := startBusySite(t, rules.ICPC)
	main := s.Contest.Contest
	s.send(main, s.bo, "rejudged1", "rejudged2")
	s.finishAll(result.WA)
	_, err := s.jury().StartRejudge(record.Filter{}, nil)
	testkit.Must(t, err)
	s.send(s.archive, s.ann, "practice1", "practice2", "practice3")
	s.send(main, s.ann, "flood1", "flood2", "flood3", "flood4")
	s.wantsResults("flood1")

	s.send(s.archive, s.bo, "bo-practice")
	s.send(main, s.bo, "bo")
	s.wantsResults("bo flood2 flood3 flood4 practice1 bo-practice practice2 practice3 rejudged1 rejudged2")
}

func TestEveryClassHasAJobInTheQueueUntilItsRejudgeIsDiscarded(t *testing.T) {
	s := startBusySite(t, rules.ICPC)
	main := s.Contest.Contest
	s.send(main, s.bo, "rejudged1", "rejudged2")
	s.finishAll(result.WA)
	rejudge, err := s.jury().StartRejudge(record.Filter{}, nil)
	testkit.Must(t, err)
	s.send(s.archive, s.ann, "practice1", "practice2")
	s.send(main, s.ann, "flood1", "flood2", "flood3")
	s.wantsQueuedAt(time.Now(), "rejudged1 practice1 flood1 flood2")

	testkit.Must(t, s.jury().DiscardRejudge(rejudge))
	s.wantsQueuedAt(time.Now(), "practice1 flood1 flood2")
	if got := fmt.Sprint(main.Health().Unfinished, s.Site().Health().Unfinished); got != "3 5" {
		t.Errorf("the contest and the site have %s unfinished judgings", got)
	}
}

// A job can be paused for minutes, so its problem may be mended long before it ends.
func TestAJobThatIsUnderWayAtAnEditIsJudgedOnTheNewProblem(t *testing.T) {
	s := startBusySite(t, rules.ICPC)
	s.send(s.Contest.Contest, s.ann, "paused")
	s.wantsQueuedAt(time.Now(), "paused")
	judging, before := s.unfinished()[0], s.State().Tasks[0]

	s.edit(1)
	s.Receive(judging, before, result.WA)
	s.wantsQueuedAt(time.Now(), "paused")
	s.JudgeNext(result.AC)
	if got := s.Entries()[0].Verdict; got != result.AC {
		t.Errorf("the verdict is %s", got)
	}
}

func TestUnderOINothingInAnotherContestWaitsForAHiddenSubmissionToEnd(t *testing.T) {
	s := startBusySite(t, rules.OI)
	s.send(s.archive, s.ann, "probe")
	s.send(s.archive, s.bo, "bo")
	now := time.Now()
	s.wantsQueuedAt(now, "probe bo")

	s.send(s.Contest.Contest, s.ann, "hidden")
	s.wantsQueuedAt(now, "bo hidden")
	later := time.Now().Add(service.TrialHold)
	s.wantsQueuedAt(later, "probe bo")

	for _, j := range s.unfinished()[:2] {
		testkit.Must(t, s.archive.Finish(j, result.AC))
	}
	s.wantsQueuedAt(later, "hidden")

	_, err := s.archive.As(s.ann).Try(service.TrialDraft{
		Draft: service.Draft{Problem: "old", Language: "python", Source: []byte("probe")},
	})
	testkit.Must(t, err)
	if isHeld, _ := s.archive.TurnsAt(now, s.ann); !isHeld {
		t.Error("a trial in the archive is not held")
	}
	s.wantsQueuedAt(later, "")
}
