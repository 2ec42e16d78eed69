package queue

// A judging's failures follow its result, so that they never hold a verdict up. They may be far larger than a message,
// and so go in pieces. If one is lost, the jury only has less to look at.

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"time"

	"github.com/nats-io/nats.go"

	"queenside/judge/internal/contest/record"
)

const failuresSubject = "queenside.report.failures"

// Failures are what a worker has kept of a job's failed cases.
type Failures struct {
	// Judging and Attempt are those of the result.
	Judging, Attempt int64
	Cases            []record.PackedFailure
}

// piece is some of the JSON of Failures.
type piece struct {
	Attempt       int64
	Offset, Total int
	Data          []byte
}

// maxFailuresSize is well above what the bounds on failures come to, with each byte encoded.
const maxFailuresSize = 4 * int(record.MaxFailedOutput)

// SendFailures sends those of a job that has been finished.
func (c *Connection) SendFailures(ctx context.Context, d *Delivery, cases []record.PackedFailure) error {
	whole := encode(Failures{Judging: d.Judging, Attempt: d.attempt, Cases: cases})
	pieceSize := min(maxInlineSource, int(c.conn.MaxPayload()/2))
	next := piece{Attempt: d.attempt, Total: len(whole)}
	for data := range slices.Chunk(whole, pieceSize) {
		next.Data = data
		if err := c.sendPiece(ctx, next); err != nil {
			return err
		}
		next.Offset += len(data)
	}
	return nil
}

// sendPiece waits for the server, so that pieces cannot pile up there.
func (c *Connection) sendPiece(ctx context.Context, p piece) error {
	ctx, cancel := context.WithTimeout(ctx, maxPause)
	defer cancel()
	_, err := c.conn.RequestWithContext(ctx, failuresSubject, encode(p))
	return err
}

// maxPause is how long either end waits for the other between two pieces.
const maxPause = 30 * time.Second

// ListenForFailures hands over those that have arrived whole.
func (b *Broker) ListenForFailures(onFailures func(Failures)) error {
	underWay := assemblies{} // A subscription's messages come one at a time.
	_, err := b.conn.Subscribe(failuresSubject, func(m *nats.Msg) {
		var p piece
		if json.Unmarshal(m.Data, &p) != nil {
			return
		}
		var failures Failures
		if whole := underWay.add(p, time.Now()); whole != nil && json.Unmarshal(whole, &failures) == nil {
			onFailures(failures)
		}
		_ = m.Respond(nil) // Without it, the worker gives up.
	})
	if err != nil {
		return err
	}
	return b.flush()
}

// assemblies are the transfers under way, by attempt.
type assemblies map[int64]assembly

type assembly struct {
	data  []byte
	heard time.Time
}

// add returns the whole once this is its last piece, and otherwise nil.
func (t assemblies) add(p piece, now time.Time) []byte {
	maps.DeleteFunc(t, func(_ int64, other assembly) bool { return now.Sub(other.heard) > maxPause })
	data := t[p.Attempt].data
	delete(t, p.Attempt)
	if p.Offset != len(data) || p.Total > maxFailuresSize {
		return nil
	}
	data = append(data, p.Data...)
	if len(data) < p.Total {
		t[p.Attempt] = assembly{data: data, heard: now}
		return nil
	}
	return data
}
