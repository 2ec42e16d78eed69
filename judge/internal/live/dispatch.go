package live

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"queenside/judge/internal/blob"
	"queenside/judge/internal/contest"
	"queenside/judge/internal/db"
	"queenside/judge/internal/lang"
	"queenside/judge/internal/queue"
)

// ticket is what is known of a judging in the queue. The zero ticket is that of one on its way there.
type ticket struct {
	place  uint64
	digest blob.Digest
}

func (c *Contest) sweepSoon() {
	select {
	case c.wake <- struct{}{}:
	default:
	}
}

// Dispatch keeps every unfinished judging in the queue, for the problem as it now is, until ctx ends.
func (c *Contest) Dispatch(ctx context.Context) {
	for ticks := time.Tick(5 * time.Second); ctx.Err() == nil; {
		select {
		case <-ctx.Done():
			return
		case <-c.wake:
		case <-ticks:
		}
		if err := c.sweep(ctx); err != nil && ctx.Err() == nil {
			c.Log.Error("cannot queue jobs", "cause", err)
		}
	}
}

var errNotShared = errors.New("the problem is not shared yet")

// share lets workers get a problem. Only the sweep calls it, when a job first needs that problem.
func (c *Contest) share(ctx context.Context, p Problem) error {
	if _, done := c.shared.Load(p.Digest); !done && c.Hub.HasRemoteWorkers() {
		if err := c.Hub.Share(ctx, p.Problem); err != nil {
			return fmt.Errorf("share %s: %w", p.ID, err)
		}
	}
	c.shared.Store(p.Digest, true)
	return nil
}

func (c *Contest) sweep(ctx context.Context) error {
	state := c.State()
	c.mu.Lock()
	tickets := maps.Clone(c.jobs)
	c.mu.Unlock()
	length, lengthErr := c.Hub.Length(ctx)
	unfinished, err := c.DB.Unfinished()
	if err := errors.Join(lengthErr, err); err != nil {
		return err
	}
	mayBeLost := length < len(tickets)
	for _, j := range unfinished {
		p, _ := state.Problem(j.Problem)
		old, known := tickets[j.ID]
		delete(tickets, j.ID)
		if p.Problem == nil || known && (old.place == 0 || old.digest == p.Digest && (!mayBeLost || c.Hub.Holds(ctx, old.place))) || !known && !c.claim(j.ID) {
			continue
		} else if known {
			c.Hub.Withdraw(ctx, old.place)
		}
		source, readErr := c.DB.Source(j.Submission)
		if readErr != nil {
			c.setTicket(j.ID, ticket{})
			return readErr
		}
		// One that cannot be queued, for a language that is gone, must not hold up the rest.
		err = cmp.Or(err, c.share(ctx, p), c.publish(ctx, state, j, source))
	}
	// What is left has been finished or discarded.
	for judging, old := range tickets {
		if c.setTicket(judging, ticket{}); old.place != 0 {
			c.Hub.Withdraw(ctx, old.place)
		}
	}
	return err
}

// claim reports whether nobody else is queueing a judging.
func (c *Contest) claim(judging int64) bool {
	c.writing.Lock() // A submission takes its ticket before it lets go of this.
	defer c.writing.Unlock()
	c.mu.Lock()
	defer c.mu.Unlock()
	_, taken := c.jobs[judging]
	if !taken {
		c.jobs[judging] = ticket{}
	}
	return !taken
}

// setTicket forgets a judging that has no place. One that has been judged meanwhile stays forgotten.
func (c *Contest) setTicket(judging int64, t ticket) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if _, open := c.jobs[judging]; open && t.place != 0 {
		c.jobs[judging] = t
	} else {
		delete(c.jobs, judging)
	}
}

// publishNew leaves a failure to the sweep, since the submission is safe.
func (c *Contest) publishNew(j db.Judging, source []byte) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	if c.publish(ctx, c.State(), j, source) != nil {
		c.sweepSoon()
	}
}

func (c *Contest) publish(ctx context.Context, state State, j db.Judging, source []byte) (err error) {
	p, _ := state.Problem(j.Problem)
	language, unknown := c.Known.Named(j.Language)
	t, err := ticket{digest: p.Digest}, cmp.Or(unknown, errNotShared)
	if _, shared := c.shared.Load(p.Digest); shared && unknown == nil {
		t.place, err = c.Hub.Publish(ctx, queue.Job{
			Judging: j.ID, Problem: j.Problem, Language: j.Language, Signature: language.Signature(), File: j.File, Digest: p.Digest, Source: source,
			FailFast: state.Rules == contest.ICPC, IsRejudge: j.IsRejudge,
		})
	}
	c.setTicket(j.ID, t)
	return err
}

// Worker is what a worker last said.
type Worker struct {
	queue.Pulse
	Seen time.Time
}

// IsAlive reports whether it has spoken lately.
func (w Worker) IsAlive() bool { return time.Since(w.Seen) < 5*queue.PulseInterval }

func (c *Contest) hear(p queue.Pulse) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.workers[p.ID] = Worker{p, time.Now()}
}

// Health is the state of the queue and its workers.
type Health struct {
	Unfinished int
	Workers    []Worker
}

// Health forgets workers that have been gone for long.
func (c *Contest) Health() Health {
	c.mu.Lock()
	defer c.mu.Unlock()
	maps.DeleteFunc(c.workers, func(_ string, w Worker) bool { return time.Since(w.Seen) > 10*time.Minute })
	return Health{len(c.jobs), slices.SortedFunc(maps.Values(c.workers), func(a, b Worker) int { return cmp.Compare(a.Name+a.ID, b.Name+b.ID) })}
}

// IsJudging reports whether a living worker holds a judging.
func (h Health) IsJudging(judging int64) bool {
	return slices.ContainsFunc(h.Workers, func(w Worker) bool { return w.IsAlive() && slices.Contains(w.Judging, judging) })
}

// Serves reports whether a living worker has a language, as the server defines it.
func (h Health) Serves(language *lang.Language) bool {
	return slices.ContainsFunc(h.Workers, func(w Worker) bool { return w.IsAlive() && slices.Contains(w.Signatures, language.Signature()) })
}
