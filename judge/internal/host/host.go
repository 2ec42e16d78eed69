// Package host puts a served contest together: its database, queue, local worker and pages.
package host

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"
	"golang.org/x/sync/errgroup"

	"queenside/judge/internal/blob"
	"queenside/judge/internal/contest"
	"queenside/judge/internal/db"
	"queenside/judge/internal/format"
	"queenside/judge/internal/grade"
	"queenside/judge/internal/lang"
	"queenside/judge/internal/live"
	"queenside/judge/internal/problem"
	"queenside/judge/internal/queue"
	"queenside/judge/internal/server"
	"queenside/judge/internal/worker"
)

// Options say how to serve.
type Options struct {
	// Listen is the address of the pages. With a Certificate and a Key, they are served over TLS.
	Listen, Certificate, Key string
	Queue                    queue.Options
	// Load reads the problems, and is called again when a file at Paths changes.
	Load        func() ([]*problem.Problem, error)
	Paths       []string
	Grader      *grade.Grader
	LocalWorker bool
	Log         *slog.Logger
	OnReady     func(Ready)
}

// Ready says where a contest is served.
type Ready struct {
	URL     string `json:"url"`
	Data    string `json:"data"`
	Workers string `json:"workers,omitempty"`
	// Jury is set if its account has just been made.
	Jury *db.Credentials `json:"jury,omitempty"`
}

// UnusableError is a fault in the options.
type UnusableError struct{ error }

// Run serves until ctx ends, and then stops gracefully.
func Run(ctx context.Context, rules contest.Contest, o Options) (err error) {
	seen := format.Fingerprint(o.Paths)
	problems, err := o.problems(ctx)
	if err != nil {
		return err
	}
	c := &live.Contest{Log: o.Log, Known: o.Grader.Languages, Languages: o.languages(rules)}
	if c.DB, err = db.Open(ctx, o.Queue.Dir); err != nil {
		return UnusableError{err}
	}
	defer c.DB.Close()
	serving := flock.New(filepath.Join(o.Queue.Dir, "serving"))
	if locked, err := serving.TryLock(); !locked {
		return UnusableError{cmp.Or(err, fmt.Errorf("another judge is serving %s; stop it, or choose another --data", o.Queue.Dir))}
	}
	defer serving.Close()
	listener, url, err := o.listen()
	if err != nil {
		return UnusableError{err}
	}
	defer listener.Close()
	for _, language := range c.Known {
		o.Queue.Signatures = append(o.Queue.Signatures, language.Signature())
	}
	o.Queue.Admit = func(token string) bool {
		account, err := c.DB.ByToken(token)
		return err == nil && account.Role == db.Worker
	}
	if c.Hub, err = queue.Open(ctx, o.Queue); err != nil {
		return err
	}
	defer c.Hub.Close()
	ready := Ready{URL: url, Data: o.Queue.Dir}
	if o.Queue.Listen != "" {
		ready.Workers = c.Hub.Address()
	}
	if err = c.Start(rules, problems); err == nil {
		ready.Jury, err = firstJury(c.DB)
	}
	if err != nil {
		return err
	}
	o.OnReady(ready)

	running, ctx := errgroup.WithContext(ctx)
	running.Go(func() error { c.Dispatch(ctx); return nil })
	running.Go(func() error { o.follow(ctx, c, seen); return nil })
	running.Go(func() error { return o.work(ctx, c) })
	running.Go(func() error { return servePages(ctx, c, listener) })
	return running.Wait()
}

func (o Options) problems(ctx context.Context) ([]*problem.Problem, error) {
	problems, err := o.Load()
	for i := 0; i < len(problems) && err == nil; i++ {
		problems[i], err = o.Grader.Complete(ctx, problems[i])
	}
	if err != nil {
		return nil, err
	}
	return problems, nil
}

// languages are those that the contest lists. By default they are all that are built from sources, and that a worker could have.
func (o Options) languages(rules contest.Contest) lang.Catalog {
	installed, remote := o.Grader.Languages.Installed(), o.Queue.Listen != "" || o.Queue.Cluster != ""
	return slices.DeleteFunc(slices.Clone(o.Grader.Languages), func(l *lang.Language) bool {
		if len(rules.Languages) > 0 {
			return !slices.Contains(rules.Languages, l.ID)
		}
		return len(l.Extensions) == 0 || !remote && !slices.Contains(installed, l.ID)
	})
}

func (o Options) listen() (_ net.Listener, url string, _ error) {
	var secure *tls.Config
	if o.Certificate != "" || o.Key != "" {
		pair, err := tls.LoadX509KeyPair(o.Certificate, o.Key)
		if err != nil {
			return nil, "", fmt.Errorf("read the certificate and its key: %w", err)
		}
		secure = &tls.Config{Certificates: []tls.Certificate{pair}, MinVersion: tls.VersionTLS12}
	}
	listener, err := net.Listen("tcp", o.Listen)
	if err != nil {
		return nil, "", fmt.Errorf("%w; choose another address with --listen", err)
	} else if secure != nil {
		return tls.NewListener(listener, secure), "https://" + listener.Addr().String(), nil
	}
	return listener, "http://" + listener.Addr().String(), nil
}

// firstJury makes an account for the jury, unless there is one.
func firstJury(database *db.DB) (*db.Credentials, error) {
	accounts, err := database.Accounts(0)
	if err != nil || slices.ContainsFunc(accounts, db.Account.IsJury) {
		return nil, err
	}
	name := string(db.Jury)
	for slices.ContainsFunc(accounts, func(a db.Account) bool { return strings.EqualFold(a.Name, name) }) {
		name = "head-" + name
	}
	made, err := database.AddAccounts(db.Account{Name: name, Role: db.Jury})
	if err != nil {
		return nil, err
	}
	return &made[0], nil
}

// follow reads the problems again whenever their files change.
func (o Options) follow(ctx context.Context, c *live.Contest, seen blob.Digest) {
	for len(o.Paths) > 0 && format.AwaitChange(ctx, o.Paths, seen, time.Second) == nil {
		seen = format.Fingerprint(o.Paths)
		problems, err := o.problems(ctx)
		c.SetProblems(problems, err)
		o.Log.Info("read the problems again", "trouble", err)
	}
}

func (o Options) work(ctx context.Context, c *live.Contest) error {
	if !o.LocalWorker {
		return nil
	}
	line, lineErr := c.Hub.Local()
	data, err := filepath.Abs(o.Queue.Dir)
	if err := errors.Join(lineErr, err); err != nil {
		return err
	}
	defer line.Close()
	return (&worker.Worker{Name: "local", Line: line, Grader: o.Grader, Log: o.Log, Local: c.ByDigest, Hide: []string{data}}).Run(ctx)
}

func servePages(ctx context.Context, c *live.Contest, listener net.Listener) error {
	pages, failed := server.New(ctx, c), make(chan error, 1)
	go func() { failed <- pages.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	patience, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	if pages.Shutdown(patience) != nil {
		return pages.Close()
	}
	return nil
}
