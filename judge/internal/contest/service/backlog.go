package service

// This file keeps the books of the unfinished judgings. fairness.go chooses among them.

import (
	"cmp"
	"maps"
	"slices"
	"sync"
	"time"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/base/unit"
	"queenside/judge/internal/contest/db"
	"queenside/judge/internal/contest/queue"
)

// classes are the priorities that an owner's only job in the queue can have.
var classes = []queue.Priority{queue.Ranked, queue.Practice, queue.Rejudge}

// maxQueued is where further jobs wait, however many workers there are. The queue has a copy of each submission, whose
// outputs take room only once in the database.
const maxQueued = 256 * unit.MiB

// owner is an account within a class, or a rejudge.
type owner struct {
	class queue.Priority
	id    int64
}

// kind is what decides which workers can take a job.
type kind struct {
	contest           int64
	problem, language string
}

// route is how the jobs of a kind are queued at present.
type route struct {
	// needs is empty if they cannot be. They may then wait for a problem to be shared.
	needs    string
	unshared *Problem
	// slots are those of the living workers that can take them.
	slots int
}

// window is how many jobs with its needs keep the workers busy.
func (r route) window() int { return 2 * max(r.slots, 1) }

// job is a judging without a result.
type job struct {
	db.Judging
	line *line
	// notBefore follows a failure to queue it.
	notBefore time.Time
	// placement is nil while it waits.
	placement *placement
}

func (j *job) kind() kind { return kind{contest: j.Contest, problem: j.Problem, language: j.Language} }

// placement is one stay of a job in the queue. Only isPublished tells whether the fields below it may be read.
type placement struct {
	*job
	priority queue.Priority
	needs    string

	isPublished bool
	ticket      queue.Ticket
	// digest is that of the problem that it is to be judged on, and size that of its source.
	digest blob.Digest
	size   unit.Bytes
}

// line has an owner's jobs. Those that wait are in the order of their ids.
type line struct {
	owner
	waiting map[kind][]*job
	placed  map[kind]int
	// lastTurn is when a further job of it was last placed.
	lastTurn int64
}

// backlog has a site's unfinished judgings, but for those that the sweep has yet to read. Its lock is taken first.
type backlog struct {
	mu     sync.Mutex
	jobs   map[int64]*job
	placed map[int64]*placement
	lines  map[owner]*line
	// queuing has, for each class, the lines in which jobs wait.
	queuing [queue.Priorities]map[*line]bool
	routes  map[kind]route
	// loads counts the placed jobs by their needs and priorities.
	loads map[load]int
	bytes unit.Bytes
	turns int64
	// counts are by contest. senders are too, and then by account, without rejudges.
	counts  map[int64]int
	senders map[int64]map[int64]int
}

type load struct {
	needs    string
	priority queue.Priority
}

func newBacklog() *backlog {
	b := &backlog{
		jobs: map[int64]*job{}, placed: map[int64]*placement{}, lines: map[owner]*line{}, routes: map[kind]route{},
		loads: map[load]int{}, counts: map[int64]int{}, senders: map[int64]map[int64]int{},
	}
	for _, class := range classes {
		b.queuing[class] = map[*line]bool{}
	}
	return b
}

// add does nothing for a judging that it has.
func (b *backlog) add(judging db.Judging, class queue.Priority) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.jobs[judging.ID] != nil {
		return
	}
	whose := owner{class: class, id: cmp.Or(judging.Rejudge, judging.Account)}
	if b.lines[whose] == nil {
		b.lines[whose] = &line{owner: whose, waiting: map[kind][]*job{}, placed: map[kind]int{}}
	}
	j := &job{Judging: judging, line: b.lines[whose]}
	b.jobs[j.ID] = j
	b.tally(j, 1)
	b.wait(j)
}

func (b *backlog) tally(j *job, change int) {
	addTo(b.counts, j.Contest, change)
	if j.Rejudge != 0 {
		return
	}
	if b.senders[j.Contest] == nil {
		b.senders[j.Contest] = map[int64]int{}
	}
	addTo(b.senders[j.Contest], j.Account, change)
}

func addTo[K comparable](counts map[K]int, key K, change int) {
	counts[key] += change
	if counts[key] == 0 {
		delete(counts, key)
	}
}

func compareJobID(j *job, id int64) int { return cmp.Compare(j.ID, id) }

