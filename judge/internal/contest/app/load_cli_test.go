package app_test

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"queenside/judge/internal/contest/queue"
	"queenside/judge/internal/engine/lang"
	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/clitest"
	"queenside/judge/internal/testkit/servetest"
)

const (
	loadedAccounts       = 10_000
	earlierResults       = 100_000
	openTabs             = 5000
	submissionsPerSecond = 50
	viewsPerSecond       = 500
)

var withExtras = flag.Bool("extras", false, "add an announcement, and a program that takes all rows every second")

// BenchmarkContestUnderLoad sends at fixed rates, and counts each request from when it was due, so no stall is hidden.
func BenchmarkContestUnderLoad(b *testing.B) {
	s := &servetest.Server{
		User: clitest.NewUser(b, nil),
		Args: []string{"--no-local-worker", "--workers-listen=127.0.0.1:0"},
	}
	const (
		paragraph = "Read two numbers $a$ and $b$, with $1 \\le a, b \\le 10^9$, and print their sum.\n\n"
		spec      = "cases: [{stdin: 1 2, stdout: 3, sample: true}, {stdin: 2 2, stdout: 4}]"
	)
	for i := range loadedProblems {
		s.Write(testkit.Files{
			fmt.Sprintf("problems/p%d.md", i):   strings.Repeat(paragraph, 20),
			fmt.Sprintf("problems/p%d.yaml", i): spec,
		})
	}
	s.Env = append(s.Env, "GOGC=", "GOMEMLIMIT=") // The server has its own settings, whatever the benchmark has.
	teams := seedContest(b, s.Dir+"/contest-data", loadedAccounts, earlierResults)
	s.RestartWith(servetest.Running("icpc"))
	judged := startStandInWorker(b, s)
	jury := s.LogIn(s.Ready.Jury)

	client := newLoadClient(b)
	client.base = s.Ready.URL
	tabs := make([]*loadTab, openTabs)
	for i := range tabs {
		tabs[i] = &loadTab{client: client, team: teams[i*loadedAccounts/openTabs]}
		tabs[i].visit(tabs[i].choosePage(i))
	}
	testkit.Eventually(b, "all streams are open", func() bool { return client.streams.Load() == openTabs })
	client.pushes.Store(0)
	client.received.Store(0)
	cpuBefore := cpuSeconds(b, s.Pid)

	var submitting, standings, otherPages, wholeJSON timings
	var sending sync.WaitGroup
	sending.Go(func() {
		steadily(b, submissionsPerSecond, func(i int, due time.Time) {
			source := distinctSum(i) + strings.Repeat("# Most sources have a kilobyte or two.\n", 40)
			tabs[rand.N(openTabs)].submit(fmt.Sprint("p", rand.N(loadedProblems)), source, fmt.Sprint("key", i))
			submitting.add(due)
		})
	})
	sending.Go(func() {
		steadily(b, viewsPerSecond, func(i int, due time.Time) {
			tab := tabs[rand.N(openTabs)]
			path := tab.choosePage(i)
			tab.visit(path)
			if strings.HasPrefix(path, "/standings") {
				standings.add(due)
			} else {
				otherPages.add(due)
			}
		})
	})
	if *withExtras {
		sending.Go(func() { // A broadcast's overlay takes all rows.
			steadily(b, 1, func(_ int, due time.Time) {
				request := tabs[0].request(b.Context(), "GET", "/api/v1/standings", nil)
				request.Header.Set("Authorization", "Bearer "+teams[0].Token)
				client.do(request, nil)
				wholeJSON.add(due)
			})
			wholeJSON.report(b, "all-rows")
		})
		time.Sleep(*loadTime / 2)
		jury.Post("/clarifications", "text", "The numbers are whole.").Wants(303)
	}
	sending.Wait()

	seconds := loadTime.Seconds()
	submitting.report(b, "submit")
	standings.report(b, "standings")
	otherPages.report(b, "others")
	b.ReportMetric((cpuSeconds(b, s.Pid)-cpuBefore)/seconds, "server-cores")
	b.ReportMetric(peakMiB(b, s.Pid), "peak-MiB")
	b.ReportMetric(float64(judged.Load())/seconds, "results/s")
	b.ReportMetric(float64(client.pushes.Load())/seconds, "pushes/s")
	b.ReportMetric(float64(client.reloads.Load())/seconds, "reloads/s")
	b.ReportMetric(float64(client.received.Load())/seconds/(1<<20), "sent-MiB/s")
	b.ReportMetric(float64(client.streams.Load()), "streams")
}

