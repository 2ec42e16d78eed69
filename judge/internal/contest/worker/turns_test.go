package worker

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"queenside/judge/internal/contest/queue"
)

// machine has one core, and a clock that only sleeping moves.
type machine struct {
	turns
	core  chan struct{}
	jobs  sync.WaitGroup
	order []string // of steps
}

func newMachine() *machine { return &machine{turns: turns{cores: 1}, core: make(chan struct{}, 1)} }

func (m *machine) take(ctx context.Context, name string, p queue.Priority, steps int) {
	m.hold(p)
	m.jobs.Go(func() {
		defer m.release(p)
		for range steps {
			m.run(ctx, p, func() {
				m.core <- struct{}{}
				m.order = append(m.order, name)
				time.Sleep(time.Second)
				m.change(func() {}) // as a heartbeat does
				<-m.core
			})
		}
	})
	synctest.Wait()
}

func TestJobsThatAreUnderWayPauseForAMoreUrgentOne(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := newMachine()
		m.take(t.Context(), "r", queue.Rejudge, 3)
		m.take(t.Context(), "p", queue.Practice, 2)
		m.take(t.Context(), "U", queue.Ranked, 4)
		m.jobs.Wait()
		if got := strings.Join(m.order, ""); got != "rUUUUpprr" {
			t.Errorf("the steps are %s", got)
		}
	})
}

func TestEveryPriorityAdvancesWhileUrgentJobsFillTheMachine(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := newMachine()
		const urgentSteps = 100
		m.take(t.Context(), "urgent", queue.Ranked, urgentSteps)
		for p := queue.FurtherRanked; p < queue.Priorities; p++ {
			m.take(t.Context(), fmt.Sprint(p), p, urgentSteps)
		}
		m.jobs.Wait()
		counts := map[string]int{}
		for _, name := range m.order[:urgentSteps] {
			counts[name]++
		}
		if len(counts) != int(queue.Priorities) || counts["urgent"] < 85 {
			t.Errorf("the first steps are shared as %v", counts)
		}
	})
}

func TestAPausedJobCanBeStopped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := newMachine()
		m.hold(queue.Ranked)
		ctx, stop := context.WithCancel(t.Context())
		m.take(ctx, "p", queue.Practice, 3)
		stop()
		m.jobs.Wait()
		if sum(m.running[:]) != 0 || len(m.waiting) != 0 {
			t.Errorf("%v steps still run, and %d wait", m.running, len(m.waiting))
		}
	})
}

func TestWhatAWorkerWants(t *testing.T) {
	for _, test := range []struct {
		held            byPriority
		atOnce, overdue []queue.Priority
	}{
		{held: byPriority{0, 0, 0, 0, 4}, atOnce: []queue.Priority{0, 1, 2, 3}, overdue: []queue.Priority{0, 1, 2, 3}},
		{held: byPriority{1, 3, 0, 0, 1}, atOnce: []queue.Priority{0}, overdue: []queue.Priority{0, 2, 3}},
		{held: byPriority{4, 0, 1, 0, 0}, overdue: []queue.Priority{1, 3, 4}},
	} {
		twoCores := turns{cores: 2, held: test.held}
		for p := range queue.Priorities {
			for isOverdue, wanted := range map[bool][]queue.Priority{false: test.atOnce, true: test.overdue} {
				if got := twoCores.wants(p, isOverdue); got != slices.Contains(wanted, p) {
					t.Errorf("with %v, it wants %d (overdue: %t): %t", test.held, p, isOverdue, got)
				}
			}
		}
	}
}
