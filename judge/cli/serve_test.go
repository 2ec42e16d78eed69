package cli_test

import (
	"archive/zip"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"

	"queenside/judge/internal/testkit"
)

func running(rules string) string { return clocked(rules, time.Now().Add(-time.Hour), 5*time.Hour, 0) }

func TestSubmitFromATerminal(t *testing.T) {
	s := serve(t, running("icpc"), files{"right.py": sumPython, "wrong.py": wrongSum, "broken.py": "def (", "notes.txt": "hello", "huge.py": strings.Repeat("#", 300<<10)})
	s.env = append(s.env, "JUDGE_SERVER="+s.ready.URL, "JUDGE_TOKEN="+s.account("ann").Token)
	s.judge("submit", "a", "wrong.py").wants(1, "WA").lacks(hiddenInput)
	s.judge("submit", "A", "broken.py").wants(1, "CE", "SyntaxError")
	s.judge("submit", "sum", "right.py").wants(0, "AC", "100")
	s.judge("submit", "sum", "right.py", "--no-wait").wants(0, "submission 4 is received")
	s.judge("submit", "smu", "right.py").wants(2, "unknown problem", "sum")
	s.judge("submit", "sum", "notes.txt").wants(2, "needs a language")
	s.judge("submit", "sum", "huge.py").wants(2, "at most 256")
	s.judge("submit", "sum", "right.py", "--token=guess").wants(2, "token")
	s.join("bo").ranks("1 ann 1 2+0*, 2 bo 0 0+0")
}

func TestAFrozenBoardCountsEveryAttemptAlike(t *testing.T) {
	s := serve(t, clocked("icpc", time.Now().Add(-time.Hour), 2*time.Hour, 90*time.Minute), nil)
	ann, bo, jury := s.join("ann"), s.join("bo"), s.join("chief", "--role=jury")
	ann.gets(ann.submit("def ("), "CE")
	ann.gets(ann.submit(sumPython), "AC")
	bo.gets(bo.submit(wrongSum), "WA")
	bo.gets(bo.submit(wrongSum), "WA")
	jury.gets(jury.submit(sumPython), "AC")
	bo.ranks("1 ann 0 0+2, 1 bo 0 0+2")
	jury.ranks("1 ann 1 1+0*, 2 bo 0 2+0")
	// An extension neither lifts the freeze nor is forgotten.
	jury.post("/jury/extend", "minutes", "600").wants(303)
	s.restartWith(s.read("contest.yaml"))
	bo.ranks("1 ann 0 0+2, 1 bo 0 0+2")
	// But it is not for the next contest in the same folder.
	s.restartWith(clocked("icpc", time.Now().Add(-3*time.Hour), time.Hour, 0))
	bo.get("/api/v1/contest").wants(200, `"phase":"over"`)
}

func TestRejudgingAfterAProblemChanges(t *testing.T) {
	s := serve(t, running("icpc"), nil, "--workers-listen=127.0.0.1:0", "--no-local-worker")
	s.worker(newUser(t, nil), s.account("w", "--role=worker").Token)
	ann, bo, jury := s.join("ann"), s.join("bo"), s.join("chief", "--role=jury")
	ann.gets(ann.submit("print(abs(sum(map(int, input().split()))))"), "AC")
	bo.gets(bo.submit(sumPython), "AC")
	for range 3 {
		jury.post(jury.rejudges(1, "submission", "1") + "/apply").wants(303)
	}
	jury.ranks("1 ann 1 1+0*, 1 bo 1 1+0")

	s.write(files{"problems/sum.yaml": "cases: ["})
	jury.awaits("/jury", "sum.yaml")
	s.write(files{"problems/sum.yaml": roomy + "cases: [{stdin: -5 1, stdout: -4}]"})
	testkit.Eventually(t, "the result is outdated", func() bool { return ann.status(1).Outdated })
	jury.post(jury.rejudges(2, "problem", "sum") + "/discard").wants(303)
	preview := jury.rejudges(2, "outdated", "yes")
	jury.get(preview).wants(200, "1 result would change")
	bo.ranks("1 ann 1 1+0*, 1 bo 1 1+0")
	jury.post(preview + "/apply").wants(303)
	jury.post(preview + "/apply").wants(409)
	bo.ranks("1 bo 1 1+0*, 2 ann 0 1+0")
	if got := ann.status(1); got.Outdated || got.Verdict != "WA" {
		t.Errorf("the rejudged submission is %+v", got)
	}
}

