package servetest

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"maps"
	"mime/multipart"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/clitest"
)

// Visitor has an account's token and its login. The zero credentials are a stranger's.
type Visitor struct {
	*Server
	Credentials
	Client *http.Client
	Csrf   string
	// Base goes before each path.
	Base string
}

// LogIn returns a visitor, who logs in if the credentials have a password.
func (s *Server) LogIn(c Credentials) *Visitor {
	s.Helper()
	jar, _ := cookiejar.New(nil)
	v := &Visitor{Server: s, Credentials: c, Client: &http.Client{
		Jar: jar, Timeout: time.Minute, Transport: &http.Transport{DisableKeepAlives: true},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
	if c.Password != "" {
		v.Post("/login", "name", c.Name, "password", c.Password).Wants(303)
		v.Csrf = regexp.MustCompile(`name="csrf" value="(\w+)"`).FindStringSubmatch(v.Get("/").Stdout)[1]
	}
	return v
}

// Join adds an account and logs in with it.
func (s *Server) Join(name string, more ...string) *Visitor {
	return s.LogIn(s.AddAccount(name, more...))
}

// In returns the same visitor within one of a site's contests.
func (v *Visitor) In(contest string) *Visitor {
	within := *v
	within.Base = "/c/" + url.PathEscape(contest)
	return &within
}

// Request returns the status as the code, the body as stdout, and a redirect's target or a failure as stderr.
func (v *Visitor) Request(method, path string, fields ...string) clitest.Outcome {
	form := url.Values{"csrf": {v.Csrf}}
	for i := 0; i < len(fields); i += 2 {
		form.Set(fields[i], fields[i+1])
	}
	if method != "POST" && method != "DELETE" {
		form = nil
	}
	request, _ := http.NewRequest(method, v.Ready.URL+v.Base+path, strings.NewReader(form.Encode()))
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	return v.send(request)
}

// Upload posts files for a problem, each as a part of one form.
func (v *Visitor) Upload(path, problem string, files testkit.Files) clitest.Outcome {
	var body bytes.Buffer
	form := multipart.NewWriter(&body) // Writing to memory cannot fail.
	_ = form.WriteField("csrf", v.Csrf)
	_ = form.WriteField("problem", problem)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		part, _ := form.CreateFormFile("file", name)
		_, _ = io.WriteString(part, files[name])
	}
	_ = form.Close()
	request, _ := http.NewRequest(http.MethodPost, v.Ready.URL+v.Base+path, &body)
	request.Header.Set("Content-Type", form.FormDataContentType())
	return v.send(request)
}

func (v *Visitor) send(request *http.Request) clitest.Outcome {
	request.Header.Set("Authorization", "Bearer "+v.Token)
	response, err := v.Client.Do(request)
	if err != nil {
		return clitest.Outcome{TB: v.TB, Stderr: err.Error(), Unanswered: true}
	}
	defer response.Body.Close()
	var body []byte
	if response.Header.Get("Content-Type") == "text/event-stream" {
		body, err = bufio.NewReader(response.Body).ReadBytes('\n')
	} else {
		body, err = io.ReadAll(response.Body)
	}
	if err != nil {
		return clitest.Outcome{TB: v.TB, Stderr: err.Error(), Unanswered: true}
	} else if response.Header.Get("Content-Security-Policy") == "" {
		v.Errorf("%s %s has no content security policy", request.Method, request.URL.Path)
	}
	return clitest.Outcome{
		TB: v.TB, Stdout: string(body), Stderr: response.Header.Get("Location"), Code: response.StatusCode,
	}
}

// Get requests a page.
func (v *Visitor) Get(path string) clitest.Outcome { return v.Request("GET", path) }

// Post sends a form, given as names and values in turn.
func (v *Visitor) Post(path string, fields ...string) clitest.Outcome {
	return v.Request("POST", path, fields...)
}

// Send sends a Python program for the problem "sum", and returns the server's answer.
func (v *Visitor) Send(python string) clitest.Outcome {
	return v.Post("/api/v1/submissions", "problem", "sum", "language", "python", "source", python)
}

// SubmissionStatus is what the API says of a submission.
type SubmissionStatus struct {
	ID              int
	Status, Verdict string
	Outdated        bool
}

// Submit sends a Python program for the problem "sum", and returns the submission's number.
func (v *Visitor) Submit(python string) int {
	v.Helper()
	var status SubmissionStatus
	v.Send(python).Wants(201).Decode(&status)
	return status.ID
}

// SubmitTo is Submit for any problem.
func (v *Visitor) SubmitTo(problem, python string) (id int) {
	v.Helper()
	var status SubmissionStatus
	v.Post("/api/v1/submissions", "problem", problem, "language", "python", "source", python).Wants(201).Decode(&status)
	return status.ID
}

// Status asks the API about a submission.
func (v *Visitor) Status(id int) (status SubmissionStatus) {
	v.Helper()
	v.Get(fmt.Sprint("/api/v1/submissions/", id)).Wants(200).Decode(&status)
	return status
}

// AwaitVerdict waits for a submission's verdict.
func (v *Visitor) AwaitVerdict(id int, verdict string) {
	v.Helper()
	testkit.Eventually(v.TB, fmt.Sprintf("submission %d is judged", id), func() bool {
		return v.Status(id).Status == "done"
	})
	if got := v.Status(id).Verdict; got != verdict {
		v.Fatalf("submission %d is %s, want %s\n%s", id, got, verdict, v.Read("log"))
	}
}

// AwaitText waits until a page has a text.
func (v *Visitor) AwaitText(path, text string) {
	v.Helper()
	testkit.Eventually(v.TB, path+" has "+text, func() bool { return strings.Contains(v.Get(path).Stdout, text) })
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

// WantsStandings checks the standings, each row as "rank account solved tries+pending", and a star for the first to
// solve.
func (v *Visitor) WantsStandings(want string) {
	v.Helper()
	var board standings
	v.Get("/api/v1/standings").Wants(200).Decode(&board)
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

// PreviewRejudge previews a rejudge, and returns its page once that is complete.
func (v *Visitor) PreviewRejudge(count int, filter ...string) string {
	v.Helper()
	page := v.Post("/jury/rejudges", filter...).Wants(303).Stderr
	v.AwaitText(page, fmt.Sprintf("%d of %d judged", count, count))
	return page
}
