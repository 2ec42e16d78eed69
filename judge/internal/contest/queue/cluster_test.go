package queue

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go/jetstream"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/contest/rules"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/model/result"
	"queenside/judge/internal/testkit"
)

// external is a NATS server that is not a site's own. The tests of a real cluster's faults are in clustertest.
type external struct {
	t       *testing.T
	url     string
	problem *problem.Problem
}

func startExternal(t *testing.T) external {
	testkit.Slow(t)
	t.Parallel()
	node, err := server.NewServer(&server.Options{
		Host: "127.0.0.1", Port: -1, JetStream: true, StoreDir: t.TempDir(), NoSigs: true,
	})
	testkit.Must(t, err)
	node.Start()
	t.Cleanup(node.Shutdown)
	if !node.ReadyForConnections(time.Minute) {
		t.Fatal("NATS does not start")
	}
	p := &problem.Problem{ID: "sum", Cases: []problem.Case{{Name: "1", Input: blob.Of([]byte("1 2"))}}}
	return external{t: t, url: node.ClientURL(), problem: p}
}

func (e external) open(dir string) *Broker {
	b, err := Open(e.t.Context(), Options{Cluster: e.url, Dir: dir})
	testkit.Must(e.t, err)
	e.t.Cleanup(b.Close)
	testkit.Must(e.t, b.Tend(e.t.Context())) // A busy machine may have left it to this.
	return b
}

func (e external) publish(b *Broker, judging int64) Ticket {
	testkit.Must(e.t, b.Share(e.t.Context(), e.problem))
	ticket, err := b.Publish(e.t.Context(), Job{Judging: judging, Problem: "sum", Signatures: []string{"c"}}, e.problem)
	testkit.Must(e.t, err)
	return ticket
}

func (e external) take() (*Connection, *Delivery) {
	ctx, cancel := context.WithTimeout(e.t.Context(), time.Minute)
	defer cancel()
	worker, err := Join(ctx, Endpoint{Cluster: e.url}, nil)
	testkit.Must(e.t, err)
	e.t.Cleanup(worker.Close)
	testkit.Must(e.t, worker.Serve(ctx, []string{"c"}))
	return worker, worker.Next(ctx)
}

func (e external) countLost(b *Broker, tickets ...Ticket) int {
	lost, err := b.Lost(e.t.Context(), tickets, func(Ticket) bool { return true })
	testkit.Must(e.t, err)
	return len(lost)
}

func TestASecondSiteIsRefusedAndDisturbsNothing(t *testing.T) {
	e := startExternal(t)
	first := e.open("first-data")
	ticket := e.publish(first, 1)
	_, err := Open(t.Context(), Options{Cluster: e.url})
	if !errors.Is(err, errTaken) || !strings.Contains(err.Error(), "first-data") {
		t.Errorf("the second site gets %v", err)
	}
	if e.countLost(first, ticket) != 0 {
		t.Error("the first site has lost its job")
	}
}

// A server that was cut off when the other started cannot have told it to stay away.
func TestASiteStandsBackWhileAnotherHasTheQueueAndTakesNoneOfItsResults(t *testing.T) {
	e := startExternal(t)
	first := e.open("first-data")
	ticket := e.publish(first, 1)
	config := first.stores.Load().jobs.CachedInfo().Config
	config.Metadata[sessionKey] = "unanswered"
	_, err := first.js.UpdateStream(t.Context(), config)
	testkit.Must(t, err)
	second := e.open("second-data")
	ofSecond := e.publish(second, 1)

	results := make(chan Result, 1)
	testkit.Must(t, first.Listen(func(Result) { t.Error("the first site got the other's result") }, nil))
	testkit.Must(t, second.Listen(func(r Result) { results <- r }, nil))
	testkit.Must(t, errors.Join(first.conn.Flush(), second.conn.Flush()))
	first.Withdraw(t.Context(), ticket)
	err = first.Tend(t.Context())
	if !errors.Is(err, errTaken) || first.IsReady() || e.countLost(second, ofSecond) > 0 {
		t.Errorf("the first site does not stand back: %v", err)
	}
	worker, job := e.take()
	if local := (&Connection{server: first}); local.isOwn(job) {
		t.Error("the first site's own worker would judge the other's job")
	}
	testkit.Must(t, worker.Finish(t.Context(), job, "test", &result.Report{Verdict: result.AC}, rules.Outcome{}))
	<-results

	second.Close()
	testkit.Eventually(t, "the first site has the queue again", func() bool { return first.Tend(t.Context()) == nil })
	if e.countLost(first, ticket) != 1 {
		t.Error("the first site does not miss its job")
	}
}

