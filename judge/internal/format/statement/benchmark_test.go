package statement_test

import (
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/statementtest"
)

// BenchmarkStatementGrowth reports the worst ratio of the CPU times for 800 and for 100 KB of one awkward piece. A
// cost that is linear gives 8, and a quadratic one 64.
func BenchmarkStatementGrowth(b *testing.B) {
	readers := []struct {
		read   func(testing.TB, string) statementtest.Page
		pieces []string
	}{
		{statementtest.Markdown, []string{
			"$x$ ", `\(`, "`` `", "[a](", "[a]: b\n", "[^a]", "*a_ ", "<b>a</b>", "<a ", "|a|\n|-|\n", `$\text{`,
			"- a\n", "[//]: # (a\n", "$$\\a\n\n", "> $$\n>\n", "\\(\n[//]: # (a\n", "$1. $,",
			"$ a $+", "\\[\n\n", "\\begin{align}\n\n", "$%$ ", "'$' ", "5$, ", "$ n 为",
			`$\text{\color{red}\boxed{a b}}$ `,
		}},
		{statementtest.LaTeX, []string{
			"$a$", "{", `\textbf{`, `\\[`, `\verb|`, `\begin{itemize}\item `, `\footnote{a}`, `\def\a{\a}\a `,
			`\input{p}`, `"--- `,
		}},
	}
	var worst float64
	for b.Loop() {
		for _, r := range readers {
			for _, piece := range r.pieces {
				timeOf := func(bytes int) float64 {
					text := strings.Repeat(piece, bytes/len(piece))
					runtime.GC() // The last piece's garbage is not this one's cost.
					start := cpuSeconds(b)
					r.read(b, text)
					return cpuSeconds(b) - start
				}
				worst = max(worst, timeOf(800_000)/timeOf(100_000))
			}
		}
	}
	b.ReportMetric(worst, "worst-ratio")
}

func cpuSeconds(b *testing.B) float64 {
	var usage syscall.Rusage
	testkit.Must(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano()).Seconds()
}
