package queue

// This file keeps the stream of jobs and the data store in being, and in the hands of one server.

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// stores are what a server has in JetStream.
type stores struct {
	jobs jetstream.Stream
	data jetstream.ObjectStore
}

// The stream's metadata names the server that has it.
const (
	sessionKey = "session"
	placeKey   = "place"
)

var (
	errStuck    = errors.New("the queue cannot write to the data disk")
	errNotReady = errors.New("the queue is not set up")
	errTaken    = errors.New("each site needs a NATS account of its own, and this one is in use")
)

// IsStuck reports whether the embedded queue takes no jobs until Tend has set it up again.
func (b *Broker) IsStuck() bool { return b.stuck.Load() }

// IsReady reports whether it is worth trying to publish.
func (b *Broker) IsReady() bool {
	_, err := b.ready()
	return err == nil
}

func (b *Broker) ready() (*stores, error) {
	present := b.stores.Load()
	switch {
	case b.IsStuck():
		return nil, errStuck
	case present == nil:
		return nil, errNotReady
	case !b.conn.IsConnected():
		return nil, nats.ErrDisconnected
	}
	return present, nil
}

// noteWrite tells a failure of the embedded queue from a caller that would wait no longer.
func (b *Broker) noteWrite(ctx context.Context, err error) {
	if err != nil && ctx.Err() == nil && b.embedded != nil {
		b.stuck.Store(true)
	}
}

// Tend sets up an empty queue in place of one that is missing or stuck, or whose server has gone. It leaves alone one
// whose server is there, and is then not ready. One goroutine may call it at a time.
func (b *Broker) Tend(ctx context.Context) error {
	if b.IsStuck() {
		return b.reset(ctx)
	}
	if !b.conn.IsConnected() {
		return nats.ErrDisconnected
	}
	stream, err := b.js.Stream(ctx, jobStream)
	if errors.Is(err, jetstream.ErrStreamNotFound) {
		return b.setUp(ctx, b.newStream())
	}
	if err != nil {
		return err
	}
	config := stream.CachedInfo().Config
	if holder := config.Metadata[sessionKey]; holder != b.session {
		b.stores.Store(nil)
		if b.isServing(ctx, holder) {
			return fmt.Errorf("%w by the server at %q", errTaken, config.Metadata[placeKey])
		}
	}
	_, err = b.js.ObjectStore(ctx, dataBucket)
	if b.stores.Load() == nil || errors.Is(err, jetstream.ErrBucketNotFound) {
		return b.setUp(ctx, config)
	}
	if err == nil && b.lacksReplicas(config) {
		config.Replicas = replicas
		if _, refusal := b.js.UpdateStream(ctx, config); refusal == nil { // The missing nodes have come.
			return b.setUp(ctx, config)
		}
	}
	return err
}

func (b *Broker) isServing(ctx context.Context, session string) bool {
	ctx, cancel := context.WithTimeout(ctx, 2*HeartbeatInterval)
	defer cancel()
	_, err := b.conn.RequestWithContext(ctx, serverPrefix+"of-"+session, nil)
	return err == nil
}

func (b *Broker) answerOtherServers() error {
	_, err := b.conn.Subscribe(serverPrefix+"of-"+b.session, func(m *nats.Msg) {
		_ = m.Respond(nil) // Without it, the other takes the queue, and this server stands back.
	})
	return err
}

func (b *Broker) newStream() jetstream.StreamConfig {
	return jetstream.StreamConfig{
		Name:      jobStream,
		Subjects:  []string{jobPrefix + "*"},
		Retention: jetstream.WorkQueuePolicy,
		// No number is used twice, or a lost job would pass for the one that got its number.
		FirstSeq: b.lastSequence.Load() + 1,
	}
}

// setUp empties a stream rather than replace it, which keeps the places of its replicas while a node is away.
func (b *Broker) setUp(ctx context.Context, config jetstream.StreamConfig) error {
	b.stores.Store(nil)
	b.shared.Clear()
	b.subjects.Clear()
	machine, _ := os.Hostname() // These are only for a message.
	dir, _ := filepath.Abs(b.options.Dir)
	config.Metadata = map[string]string{sessionKey: b.session, placeKey: machine + ":" + dir}
	jobs, err := b.replicate(ctx, config)
	if err != nil {
		return err
	}
	if err := jobs.Purge(ctx); err != nil {
		return err
	}
	alike := jetstream.ObjectStoreConfig{Bucket: dataBucket, Replicas: jobs.CachedInfo().Config.Replicas}
	data, err := b.js.CreateOrUpdateObjectStore(ctx, alike)
	if err != nil {
		return err
	}
	b.stores.Store(&stores{jobs: jobs, data: data})
	return nil
}

// replicas are as many as it takes to outlast any one node.
const replicas = 3

func (b *Broker) lacksReplicas(config jetstream.StreamConfig) bool {
	return b.conn.ConnectedClusterName() != "" && config.Replicas < replicas
}

// replicate makes do with fewer replicas where a cluster has too few nodes.
func (b *Broker) replicate(ctx context.Context, config jetstream.StreamConfig) (jetstream.Stream, error) {
	if b.lacksReplicas(config) {
		replicated := config
		replicated.Replicas = replicas
		jobs, err := b.js.CreateOrUpdateStream(ctx, replicated)
		if err == nil || isPassing(err) {
			return jobs, err
		}
		b.options.Log.Warn("the queue has too few replicas to outlast the loss of a node", "cause", err)
	}
	return b.js.CreateOrUpdateStream(ctx, config)
}

// isPassing reports whether an error is one that a cluster gives while it elects a leader.
func isPassing(err error) bool {
	const temporarilyUnavailable, streamOffline jetstream.ErrorCode = 10008, 10118
	if refusal, isRefusal := errors.AsType[*jetstream.APIError](err); isRefusal {
		return refusal.ErrorCode == temporarilyUnavailable || refusal.ErrorCode == streamOffline
	}
	return errors.Is(err, context.DeadlineExceeded) || errors.Is(err, nats.ErrTimeout) ||
		errors.Is(err, nats.ErrDisconnected)
}

// reset replaces a queue that is stuck with an empty one.
func (b *Broker) reset(ctx context.Context) error {
	for _, err := range []error{b.js.DeleteObjectStore(ctx, dataBucket), b.js.DeleteStream(ctx, jobStream)} {
		isGone := err == nil || errors.Is(err, jetstream.ErrStreamNotFound) ||
			errors.Is(err, jetstream.ErrBucketNotFound)
		if !isGone {
			return err
		}
	}
	err := b.setUp(ctx, b.newStream())
	b.stuck.Store(err != nil)
	return err
}
