package queue

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"golang.org/x/sync/singleflight"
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
	// Log may be nil.
	Log *slog.Logger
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
	// doubted has the names of the files that may be damaged in the data store.
	doubted      sync.Map
	uploads      singleflight.Group
	subjects     sync.Map // those that have their consumer
	lastSequence atomic.Uint64
	// stores is nil until the queue is set up, and while another server has it.
	stores atomic.Pointer[stores]

	// stuck says that the embedded queue has failed to write. NATS then takes nothing more, even once there is room.
	stuck atomic.Bool
}

// Open starts or reaches the queue, and empties it of jobs. If a cluster has no leader yet, that is left to Tend.
func Open(ctx context.Context, options Options) (*Broker, error) {
	options.Log = cmp.Or(options.Log, slog.New(slog.DiscardHandler))
	b := &Broker{options: options, secret: rand.Text(), session: rand.Text()}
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
	if err := b.answerOtherServers(); err != nil {
		return err
	}
	if b.embedded != nil {
		return b.Tend(ctx)
	}
	// The pages need no queue, and must not stay down for an election.
	ctx, cancel := context.WithTimeout(ctx, 3*HeartbeatInterval)
	defer cancel()
	if err := b.Tend(ctx); !isPassing(err) {
		return err
	}
	return nil
}

func (b *Broker) dial() (client, error) {
	if b.embedded == nil {
		return connectToCluster(b.options.Cluster, b.options.Credentials)
	}
	return connect("", nats.InProcessServer(b.embedded), nats.Token(b.secret))
}

// goneReply says that a job's queue is no more. Its acknowledgement would take another job off the new one.
const goneReply = "gone"

// Listen hands over what workers say. A result is acknowledged once onResult has returned. That of another
// session's job is dropped.
func (b *Broker) Listen(onResult func(Result), onHeartbeat func(Heartbeat)) error {
	_, resultErr := b.conn.Subscribe(resultSubject, func(m *nats.Msg) {
		var r Result
		err := json.Unmarshal(m.Data, &r)
		if err == nil && r.Session == b.session && (r.Report != nil || r.Unfetched != "") {
			onResult(r)
		}
		var reply []byte
		if r.Session != b.session && b.embedded != nil {
			reply = []byte(goneReply)
		}
		_ = m.Respond(reply) // Without it, the result comes again.
	})
	_, heartbeatErr := b.conn.Subscribe(heartbeatSubject, func(m *nats.Msg) {
		var h Heartbeat
		if err := json.Unmarshal(m.Data, &h); err == nil {
			onHeartbeat(h)
		}
	})
	if err := errors.Join(resultErr, heartbeatErr); err != nil {
		return err
	}
	return b.flush()
}

// flush waits until the embedded queue knows of the subscriptions. A cluster may be out of reach for the moment.
func (b *Broker) flush() error {
	if b.embedded == nil {
		return nil
	}
	return b.conn.Flush()
}

// Local returns the end for a worker in this process.
func (b *Broker) Local() (*Connection, error) {
	local, err := b.dial()
	return &Connection{client: local, server: b}, err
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
