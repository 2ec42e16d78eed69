package grade

import (
	"context"
	"sync/atomic"

	"golang.org/x/sync/semaphore"
)

// cores shares the machine among all that a Grader runs, first come first served.
type cores struct {
	count   int
	free    *semaphore.Weighted
	running atomic.Int64
	started atomic.Int64
}

func newCores(count int) *cores {
	return &cores{count: count, free: semaphore.NewWeighted(int64(count))}
}

// use does work on one core, or on the whole machine if alone is set.
// It reports whether other work went on at the same time.
func (c *cores) use(ctx context.Context, alone bool, work func() error) (hadCompany bool, err error) {
	wanted := int64(1)
	if alone {
		wanted = int64(c.count)
	}
	if err := c.free.Acquire(ctx, wanted); err != nil {
		return false, err
	}
	defer c.free.Release(wanted)
	ticket := c.started.Add(1)
	hadCompany = c.running.Add(1) > 1
	err = work()
	hadCompany = c.running.Add(-1) > 0 || hadCompany || c.started.Load() != ticket
	return hadCompany, err
}
