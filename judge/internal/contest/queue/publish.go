package queue

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"queenside/judge/internal/model/problem"
)

// Ticket is a job's place in the queue.
type Ticket struct {
	subject  subject
	sequence uint64
	issued   time.Time
}

// ErrNotShared says that workers could not fetch a job's problem yet.
var ErrNotShared = errors.New("the problem is not shared yet")

// Publish queues a job on a problem that has been shared.
func (b *Broker) Publish(ctx context.Context, job Job, p *problem.Problem) (none Ticket, _ error) {
	present, err := b.ready()
	if err != nil {
		return none, err
	}
	name, shared := b.SharedAs(p)
	if !shared {
		return none, ErrNotShared
	}
	job.Session = b.session
	job.SharedAs = name
	if err := b.storeSource(ctx, present, &job); err != nil {
		return none, err
	}
	to := subjectOf(job)
	if _, hasConsumer := b.subjects.Load(to); !hasConsumer {
		if err := b.addConsumer(ctx, to); err != nil {
			return none, err
		}
	}
	ack, err := b.js.Publish(ctx, jobPrefix+string(to), encode(job))
	b.noteWrite(ctx, err)
	if err != nil {
		return none, err
	}
	for last := b.lastSequence.Load(); last < ack.Sequence; last = b.lastSequence.Load() {
		b.lastSequence.CompareAndSwap(last, ack.Sequence)
	}
	_ = b.conn.Publish(wakePrefix+string(to), nil) // If it is lost, the workers look soon anyway.
	return Ticket{subject: to, sequence: ack.Sequence, issued: time.Now()}, nil
}

func (b *Broker) addConsumer(ctx context.Context, s subject) error {
	_, err := b.js.CreateOrUpdateConsumer(ctx, jobStream, jetstream.ConsumerConfig{
		Durable:       string(s),
		FilterSubject: jobPrefix + string(s),
		AckWait:       ackWait,
		MaxAckPending: -1,
		// In a cluster it must outlast the restarts of nodes.
		MemoryStorage: b.embedded != nil,
	})
	if err == nil {
		b.subjects.Store(s, true)
	}
	return err
}

// Withdraw takes a job out, if it is there.
func (b *Broker) Withdraw(ctx context.Context, t Ticket) {
	if present, err := b.ready(); err == nil {
		_ = present.jobs.DeleteMsg(ctx, t.sequence) // If it stays, its result is dropped.
	}
}

// Lost returns the tickets whose jobs no worker has, or will get. It asks about each only if a count is short, and
// leaves out those for which isOpen has ceased to hold.
func (b *Broker) Lost(ctx context.Context, tickets []Ticket, isOpen func(Ticket) bool) (lost []Ticket, firstErr error) {
	present, err := b.ready()
	if err != nil {
		return nil, err
	}
	asked := time.Now()
	bySubject := map[subject][]Ticket{}
	for _, t := range tickets {
		bySubject[t.subject] = append(bySubject[t.subject], t)
	}
	for s, published := range bySubject {
		count, err := b.countJobs(ctx, s)
		if err != nil {
			firstErr = cmp.Or(firstErr, err)
			continue
		}
		// A job leaves the queue only after its result is in, so this must follow the count.
		open := slices.DeleteFunc(published, func(t Ticket) bool { return !isOpen(t) })
		if count >= len(open) {
			continue
		}
		for _, t := range open {
			// A consumer counts a new job a moment after the stream has it.
			isPassedOver := count == 0 && asked.Sub(t.issued) > ackWait
			if isPassedOver || present.lacks(ctx, t) {
				lost = append(lost, t)
			}
		}
	}
	return lost, firstErr
}

// countJobs returns how many a subject's consumer has handed out, or has still to. It replaces one that is lost.
func (b *Broker) countJobs(ctx context.Context, s subject) (int, error) {
	consumer, err := b.js.Consumer(ctx, jobStream, string(s))
	if errors.Is(err, jetstream.ErrConsumerNotFound) {
		return 0, b.addConsumer(ctx, s)
	}
	if err != nil {
		return 0, err
	}
	info := consumer.CachedInfo()
	return int(info.NumPending) + info.NumAckPending, nil
}

func (s *stores) lacks(ctx context.Context, t Ticket) bool {
	_, err := s.jobs.GetMsg(ctx, t.sequence)
	return errors.Is(err, jetstream.ErrMsgNotFound)
}
