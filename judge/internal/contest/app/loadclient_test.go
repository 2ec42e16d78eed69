package app_test

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"queenside/judge/internal/contest/record"
)

// steadily calls send at a fixed rate for the load's time, whatever the calls take, with the moment that each was due.
// It gives up once five seconds' calls are unanswered, since they would only pile up until no file can be opened.
func steadily(b *testing.B, perSecond int, send func(i int, due time.Time)) {
	began := time.Now()
	var sending sync.WaitGroup
	var unanswered atomic.Int64
	for i := range perSecond * int(loadTime.Seconds()) {
		due := began.Add(time.Duration(i) * time.Second / time.Duration(perSecond))
		time.Sleep(time.Until(due))
		if unanswered.Add(1) > int64(5*perSecond) {
			b.Log("the server has fallen behind, so the load was cut short; is the machine busy?")
			b.ReportMetric(due.Sub(began).Seconds(), "GAVE-UP-after-s") // A failure would hide the other figures.
			break
		}
		sending.Go(func() {
			defer unanswered.Add(-1)
			send(i, due)
		})
	}
	sending.Wait()
}

// timings are how long some requests took.
type timings struct {
	mu   sync.Mutex
	took []time.Duration
}

func (t *timings) add(due time.Time) {
	took := time.Since(due)
	t.mu.Lock()
	defer t.mu.Unlock()
	t.took = append(t.took, took)
}

func (t *timings) report(b *testing.B, name string) {
	slices.Sort(t.took)
	b.ReportMetric(t.took[len(t.took)/2].Seconds()*1000, name+"-p50-ms")
	b.ReportMetric(t.took[len(t.took)*99/100].Seconds()*1000, name+"-p99-ms")
}

// loadClient fails its benchmark at any refusal.
type loadClient struct {
	b         *testing.B
	transport *http.Transport
	// base is the server's address.
	base string

	streams, pushes, reloads, received atomic.Int64
}

func newLoadClient(b *testing.B) *loadClient {
	// The server closes a connection that is opened and not used for some seconds.
	transport := &http.Transport{MaxIdleConnsPerHost: 100, IdleConnTimeout: 5 * time.Second}
	return &loadClient{b: b, transport: transport}
}

// open returns nil if it fails. It leaves the answer compressed.
func (c *loadClient) open(request *http.Request) *http.Response {
	request.Header.Set("Accept-Encoding", "gzip")
	response, err := c.transport.RoundTrip(request)
	switch {
	case err == nil && (response.StatusCode < 300 || response.StatusCode == 303 && request.Method == "POST"):
		return response
	case err == nil:
		c.b.Error(request.URL, response.Status, response.Body.Close())
	case request.Context().Err() == nil:
		c.b.Error(err)
	}
	return nil
}

var answerBuffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// do gives a whole answer to use, unless that is nil.
func (c *loadClient) do(request *http.Request, use func(header http.Header, body []byte)) {
	response := c.open(request)
	if response == nil {
		return
	}
	defer response.Body.Close()
	body := answerBuffers.Get().(*bytes.Buffer)
	defer answerBuffers.Put(body)
	body.Reset()
	size, err := body.ReadFrom(response.Body)
	c.received.Add(size)
	switch {
	case err != nil && request.Context().Err() == nil:
		c.b.Error(err)
	case err == nil && use != nil:
		use(response.Header, body.Bytes())
	}
}

// loadTab does what a browser with the pages' scripts does. It keeps an event stream open for its page, and loads that
// page again when it is told to.
type loadTab struct {
	client *loadClient
	team   record.Credentials

	mu                              sync.Mutex
	path, formToken, lastSubmission string
	// shown is the version of the standings, if it shows those.
	shown       string
	closeStream context.CancelFunc
}

func (t *loadTab) request(ctx context.Context, method, path string, body io.Reader) *http.Request {
	request, _ := http.NewRequestWithContext(ctx, method, t.client.base+path, body)
	request.Header.Set("Cookie", "queenside="+t.team.Token)
	return request
}

