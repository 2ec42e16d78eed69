package queue

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// Options say where a server's queue is.
type Options struct {
	// Dir is the server's data folder.
	Dir string
	// Listen is where an embedded queue takes remote workers, whose tokens Admit checks. Without it, no port is open.
	Listen string
	Admit  func(token string) bool
	// Cluster is the address of a NATS cluster to use instead, with an optional file of Credentials.
	Cluster, Credentials string
}

// TakesRemoteWorkers reports whether any can join.
func (o Options) TakesRemoteWorkers() bool { return o.Listen != "" || o.Cluster != "" }

// Broker is the server's end.
type Broker struct {
	client
	options  Options
	embedded *server.Server
	secret   string // of connections within this process
	session  string
	shared   sync.Map // a share for each problem's id
	// storedSources has the judgings whose sources are in the data store.
	storedSources sync.Map
	jobs          jetstream.Stream
	data          jetstream.ObjectStore

	// stuck says that the embedded queue has failed to write. NATS then takes nothing more, even once there is room.
	stuck atomic.Bool

	mu           sync.Mutex
	subjects     map[subject]bool // those that have their consumer
	lastSequence uint64
}

// Open starts or reaches the queue, and empties it of jobs.
func Open(ctx context.Context, options Options) (*Broker, error) {
	b := &Broker{options: options, secret: rand.Text(), session: rand.Text(), subjects: map[subject]bool{}}
	if err := b.start(ctx); err != nil {
		b.Close()
		return nil, fmt.Errorf("start the job queue: %w", err)
	}
	return b, nil
}

func (b *Broker) start(ctx context.Context) (err error) {
	if b.options.Cluster == "" {
		if err := b.embed(); err != nil {
			return err
		}
	}
	b.client, err = b.dial()
	if err != nil {
		return err
	}
	return b.setUp(ctx)
}

func (b *Broker) dial() (client, error) {
	if b.embedded == nil {
		return connect(b.options.Cluster, withCredentials(b.options.Credentials)...)
	}
	return connect("", nats.InProcessServer(b.embedded), nats.Token(b.secret))
}

func (b *Broker) setUp(ctx context.Context) error {
	if err := b.js.DeleteStream(ctx, jobStream); err != nil && !errors.Is(err, jetstream.ErrStreamNotFound) {
		return err
	}
	// A sequence number is never used twice, or a lost job would pass for the one that got its number.
	b.mu.Lock()
	firstSequence := b.lastSequence + 1
	b.mu.Unlock()
	jobs, err := b.js.CreateStream(ctx, jetstream.StreamConfig{
		Name:      jobStream,
		Subjects:  []string{jobPrefix + "*"},
		Retention: jetstream.WorkQueuePolicy,
		FirstSeq:  firstSequence,
	})
	if err != nil {
		return err
	}
	b.shared.Clear()
	data, err := b.js.CreateOrUpdateObjectStore(ctx, jetstream.ObjectStoreConfig{Bucket: dataBucket})
	if err != nil {
		return err
	}
	b.jobs = jobs
	b.data = data
	return nil
}

var errStuck = errors.New("the queue cannot write to the data disk")

// IsStuck reports whether the queue takes no jobs until Length has set it up again.
func (b *Broker) IsStuck() bool { return b.stuck.Load() }

// noteWrite tells a failure of the embedded queue from a caller that would wait no longer.
func (b *Broker) noteWrite(ctx context.Context, err error) {
	if err != nil && ctx.Err() == nil && b.embedded != nil {
		b.stuck.Store(true)
	}
}

// reset replaces a queue that is stuck with an empty one.
func (b *Broker) reset(ctx context.Context) error {
	err := b.js.DeleteObjectStore(ctx, dataBucket)
	isGone := err == nil || errors.Is(err, jetstream.ErrStreamNotFound) || errors.Is(err, jetstream.ErrBucketNotFound)
	if !isGone {
		return err
	}
	err = errors.Join(b.setUp(ctx), b.restoreConsumers(ctx, 0))
	b.stuck.Store(err != nil)
	return err
}

// Listen hands over what workers say. A result is acknowledged once onResult has returned.
func (b *Broker) Listen(onResult func(Result), onHeartbeat func(Heartbeat)) error {
	_, resultErr := b.conn.Subscribe(resultSubject, func(m *nats.Msg) {
		var r Result
		err := json.Unmarshal(m.Data, &r)
		if err != nil || r.Session != b.session || r.Report == nil {
			return
		}
		onResult(r)
		_ = m.Respond(nil) // Without it, the job comes again.
	})
	_, heartbeatErr := b.conn.Subscribe(heartbeatSubject, func(m *nats.Msg) {
		var h Heartbeat
		if err := json.Unmarshal(m.Data, &h); err == nil {
			onHeartbeat(h)
		}
	})
	return errors.Join(resultErr, heartbeatErr, b.conn.Flush())
}

// Local returns the end for a worker in this process.
func (b *Broker) Local() (*Connection, error) {
	local, err := b.dial()
	return &Connection{client: local}, err
}

// Close stops an embedded queue too.
func (b *Broker) Close() {
	if b.conn != nil {
		b.conn.Close()
	}
	if b.embedded != nil {
		b.embedded.Shutdown()
		b.embedded.WaitForShutdown()
	}
}
