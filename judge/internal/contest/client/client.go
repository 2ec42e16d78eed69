// Package client speaks to a contest's API.
package client

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/x509"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"mime/multipart"
	"net/http"
	"net/http/httptrace"
	"strings"
	"sync/atomic"
	"time"

	"queenside/judge/internal/base/refusal"
	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/model/result"
)

// Client is an account at a server.
type Client struct{ URL, Token string }

// Status is a submission. Its verdict is empty, and its score unknown, until they may be known.
type Status struct {
	ID      int64          `json:"id"`
	Status  string         `json:"status"`
	Verdict result.Verdict `json:"verdict,omitempty"`
	Score   result.Points  `json:"score"`
	// Partial says that it is accepted, and short of full points.
	Partial bool         `json:"partial,omitempty"`
	Build   result.Build `json:"build,omitzero"`
	// Unranked says that it was taken as practice after the contest.
	Unranked bool `json:"unranked,omitempty"`
	// Virtual says that it counts for a virtual run.
	Virtual bool `json:"virtual,omitempty"`
}

// Submit sends a file. The language may be empty.
func (c Client) Submit(ctx context.Context, problem, language string, upload Upload) (Status, error) {
	status := Status{Status: "queued"}
	err := c.post(ctx, "/submissions", &status, func(form *multipart.Writer) {
		writeProgram(form, problem, language, upload)
	})
	return status, err
}

// Await returns once a submission is done. It outlasts a restart of the server.
func (c Client) Await(ctx context.Context, id int64) (status Status, _ error) {
	err := c.poll(ctx, fmt.Sprint("/submissions/", id), &status, func() bool { return status.Status == "done" })
	return status, err
}

// These write a form to memory, which cannot fail.

func writeProgram(form *multipart.Writer, problem, language string, upload Upload) {
	_ = form.WriteField("problem", problem)
	_ = form.WriteField("language", language)
	writeFile(form, "file", upload)
}

func writeFile(form *multipart.Writer, field string, upload Upload) {
	file, _ := form.CreateFormFile(field, upload.Name)
	_, _ = file.Write(upload.Content)
}

func (c Client) post(ctx context.Context, path string, answer any, fill func(*multipart.Writer)) error {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	fill(form)
	_ = form.Close()
	header := http.Header{"Content-Type": {form.FormDataContentType()}, "Idempotency-Key": {rand.Text()}}
	return untilAnswered(ctx, func() error {
		return c.ask(ctx, http.MethodPost, path, header, bytes.NewReader(body.Bytes()), answer)
	})
}

// poll asks until the answer is final, or a refusal.
func (c Client) poll(ctx context.Context, path string, answer any, isFinal func() bool) error {
	for pause := 50 * time.Millisecond; ; pause = min(2*pause, time.Second) {
		err := c.ask(ctx, http.MethodGet, path, nil, nil, answer)
		if isFinal() || refusal.Is(err) {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(pause):
		}
	}
}

func (c Client) ask(ctx context.Context, method, path string, header http.Header, body io.Reader, answer any) error {
	patience := time.Minute
	if method == http.MethodPost {
		patience = 10 * time.Minute
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	var wasSent atomic.Bool
	ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{WroteHeaders: func() { wasSent.Store(true) }})
	address := strings.TrimSuffix(c.URL, "/") + "/api/v1" + path
	request, err := http.NewRequestWithContext(ctx, method, address, body)
	if err != nil || request.URL.Host == "" {
		return refusal.Errorf("%q is not an address such as http://127.0.0.1:8080", c.URL)
	}
	request.Header.Set("Authorization", "Bearer "+strings.TrimSpace(c.Token))
	maps.Copy(request.Header, header)
	if request.ContentLength > int64(record.MaxSource) {
		request.Header.Set("Expect", "100-continue") // A refusal then comes whole, and not as a broken connection.
	}
	response, err := http.DefaultClient.Do(request)
	switch {
	case err != nil && wasSent.Load():
		return errUnanswered{fmt.Errorf("%s gave no answer: %w", c.URL, errors.Unwrap(err))}
	case errors.As(err, new(x509.UnknownAuthorityError)):
		return fmt.Errorf("this machine does not trust the certificate of %s; "+
			"get it from the organisers, and on Linux name its file in SSL_CERT_FILE", c.URL)
	case err != nil:
		return fmt.Errorf("cannot reach %s: %w; is the contest served there? "+
			"--server or JUDGE_SERVER names another address", c.URL, errors.Unwrap(err))
	}
	defer response.Body.Close()
	return c.read(response, answer)
}

func (c Client) read(response *http.Response, answer any) error {
	const maxBytes = 128 << 20 // JSON may spell each byte of a trial's outputs as six.
	var failure struct{ Error string }
	text, err := io.ReadAll(io.LimitReader(response.Body, maxBytes))
	isProxyAlone := response.StatusCode >= http.StatusBadGateway && response.StatusCode <= http.StatusGatewayTimeout
	if err != nil || isProxyAlone {
		cause := fmt.Errorf("%s answered %s, but no whole answer came from the contest", c.URL, response.Status)
		return errUnanswered{cause}
	}
	err = json.Unmarshal(text, &failure)
	serverFailed := response.StatusCode >= http.StatusInternalServerError
	switch {
	case err != nil && response.StatusCode == http.StatusRequestEntityTooLarge:
		return refusal.Errorf("a proxy at %s takes nothing so large; ask the organisers to raise its limit, "+
			"which in nginx is client_max_body_size", c.URL)
	case err != nil, serverFailed && failure.Error == "":
		return fmt.Errorf("%s answered %s, and not as a contest does; check the address, and try again",
			c.URL, response.Status)
	case serverFailed:
		return errors.New(failure.Error)
	case failure.Error != "":
		return refusal.Of(errors.New(failure.Error))
	}
	return json.Unmarshal(text, answer)
}
