package queue

import (
	"context"
	"fmt"

	"github.com/nats-io/nats.go"
)

func interruptSubject(session string, judging int64) string {
	return fmt.Sprintf("%sstop-%s-%d", wakePrefix, session, judging)
}

// Interrupt stops the worker that is at a judging, if one is. Withdraw the job first, or it comes again.
func (b *Broker) Interrupt(judging int64) {
	_ = b.conn.Publish(interruptSubject(b.session, judging), nil) // If it is lost, the judging merely ends as usual.
}

// UntilInterrupted returns a context that ends when the server interrupts a job.
func (c *Connection) UntilInterrupted(ctx context.Context, d *Delivery) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	subscription, err := c.conn.Subscribe(interruptSubject(d.Session, d.Judging), func(*nats.Msg) { cancel() })
	if err == nil {
		context.AfterFunc(ctx, func() { _ = subscription.Unsubscribe() }) // It fails only if the connection is closed.
	}
	return ctx, cancel
}
