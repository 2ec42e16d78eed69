package service

import (
	"database/sql"
	"log/slog"
	"path/filepath"
	"testing"
	"time"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/contest/db"
	"queenside/judge/internal/contest/queue"
	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/contest/rules"
	"queenside/judge/internal/engine/lang"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/testkit"
)

// siteWithRejudge returns one that has started a rejudge, and how long the sweep took that read it.
func siteWithRejudge(b *testing.B, size int) (*Site, time.Duration) {
	dir := b.TempDir()
	database, _, err := db.OpenOrCreate(b.Context(), dir)
	testkit.Must(b, err)
	b.Cleanup(func() { testkit.Must(b, database.Close()) })
	broker, err := queue.Open(b.Context(), queue.Options{Dir: dir})
	testkit.Must(b, err)
	b.Cleanup(broker.Close)
	languages, err := lang.Load()
	testkit.Must(b, err)
	s, err := Start(Config{DB: database, Broker: broker, Log: slog.New(slog.DiscardHandler), Known: languages})
	testkit.Must(b, err)
	listing := Listing{ID: "archive", Settings: rules.Default, Allowed: languages}
	listing.Settings.Rules = rules.Practice
	listing.Problems = []*problem.Problem{{ID: "sum", Cases: []problem.Case{{Name: "1", Input: blob.Of(nil)}}}}
	testkit.Must(b, s.Serve([]Listing{listing}, nil))
	ann := db.NewCredentials(record.Account{Name: "ann", Role: record.Contestant})
	testkit.Must(b, database.AddAccounts(record.Server, ann))

	direct, err := sql.Open("sqlite", filepath.Join(dir, "contest.db"))
	testkit.Must(b, err)
	defer direct.Close()
	_, err = direct.Exec(`WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?)
		INSERT INTO submissions (account, problem, language, file, at) SELECT 1, 'sum', 'python', 'a.py', 0 FROM n;
		INSERT INTO sources SELECT id, x'30' FROM submissions;
		INSERT INTO rejudges (subject, at, jury) VALUES ('', 0, 'jury');
		INSERT INTO judgings (submission, rejudge) SELECT id, 1 FROM submissions`, size)
	testkit.Must(b, err)
	began := time.Now()
	testkit.Must(b, s.sweep(b.Context()))
	if got := s.Health().Unfinished; got != size {
		b.Fatalf("%d judgings wait, want %d", got, size)
	}
	return s, time.Since(began)
}

// BenchmarkSweep compares a sweep, with the choice and the publication of a job, under a large and a small rejudge.
func BenchmarkSweep(b *testing.B) {
	const rounds = 200
	timeRounds := func(s *Site) time.Duration {
		began := time.Now()
		for range rounds {
			testkit.Must(b, s.sweep(b.Context()))
			s.feed(b.Context(), queue.Rejudge, time.Now())
			next := s.backlog.published()[0]
			s.backlog.finish(next.ID)
			s.broker.Withdraw(b.Context(), next.ticket)
		}
		return time.Since(began) / rounds
	}
	for b.Loop() {
		small, _ := siteWithRejudge(b, 1000)
		large, reading := siteWithRejudge(b, 100_000)
		ofSmall, ofLarge := timeRounds(small), timeRounds(large)
		b.ReportMetric(float64(ofLarge)/float64(ofSmall), "x-small-rejudge")
		b.ReportMetric(float64(ofLarge.Microseconds()), "us/sweep")
		b.ReportMetric(float64(reading.Milliseconds()), "ms/first-sweep")
	}
}
