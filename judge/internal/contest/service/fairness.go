package service

// The queue is first come, first served, so it gets only a few jobs of each owner at a time, and the rest wait in the
// backlog. An owner's job goes in at once if they have none there. Further ones go in, with the owners in turn, only
// while the workers would otherwise run out. What a choice costs depends on the number of owners, and not of jobs.

import (
	"cmp"
	"slices"
	"time"

	"queenside/judge/internal/contest/db"
	"queenside/judge/internal/contest/queue"
	"queenside/judge/internal/contest/rules"
)

// classOf goes by when a submission was sent, so those of the last minute keep their places after the end.
func classOf(contest rules.Contest, j db.Judging) queue.Priority {
	switch {
	case j.Rejudge != 0:
		return queue.Rejudge
	case j.IsPractice, contest.Rules == rules.Practice, contest.PhaseAt(j.At) != rules.Running:
		return queue.Practice
	}
	return queue.Ranked
}

// furtherOf returns the priority of an owner's further jobs.
func furtherOf(class queue.Priority) queue.Priority { return min(class+1, queue.Rejudge) }

// choice picks the jobs of a class that are to be queued now.
type choice struct {
	class    queue.Priority
	now      time.Time
	routeOf  func(kind) route
	mustWait func(db.Judging) bool

	// chosen are placed, and must be published or put back, in this order.
	chosen []*placement
	// unshared is one of the problems that others wait for, or nil.
	unshared *Problem
}

func (b *backlog) choose(c *choice) {
	b.mu.Lock()
	defer b.mu.Unlock()
	hasRoom := func(r route) bool {
		return b.bytes < maxQueued && b.loadUpTo(furtherOf(c.class), r.needs) < r.window()
	}

	var firsts []*job
	var further []*line
	for l := range b.queuing[c.class] {
		if j := b.firstOf(c, l); j != nil {
			firsts = append(firsts, j)
		}
	}
	slices.SortFunc(firsts, func(x, y *job) int { return cmp.Compare(x.ID, y.ID) })
	for _, j := range firsts {
		c.chosen = append(c.chosen, b.place(j, c.class))
	}

	for l := range b.queuing[c.class] {
		if b.oldest(c, l, hasRoom) != nil {
			further = append(further, l)
		}
	}
	slices.SortFunc(further, func(x, y *line) int {
		return cmp.Or(cmp.Compare(x.lastTurn, y.lastTurn), cmp.Compare(x.id, y.id))
	})
	for len(further) > 0 {
		l := further[0]
		further = further[1:]
		if j := b.oldest(c, l, hasRoom); j != nil {
			b.turns++
			l.lastTurn = b.turns
			c.chosen = append(c.chosen, b.place(j, furtherOf(c.class)))
			further = append(further, l)
		}
	}
}

// firstOf returns the job that goes in at once, or nil. Those in the queue that no worker can take do not count, or
// they would keep their owner's other languages out for as long as the workers are busy.
func (b *backlog) firstOf(c *choice, l *line) *job {
	for k := range l.placed {
		if b.routeOf(c, k).slots > 0 {
			return nil
		}
	}
	return b.oldest(c, l, func(r route) bool { return r.slots > 0 || len(l.placed) == 0 })
}

func (b *backlog) routeOf(c *choice, k kind) route {
	r, isKnown := b.routes[k]
	if !isKnown {
		r = c.routeOf(k)
		b.routes[k] = r
	}
	return r
}

// loadUpTo counts the placed jobs with some needs that are at least so urgent.
func (b *backlog) loadUpTo(last queue.Priority, needs string) (total int) {
	for priority := range last + 1 {
		total += b.loads[load{needs, priority}]
	}
	return total
}

// oldest returns the first of a line's jobs that can be queued, or nil. A kind that cannot holds up no other.
func (b *backlog) oldest(c *choice, l *line, suits func(route) bool) (oldest *job) {
	for k, alike := range l.waiting {
		r := b.routeOf(c, k)
		c.unshared = cmp.Or(c.unshared, r.unshared)
		first := alike[0]
		isCandidate := r.needs != "" && (oldest == nil || first.ID < oldest.ID) && !c.now.Before(first.notBefore)
		if isCandidate && suits(r) && !c.mustWait(first.Judging) {
			oldest = first
		}
	}
	return oldest
}
