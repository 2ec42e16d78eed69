package cli_test

import (
	"archive/zip"
	"fmt"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"queenside/judge/internal/testkit"
)

func running(rules string) string { return clocked(rules, time.Now().Add(-time.Hour), 5*time.Hour, 0) }

func TestSubmitFromATerminal(t *testing.T) {
	s := serve(t, running("icpc"), files{"right.py": sumPython, "wrong.py": wrongSum, "broken.py": "def (", "notes.txt": "hello"})
	s.env = append(s.env, "JUDGE_SERVER="+s.ready.URL, "JUDGE_TOKEN="+s.account("ann").Token)
	s.judge("submit", "a", "wrong.py").wants(1, "WA").lacks(hiddenInput)
	s.judge("submit", "A", "broken.py").wants(1, "CE", "SyntaxError")
	s.judge("submit", "sum", "right.py").wants(0, "AC", "100")
	s.judge("submit", "sum", "right.py", "--no-wait").wants(0, "submission 4 is received")
	s.judge("submit", "smu", "right.py").wants(2, "unknown problem", "sum")
	s.judge("submit", "sum", "notes.txt").wants(2, "needs a language")
	s.judge("submit", "sum", "right.py", "--token=guess").wants(2, "not the password")
	s.judge("submit", "right.py", "sum").wants(2, "name the problem first")
	s.join("bo").ranks("1 ann 1 2+0*, 2 bo 0 0+0")
	s.restartWith(clocked("icpc", time.Date(2001, 2, 3, 19, 0, 0, 0, time.FixedZone("", 8*3600)), time.Hour, 0))
	s.judge("submit", "sum", "right.py").wants(2, "not running; it ended on Sat 2001-02-03 20:00 +08:00")
}

func TestUntidySourcesStatementsAndPaths(t *testing.T) {
	const data = "--data=周五 夜#1?%20/数据"
	wide := func(text string) string {
		encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(text, "\n", "\r\n"))
		return encoded
	}
	sources := files{"第一题 (1).PY": "\ufeff# 和\r\n" + sumPython, "notepad.py": wide("# 和\n" + sumPython), "-.py": sumPython}
	have := files{"problems/sum.md": wide("# 求和\n\nPrint $a+b$.\n"), "problems/sum.zh.md": "\xc7\xf3\xba\xcd\x8e\n\x8e\n0", "blank.py": "\ufeff\r\n"}
	maps.Copy(have, sources)
	s := serve(t, wide(openPractice+"title: Club 👩\u200d💻\nlanguages: [Python]\n"), have, data)
	ann := s.join("ann", data)
	s.env = append(s.env, "JUDGE_SERVER="+s.ready.URL+"/", "JUDGE_TOKEN="+ann.Token+"\r")
	for name := range sources {
		s.judge("submit", "A", "./"+name).wants(0, "AC")
	}
	s.judge("submit", "A", "blank.py").wants(2, "no source")
	ann.get("/problems/sum").wants(200, "<h1>求和</h1>", "<mi>b</mi>", "Club 👩\u200d💻")
	ann.get("/problems/sum?lang=zh").wants(200, "\ufffd")
	ann.post("/clarifications", "text", "👩\u200d💻\r\n\x1bwhy?").wants(303)
	ann.get("/clarifications").wants(200, "👩\u200d💻\nwhy?")
	if !strings.Contains(s.read("log"), "save it as UTF-8") {
		t.Error("nothing warns of the statement that is not UTF-8")
	}
	s.judge("backup", "file:备份 1", data).wants(0)
	s.judge("accounts", "list", "--data=file:备份 1").wants(0, "ann")
}

