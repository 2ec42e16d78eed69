package app_test

import (
	"flag"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/clitest"
	"queenside/judge/internal/testkit/fixture"
	"queenside/judge/internal/testkit/servetest"
)

var loadTime = flag.Duration("load", 2*time.Minute, "how long the benchmarks under load send for")

const loadedProblems = 10

func distinctSum(i int) string { return fmt.Sprintf("entry = %d\n%s", i, fixture.SumPython) }

// BenchmarkJudgingUnderLoad compares the rates of real judging twice: under a load that shares the cores, and on the
// queue that it leaves.
func BenchmarkJudgingUnderLoad(b *testing.B) {
	s := &servetest.Server{User: clitest.NewUser(b, nil)}
	for i := range loadedProblems {
		s.Write(testkit.Files{
			fmt.Sprintf("problems/p%d.yaml",
				i): "cases: [{stdin: 1 2, stdout: 3}, {stdin: 2 2, stdout: 4}, {stdin: 3 2, stdout: 5}]",
		})
	}
	teams := seedContest(b, s.Dir+"/contest-data", 1000, 20_000)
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
	client := newLoadClient(b)
	var sending sync.WaitGroup
	sending.Go(func() {
		steadily(b, 100, func(i int, _ time.Time) { client.do(asTeam(i, "GET", "/api/v1/standings", nil), nil) })
	})
	steadily(b, 50, func(i int, _ time.Time) {
		client.do(asTeam(i, "POST", "/api/v1/submissions", url.Values{
			"problem": {fmt.Sprint("p", i%loadedProblems)}, "language": {"python"}, "source": {distinctSum(i)},
		}), nil)
	})
	sending.Wait()
	underLoad, began := judged(), time.Now()
	for time.Since(began) < *loadTime/6 && judged() < 50*loadTime.Seconds() {
		time.Sleep(500 * time.Millisecond)
	}
	draining := (judged() - underLoad) / time.Since(began).Seconds()
	s.Stop(os.Kill)
	began = time.Now()
	s.Start()
	b.ReportMetric(time.Since(began).Seconds(), "restart-s")
	s.Stop(os.Interrupt)

	graded := (before + gradeRate(3, 200)) / 2
	b.ReportMetric(graded, "graded/s")
	b.ReportMetric(underLoad/loadTime.Seconds()/graded, "x-grade-under-load")
	b.ReportMetric(draining/graded, "x-grade-after")
}
