package cli_test

import (
	"crypto/ed25519"
	"encoding/base64"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"

	"queenside/judge/internal/testkit"
)

func TestOnlyAWorkersTokenJoins(t *testing.T) {
	s := serve(t, openPractice, nil, "--workers-listen=127.0.0.1:0", "--no-local-worker")
	secret, fingerprint, _ := strings.Cut(s.account("w", "--role=worker").Token, ".")
	ann, machine := s.join("ann"), newUser(t, nil)
	for token, cause := range map[string]string{ann.Token: "no worker's token", ann.Token + "." + fingerprint: "Authorization", secret + ".00": "not the one that made this token"} {
		machine.judge("worker", s.ready.Workers, "--token", token).wants(2, cause)
	}
	id := ann.submit(sumPython)
	s.join("chief", "--role=jury").get("/jury").wants(200, "No worker has", "<b>1</b> in the queue")
	s.judge("backup", "copy").wants(0)
	s.args = append(s.args, "--data=copy")
	s.restartWith(openPractice)
	s.worker(machine, secret+"."+fingerprint)
	ann.gets(id, "AC")
}

func TestAWorkerTakesOnlyJobsWhoseLanguagesItDefinesAlike(t *testing.T) {
	testkit.Need(t, "gcc")
	const flags = "c: {flags: -O2 -DK=3}\n"
	s := serve(t, openPractice+"languages: [c, python]\n", files{
		"languages.yaml":            flags,
		"problems/checked.yaml":     sumSpec + "checker: {program: check.c}\n",
		"reference/checked/check.c": "int main(void) { return K - 3; }\n",
	}, "--workers-listen=127.0.0.1:0", "--no-local-worker")
	token, ann := s.account("w", "--role=worker").Token, s.join("ann")
	s.worker(newUser(t, nil), token)
	ann.post("/api/v1/submissions", "problem", "sum", "language", "c", "source", "int k = K;\n"+sumC).wants(201)
	ann.post("/api/v1/submissions", "problem", "checked", "language", "python", "source", sumPython).wants(201)
	ann.gets(ann.submit(sumPython), "AC")
	for _, id := range []int{1, 2} {
		if got := ann.status(id); got.Status != "queued" {
			t.Errorf("a worker with other flags took the job: %+v", got)
		}
	}
	s.visitor(s.ready.Jury).get("/jury").wants(200, "No worker has C")
	alike := newUser(t, files{"theirs.yaml": flags})
	alike.env = append(alike.env, "JUDGE_LANGUAGES=theirs.yaml")
	s.worker(alike, token)
	ann.gets(1, "AC")
	ann.gets(2, "AC")
}

// zeroCreds is a NATS credentials file whose key has a seed of all zeros.
const zeroCreds = `-----BEGIN NATS USER JWT-----
a.test.user
------END NATS USER JWT------

-----BEGIN USER NKEY SEED-----
SUAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAEQ
------END USER NKEY SEED------
`

// zeroKeyOnly admits a client that signs its challenge with the key of zeroCreds.
type zeroKeyOnly struct{}

func (zeroKeyOnly) Check(client server.ClientAuthentication) bool {
	signature, _ := base64.RawURLEncoding.DecodeString(client.GetOpts().Sig)
	return ed25519.Verify(ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize)).Public().(ed25519.PublicKey), client.GetNonce(), signature)
}

func TestAContestOnAnExistingClusterThatWantsCredentials(t *testing.T) {
	cluster, err := server.NewServer(&server.Options{
		Host: "127.0.0.1", Port: -1, JetStream: true, StoreDir: t.TempDir(), NoSigs: true,
		AlwaysEnableNonce: true, CustomClientAuthentication: zeroKeyOnly{}, AuthTimeout: 60,
	})
	testkit.Must(t, err)
	cluster.Start()
	t.Cleanup(cluster.Shutdown)
	if !cluster.ReadyForConnections(time.Minute) {
		t.Fatal("NATS does not start")
	}
	queue, creds := "--nats="+cluster.ClientURL(), files{"user.creds": zeroCreds}
	s := serve(t, openPractice, creds, queue, "--nats-creds=user.creds", "--no-local-worker")
	machine, ann := newUser(t, creds), s.join("ann")
	s.judge("serve", "--data=other", "--listen=127.0.0.1:0", queue).wants(2, "Authorization", "--nats-creds")
	machine.judge("worker", queue).wants(2, "Authorization")
	machine.judge("worker", queue, "--nats-creds=absent.creds").wants(2, "absent.creds")
	machine.background(machine.command("worker", queue, "--nats-creds=user.creds"))
	ann.gets(ann.submit(sumPython), "AC")
	s.restartWith(openPractice)
	ann.gets(ann.submit(wrongSum), "WA")
}