func TestLimitsOfAContest(t *testing.T) {
	roster := []byte("id\n")
	for i := range 20_001 {
		roster = fmt.Appendf(roster, "team%d\n", i)
	}
	u := newSolver(t, files{"teams.csv": string(roster), "huge.py": "", "huge.yaml": ""})
	for _, name := range []string{"huge.py", "huge.yaml"} {
		testkit.Must(t, os.Truncate(filepath.Join(u.dir, name), 8<<30))
	}
	u.refuses([]string{"submit", "A", "huge.py", "--token=any", "--server=http://127.0.0.1:0"}, "at most 256")
	u.refuses([]string{"serve", "huge.yaml", "--listen=127.0.0.1:0"}, "larger than")
	u.refuses([]string{"accounts", "import", "teams.csv"}, "at most 20000 accounts")
	u.refuses([]string{"accounts", "add", strings.Repeat("x", 101)}, "up to 100 bytes")
	u.refuses([]string{"accounts", "add", "x", "--name", strings.Repeat("x", 401)}, "up to 400 bytes")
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

func TestARehearsalDoesNotHoldUpARejudge(t *testing.T) {
	s := serve(t, openPractice, files{"problems/warm-up.yaml": sumSpec})
	ann, jury := s.join("ann"), s.join("chief", "--role=jury")
	ann.post("/api/v1/submissions", "problem", "warm-up", "language", "python", "source", sumPython).wants(201)
	ann.gets(1, "AC")
	s.restartWith(running("icpc") + "problems: [sum]")
	ann.gets(ann.submit(sumPython), "AC")
	jury.post(jury.rejudges(1) + "/apply").wants(303)
}

func TestADisabledAccountIsOutUntilItIsEnabled(t *testing.T) {
	s := serve(t, running("icpc"), nil)
	ann, bo := s.join("ann"), s.join("bo")
	ann.gets(ann.submit(sumPython), "AC")
	bo.gets(bo.submit(sumPython), "AC")
	bo.ranks("1 ann 1 1+0*, 1 bo 1 1+0")
	s.judge("accounts", "disable", "Ann").wants(0, "disabled")
	s.judge("accounts", "disable", "nobody").wants(2, "no account")
	bo.ranks("1 bo 1 1+0*")
	ann.get("/").wants(303)
	ann.send(sumPython).wants(401)
	s.visitor(credentials{}).post("/login", "name", "ann", "password", ann.Password).wants(401)
	s.judge("accounts", "enable", "ann").wants(0)
	ann.ranks("1 ann 1 1+0*, 1 bo 1 1+0")
}

func TestSubmissionsDuringARejudgeAreAllJudged(t *testing.T) {
	testkit.Slow(t)
	s := serve(t, openPractice, nil)
	ann, jury := s.join("ann"), s.join("chief", "--role=jury")
	const each = 6
	for range each {
		ann.submit(wrongSum)
	}
	var sending sync.WaitGroup
	for range each {
		sending.Go(func() { time.Sleep(50 * time.Millisecond); ann.send(wrongSum) })
	}
	page := jury.post("/jury/rejudges", "problem", "sum").wants(303).stderr
	testkit.Eventually(t, "it is applied", func() bool { return jury.post(page+"/apply").code == 303 })
	sending.Wait()
	for id := 1; id <= 2*each; id++ {
		ann.gets(id, "WA")
	}
	ann.ranks(fmt.Sprintf("1 ann 0 %d+0", 2*each))
}

func TestABadJobIsSetAsideAndHoldsNothingUp(t *testing.T) {
	testkit.Slow(t)
	s := serve(t, running("icpc"), files{
		"problems/sum.yaml":      "limits: {time: 20s, output: 1MiB}\ncases: [{stdin: 1 2, stdout: 3}]\nchecker: {program: check.sh}\n",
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
	ann.post("/clarifications", "text", strings.Repeat("问", 4001)).wants(400, "4000 characters")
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

func TestASlipLeavesNothingBehind(t *testing.T) {
	u := newSolver(t, files{"contest.yaml": running("icpc") + "problems: [smu]\nlanguages: [pyhton]"})
	u.changesNothing("serve", "contest.yaml", "--listen=127.0.0.1:0").wants(2, "contest.yaml:7:", `unknown problem "smu"`, `did you mean "python"`)
	u.changesNothing("serve", "absent.yaml").wants(2, "cannot read the contest file absent.yaml")
	u.changesNothing("serve", "--listen=8080", "--sandbox=none").wants(2, "such as 127.0.0.1:8080")
	u.changesNothing("serve", "--tls-cert=a.pem").wants(2, "both")
	u.changesNothing("accounts", "import", "absent.csv").wants(2, "absent.csv")
	u.changesNothing("accounts", "reset", "ann", "--role=jury").wants(2, "--role is only for")
}
