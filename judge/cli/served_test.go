package cli_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"queenside/judge/internal/testkit"
)

const (
	hiddenInput = "730011 12"
	wrongSum    = "import sys\nsys.stderr.write(sys.stdin.read())\nprint(3)\n" // passes the sample, and tries to bring a hidden case out
)

// contestSet has a title and a hidden case that can be searched for.
var contestSet = files{"problems/sum.yaml": "title: Zebra sums\n" + roomy +
	"cases: [{name: shown, sample: true, stdin: 1 2, stdout: 3}, {name: covert, stdin: " + hiddenInput + ", stdout: 730023}]\n"}

// served is an organiser with a running `judge serve`.
type served struct {
	*user
	args  []string
	stop  func(os.Signal) int
	pid   int
	ready struct {
		URL, Workers string
		Jury         credentials
	}
}

type credentials struct{ Name, Password, Token string }

// serve starts a parallel test of a contest.
func serve(t *testing.T, contest string, have files, args ...string) *served {
	t.Helper()
	t.Parallel()
	testkit.Need(t, "python3")
	s := &served{user: newUser(t, contestSet), args: args}
	needIsolation(s.user)
	s.write(have)
	s.restartWith(contest)
	return s
}

// clocked is a contest file that starts some time from now.
func clocked(rules string, start time.Time, duration, freeze time.Duration) string {
	return fmt.Sprintf("title: Winter Cup\nrules: %s\nstart: %s\nduration: %s\nfreeze: %s\nsubmissions_per_minute: 100000\n", rules, start.Format(time.RFC3339), duration, freeze)
}

const openPractice = "rules: practice\nsubmissions_per_minute: 100000\n"

