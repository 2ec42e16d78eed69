package clustertest

import (
	"bytes"
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/fixture"
	"queenside/judge/internal/testkit/servetest"
)

// site is a server, three nodes and six workers, each on a host of its own.
type site struct {
	t              *testing.T
	server         *host
	nodes, workers []*host
	cluster, url   string
	tokens         []string
	ledger         *sql.DB

	mu           sync.Mutex
	acknowledged []sent
}

const nodeSettings = `server_name: %s
listen: %s:4222
jetstream: {store_dir: store}
cluster: {name: test, listen: "%[2]s:6222", routes: [nats://10.0.0.1:6222, nats://10.0.0.2:6222, nats://10.0.0.3:6222]}
`

func startSite(t *testing.T, natsServer string) *site {
	makeBridge(t)
	s := &site{t: t, cluster: "nats://10.0.0.1,nats://10.0.0.2,nats://10.0.0.3"}
	authority := newAuthority(t)
	for number := 1; number <= 3; number++ {
		node := newHost(t, "node", number, nil)
		node.Write(testkit.Files{"nats.conf": fmt.Sprintf(nodeSettings, node.name, node.address) + authority.settings})
		node.program = func() *exec.Cmd { return exec.Command(natsServer, "--config", "nats.conf") }
		node.start()
		s.nodes = append(s.nodes, node)
	}
	queue := []string{"--nats=" + s.cluster, "--nats-creds=user.creds"}
	for number := 11; number <= 16; number++ {
		worker := newHost(t, "worker", number, testkit.Files{"user.creds": authority.credentialsOf("A worker")})
		worker.program = func() *exec.Cmd {
			worker.Cache = testkit.Cache(t) // So it must fetch the problem after each kill.
			return worker.Command(append([]string{"worker", "-j1", "--name", worker.name}, queue...)...)
		}
		worker.start()
		s.workers = append(s.workers, worker)
	}
	s.startServer(authority.credentialsOf("The server"), queue)
	return s
}

func (s *site) startServer(credentials string, queue []string) {
	// The case is larger than a message, so that a fault can come in the middle of its download.
	problem := fixture.AmpleTime + "cases: [{stdin: '1 2" + strings.Repeat(" ", 1<<20) + "', stdout: 3}]\n"
	s.server = newHost(s.t, "server", 20, testkit.Files{
		"user.creds": credentials, "problems/sum.yaml": problem, "contest.yaml": servetest.Running("icpc"),
	})
	address := s.server.addFrontDoor() + ":8080"
	s.url = "http://" + address
	s.server.program = func() *exec.Cmd {
		serve := []string{"serve", "contest.yaml", "--listen", address, "--no-local-worker", "--format=json"}
		return s.server.Command(append(serve, queue...)...)
	}
	s.server.start()
	s.await("the server is up", func() bool { return strings.Contains(s.server.Read("log"), `"url":`) })
	for i := range 4 {
		var made servetest.Credentials
		s.server.Judge("accounts", "add", fmt.Sprint("team", i), "--format=json").Wants(0).Decode(&made)
		s.tokens = append(s.tokens, made.Token)
	}
	s.ledger = openLedger(s.t, filepath.Join(s.server.Dir, "contest-data", "contest.db"))
}

func (s *site) hosts() []*host { return slices.Concat([]*host{s.server}, s.nodes, s.workers) }

// supervise starts the server again if it has refused to start for want of a node, as a service manager would.
// No other program may end by itself.
func (s *site) supervise() {
	for _, h := range s.hosts() {
		if h.isKilled || !h.hasEnded() {
			continue
		}
		if h != s.server || !strings.HasSuffix(h.Read("log"), "--nats-creds\n") {
			s.t.Fatalf("a program has ended by itself\n%s", h.endOfLog())
		}
		h.start()
	}
}

// maxStall is far longer than an election takes. It only keeps a test that has failed from running for ever.
const maxStall = 3 * time.Minute