// between finds a value in a page even if that is in gzip, since only the rows of standings are compressed.
func between(page []byte, before string) string {
	_, rest, _ := bytes.Cut(page, []byte(before))
	value, _, _ := bytes.Cut(rest, []byte(`"`))
	return string(value)
}

// visit returns once the page has come.
func (t *loadTab) visit(path string) {
	t.mu.Lock()
	t.path = path
	t.mu.Unlock()
	t.load(path, func(string) bool { return true })
}

func (t *loadTab) load(path string, needsStream func(version string) bool) {
	t.client.do(t.request(t.client.b.Context(), "GET", path, nil), func(_ http.Header, page []byte) {
		t.mu.Lock()
		defer t.mu.Unlock()
		version := between(page, `data-standings="`)
		if path != t.path || !needsStream(version) {
			return
		}
		t.formToken, t.shown = between(page, `name="csrf" value="`), version
		address, _ := url.Parse(path)
		query := address.Query()
		query.Set("since", between(page, `data-now="`))
		query.Set("standings", version)
		if t.closeStream != nil {
			t.closeStream()
		}
		var ctx context.Context
		ctx, t.closeStream = context.WithCancel(t.client.b.Context())
		go t.listen(t.request(ctx, "GET", "/events?"+query.Encode(), nil), path)
	})
}

// openStream does without a transport, whose goroutines would take time from the server. The connection ends with the
// request's context.
func openStream(request *http.Request) (*http.Response, error) {
	connection, err := new(net.Dialer).DialContext(request.Context(), "tcp", request.Host)
	if err != nil {
		return nil, err
	}
	context.AfterFunc(request.Context(), func() { _ = connection.Close() })
	if err := request.Write(connection); err != nil {
		return nil, err
	}
	response, err := http.ReadResponse(bufio.NewReaderSize(connection, 512), request)
	if err == nil && response.StatusCode != http.StatusOK {
		return nil, errors.New("a stream gets " + response.Status)
	}
	return response, err
}

func (t *loadTab) listen(request *http.Request, path string) {
	response, err := openStream(request)
	if err != nil {
		if request.Context().Err() == nil {
			t.client.b.Error(err)
		}
		return
	}
	defer response.Body.Close()
	t.client.streams.Add(1)
	defer t.client.streams.Add(-1)
	lines := bufio.NewScanner(response.Body)
	lines.Buffer(make([]byte, 128), 1<<20)
	for lines.Scan() {
		t.client.received.Add(int64(len(lines.Bytes())))
		switch data, _ := bytes.CutPrefix(lines.Bytes(), []byte("data: ")); {
		case string(data) == "changed":
			t.client.reloads.Add(1)
			t.load(path, func(version string) bool { return version != t.shown })
		case bytes.HasPrefix(data, []byte("{")):
			t.client.pushes.Add(1)
			t.mu.Lock()
			t.shown = between(data, `"version":"`)
			t.mu.Unlock()
		}
	}
	if request.Context().Err() == nil {
		t.client.b.Error("an event stream has ended:", lines.Err())
	}
}

// submit sends a problem's form.
func (t *loadTab) submit(problem, source, key string) {
	t.mu.Lock()
	form := url.Values{
		"problem": {problem}, "language": {"python"}, "source": {source}, "csrf": {t.formToken}, "once": {key},
	}
	t.mu.Unlock()
	request := t.request(context.Background(), "POST", "/submissions", strings.NewReader(form.Encode()))
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	t.client.do(request, func(header http.Header, _ []byte) {
		t.mu.Lock()
		defer t.mu.Unlock()
		t.lastSubmission = header.Get("Location")
		if !strings.HasPrefix(t.lastSubmission, "/submissions/") {
			t.client.b.Error("a submission leads to", t.lastSubmission)
		}
	})
}
