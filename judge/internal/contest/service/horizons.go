package service

// Readers with their own clocks each see the standings as of another time. That is rounded down, by more in a larger
// contest, so that they share a number of views which all fit in memory.

import (
	"sync"
	"time"

	"queenside/judge/internal/base/memo"
	"queenside/judge/internal/contest/rules"
)

const (
	// maxEntriesInHorizons bounds the sum of the sizes of a contest's views by elapsed time.
	maxEntriesInHorizons = 600_000
	minHorizons          = 6
	// With more participants than maxForSeconds, too many readers would each want a new view at every look.
	maxForSeconds = 100
	// horizonLag bounds how often each view by whole minutes is ranked again.
	horizonLag = 15 * time.Second
)

// horizonStep returns what elapsed time is rounded to, and how many views are worth keeping.
func horizonStep(length time.Duration, participants, submissions int) (step time.Duration, kept int) {
	size := participants + submissions
	if isSmall(participants, submissions) {
		return time.Second, maxStandingsKept
	}
	views := max(minHorizons, maxEntriesInHorizons/size)
	minutes := (int(length/time.Minute) + views - 1) / views
	step = time.Duration(max(1, minutes)) * time.Minute
	const spare = 3 // The start, the end, and one for extra time.
	return step, int(length/step) + spare
}

func isSmall(participants, submissions int) bool {
	return participants <= maxForSeconds && allowedLag(participants+submissions) == 0
}

// lag returns how long the standings of a key may be behind the log.
func (key standingsKey) lag(participants, submissions int) time.Duration {
	if key.horizon.IsSet && !isSmall(participants, submissions) {
		return horizonLag
	}
	return allowedLag(participants + submissions)
}

// horizons are a contest's views by elapsed time. They are dropped when the step changes.
type horizons struct {
	mu     sync.Mutex
	step   time.Duration
	kept   int
	caches *memo.Bounded[standingsKey, *standingsCache]
}

// sharedHorizon rounds a reader's down. The whole of a window stays, since all who have finished share it.
func (c *Contest) sharedHorizon(s State) rules.Horizon {
	c.roster.mu.Lock()
	participants := len(c.roster.participants)
	c.roster.mu.Unlock()
	c.mu.Lock()
	submissions := len(c.log)
	c.mu.Unlock()
	step, kept := horizonStep(s.Length(), participants, submissions)

	h := &c.horizons
	h.mu.Lock()
	defer h.mu.Unlock()
	if step != h.step || kept != h.kept {
		h.step, h.kept = step, kept
		h.caches = memo.NewBounded[standingsKey, *standingsCache](kept)
	}
	if s.Horizon.Elapsed == s.Window {
		return s.AsOf(s.Window).Horizon
	}
	return s.AsOf(s.Horizon.Elapsed.Truncate(step)).Horizon
}

// cachesFor keeps the views by elapsed time from pushing the others out.
func (c *Contest) cachesFor(key standingsKey) *memo.Bounded[standingsKey, *standingsCache] {
	if !key.horizon.IsSet {
		return c.standingsCaches
	}
	c.horizons.mu.Lock()
	defer c.horizons.mu.Unlock()
	return c.horizons.caches
}