func (s *site) await(what string, holds func() bool) (waited time.Duration) {
	began := time.Now()
	for !holds() {
		if time.Since(began) > maxStall {
			for _, h := range s.hosts() {
				s.t.Log(h.endOfLog())
			}
			s.t.Fatalf("gave up waiting until %s", what)
		}
		s.supervise()
		time.Sleep(200 * time.Millisecond)
	}
	return time.Since(began).Round(100 * time.Millisecond)
}

// submitUntil sends distinct programs, of three verdicts in turn.
func (s *site) submitUntil(ctx context.Context) {
	client := &http.Client{Timeout: 10 * time.Second, Transport: &http.Transport{DisableKeepAlives: true}}
	programs := []sent{
		{source: fixture.SumPython, verdict: "AC"}, {source: "print(4)", verdict: "WA"},
		{source: "exit(1)", verdict: "RE"},
	}
	for i := 0; ctx.Err() == nil; i++ {
		time.Sleep(300 * time.Millisecond)
		next := programs[i%len(programs)]
		next.file = fmt.Sprintf("s%d.py", i)
		next.source = fmt.Sprintf("# %d\nimport time\ntime.sleep(0.2)\n%s", i, next.source)
		if next.id = s.submit(client, s.tokens[i%len(s.tokens)], next); next.id != 0 {
			s.mu.Lock()
			s.acknowledged = append(s.acknowledged, next)
			s.mu.Unlock()
		}
	}
}

// submit returns 0 unless the submission was acknowledged.
func (s *site) submit(client *http.Client, token string, program sent) int64 {
	var body bytes.Buffer
	form := multipart.NewWriter(&body) // Writing to memory cannot fail.
	_ = form.WriteField("problem", "sum")
	file, _ := form.CreateFormFile("file", program.file)
	_, _ = io.WriteString(file, program.source)
	_ = form.Close()
	request, _ := http.NewRequest(http.MethodPost, s.url+"/api/v1/submissions", &body)
	request.Header.Set("Content-Type", form.FormDataContentType())
	request.Header.Set("Authorization", "Bearer "+token)
	response, err := client.Do(request)
	if err != nil {
		return 0
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusCreated {
		s.t.Errorf("a submission got the status %s", response.Status)
	}
	var status struct{ ID int64 }
	_ = json.NewDecoder(response.Body).Decode(&status) // The server may be killed halfway.
	return status.ID
}

func (s *site) number(query string, args ...any) (n int64) {
	testkit.Must(s.t, s.ledger.QueryRow(query, args...).Scan(&n))
	return n
}

// awaitNewResults waits until some submissions that are sent from now on have been judged.
func (s *site) awaitNewResults(when string) time.Duration {
	newest := s.number("SELECT coalesce(max(id), 0) FROM submissions")
	return s.await("submissions are judged "+when, func() bool {
		return s.number("SELECT count(*) FROM judgings WHERE submission > ? AND verdict != ''", newest) >= 3
	})
}

// leader returns the node that leads the stream of jobs.
func (s *site) leader() (leader *host) {
	s.await("the stream has a leader", func() bool {
		name, _ := s.askForLeader() // An election may be under way.
		if at := slices.IndexFunc(s.nodes, func(node *host) bool { return node.name == name }); at >= 0 {
			leader = s.nodes[at]
		}
		return leader != nil
	})
	return leader
}

func (s *site) askForLeader() (string, error) {
	conn, err := nats.Connect(s.cluster, nats.UserCredentials(filepath.Join(s.server.Dir, "user.creds")))
	if err != nil {
		return "", err
	}
	defer conn.Close()
	js, err := jetstream.New(conn, jetstream.WithDefaultTimeout(time.Second))
	if err != nil {
		return "", err
	}
	stream, err := js.Stream(s.t.Context(), "queenside")
	if err != nil {
		return "", err
	}
	return stream.CachedInfo().Cluster.Leader, nil
}