// background starts a command, and returns what signals it and gives its exit code. Its stderr goes to the file "log".
func (u *user) background(command *exec.Cmd) (stop func(os.Signal) int) {
	log, err := os.OpenFile(filepath.Join(u.dir, "log"), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	testkit.Must(u, err)
	defer log.Close()
	command.Stderr = log
	testkit.Must(u, command.Start())
	stop = func(signal os.Signal) int {
		if command.ProcessState == nil {
			_, _ = command.Process.Signal(signal), command.Wait()
		}
		return command.ProcessState.ExitCode()
	}
	u.Cleanup(func() { stop(os.Interrupt) })
	return stop
}

// start keeps the addresses of an earlier start, which a passing connection may hold for a moment.
func (s *served) start() {
	s.Helper()
	args := append([]string{"serve", "contest.yaml", "--format=json", "--listen=127.0.0.1:0"}, s.args...)
	if s.ready.URL != "" {
		args = append(args, "--listen="+strings.TrimPrefix(s.ready.URL, "http://"), "--workers-listen="+s.ready.Workers)
	}
	for range 10 {
		command := s.command(args...)
		stdout, err := command.StdoutPipe()
		testkit.Must(s, err)
		s.stop = s.background(command)
		s.pid = command.Process.Pid
		if line, _ := bufio.NewReader(stdout).ReadBytes('\n'); json.Unmarshal(line, &s.ready) == nil {
			return
		}
		s.stop(os.Kill)
		time.Sleep(200 * time.Millisecond)
	}
	s.Fatalf("the server does not start:\n%s", s.read("log"))
}

func (s *served) restartWith(contest string) {
	s.Helper()
	if s.stop != nil {
		if code := s.stop(os.Interrupt); code != 0 && code != 130 {
			s.Fatalf("the server stopped with code %d:\n%s", code, s.read("log"))
		}
	}
	s.write(files{"contest.yaml": contest})
	s.start()
}

// end moves the end of a contest to a moment ago, and keeps what was frozen.
func (s *served) end(rules string, start, frozenFrom time.Time) {
	duration := time.Since(start.Truncate(time.Second))
	s.restartWith(clocked(rules, start, duration, min(duration, time.Since(frozenFrom))))
}

func (s *served) account(name string, more ...string) (made credentials) {
	s.Helper()
	s.judge(append([]string{"accounts", "add", name, "--format=json"}, more...)...).wants(0).decode(&made)
	return made
}

// worker starts one on a machine of its own, which has no problems.
func (s *served) worker(machine *user, token string) (stop func(os.Signal) int) {
	return machine.background(machine.command("worker", s.ready.Workers, "--token", token, "-j1"))
}

// visitor has an account's token and its login. The zero credentials are a stranger's.
type visitor struct {
	*served
	credentials
	client *http.Client
	csrf   string
}

func (s *served) visitor(c credentials) *visitor {
	s.Helper()
	jar, _ := cookiejar.New(nil)
	v := &visitor{served: s, credentials: c, client: &http.Client{
		Jar: jar, Timeout: time.Minute, Transport: &http.Transport{DisableKeepAlives: true},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
	if c.Password != "" {
		v.post("/login", "name", c.Name, "password", c.Password).wants(303)
		v.csrf = regexp.MustCompile(`name="csrf" value="(\w+)"`).FindStringSubmatch(v.get("/").stdout)[1]
	}
	return v
}

func (s *served) join(name string, more ...string) *visitor {
	return s.visitor(s.account(name, more...))
}

// request returns the status as the code, the body as stdout, and a redirect's target or a failure as stderr.
func (v *visitor) request(method, path string, fields ...string) outcome {
	form := url.Values{"csrf": {v.csrf}}
	for i := 0; i < len(fields); i += 2 {
		form.Set(fields[i], fields[i+1])
	}
	if method != "POST" {
		form = nil
	}
	request, _ := http.NewRequest(method, v.ready.URL+path, strings.NewReader(form.Encode()))
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	request.Header.Set("Authorization", "Bearer "+v.Token)
	response, err := v.client.Do(request)
	if err != nil {
		return outcome{TB: v.TB, stderr: err.Error()}
	}
	defer response.Body.Close()
	var body []byte
	if response.Header.Get("Content-Type") == "text/event-stream" {
		body, err = bufio.NewReader(response.Body).ReadBytes('\n')
	} else {
		body, err = io.ReadAll(response.Body)
	}
	if err != nil {
		return outcome{TB: v.TB, stderr: err.Error()}
	} else if response.Header.Get("Content-Security-Policy") == "" {
		v.Errorf("%s %s has no content security policy", method, path)
	}
	return outcome{v.TB, string(body), response.Header.Get("Location"), response.StatusCode}
}

func (v *visitor) get(path string) outcome { return v.request("GET", path) }

func (v *visitor) post(path string, fields ...string) outcome {
	return v.request("POST", path, fields...)
}

func (v *visitor) send(python string) outcome {
	return v.post("/api/v1/submissions", "problem", "sum", "language", "python", "source", python)
}

type submissionStatus struct {
	ID              int
	Status, Verdict string
	Outdated        bool
}

func (v *visitor) submit(python string) int {
	v.Helper()
	var status submissionStatus
	v.send(python).wants(201).decode(&status)
	return status.ID
}

func (v *visitor) status(id int) (status submissionStatus) {
	v.Helper()
	v.get(fmt.Sprint("/api/v1/submissions/", id)).wants(200).decode(&status)
	return status
}

// gets waits for a submission's verdict.
func (v *visitor) gets(id int, verdict string) {
	v.Helper()
	testkit.Eventually(v.TB, fmt.Sprintf("submission %d is judged", id), func() bool { return v.status(id).Status == "done" })
	if got := v.status(id).Verdict; got != verdict {
		v.Fatalf("submission %d is %s, want %s\n%s", id, got, verdict, v.read("log"))
	}
}

func (v *visitor) awaits(path, text string) {
	v.Helper()
	testkit.Eventually(v.TB, path+" has "+text, func() bool { return strings.Contains(v.get(path).stdout, text) })
}

type standings struct {
	Rows []struct {
		Rank, Solved int
		Account      string
		Problems     map[string]struct {
			Tries, Pending int
			First          bool
		}
	}
}

// ranks checks the standings, each row as "rank account solved tries+pending", and a star for the first to solve.
func (v *visitor) ranks(want string) {
	v.Helper()
	var board standings
	v.get("/api/v1/standings").wants(200).decode(&board)
	var rows []string
	for _, r := range board.Rows {
		cell := r.Problems["sum"]
		row := fmt.Sprintf("%d %s %d %d+%d", r.Rank, r.Account, r.Solved, cell.Tries, cell.Pending)
		if cell.First {
			row += "*"
		}
		rows = append(rows, row)
	}
	if got := strings.Join(rows, ", "); got != want {
		v.Fatalf("%s sees the standings %q, want %q", v.Name, got, want)
	}
}

// rejudges previews a rejudge, and returns its page once that is complete.
func (v *visitor) rejudges(count int, filter ...string) string {
	v.Helper()
	page := v.post("/jury/rejudges", filter...).wants(303).stderr
	v.awaits(page, fmt.Sprintf("%d of %d judged", count, count))
	return page
}
