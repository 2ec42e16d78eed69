package worker

// A worker takes an urgent job however many others it has. Those then pause between two steps, which loses none of
// their work. A step is a build or a case, so that is the longest that an urgent job waits for them.

import (
	"context"
	"slices"
	"sync"
	"time"

	"queenside/judge/internal/contest/queue"
)

// restPerStep keeps the steps that are in the way of more urgent jobs to about a tenth of the machine.
const restPerStep = 8

// turns shares the cores among jobs of different priorities.
type turns struct {
	cores int

	mu sync.Mutex
	// held counts jobs, and running their steps.
	held, running byPriority
	waiting       []*waitingStep
	// nextPass is when a step may next go ahead of more urgent jobs, so that none is paused for ever.
	nextPass time.Time
}

type byPriority [queue.Priorities]int

func sum(counts []int) (total int) {
	for _, count := range counts {
		total += count
	}
	return total
}

type waitingStep struct {
	priority queue.Priority
	start    chan struct{}
}

// slots are more than the cores, so that no core waits for the queue.
func (t *turns) slots() int { return 2 * t.cores }

// wants is a queue.Appetite. A job that would be paused here is first left to other workers.
func (t *turns) wants(p queue.Priority, isOverdue bool) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	hasRoom := !t.isShutOut(p) && t.ahead(p)+t.held[p] < t.slots()
	return hasRoom || isOverdue && t.held[p] == 0
}

// ahead counts the jobs that are more urgent. A core is kept for each.
func (t *turns) ahead(p queue.Priority) int { return sum(t.held[:p]) }

func (t *turns) hold(p queue.Priority)    { t.change(func() { t.held[p]++ }) }
func (t *turns) release(p queue.Priority) { t.change(func() { t.held[p]-- }) }

// run does a step when it is its turn, or once ctx has ended.
func (t *turns) run(ctx context.Context, p queue.Priority, step func()) {
	if p == queue.Ranked {
		step()
		return
	}
	own := &waitingStep{priority: p, start: make(chan struct{})}
	t.change(func() { t.waiting = append(t.waiting, own) })
	select {
	case <-own.start:
	case <-ctx.Done():
		t.change(func() { t.start(own) })
	}
	began := time.Now()
	step()
	t.change(func() { t.end(own, time.Since(began)) })
}

// change starts the steps whose turn has come with it.
func (t *turns) change(change func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	change()
	for _, s := range slices.Clone(t.waiting) {
		if t.ahead(s.priority)+sum(t.running[s.priority:]) < t.cores {
			t.start(s)
		}
	}
	if t.isAnyInTheWay() || time.Now().Before(t.nextPass) {
		return
	}
	if at := slices.IndexFunc(t.waiting, func(s *waitingStep) bool { return t.isShutOut(s.priority) }); at >= 0 {
		t.start(t.waiting[at])
	}
}

// isShutOut reports whether more urgent jobs want every core.
func (t *turns) isShutOut(p queue.Priority) bool { return t.ahead(p) >= t.cores }

func (t *turns) isAnyInTheWay() bool {
	for p := range queue.Priorities {
		if t.running[p] > 0 && t.isShutOut(p) {
			return true
		}
	}
	return false
}

// start does nothing for a step that has been started.
func (t *turns) start(s *waitingStep) {
	if at := slices.Index(t.waiting, s); at >= 0 {
		t.waiting = slices.Delete(t.waiting, at, at+1)
		t.running[s.priority]++
		close(s.start)
	}
}

func (t *turns) end(s *waitingStep, took time.Duration) {
	t.running[s.priority]--
	rested := time.Now().Add(took * restPerStep / time.Duration(t.cores))
	if t.isShutOut(s.priority) && rested.After(t.nextPass) {
		t.nextPass = rested
	}
}
