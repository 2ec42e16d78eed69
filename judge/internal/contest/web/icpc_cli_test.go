package web_test

import (
	"archive/zip"
	"bufio"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/model/source"
	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/clitest"
	"queenside/judge/internal/testkit/fixture"
	"queenside/judge/internal/testkit/servetest"
)

// icpcClient speaks to the contest called contest, with an account's password.
type icpcClient struct {
	*servetest.Server
	login servetest.Credentials
}

func (c icpcClient) open(method, path, body string, header ...string) *http.Response {
	c.Helper()
	address := c.Ready.URL + "/api/contests/contest/" + path
	request, err := http.NewRequestWithContext(c.Context(), method, address, strings.NewReader(body))
	testkit.Must(c, err)
	request.SetBasicAuth(c.login.Name, c.login.Password)
	for i := 0; i < len(header); i += 2 {
		request.Header.Set(header[i], header[i+1])
	}
	response, err := (&http.Client{Timeout: 2 * time.Minute}).Do(request)
	testkit.Must(c, err)
	return response
}

func (c icpcClient) send(method, path, body string, header ...string) clitest.Outcome {
	c.Helper()
	response := c.open(method, path, body, header...)
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	testkit.Must(c, err)
	return clitest.Outcome{TB: c.TB, Stdout: string(answer), Code: response.StatusCode}
}

func (c icpcClient) get(path string) clitest.Outcome { return c.send("GET", path, "") }

func (c icpcClient) follow() *bufio.Scanner {
	response := c.open("GET", "event-feed", "")
	c.Cleanup(func() { _ = response.Body.Close() })
	return bufio.NewScanner(response.Body)
}

// tokenAt reads a feed up to the event that has some text.
func tokenAt(t *testing.T, feed *bufio.Scanner, text string) string {
	t.Helper()
	for feed.Scan() {
		if strings.Contains(feed.Text(), text) {
			var event struct{ Token string }
			testkit.Must(t, json.Unmarshal(feed.Bytes(), &event))
			return event.Token
		}
	}
	t.Fatalf("the feed ended without %s: %v", text, feed.Err())
	return ""
}

func fileIn(t *testing.T, zipped, name string) string {
	t.Helper()
	archive, err := zip.NewReader(strings.NewReader(zipped), int64(len(zipped)))
	testkit.Must(t, err)
	content, err := fs.ReadFile(archive, name)
	testkit.Must(t, err)
	return string(content)
}

func TestAContestThroughTheICPCAPI(t *testing.T) {
	testkit.Slow(t)
	start := time.Now().Add(-time.Hour)
	s := servetest.Serve(t, servetest.Timed("icpc", start, 5*time.Hour, 0), nil)
	ann, bo := icpcClient{s, s.AddAccount("ann")}, icpcClient{s, s.AddAccount("bo")}
	jury, pages := icpcClient{s, s.Ready.Jury}, s.LogIn(s.Ready.Jury)
	icpcClient{s, servetest.Credentials{Name: "ann", Password: "wrong"}}.get("teams").Wants(401, `"code":401`)
	feed, bosFeed := jury.follow(), bo.follow()

	zipped, err := source.Zip([]source.File{{Path: "a.py", Content: blob.Of([]byte(fixture.SumPython))}})
	testkit.Must(t, err)
	submission := fmt.Sprintf(`{"problem_id":"sum","language_id":"python3","files":[{"data":%q}]}`,
		base64.StdEncoding.EncodeToString(zipped))
	ann.send("POST", "submissions", submission, "Sec-Fetch-Site", "cross-site").Wants(403)
	ann.send("POST", "submissions", strings.Replace(submission, "sum", "none", 1)).Wants(400, "unknown problem")
	ann.send("POST", "submissions", strings.Repeat(" ", 2<<20)).Wants(413, `"code":413`)
	jury.send("POST", "submissions", submission).Wants(403)
	ann.send("POST", "submissions", submission).Wants(201, `"id":"1"`, "contests/contest/submissions/1/files")
	token := tokenAt(t, feed, `"type":"judgements"`)
	if got := fileIn(t, ann.get("submissions/1/files").Stdout, "a.py"); got != fixture.SumPython {
		t.Errorf("the source is %q", got)
	}
	bo.get("submissions/1/files").Wants(404)
	jury.get("submissions?team_id=2&problem_id=sum").Wants(200, `"id":"1"`)
	jury.get("submissions?team_id=3").Wants(200, "[]")
	ann.get("accounts").Wants(200, `"username":"ann"`).Lacks(`"bo"`)
	ann.send("POST", "clarifications", `{"text":"Why?","problem_id":"sum"}`).Wants(201, `"from_team_id":"2"`)

	tokenAt(t, bosFeed, `"type":"judgements"`)
	s.Judge("accounts", "reset", "bo").Wants(0)
	for bosFeed.Scan() {
	}
	testkit.Must(t, bosFeed.Err()) // It has ended by itself.

	s.Stop(os.Kill)
	s.Start()
	jury.get("event-feed?stream=false&since_token="+token).Wants(200, `"type":"runs"`, "Why?").
		Lacks(`"type":"judgements"`, `"type":"submissions"`, `"type":"teams"`)
	jury.get("event-feed?since_token=x").Wants(400)

	pages.Get("/jury/finalise").Wants(409)
	s.RestartWith(servetest.Timed("icpc", start, time.Since(start).Truncate(time.Second)+time.Second, 0))
	pages.AwaitText("/jury", "/jury/finalise")
	pages.Ask("/jury/finalise", "Gold medal", "ann", "1 question has no answer").Confirm().Wants(303)
	ann.get("state").Wants(200).Lacks(`"finalized":null`, `"end_of_updates":null`)

	exported := pages.Get("/jury/package.zip").Stdout
	events := strings.Split(strings.TrimSpace(fileIn(t, exported, "event-feed.ndjson")), "\n")
	if last := events[len(events)-1]; !strings.Contains(last, `"end_of_updates":"`) {
		t.Errorf("the last event is %s", last)
	}
	if got := fileIn(t, exported, "judgements.json"); got != jury.get("judgements").Stdout {
		t.Errorf("the package has the judgements %s", got)
	}
	fileIn(t, fileIn(t, exported, "submissions/1/files.zip"), "a.py")

	pages.Ask("/jury/unfinalise").Confirm().Wants(303)
	ann.get("state").Wants(200, `"finalized":null`)
	pages.Get("/jury/log").Wants(200, "Finalised the results.", "Undid the finalising", "ICPC contest package")
}