func TestSubmissionsDuringARejudgeAreAllJudged(t *testing.T) {
	s := serve(t, openPractice, nil)
	ann, jury := s.join("ann"), s.join("chief", "--role=jury")
	for range 20 {
		ann.submit(wrongSum)
	}
	var sending sync.WaitGroup
	for range 20 {
		sending.Go(func() { time.Sleep(50 * time.Millisecond); ann.send(wrongSum) })
	}
	page := jury.post("/jury/rejudges", "problem", "sum").wants(303).stderr
	testkit.Eventually(t, "it is applied", func() bool { return jury.post(page+"/apply").code == 303 })
	sending.Wait()
	for id := 1; id <= 40; id++ {
		ann.gets(id, "WA")
	}
	ann.ranks("1 ann 0 40+0")
}

func TestABadJobIsSetAsideAndHoldsNothingUp(t *testing.T) {
	s := serve(t, running("icpc"), files{
		"problems/sum.yaml":      sumSpec + "checker: {program: check.sh}\n",
		"reference/sum/check.sh": shell(`grep -q 13 "$2" && kill -9 $$; cmp -s "$2" "$3"`),
	})
	ann, jury := s.join("ann"), s.join("chief", "--role=jury")
	flood, fatal, right := ann.submit("while True: print('\\n' * 9999)"), ann.submit("print(13)"), ann.submit(sumPython)
	ann.gets(flood, "OLE")
	ann.gets(fatal, "JE")
	ann.gets(right, "AC")
	ann.ranks("1 ann 1 2+1")
	jury.get("/jury").wants(200, "<b>1</b> set aside")
	if tries := strings.Count(s.read("log"), "the judge failed"); tries != 3 {
		t.Errorf("the job was tried %d times, want 3", tries)
	}
}

func TestFormsAndRatesAreGuarded(t *testing.T) {
	s := serve(t, "rules: practice\nsubmissions_per_minute: 1\n", nil)
	ann := s.join("ann")
	ann.post("/clarifications", "text", "hello", "csrf", s.join("bo").csrf).wants(403)
	request, _ := http.NewRequest("POST", s.ready.URL+"/login", nil)
	request.Header.Set("Sec-Fetch-Site", "cross-site")
	response, err := ann.client.Do(request)
	testkit.Must(t, err)
	if response.Body.Close(); response.StatusCode != 403 {
		t.Errorf("a login from another site gets %s", response.Status)
	}
	ann.send(strings.Repeat("#", 257<<10)).wants(413)
	ann.send(sumPython).wants(201)
	ann.post("/submissions", "problem", "sum", "language", "python", "source", "print('kept')").wants(429, "1 submission a minute", "kept")
	guesses := 0
	for s.visitor(credentials{}).post("/login", "name", "ann", "password", "guess").code == 401 && guesses < 100 {
		guesses++
	}
	if guesses == 100 {
		t.Error("guessing a password is not limited")
	}
}

func TestAccountsExportsAndBackup(t *testing.T) {
	s := serve(t, running("ioi"), files{"class.csv": "\ufeffid,name\r\n007,=1+1\r\n008,李华\r\n"})
	var class struct{ Accounts []credentials }
	s.judge("accounts", "import", "class.csv", "--format=json").wants(0).decode(&class)
	s.judge("accounts", "import", "class.csv").wants(0, "2 accounts of the roster existed")
	s.judge("accounts", "add", "007").wants(2, "exists")
	s.judge("accounts", "list").wants(0, "李华", "jury").lacks(class.Accounts[0].Password)
	s.judge("accounts", "list", "--data=typo").wants(2, "holds no contest")
	s.judge("serve", "--listen=127.0.0.1:0").wants(2, "another judge is serving")
	pupil, jury := s.visitor(class.Accounts[0]), s.join("chief", "--role=jury")
	pupil.gets(pupil.submit(sumPython), "AC")

	jury.get("/jury/standings.csv").wants(200, "1,007,'=1+1,1,0,100,100", "李华")
	sources := jury.get("/jury/sources.zip").wants(200).stdout
	archive, err := zip.NewReader(strings.NewReader(sources), int64(len(sources)))
	if testkit.Must(t, err); len(archive.File) != 1 || archive.File[0].Name != "007/sum/1-AC.py" {
		t.Errorf("the sources are %v", archive.File)
	}

	s.judge("backup", "copy").wants(0)
	s.judge("backup", "copy").wants(2, "new folder")
	if copied := s.read("copy/contest.db"); strings.Contains(copied, pupil.Password) || strings.Contains(copied, pupil.Token) {
		t.Error("a secret is stored as it is")
	}
	s.judge("accounts", "reset", "007").wants(0)
	pupil.get("/").wants(303)
	pupil.get("/api/v1/contest").wants(401)
	s.args = []string{"--data=copy"}
	s.restartWith(s.read("contest.yaml"))
	pupil.ranks("1 007 1 1+0*, 2 008 0 0+0")
}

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