func (b *backlog) wait(j *job) {
	alike := j.line.waiting[j.kind()]
	at, _ := slices.BinarySearchFunc(alike, j.ID, compareJobID)
	j.line.waiting[j.kind()] = slices.Insert(alike, at, j)
	b.queuing[j.line.class][j.line] = true
}

func (b *backlog) endWait(j *job) {
	alike := j.line.waiting[j.kind()]
	at, _ := slices.BinarySearchFunc(alike, j.ID, compareJobID)
	switch {
	case len(alike) == 1:
		delete(j.line.waiting, j.kind())
	case at == 0: // This is the usual case, and must not move the rest.
		alike[0] = nil
		j.line.waiting[j.kind()] = alike[1:]
	default:
		j.line.waiting[j.kind()] = slices.Delete(alike, at, at+1)
	}
	if len(j.line.waiting) == 0 {
		delete(b.queuing[j.line.class], j.line)
	}
}

func (b *backlog) place(j *job, priority queue.Priority) *placement {
	b.endWait(j)
	p := &placement{job: j, priority: priority, needs: b.routes[j.kind()].needs}
	j.placement = p
	addTo(j.line.placed, j.kind(), 1)
	b.placed[j.ID] = p
	addTo(b.loads, load{p.needs, p.priority}, 1)
	return p
}

func (b *backlog) unplace(p *placement) {
	p.placement = nil
	addTo(p.line.placed, p.kind(), -1)
	delete(b.placed, p.ID)
	addTo(b.loads, load{p.needs, p.priority}, -1)
	b.bytes -= p.size
}

// notePublished reports whether the job is still wanted there.
func (b *backlog) notePublished(p *placement, ticket queue.Ticket, digest blob.Digest, size unit.Bytes) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	if p.placement != p {
		return false
	}
	p.isPublished, p.ticket, p.digest, p.size = true, ticket, digest, size
	b.bytes += size
	return true
}

// putBack lets a job wait again, unless it has been finished or put back meanwhile.
func (b *backlog) putBack(p *placement, notBefore time.Time) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if p.placement == p {
		b.unplace(p)
		p.notBefore = notBefore
		b.wait(p.job)
	}
}

// finish forgets a judging, if it has it.
func (b *backlog) finish(judging int64) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if j := b.jobs[judging]; j != nil {
		b.remove(j)
	}
}

func (b *backlog) remove(j *job) {
	if j.placement != nil {
		b.unplace(j.placement)
	} else {
		b.endWait(j)
	}
	delete(b.jobs, j.ID)
	b.tally(j, -1)
	if len(j.line.placed) == 0 && len(j.line.waiting) == 0 {
		delete(b.lines, j.line.owner)
	}
}

// rejudges returns those that have jobs.
func (b *backlog) rejudges() (ids []int64) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for whose := range b.lines {
		if whose.class == queue.Rejudge {
			ids = append(ids, whose.id)
		}
	}
	return ids
}

// discard forgets a rejudge's jobs, and returns those that are in the queue.
func (b *backlog) discard(rejudge int64) (published []*placement) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if l := b.lines[owner{class: queue.Rejudge, id: rejudge}]; l != nil {
		for _, j := range slices.Concat(slices.Collect(maps.Values(l.waiting))...) {
			b.remove(j)
		}
	}
	for _, p := range b.placed {
		if p.Rejudge != rejudge {
			continue
		}
		b.remove(p.job)
		if p.isPublished {
			published = append(published, p)
		}
	}
	return published
}

// published returns the jobs that are in the queue.
func (b *backlog) published() (all []*placement) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, p := range b.placed {
		if p.isPublished {
			all = append(all, p)
		}
	}
	return all
}

// placementOf returns nil unless a judging is in the queue, or on its way there.
func (b *backlog) placementOf(judging int64) *placement {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.placed[judging]
}

func (b *backlog) count(contest int64) int {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.counts[contest]
}

// sendersIn returns the accounts whose submissions to a contest are unfinished.
func (b *backlog) sendersIn(contest int64) []int64 {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Collect(maps.Keys(b.senders[contest]))
}

func (b *backlog) isFull() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.bytes >= maxQueued
}

// forgetRoutes follows a change of the problems, of what is shared, or of the workers.
func (b *backlog) forgetRoutes() {
	b.mu.Lock()
	defer b.mu.Unlock()
	clear(b.routes)
}
