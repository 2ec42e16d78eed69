package cli_test

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"queenside/judge/internal/testkit"
)

const adder = `#include <stdio.h>
int main(void) { long a, b; scanf("%ld %ld", &a, &b); printf("%ld\n", a + b); }`

// race times two pieces of work in turns, and reports the median of the rounds'
// ratios. On a noisy machine that is steadier than either time.
func race(b *testing.B, unit string, numerator, denominator func()) (medianNumerator, medianDenominator time.Duration) {
	timed := func(work func()) time.Duration { began := time.Now(); work(); return time.Since(began) }
	var above, below []time.Duration
	var ratios []float64
	for b.Loop() {
		above, below = append(above, timed(numerator)), append(below, timed(denominator))
		ratios = append(ratios, float64(above[len(above)-1])/float64(below[len(below)-1]))
	}
	slices.Sort(above)
	slices.Sort(below)
	slices.Sort(ratios)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(ratios[len(ratios)/2], unit)
	return above[len(above)/2], below[len(below)/2]
}

const tinyCases = 2000

func tinyProblem(b *testing.B) *user {
	set := files{"problems/sum.yaml": "title: Sum\n"}
	for i := range tinyCases {
		set[fmt.Sprintf("testcases/sum/%d.in", i)] = fmt.Sprintln(i, 1)
		set[fmt.Sprintf("testcases/sum/%d.out", i)] = fmt.Sprintln(i + 1)
	}
	return newUser(b, set)
}

// execLoop runs a command on each tiny case, with input from a file and output through a pipe, and checks nothing.
func execLoop(u *user, command ...string) {
	for i := range tinyCases {
		input, err := os.Open(filepath.Join(u.dir, fmt.Sprintf("testcases/sum/%d.in", i)))
		testkit.Must(u, err)
		run := exec.Command(command[0], command[1:]...)
		run.Stdin, run.Stdout = input, new(bytes.Buffer)
		testkit.Must(u, run.Run())
		input.Close()
	}
}

// BenchmarkCostPerCase sets the whole command, from its start to its report, against a bare os/exec loop.
func BenchmarkCostPerCase(b *testing.B) {
	u, program := tinyProblem(b), testkit.CompileC(b, adder)
	for _, tier := range allTiers {
		b.Run(tier, func(b *testing.B) {
			judged, bare := race(b, "x-bare-exec",
				func() { u.judge("run", "sum", program, "-j1", "--sandbox", tier).wants(0) },
				func() { execLoop(u, program) })
			b.ReportMetric(float64(judged.Microseconds())/tinyCases, "µs/case")
			b.ReportMetric(float64(bare.Microseconds())/tinyCases, "bare-µs/case")
		})
	}
}

// BenchmarkAgainstBubblewrap gives bwrap the same walls, and no checking to do.
func BenchmarkAgainstBubblewrap(b *testing.B) {
	testkit.Need(b, "bwrap")
	u, program := tinyProblem(b), testkit.CompileC(b, adder)
	race(b, "x-faster-than-bwrap",
		func() { execLoop(u, "bwrap", "--unshare-all", "--ro-bind", program, "/main", "/main") },
		func() { u.judge("run", "sum", program, "-j1", "--sandbox=full").wants(0) })
}

const copier = `#include <unistd.h>
int main(void) { static char b[1 << 16]; for (long n; (n = read(0, b, sizeof b)) > 0;) write(1, b, n); }`

func BenchmarkCopy100MB(b *testing.B) {
	u, program := newUser(b, files{"problems/copy.yaml": "limits: {output: 256MiB, time: 10s}", "testcases/copy/.keep": ""}), testkit.CompileC(b, copier)
	shell := func(script string) {
		command := exec.Command("sh", "-ec", script)
		command.Dir = filepath.Join(u.dir, "testcases/copy")
		u.finish(command).wants(0)
	}
	shell("seq 100000000 109999999 > 1.in; cp 1.in 1.out")
	var peakKiB int64
	race(b, "x-cat-cmp", func() {
		command := u.command("run", "copy", program)
		u.finish(command).wants(0)
		peakKiB = max(peakKiB, command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
	}, func() { shell("cat 1.in | cmp - 1.out") })
	b.ReportMetric(float64(peakKiB)/1024, "peak-MiB")
}

func BenchmarkTwoJobs(b *testing.B) {
	u, program := newUser(b, files{"problems/spin.yaml": "cases:\n" + strings.Repeat("- {stdin: 1, stdout: 2}\n", 40)}), testkit.CompileC(b, spinC("100"))
	race(b, "x-faster", func() { u.judge("run", "spin", program, "-j1").wants(0) }, func() { u.judge("run", "spin", program, "-j2").wants(0) })
}

// BenchmarkOvershoot reports the most CPU time that an endless loop gets past a limit of 100 ms.
func BenchmarkOvershoot(b *testing.B) {
	u, program := newUser(b, files{"problems/spin.yaml": "limits: {time: 100ms}\ncases: [{stdin: 1, stdout: 2}]"}), testkit.CompileC(b, "int main(void) { for (;;); }")
	for _, tier := range allTiers {
		b.Run(tier, func(b *testing.B) {
			most := 0
			for b.Loop() {
				most = max(most, u.grades("TLE", "spin", program, "--sandbox", tier).Cases[0].CPU-100)
			}
			b.ReportMetric(float64(most), "ms-past")
		})
	}
}

// BenchmarkVerifyAgain verifies wounded-queens, whose seven solutions are in six languages.
func BenchmarkVerifyAgain(b *testing.B) {
	u := newUser(b, nil)
	u.judge("verify", "wounded-queens").wants(0)
	_, cached := race(b, "x-faster",
		func() { u.judge("verify", "wounded-queens", "--no-cache").wants(0) },
		func() { u.judge("verify", "wounded-queens").wants(0) })
	b.ReportMetric(float64(cached.Milliseconds()), "cached-ms")
}