func TestAWorkerTakesOnlyLanguagesThatItDefinesAlike(t *testing.T) {
	testkit.Need(t, "gcc")
	const flags = "c: {flags: -O2 -DK=3}\n"
	s := serve(t, openPractice, files{"languages.yaml": flags}, "--workers-listen=127.0.0.1:0", "--no-local-worker")
	token, ann := s.account("w", "--role=worker").Token, s.join("ann")
	s.worker(newUser(t, nil), token)
	ann.post("/api/v1/submissions", "problem", "sum", "language", "c", "source", "int k = K;\n"+sumC).wants(201)
	ann.gets(ann.submit(sumPython), "AC")
	if got := ann.status(1); got.Status != "queued" {
		t.Errorf("a worker with other flags took the job: %+v", got)
	}
	alike := newUser(t, files{"theirs.yaml": flags})
	alike.env = append(alike.env, "JUDGE_LANGUAGES=theirs.yaml")
	s.worker(alike, token)
	ann.gets(1, "AC")
}

func TestAStoredIDIsNeverTakenForALetter(t *testing.T) {
	s := serve(t, openPractice, files{"problems/a.yaml": sumSpec}, "--workers-listen=127.0.0.1:0", "--no-local-worker")
	ann := s.join("ann")
	ann.post("/api/v1/submissions", "problem", "a", "language", "python", "source", "print(3)").wants(201)
	s.args = nil
	s.restartWith(openPractice + "problems: [sum]")
	ann.gets(ann.submit(sumPython), "AC")
	s.restartWith(openPractice)
	ann.gets(1, "AC")
}

func TestAnInteractorsInputStaysSecret(t *testing.T) {
	s := serve(t, openPractice, files{
		"problems/sum.yaml":     roomy + "interactor: talk.sh\ncases: [{sample: true, stdin: " + hiddenInput + "}]",
		"reference/sum/talk.sh": shell("exit 1"),
	})
	ann := s.join("ann")
	ann.gets(ann.submit("pass"), "WA")
	ann.get("/submissions/1").wants(200, "Samples").lacks(hiddenInput)
	ann.get("/problems/sum").wants(200).lacks(hiddenInput)
}

func TestAContestOnAnExistingCluster(t *testing.T) {
	cluster, err := server.NewServer(&server.Options{Host: "127.0.0.1", Port: -1, JetStream: true, StoreDir: t.TempDir(), NoSigs: true})
	testkit.Must(t, err)
	cluster.Start()
	t.Cleanup(cluster.Shutdown)
	if !cluster.ReadyForConnections(time.Minute) {
		t.Fatal("NATS does not start")
	}
	s := serve(t, openPractice, nil, "--nats", cluster.ClientURL(), "--no-local-worker")
	machine, ann := newUser(t, nil), s.join("ann")
	machine.background(machine.command("worker", "--nats", cluster.ClientURL()))
	ann.gets(ann.submit(sumPython), "AC")
	s.restartWith(openPractice)
	ann.gets(ann.submit(wrongSum), "WA")
}

func TestAContestFileAtFaultIsNotServed(t *testing.T) {
	u := newSolver(t, nil)
	for contest, cause := range map[string]string{
		"rules: acm":                                        "unknown rules",
		"rules: ioi":                                        `needs "start"`,
		"start: 2027-01-10 09:00\nduration: 5h":             "time zone",
		running("icpc") + "problems: [smu]":                 `unknown problem "smu"`,
		running("icpc") + "penalty: 20":                     "not a length of time",
		"format: 2\nnovel: yes":                             "update the judge",
		clocked("icpc", time.Now(), time.Hour, 2*time.Hour): "cannot be longer",
	} {
		u.write(files{"contest.yaml": contest})
		u.changesNothing("serve", "contest.yaml", "--listen=127.0.0.1:0").wants(2, "contest.yaml:", cause)
	}
	u.judge("serve", "absent.yaml").wants(2, "cannot read the contest file")
}
