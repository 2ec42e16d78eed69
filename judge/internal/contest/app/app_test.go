package app_test

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"queenside/judge/internal/base/refusal"
	"queenside/judge/internal/contest/app"
	"queenside/judge/internal/contest/queue"
	"queenside/judge/internal/engine/grade"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/contesttest"
)

// serveOnce runs a contest with no worker until it is ready, and calls onReady meanwhile.
func serveOnce(t *testing.T, dir, file string, onReady func(app.Ready) error) error {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var sources app.Sources
	if file != "" {
		sources.Files = []string{filepath.Join(t.TempDir(), file)}
		testkit.Must(t, os.WriteFile(sources.Files[0], []byte("rules: practice"), 0o600))
	}
	load := func(string) (*problem.Problem, error) { return contesttest.Sum(), nil }
	return app.Run(ctx, app.Options{
		Listen:  "127.0.0.1:0",
		Queue:   queue.Options{Dir: dir},
		Sources: sources,
		OpenSet: func() (app.ProblemSet, error) { return app.ProblemSet{IDs: []string{"sum"}, Load: load}, nil },
		Grader:  &grade.Grader{},
		Log:     slog.New(slog.DiscardHandler),
		OnReady: func(ready app.Ready) error {
			defer cancel()
			return onReady(ready)
		},
	})
}

func TestTheJurysPasswordIsMadeUntilItHasBeenShown(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	errUnshown := errors.New("it cannot be shown")
	var made []bool
	for _, want := range []error{errUnshown, nil, nil} {
		err := serveOnce(t, dir, "", func(ready app.Ready) error {
			made = append(made, ready.Jury != nil)
			return want
		})
		if !errors.Is(err, want) {
			t.Fatalf("the error is %v, want %v", err, want)
		}
	}
	if !slices.Equal(made, []bool{true, true, false}) {
		t.Errorf("the three starts made one: %v", made)
	}
}

func TestDataIsNotServedTwiceOrWithoutItsFile(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	wantRefusal := func(file, reason string) {
		err := serveOnce(t, dir, file, func(app.Ready) error { return nil })
		if !refusal.Is(err) || !strings.Contains(err.Error(), reason) {
			t.Errorf("the error is %v, want %s", err, reason)
		}
	}
	testkit.Must(t, serveOnce(t, dir, "cup.yaml", func(app.Ready) error {
		wantRefusal("cup.yaml", "another judge is serving")
		return nil
	}))
	wantRefusal("", "holds the contest of cup.yaml")
}
