package cli_test

import (
	"testing"
	"time"

	"queenside/judge/internal/testkit"
)

// BenchmarkStressRate sets inputs tried, each by two programs, against runs of a bare os/exec loop.
func BenchmarkStressRate(b *testing.B) {
	u, program := tinyProblem(b), testkit.CompileC(b, adder)
	u.write(files{"problems/add.yaml": "input: [{a: 0..1e9, b: 0..1e9}]\ncases: [{stdin: 1 2, stdout: 3}]", "reference/add/solution.c": adder})
	var tried, rounds int
	stressed, bare := race(b, "x-time", func() { tried, rounds = tried+u.stresses(0, "add", program, "--budget=3s").Tried, rounds+1 }, func() { execLoop(u, program) })
	b.ReportMetric(float64(tried)/float64(rounds)/stressed.Seconds()/(tinyCases/bare.Seconds()), "x-bare-rate")
}

// BenchmarkMutate uses the default settings and an empty cache, on a C++ reference of 50 lines.
func BenchmarkMutate(b *testing.B) {
	u := newUser(b, files{
		"reference/paths/solution.cpp": testkit.Read(b, "testdata/paths.cpp"),
		"problems/paths.yaml": "input:\n- {n: 2..2000, m: 0..5000}\n- repeat: m\n  lines: [{u: 1..n, v: 1..n, w: 1..1e9}]\n" +
			`cases: [{stdin: "3 2\n1 2 5\n2 3 4"}, {name: r, random: 3}]`,
	})
	u.judge("generate").wants(0)
	for b.Loop() {
		var report mutateReport
		u.cache = b.TempDir()
		began := time.Now()
		u.judge("mutate", "paths", "--format=json", "--min-score=0").wants(0).decode(&report)
		b.ReportMetric(time.Since(began).Seconds(), "s")
		b.ReportMetric(float64(report.Mutants), "mutants")
	}
}
