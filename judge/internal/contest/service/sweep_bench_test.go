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
	"queenside/judge/internal/contest/rules"
	"queenside/judge/internal/engine/lang"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/testkit"
)

// siteWithBacklog returns one whose judgings wait, and how long the sweep took that read them. Each account has two.
// They are part of a rejudge, unless that is nil.
func siteWithBacklog(b *testing.B, size int, rejudge *int) (*Site, time.Duration) {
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

	direct, err := sql.Open("sqlite", filepath.Join(dir, "contest.db"))
	testkit.Must(b, err)
	defer direct.Close()
	_, err = direct.Exec(`WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?1)
		INSERT INTO submissions (account, problem, language, file, at) SELECT i / 2, 'sum', 'python', 'a.py', 0 FROM n;
		INSERT INTO sources SELECT id, x'30' FROM submissions;
		INSERT INTO rejudges (subject, at, jury) VALUES ('', 0, 'jury');
		INSERT INTO judgings (submission, rejudge) SELECT id, ?2 FROM submissions`, size, rejudge)
	testkit.Must(b, err)
	began := time.Now()
	testkit.Must(b, s.sweep(b.Context()))
	if got := s.Health().Unfinished; got != size {
		b.Fatalf("%d judgings wait, want %d", got, size)
	}
	return s, time.Since(began)
}

// timeSweeps returns what a sweep takes, with the choice and the publication of a job.
func timeSweeps(b *testing.B, s *Site, class queue.Priority) time.Duration {
	const rounds = 100
	s.feed(b.Context(), class, time.Now())
	began := time.Now()
	for range rounds {
		testkit.Must(b, s.sweep(b.Context()))
		next := s.backlog.published()[0]
		s.backlog.finish(next.ID)
		s.broker.Withdraw(b.Context(), next.ticket)
		s.feed(b.Context(), class, time.Now())
	}
	return time.Since(began) / rounds
}

// BenchmarkSweep compares a large rejudge, and two minutes of 50 submissions a second, with a small rejudge.
func BenchmarkSweep(b *testing.B) {
	for b.Loop() {
		small, _ := siteWithBacklog(b, 1000, new(1))
		large, reading := siteWithBacklog(b, 100_000, new(1))
		crowded, _ := siteWithBacklog(b, 120*50, nil)
		ofSmall := timeSweeps(b, small, queue.Rejudge)
		ofLarge := timeSweeps(b, large, queue.Rejudge)
		ofCrowded := timeSweeps(b, crowded, queue.Practice)
		b.ReportMetric(float64(ofLarge)/float64(ofSmall), "large/small")
		b.ReportMetric(float64(ofCrowded)/float64(ofSmall), "crowded/small")
		b.ReportMetric(float64(ofSmall.Microseconds()), "us/small")
		b.ReportMetric(float64(reading.Milliseconds()), "ms/reading-large")
	}
}
