package service

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"queenside/judge/internal/contest/queue"
	"queenside/judge/internal/contest/rules"
)

const sweepInterval = 5 * time.Second

func (s *Site) keepSweeping(ctx context.Context) {
	for ctx.Err() == nil {
		pause := sweepInterval
		if err := s.sweep(ctx); err != nil {
			s.logQueueError(ctx, err)
			pause = retryPause
		}
		select {
		case <-ctx.Done():
		case <-s.sweepRequests:
		case <-time.After(pause):
		}
	}
}

func (s *Site) sweepSoon() { signal(s.sweepRequests) }

// sweep brings the backlog into line with the database, and the queue with the backlog. It looks only at the judgings
// that are new or in the queue, and at none that wait.
func (s *Site) sweep(ctx context.Context) (firstErr error) {
	for _, c := range s.startedContests() {
		c.storeWaiting()
	}
	firstErr = cmp.Or(s.readNewJudgings(), s.dropDiscarded(ctx))
	s.reroute()
	defer s.reroute()
	if err := s.broker.Tend(ctx); err != nil {
		return err
	}
	s.recallOutdated(ctx)
	firstErr = cmp.Or(firstErr, s.recallLost(ctx))
	for _, c := range s.Contests() {
		firstErr = cmp.Or(firstErr, c.shareForTrials(ctx, c.State()))
	}
	return firstErr
}

// readNewJudgings finds those of rejudges and of voids, and all of them after a start.
func (s *Site) readNewJudgings() error {
	const batch = 5000
	for {
		judgings, err := s.db.UnfinishedAfter(s.lastRead, batch)
		if err != nil {
			return err
		}
		for _, judging := range judgings {
			s.backlog.add(judging, classOf(s.rulesOf(judging.Contest), judging))
			s.lastRead = judging.ID
		}
		if len(judgings) < batch {
			return nil
		}
	}
}

// rulesOf takes a contest that is not served for practice.
func (s *Site) rulesOf(number int64) rules.Contest {
	if c := s.contestNumbered(number); c != nil {
		return c.setup.Load().rules
	}
	return rules.Contest{Rules: rules.Practice}
}

func (s *Site) dropDiscarded(ctx context.Context) error {
	discarded, err := s.db.DiscardedAmong(s.backlog.rejudges())
	for _, rejudge := range discarded {
		for _, p := range s.backlog.discard(rejudge) {
			s.stop(ctx, p)
		}
	}
	return err
}

// stop takes a job out of the queue, and out of a worker's hands.
func (s *Site) stop(ctx context.Context, p *placement) {
	s.broker.Withdraw(ctx, p.ticket)
	s.broker.Interrupt(p.ID)
	s.broker.DropSource(p.ID)
}

// recall lets a job that is in the queue wait for another turn, unless its result only waits for room on the disk.
func (s *Site) recall(ctx context.Context, p *placement) {
	if c := s.contestNumbered(p.Contest); c == nil || !c.hasUnstored(p.ID) {
		s.broker.Withdraw(ctx, p.ticket)
		s.backlog.putBack(p, time.Time{})
	}
}

func (s *Site) recallOutdated(ctx context.Context) {
	for _, p := range s.backlog.published() {
		_, present, isListed := s.problemOf(p.kind())
		if present.Digest == p.digest {
			continue
		}
		if isListed { // Its result would be dropped.
			s.stop(ctx, p)
		}
		s.recall(ctx, p)
	}
}

func (s *Site) recallLost(ctx context.Context) error {
	byTicket := map[queue.Ticket]*placement{}
	for _, p := range s.backlog.published() {
		byTicket[p.ticket] = p
	}
	isOpen := func(t queue.Ticket) bool { return s.backlog.placementOf(byTicket[t].ID) == byTicket[t] }
	lost, err := s.broker.Lost(ctx, slices.Collect(maps.Keys(byTicket)), isOpen)
	for _, ticket := range lost {
		s.recall(ctx, byTicket[ticket])
	}
	return err
}
