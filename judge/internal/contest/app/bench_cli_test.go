package app_test

import (
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"queenside/judge/internal/contest/db"
	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/contest/rules"
	"queenside/judge/internal/model/result"
	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/clitest"
	"queenside/judge/internal/testkit/fixture"
	"queenside/judge/internal/testkit/servetest"
)

var loadTime = flag.Duration("load", 2*time.Minute, "how long BenchmarkContestUnderLoad sends for")

const loadedProblems = 10

func distinctSum(i int) string { return fmt.Sprintf("entry = %d\n%s", i, fixture.SumPython) }

// seedContest stores 1,000 contestants with 20,000 results.
func seedContest(b *testing.B, dir string) []record.Credentials {
	site, _, err := db.OpenOrCreate(b.Context(), dir)
	testkit.Must(b, err)
	defer site.Close()
	database, err := site.Contest("contest", "contest.yaml")
	testkit.Must(b, err)
	accounts := make([]record.Account, 1000)
	for i := range accounts {
		accounts[i] = record.Account{
			Name: fmt.Sprint("team", i), FullName: fmt.Sprint("School number ", i), Role: record.Contestant,
		}
	}
	teams, err := database.NewAccounts(accounts...)
	testkit.Must(b, err)
	testkit.Must(b, database.AddAccounts(record.Server, teams...))
	accounts, err = database.Accounts()
	testkit.Must(b, err)
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 20_000 {
		entry := rules.Entry{
			Account: accounts[random.IntN(len(teams))].ID, Problem: fmt.Sprint("p", random.IntN(loadedProblems)),
			At: time.Now().Add(-50 * time.Minute),
		}
		s := &record.Submission{Entry: entry, Language: "python", File: "main.py"}
		verdict := []result.Verdict{result.AC, result.WA, result.WA}[i%3]
		testkit.Must(b, database.Submit(s, record.Receipt{}, []byte(distinctSum(-i))))
		_, err := database.SetResult(db.Result{
			Judging: s.Judging,
			Report:  &result.Report{Verdict: verdict},
			Outcome: rules.Outcome{Verdict: verdict, Solved: verdict == result.AC},
		})
		testkit.Must(b, err)
	}
	return teams
}

// steadily sends at a fixed rate whatever the answers take, and counts each from when it was due.
// It returns the 99th percentile.
func steadily(b *testing.B, perSecond int, request func(i int) *http.Request) time.Duration {
	client := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 100}}
	took, began := make([]time.Duration, perSecond*int(loadTime.Seconds())), time.Now()
	var sending sync.WaitGroup
	for i := range took {
		due := began.Add(time.Duration(i) * time.Second / time.Duration(perSecond))
		time.Sleep(time.Until(due))
		sending.Go(func() {
			response, err := client.Do(request(i))
			if err != nil {
				b.Error(err)
				return
			}
			defer response.Body.Close()
			if _, err := io.Copy(io.Discard, response.Body); err != nil || response.StatusCode >= 300 {
				b.Error(response.Status, err)
			}
			took[i] = time.Since(due)
		})
	}
	sending.Wait()
	slices.Sort(took)
	return took[len(took)*99/100]
}

// BenchmarkContestUnderLoad compares rates twice: under the load, which shares the cores, and on the queue that it
// leaves.
func BenchmarkContestUnderLoad(b *testing.B) {
	s := &servetest.Server{User: clitest.NewUser(b, nil)}
	for i := range loadedProblems {
		s.Write(testkit.Files{
			fmt.Sprintf("problems/p%d.yaml",
				i): "cases: [{stdin: 1 2, stdout: 3}, {stdin: 2 2, stdout: 4}, {stdin: 3 2, stdout: 5}]",
		})
	}
	teams := seedContest(b, s.Dir+"/contest-data")
	gradeRate := func(folder, count int) float64 {
		for i := range count {
			s.Write(testkit.Files{fmt.Sprintf("c%d/%d/p0.py", folder, i): distinctSum(1e6*folder + i)})
		}
		began := time.Now()
		s.Judge("grade", fmt.Sprint("c", folder), "--problem=p0").Wants(0).Lacks("WA", "CE")
		return float64(count) / time.Since(began).Seconds()
	}
	gradeRate(1, 2)
	before := gradeRate(2, 200)

	s.RestartWith(servetest.Running("icpc"))
	asTeam := func(i int, method, path string, form url.Values) *http.Request {
		request, _ := http.NewRequest(method, s.Ready.URL+path, strings.NewReader(form.Encode()))
		request.Header = http.Header{
			"Authorization": {"Bearer " + teams[i%len(teams)].Token},
			"Content-Type":  {"application/x-www-form-urlencoded"},
		}
		return request
	}
	judged := func() float64 { return float64(strings.Count(s.Read("log"), `"verdict":"AC"`)) }
	standings := make(chan time.Duration)
	go func() {
		standings <- steadily(b, 100, func(i int) *http.Request { return asTeam(i, "GET", "/api/v1/standings", nil) })
	}()
	submit := steadily(b, 50, func(i int) *http.Request {
		return asTeam(i, "POST", "/api/v1/submissions", url.Values{
			"problem": {fmt.Sprint("p", i%loadedProblems)}, "language": {"python"}, "source": {distinctSum(i)},
		})
	})
	b.ReportMetric(submit.Seconds()*1000, "submit-p99-ms")
	b.ReportMetric((<-standings).Seconds()*1000, "standings-p99-ms")
	underLoad, began := judged(), time.Now()
	for time.Since(began) < *loadTime/6 && judged() < 50*loadTime.Seconds() {
		time.Sleep(500 * time.Millisecond)
	}
	draining := (judged() - underLoad) / time.Since(began).Seconds()
	peakKiB, _ := strconv.ParseFloat(regexp.MustCompile(`VmHWM:\s*(\d+)`).
		FindStringSubmatch(testkit.Read(b, fmt.Sprintf("/proc/%d/status", s.Pid)))[1], 64)
	s.Stop(os.Kill)
	began = time.Now()
	s.Start()
	b.ReportMetric(time.Since(began).Seconds(), "restart-s")
	s.Stop(os.Interrupt)

	graded := (before + gradeRate(3, 200)) / 2
	b.ReportMetric(peakKiB/1024, "peak-MiB")
	b.ReportMetric(graded, "graded/s")
	b.ReportMetric(underLoad/loadTime.Seconds()/graded, "x-grade-under-load")
	b.ReportMetric(draining/graded, "x-grade-after")
}