// choosePage gives each kind of page its share of any hundred numbers in a row.
func (t *loadTab) choosePage(number int) string {
	t.mu.Lock()
	defer t.mu.Unlock()
	const scatter = 37 // It has no factor in common with 100.
	switch percent := number * scatter % 100; {
	case percent < 20:
		return "/standings"
	case percent < 29:
		return "/standings?page=own"
	case percent < 32:
		return fmt.Sprint("/standings?page=", 1+rand.N(10))
	case percent < 34:
		return "/standings?group=" + t.team.Group
	case percent < 35:
		return fmt.Sprint("/standings?text=team", rand.N(loadedAccounts))
	case percent < 65:
		return fmt.Sprint("/problems/p", rand.N(loadedProblems))
	case percent < 80:
		return "/"
	case percent < 87:
		return "/submissions"
	case percent < 97:
		return cmp.Or(t.lastSubmission, "/submissions")
	}
	return "/clarifications"
}

// startStandInWorker takes jobs from the real queue, as a worker on another machine does, and makes their results up.
// It returns the count of those.
func startStandInWorker(b *testing.B, s *servetest.Server) *atomic.Int64 {
	ctx, cancel := context.WithCancel(b.Context())
	endpoint := queue.Endpoint{Address: s.Ready.Workers, Token: s.AddAccount("stand-in", "--role=worker").Token}
	connection, err := queue.Join(ctx, endpoint, slog.New(slog.DiscardHandler))
	testkit.Must(b, err)
	languages, err := lang.Load()
	testkit.Must(b, err)
	heartbeat := queue.Heartbeat{ID: "stand-in", Name: "stand-in", Protocol: queue.Protocol, Slots: 64}
	for _, language := range languages {
		heartbeat.Languages = append(heartbeat.Languages, language.ID)
		heartbeat.Signatures = append(heartbeat.Signatures, language.Signature())
	}
	testkit.Must(b, connection.Serve(ctx, heartbeat.Signatures))

	var judged atomic.Int64
	var working sync.WaitGroup
	working.Go(func() {
		for ; ctx.Err() == nil; time.Sleep(queue.HeartbeatInterval) {
			connection.SendHeartbeat(heartbeat)
		}
	})
	working.Go(func() {
		for job := connection.Next(ctx); job != nil; job = connection.Next(ctx) {
			working.Go(func() {
				time.Sleep(500 * time.Millisecond)
				report, outcome := madeUpResult(job.Judging)
				report.ProblemDigest = job.Digest.String()
				if connection.Finish(ctx, job, heartbeat.Name, report, outcome) == nil {
					judged.Add(1)
				}
			})
		}
	})
	b.Cleanup(func() {
		cancel()
		working.Wait()
		connection.Close()
	})
	return &judged
}

func peakMiB(b *testing.B, pid int) float64 {
	status := testkit.Read(b, fmt.Sprintf("/proc/%d/status", pid))
	kib, err := strconv.ParseFloat(regexp.MustCompile(`VmHWM:\s*(\d+)`).FindStringSubmatch(status)[1], 64)
	testkit.Must(b, err)
	return kib / 1024
}

// cpuSeconds adds up the fields 14 and 15 of a process's stat, which count hundredths.
func cpuSeconds(b *testing.B, pid int) float64 {
	fields := strings.Fields(testkit.Read(b, fmt.Sprintf("/proc/%d/stat", pid)))
	user, userErr := strconv.ParseFloat(fields[13], 64)
	system, systemErr := strconv.ParseFloat(fields[14], 64)
	testkit.Must(b, cmp.Or(userErr, systemErr))
	return (user + system) / 100
}
