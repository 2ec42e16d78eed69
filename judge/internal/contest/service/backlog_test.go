package service

import (
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"queenside/judge/internal/contest/db"
	"queenside/judge/internal/contest/queue"
	"queenside/judge/internal/contest/rules"
)

const testWindow = 4

// chosenFrom lets no job on the problem "gone" be queued, and has no worker for the language "ada".
func chosenFrom(b *backlog, class queue.Priority) []*placement {
	c := &choice{class: class, now: time.Now(), mustWait: func(db.Judging) bool { return false }}
	c.routeOf = func(k kind) route {
		switch {
		case k.problem == "gone":
			return route{}
		case k.language == "ada":
			return route{needs: k.language}
		}
		return route{needs: k.language, slots: testWindow / 2}
	}
	b.choose(c)
	return c.chosen
}

func TestOnlyWhatWasSentOnTheClockIsUrgent(t *testing.T) {
	start := time.Now().Add(-time.Hour)
	over := rules.Contest{Rules: rules.ICPC}
	over.Start, over.Duration = start, time.Minute
	for _, test := range []struct {
		contest rules.Contest
		judging db.Judging
		want    queue.Priority
	}{
		{over, db.Judging{At: start}, queue.Ranked},
		{over, db.Judging{At: start, Rejudge: 1}, queue.Rejudge},
		{over, db.Judging{At: start, IsPractice: true}, queue.Practice},
		{over, db.Judging{At: start.Add(-time.Second)}, queue.Practice},
		{over, db.Judging{At: over.End()}, queue.Practice},
		{rules.Contest{Rules: rules.Practice}, db.Judging{At: start}, queue.Practice},
	} {
		if got := classOf(test.contest, test.judging); got != test.want {
			t.Errorf("%+v under %s has the class %d, want %d", test.judging, test.contest.Rules, got, test.want)
		}
	}
}

func TestOwnersTakeTurnsWithTheirFurtherJobs(t *testing.T) {
	b := newBacklog()
	for id := range int64(20) {
		b.add(db.Judging{ID: 1 + id, Account: 1 + id/10, Language: "c"}, queue.Ranked)
	}
	var queued []*placement
	var order []int64
	for range 8 {
		queued = append(queued, chosenFrom(b, queue.Ranked)...)
		order = append(order, queued[0].ID)
		b.finish(queued[0].ID)
		queued = queued[1:]
	}
	if got := fmt.Sprint(order); got != "[1 11 2 12 3 13 4 14]" {
		t.Errorf("the order is %s", got)
	}
}

func TestAJobThatNoWorkerCanTakeDoesNotUseUpItsOwnersTurn(t *testing.T) {
	b := newBacklog()
	const others = 2 * testWindow
	for id := range int64(others) {
		b.add(db.Judging{ID: 1 + id, Account: 2 + id, Language: "c"}, queue.Ranked)
	}
	b.add(db.Judging{ID: 100, Account: 1, Language: "ada"}, queue.Ranked)
	if got := len(chosenFrom(b, queue.Ranked)); got != others+1 {
		t.Fatalf("%d jobs are queued, want one of each account", got)
	}
	b.add(db.Judging{ID: 101, Account: 1, Language: "c"}, queue.Ranked)
	b.add(db.Judging{ID: 102, Account: 1, Language: "c"}, queue.Ranked)
	chosen := append(chosenFrom(b, queue.Ranked), chosenFrom(b, queue.Ranked)...)
	if len(chosen) != 1 || chosen[0].ID != 101 || chosen[0].priority != queue.Ranked {
		t.Errorf("%d jobs are chosen, want only the older, as the account's first", len(chosen))
	}
}

func TestTheBacklogLosesNothingAndShutsNoOwnerOut(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b := newBacklog()
		unfinished := map[int64]db.Judging{}
		var newest int64
		anyJob := func(t *rapid.T) int64 { return rapid.Int64Range(0, newest).Draw(t, "judging") }
		t.Repeat(map[string]func(*rapid.T){
			"add": func(t *rapid.T) {
				newest++
				j := db.Judging{ID: newest, Account: rapid.Int64Range(1, 3).Draw(t, "account")}
				j.Problem = rapid.SampledFrom([]string{"a", "b", "gone"}).Draw(t, "problem")
				j.Language = rapid.SampledFrom([]string{"c", "java", "ada"}).Draw(t, "language")
				class := rapid.SampledFrom(classes).Draw(t, "class")
				if class == queue.Rejudge {
					j.Rejudge = j.Account
				}
				unfinished[j.ID] = j
				b.add(j, class)
				b.add(j, class)
			},
			"finish": func(t *rapid.T) {
				id := anyJob(t)
				b.finish(id)
				delete(unfinished, id)
			},
			"put back": func(t *rapid.T) {
				if p := b.placementOf(anyJob(t)); p != nil {
					b.putBack(p, time.Time{})
					b.putBack(p, time.Time{})
				}
			},
			"discard": func(*rapid.T) {
				b.discard(1)
				maps.DeleteFunc(unfinished, func(_ int64, j db.Judging) bool { return j.Rejudge == 1 })
			},
			"choose": func(t *rapid.T) {
				class := rapid.SampledFrom(classes).Draw(t, "class")
				for _, p := range chosenFrom(b, class) {
					if p.priority != class && b.loadUpTo(p.priority, p.needs) > testWindow {
						t.Fatalf("the further job %d is beyond the window", p.ID)
					}
				}
				for _, j := range b.jobs {
					if j.line.class == class && j.Problem != "gone" && len(j.line.placed) == 0 {
						t.Fatalf("the owner of %d has no job in the queue", j.ID)
					}
				}
			},
			"": func(t *rapid.T) {
				kept := slices.Collect(maps.Keys(b.placed))
				for _, l := range b.lines {
					for _, j := range slices.Concat(slices.Collect(maps.Values(l.waiting))...) {
						kept = append(kept, j.ID)
					}
				}
				slices.Sort(kept)
				if want := slices.Sorted(maps.Keys(unfinished)); !slices.Equal(kept, want) || b.count(0) != len(want) {
					t.Fatalf("it keeps %v and counts %d, want %v", kept, b.count(0), want)
				}
			},
		})
	})
}
