package report

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"queenside/judge/internal/base/diagnostic"
	"queenside/judge/internal/base/printable"
	"queenside/judge/internal/model/result"
)

// maxListed is how many changes or diagnostics of one problem are shown. JSON has them all.
const maxListed = 50

// Verified shows what was found in one problem.
func (t Terminal) Verified(review result.Review) {
	t.Line(Toned(Strong, review.ID), statusOf(review))
	if len(review.Solutions) > 0 {
		t.Table(gridOf(review.Solutions))
	}
	if review.Exhaustive {
		t.Line(Toned(Good, "the cases cover the whole input space"))
	}
	t.firstDiagnostics(review.Findings)
	t.Line()
}

func statusOf(review result.Review) Cell {
	text := tallyOfDiagnostics(review.Findings)
	switch {
	case !review.OK:
		return Toned(Bad, "failed: "+text)
	case text != "":
		return Toned(Caution, "ok, with "+text)
	}
	return Toned(Good, "ok")
}

func tallyOfDiagnostics(diagnostics diagnostic.List) string {
	var parts []string
	for _, severity := range []diagnostic.Severity{diagnostic.Error, diagnostic.Warning} {
		if count := diagnostics.Count(severity); count > 0 {
			parts = append(parts, printable.Count(count, string(severity)))
		}
	}
	return strings.Join(parts, " and ")
}

func gridOf(solutions []result.Solution) [][]Cell {
	titles := []string{"", "solution"}
	ungrouped := "samples"
	if len(solutions[0].Groups) == 1 {
		ungrouped = "cases"
	}
	for _, group := range solutions[0].Groups {
		titles = append(titles, cmp.Or(group.Name, ungrouped))
	}
	rows := [][]Cell{Heading(append(titles, ">score")...)}
	folder := commonFolder(solutions)
	for _, s := range solutions {
		row := []Cell{Toned(Good, "ok"), Text(strings.TrimPrefix(s.Program, folder))}
		if !s.OK {
			row[0] = Toned(Bad, "!!")
		}
		for _, group := range s.Groups {
			cell := Toned(ToneOf(group.Verdict), fmt.Sprintf("%-3s %7s", group.Verdict, millis(group.CPU)))
			if group.Verdict == result.Skip {
				cell = verdictCell(s.Verdict)
			}
			row = append(row, cell)
		}
		rows = append(rows, append(row, Figure(s.Score.String())))
	}
	return rows
}

// commonFolder returns what the solutions' paths all start with, up to a slash.
func commonFolder(solutions []result.Solution) string {
	folder, _ := path.Split(solutions[0].Program)
	for _, s := range solutions {
		for !strings.HasPrefix(s.Program, folder) {
			folder, _ = path.Split(strings.TrimSuffix(folder, "/"))
		}
	}
	return folder
}

// firstDiagnostics shows errors before any warning that would crowd them out.
func (t Terminal) firstDiagnostics(diagnostics diagnostic.List) {
	var shown diagnostic.List
	for _, severity := range []diagnostic.Severity{diagnostic.Error, diagnostic.Warning} {
		for _, f := range diagnostics {
			if f.Severity == severity && len(shown) < maxListed {
				shown = append(shown, f)
			}
		}
	}
	t.Diagnostics(shown)
	t.leftOut(len(diagnostics))
}

func (t Terminal) leftOut(all int) {
	if all > maxListed {
		t.Line(Toned(Faint, fmt.Sprintf("… and %d more, which --format json lists", all-maxListed)))
	}
}

// VerifiedAll sums a verification up.
func (t Terminal) VerifiedAll(reviews result.Reviews) {
	all := result.Review{OK: reviews.OK}
	for _, review := range slices.Concat(reviews.Problems, reviews.Contests) {
		all.Findings = append(all.Findings, review.Findings...)
	}
	var tallies []string
	if len(reviews.Problems) > 0 || len(reviews.Contests) == 0 {
		tallies = append(tallies, tallyOfPassed(reviews.Problems, "problem"))
	}
	if len(reviews.Contests) > 0 {
		tallies = append(tallies, tallyOfPassed(reviews.Contests, "contest file"))
	}
	t.Line(statusOf(all), Text(strings.Join(tallies, " and ")+" passed"))
}

func tallyOfPassed(reviews []result.Review, noun string) string {
	passed := 0
	for _, review := range reviews {
		if review.OK {
			passed++
		}
	}
	return fmt.Sprintf("%d of %s", passed, printable.Count(len(reviews), noun))
}

// Generated shows what was written for one problem, or with --check what is due.
func (t Terminal) Generated(review result.Review, dryRun bool) {
	status := Toned(Good, "up to date")
	files := printable.Count(len(review.Changes), "file")
	switch {
	case review.Findings.Count(diagnostic.Error) > 0:
		status = Toned(Bad, "failed: "+tallyOfDiagnostics(review.Findings))
	case len(review.Changes) > 0 && dryRun:
		status = Toned(Bad, files+" out of date; run `judge generate`")
	case len(review.Changes) > 0:
		status = Toned(Caution, files+" updated")
	}
	t.Line(Toned(Strong, review.ID), status)
	due := map[result.Action]string{result.Added: "missing", result.Changed: "differs", result.Removed: "stale"}
	for _, change := range review.Changes[:min(maxListed, len(review.Changes))] {
		action := string(change.Action)
		if dryRun {
			action = due[change.Action]
		}
		t.Line(Text(fmt.Sprintf("  %-7s", action)), Text(change.File))
		t.diff(change.Diff)
	}
	t.leftOut(len(review.Changes))
	t.firstDiagnostics(review.Findings)
}

func (t Terminal) diff(text string) {
	for line := range strings.Lines(text) {
		tone := cmp.Or(map[byte]Tone{'+': Good, '-': Bad}[line[0]], Faint)
		t.Line(Text("         "), Toned(tone, strings.TrimSuffix(line, "\n")))
	}
}
