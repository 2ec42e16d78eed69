package queue

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"queenside/judge/internal/contest/rules"
	"queenside/judge/internal/model/result"
)

// Connection is a worker's end.
type Connection struct {
	client
	// server is set if it is in this process.
	server    *Broker
	turns     roundRobin
	consumers map[subject]jetstream.Consumer
}

// Close ends the connection.
func (c *Connection) Close() { c.conn.Close() }

// Serve chooses the languages that Next takes jobs in, and looks out for such jobs until ctx ends.
func (c *Connection) Serve(ctx context.Context, signatures []string) error {
	c.turns.signatures = signatures
	c.turns.changed = make(chan struct{}, 1)
	c.consumers = map[subject]jetstream.Consumer{}
	_, err := c.conn.Subscribe(wakePrefix+"*", func(m *nats.Msg) {
		c.turns.add(subject(strings.TrimPrefix(m.Subject, wakePrefix)))
	})
	c.recheck(ctx)
	go func() { // A cluster may keep this waiting, which must not hold up the jobs that are announced.
		ticks := time.Tick(HeartbeatInterval)
		for ctx.Err() == nil {
			<-ticks
			c.recheck(ctx)
		}
	}()
	return err
}

// recheck gives every subject a turn, since nothing announces a job that comes again. If it fails, the next one will.
func (c *Connection) recheck(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, 2*HeartbeatInterval)
	defer cancel()
	if !c.conn.IsConnected() {
		return
	}
	stream, err := c.js.Stream(ctx, jobStream)
	if err != nil {
		return
	}
	for name := range stream.ConsumerNames(ctx).Name() {
		c.turns.add(subject(name))
	}
}

// Delivery is a job that a worker holds.
type Delivery struct {
	Job
	// Count is how often the job has been handed out.
	Count   int
	message jetstream.Msg
	attempt int64
}

// Next waits for the most urgent job. It returns nil once ctx has ended. One goroutine may call it at a time.
func (c *Connection) Next(ctx context.Context) *Delivery {
	return c.NextFor(ctx, func(Priority, bool) bool { return true })
}

// NextFor is Next for a worker that does not want every job.
func (c *Connection) NextFor(ctx context.Context, wants Appetite) *Delivery {
	for ctx.Err() == nil {
		next, ok := c.turns.take(wants)
		if !ok {
			select {
			case <-ctx.Done():
			case <-c.turns.changed:
			}
			continue
		}
		delivery := c.fetch(ctx, next)
		if delivery != nil && c.isOwn(delivery) {
			c.turns.add(next) // It may have more, but languages take turns.
			return delivery
		}
	}
	return nil
}

// Reconsider tells NextFor that the worker may want more than it did.
func (c *Connection) Reconsider() { c.turns.noteChange() }

// isOwn is false for a job of another site, whose problem a server's own worker does not have. That job comes again.
func (c *Connection) isOwn(d *Delivery) bool { return c.server == nil || d.Session == c.server.session }

// fetch takes any failure for an empty subject, which is asked again soon.
func (c *Connection) fetch(ctx context.Context, from subject) *Delivery {
	ctx, cancel := context.WithTimeout(ctx, HeartbeatInterval)
	defer cancel()
	if !c.conn.IsConnected() || c.server != nil && !c.server.IsReady() {
		return nil
	}
	if c.consumers[from] == nil {
		consumer, err := c.js.Consumer(ctx, jobStream, string(from))
		if err != nil {
			return nil
		}
		c.consumers[from] = consumer
	}
	batch, err := c.consumers[from].FetchNoWait(1)
	if err != nil {
		return nil
	}
	select {
	case message := <-batch.Messages():
		return deliveryOf(message)
	case <-ctx.Done():
		return nil
	}
}

// deliveryOf returns nil unless there is a message, and that is a job.
func deliveryOf(message jetstream.Msg) *Delivery {
	if message == nil {
		return nil
	}
	d := &Delivery{message: message, attempt: 1 + rand.Int64N(math.MaxInt64)}
	if err := json.Unmarshal(message.Data(), &d.Job); err != nil {
		return nil
	}
	d.Priority = d.Priority.known()
	if metadata, err := message.Metadata(); err == nil {
		d.Count = int(metadata.NumDelivered)
	}
	return d
}

// If any of the next three is lost, the job merely comes again.

// Keep says that the job is still under way.
func (d *Delivery) Keep() { _ = d.message.InProgress() }

// Return gives the job back, to come again after a pause.
func (d *Delivery) Return(after time.Duration) { _ = d.message.NakWithDelay(after) }

// SendHeartbeat says that the worker is alive.
func (c *Connection) SendHeartbeat(h Heartbeat) { _ = c.conn.Publish(heartbeatSubject, encode(h)) }

// Finish reports a job's result, and takes the job off the queue once the server has that.
func (c *Connection) Finish(
	ctx context.Context, d *Delivery, worker string, report *result.Report, outcome rules.Outcome,
) error {
	finished := Result{
		Session: d.Session, Worker: worker, Judging: d.Judging, Problem: d.Problem, Digest: d.Digest,
		FailFast: d.FailFast, Report: (*result.Stored)(report), Outcome: outcome, Attempt: d.attempt,
	}
	text := encode(finished)
	for int64(len(text)) > c.conn.MaxPayload() && len(report.Cases) > 0 {
		report.Cases = report.Cases[:len(report.Cases)/2]
		text = encode(finished)
	}
	return c.report(ctx, d, text)
}

// GiveUp takes a job off the queue for the server to queue again, once it has seen to a file that did not arrive.
func (c *Connection) GiveUp(ctx context.Context, d *Delivery, worker string, cause *UnfetchedError) error {
	unfetched := Result{
		Session: d.Session, Worker: worker, Judging: d.Judging, Problem: d.Problem, Unfetched: cause.Name,
	}
	return c.report(ctx, d, encode(unfetched))
}

// report waits for a server, however long that is away. Giving the job back would use up its tries.
func (c *Connection) report(ctx context.Context, d *Delivery, text []byte) error {
	for ctx.Err() == nil {
		reply, err := c.request(ctx, resultSubject, text)
		switch {
		case err == nil && string(reply.Data) == goneReply:
			return nil
		case err == nil:
			return d.message.Ack()
		case errors.Is(err, nats.ErrMaxPayload), errors.Is(err, nats.ErrConnectionClosed):
			return err
		}
		select {
		case <-ctx.Done():
		case <-time.After(HeartbeatInterval / 4):
		}
	}
	return ctx.Err()
}

func (c *Connection) request(ctx context.Context, subject string, text []byte) (*nats.Msg, error) {
	if c.conn.IsReconnecting() { // Requests would pile up, to be sent all at once.
		return nil, nats.ErrDisconnected
	}
	ctx, cancel := context.WithTimeout(ctx, ackWait)
	defer cancel()
	return c.conn.RequestWithContext(ctx, subject, text)
}