func TestWhatAClusterLosesIsNoticedAndSetUpAgain(t *testing.T) {
	for name, test := range map[string]struct {
		lose func(context.Context, *Broker, Ticket) error
		lost int
	}{
		"a job": {lost: 1, lose: func(ctx context.Context, b *Broker, t Ticket) error {
			return b.stores.Load().jobs.DeleteMsg(ctx, t.sequence)
		}},
		"a consumer": {lost: 0, lose: func(ctx context.Context, b *Broker, t Ticket) error {
			return b.js.DeleteConsumer(ctx, jobStream, string(t.subject))
		}},
		"the stream": {lost: 2, lose: func(ctx context.Context, b *Broker, _ Ticket) error {
			return b.js.DeleteStream(ctx, jobStream)
		}},
		"the data": {lost: 2, lose: func(ctx context.Context, b *Broker, _ Ticket) error {
			return b.js.DeleteObjectStore(ctx, dataBucket)
		}},
	} {
		t.Run(name, func(t *testing.T) {
			e := startExternal(t)
			b := e.open("")
			tickets := []Ticket{e.publish(b, 1), e.publish(b, 2)}
			for i := range tickets {
				tickets[i].issued = time.Now().Add(time.Hour) // None is taken for lost by its age.
			}
			testkit.Must(t, errors.Join(test.lose(t.Context(), b, tickets[0]), b.Tend(t.Context())))
			if got := e.countLost(b, tickets...); got != test.lost {
				t.Errorf("%d jobs are missed, want %d", got, test.lost)
			}
			e.publish(b, 3)
			worker, job := e.take()
			_, err := worker.Problem(t.Context(), job.Job, noCache{})
			testkit.Must(t, err)
		})
	}
}

type noCache struct{}

func (noCache) File(blob.Digest) (*blob.Blob, bool) { return nil, false }

func (noCache) AddFile(r io.Reader) (*blob.Blob, error) {
	content, err := io.ReadAll(r)
	return blob.Of(content), err
}

func TestADownloadThatStallsEndsAndItsFileIsSharedAgain(t *testing.T) {
	testkit.Long(t)
	e := startExternal(t)
	b := e.open("")
	e.publish(b, 1)
	data, err := b.js.Stream(t.Context(), "OBJ_"+dataBucket)
	testkit.Must(t, err)
	input, err := b.stores.Load().data.GetInfo(t.Context(), e.problem.Cases[0].Input.Digest().String())
	testkit.Must(t, err)
	testkit.Must(t, data.Purge(t.Context(), jetstream.WithPurgeSubject("$O."+dataBucket+".C."+input.NUID)))

	worker, job := e.take()
	_, err = worker.Problem(t.Context(), job.Job, noCache{})
	unfetched, isUnfetched := errors.AsType[*UnfetchedError](err)
	if !isUnfetched {
		t.Fatalf("a file without its content gives %v", err)
	}
	b.Doubt("sum", unfetched.Name)
	testkit.Must(t, b.Share(t.Context(), e.problem))
	_, err = worker.Problem(t.Context(), job.Job, noCache{})
	testkit.Must(t, err)
}
