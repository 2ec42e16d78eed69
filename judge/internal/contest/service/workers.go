package service

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"queenside/judge/internal/contest/queue"
	"queenside/judge/internal/engine/lang"
)

// Worker is what a worker last said.
type Worker struct {
	queue.Heartbeat
	Seen time.Time
}

// IsAlive reports whether it has spoken lately.
func (w Worker) IsAlive() bool { return time.Since(w.Seen) < 5*queue.HeartbeatInterval }

func (s *Site) onHeartbeat(h queue.Heartbeat) {
	// A worker of another release takes no job, so it serves no language.
	if h.Protocol != queue.Protocol {
		h.Name += " (another release)"
		h.Languages = nil
		h.Signatures = nil
	}
	s.mu.Lock()
	isNew := !s.workers[h.ID].IsAlive()
	s.workers[h.ID] = Worker{Heartbeat: h, Seen: time.Now()}
	s.mu.Unlock()
	if isNew {
		s.reroute() // There is room for more jobs.
	}
}

// Health is the state of the queue and its workers.
type Health struct {
	Unfinished int
	Workers    []Worker
}

// Health counts the jobs of all contests.
func (s *Site) Health() Health {
	health := Health{Workers: s.knownWorkers()}
	for _, c := range s.Contests() {
		health.Unfinished += c.countJobs()
	}
	return health
}

// Health counts only the contest's own jobs.
func (c *Contest) Health() Health {
	return Health{Unfinished: c.countJobs(), Workers: c.site.knownWorkers()}
}

func (c *Contest) countJobs() int { return c.site.backlog.count(c.db.Number()) }

// knownWorkers forgets those that have been gone for long.
func (s *Site) knownWorkers() []Worker {
	s.mu.Lock()
	defer s.mu.Unlock()
	maps.DeleteFunc(s.workers, func(_ string, w Worker) bool { return time.Since(w.Seen) > 10*time.Minute })
	byName := func(a, b Worker) int { return cmp.Compare(a.Name+a.ID, b.Name+b.ID) }
	return slices.SortedFunc(maps.Values(s.workers), byName)
}

// Living returns the workers that are alive.
func (h Health) Living() []Worker {
	return slices.DeleteFunc(slices.Clone(h.Workers), func(w Worker) bool { return !w.IsAlive() })
}

func (h Health) isJudging(judging int64) bool {
	holdsIt := func(w Worker) bool { return w.IsAlive() && slices.Contains(w.Judging, judging) }
	return slices.ContainsFunc(h.Workers, holdsIt)
}

// NeededLanguages returns those that may be submitted in, and those of the jury's programs.
func (c *Contest) NeededLanguages() lang.Catalog {
	ids := c.Languages().IDs()
	for _, p := range c.State().Tasks {
		ids = slices.Concat(ids, c.LanguagesFor(p).IDs(), c.juryLanguages(p))
		for _, id := range slices.Compact(slices.Sorted(slices.Values(ids))) {
			ids = append(ids, c.runtimesOf(p, id)...)
		}
	}
	return slices.DeleteFunc(slices.Clone(c.known), func(l *lang.Language) bool { return !slices.Contains(ids, l.ID) })
}

// unserved returns the titles of the needed languages that no living worker has, as the server defines them.
func (c *Contest) unserved() (titles []string) {
	workers := c.Health().Living()
	for _, language := range c.NeededLanguages() {
		hasIt := func(w Worker) bool { return slices.Contains(w.Signatures, c.signatures[language.ID]) }
		if !slices.ContainsFunc(workers, hasIt) {
			titles = append(titles, language.Title)
		}
	}
	return titles
}
