package service

// Readers with their own clocks each see the standings as of another time. That is rounded down, by more if many in a
// large contest are far apart, so that they share a number of views which all fit in memory.

import (
	"slices"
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
	// horizonLag bounds how often each view by whole minutes is ranked again, and how often the step is chosen.
	horizonLag = 15 * time.Second
	// spareHorizons are for the start, the end, and extra time.
	spareHorizons = 3
)

// horizonsKept returns how many views fit in memory, unless the contest has fewer minutes.
func horizonsKept(length time.Duration, participants, submissions int) int {
	if isSmall(participants, submissions) {
		return maxStandingsKept
	}
	fit := max(minHorizons, maxEntriesInHorizons/(participants+submissions))
	const granule = 10 // The number changes seldom, since all views are then dropped.
	if fit > granule {
		fit -= fit % granule
	}
	return min(fit, int(length/time.Minute)+1) + spareHorizons
}

// horizonStep returns the fewest whole minutes with which some running clocks need no more than so many views.
func horizonStep(elapsed []time.Duration, views int) time.Duration {
	if len(elapsed) <= views {
		return time.Minute
	}
	spread := slices.Max(elapsed) - slices.Min(elapsed)
	return max(time.Minute, (spread/time.Duration(views) + time.Minute - 1).Truncate(time.Minute))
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

// horizons are a contest's views by elapsed time.
type horizons struct {
	mu       sync.Mutex
	step     time.Duration
	chosenAt time.Time
	kept     int
	caches   *memo.Bounded[standingsKey, *standingsCache]
}

// sharedHorizon rounds a reader's down while their clock runs. All who have finished the same time share that.
func (c *Contest) sharedHorizon(s State) rules.Horizon {
	c.roster.mu.Lock()
	participants := len(c.roster.participants)
	c.roster.mu.Unlock()
	c.mu.Lock()
	submissions := len(c.log)
	c.mu.Unlock()

	h := &c.horizons
	h.mu.Lock()
	defer h.mu.Unlock()
	if kept := horizonsKept(s.Length(), participants, submissions); kept != h.kept {
		h.kept, h.chosenAt = kept, time.Time{}
		h.caches = memo.NewBounded[standingsKey, *standingsCache](kept)
	}
	switch {
	case s.Own.Phase != rules.Running:
		return s.Horizon
	case isSmall(participants, submissions):
		return s.AsOf(s.Horizon.Elapsed.Truncate(time.Second)).Horizon
	case time.Since(h.chosenAt) > horizonLag:
		h.step, h.chosenAt = horizonStep(s.RunningClocks(s.Now), h.kept-spareHorizons), time.Now()
	}
	return s.AsOf(s.Horizon.Elapsed.Truncate(h.step)).Horizon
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
