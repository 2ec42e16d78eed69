package queue

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// subject names some jobs and their consumer. Those of a work queue cannot overlap, so each priority, with each set
// of languages that a job can need, has its own. A worker tells by the name whether it can take the jobs.
type subject string

// Needs names a set of signatures.
func Needs(signatures []string) string {
	return strings.Join(slices.Compact(slices.Sorted(slices.Values(signatures))), "-")
}

func subjectOf(job Job) subject {
	return subject(fmt.Sprintf("%s-%s_%d", Protocol, Needs(job.Signatures), job.Priority))
}

func (s subject) priority() Priority {
	_, digit, _ := strings.Cut(string(s), "_")
	number, _ := strconv.Atoi(digit)
	return Priority(number).known()
}

func (s subject) needsOnly(signatures []string) bool {
	needs, _, _ := strings.Cut(string(s), "_")
	needs, understood := strings.CutPrefix(needs, Protocol+"-")
	isMissing := func(need string) bool { return !slices.Contains(signatures, need) }
	return understood && !slices.ContainsFunc(strings.Split(needs, "-"), isMissing)
}

// Appetite reports whether a worker takes a job of some priority. A job is overdue once the workers that had room for
// it have had the time to take it.
type Appetite func(_ Priority, isOverdue bool) bool

// roundRobin holds the subjects that may have jobs for a worker, in the order of their turns.
type roundRobin struct {
	signatures []string
	changed    chan struct{}

	mu    sync.Mutex
	turns []turn
}

type turn struct {
	subject subject
	since   time.Time
}

func (r *roundRobin) add(s subject) {
	if !s.needsOnly(r.signatures) {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if !slices.ContainsFunc(r.turns, func(t turn) bool { return t.subject == s }) {
		r.turns = append(r.turns, turn{subject: s, since: time.Now()})
	}
	r.noteChange()
}

func (r *roundRobin) noteChange() {
	select {
	case r.changed <- struct{}{}:
	default:
	}
}

// take removes the first of the most urgent subjects that the worker wants.
func (r *roundRobin) take(wants Appetite) (_ subject, ok bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for priority := range Priorities {
		at := slices.IndexFunc(r.turns, func(t turn) bool {
			return t.subject.priority() == priority && wants(priority, time.Since(t.since) > HeartbeatInterval/2)
		})
		if at >= 0 {
			next := r.turns[at].subject
			r.turns = slices.Delete(r.turns, at, at+1)
			return next, true
		}
	}
	return "", false
}
