package result

import (
	"slices"

	"queenside/judge/internal/base/diagnostic"
)

// Reviews is what a setter's command found in a set.
type Reviews struct {
	Format   int      `json:"format"`
	OK       bool     `json:"ok"`
	Sandbox  string   `json:"sandbox"`
	Problems []Review `json:"problems"`
	// Contests has one for each file in the set's folder of contests, if that was verified.
	Contests []Review `json:"contests,omitempty"`
}

// Review is what it found in one problem.
type Review struct {
	ID        string          `json:"id"`
	OK        bool            `json:"ok"`
	Findings  diagnostic.List `json:"findings"`
	Solutions []Solution      `json:"solutions,omitempty"`
	// Exhaustive says that the cases have every valid input.
	Exhaustive bool     `json:"exhaustive,omitempty"`
	Changes    []Change `json:"changes,omitempty"`
	// Unreadable says that the problem could not be loaded, and Faulted that a finding is a judge error.
	Unreadable bool `json:"-"`
	Faulted    bool `json:"-"`
}

// Solution is how one of the jury's solutions did.
type Solution struct {
	Program string `json:"program"`
	// OK says that it did as the spec expects.
	OK      bool    `json:"ok"`
	Verdict Verdict `json:"verdict"`
	Score   Points  `json:"score"`
	// Groups has the cases outside any group first, under the empty name.
	Groups []GroupSummary `json:"groups"`
}

// GroupSummary is a group's verdict, with its slowest case's time.
type GroupSummary struct {
	Name    string  `json:"name"`
	Verdict Verdict `json:"verdict"`
	CPU     Millis  `json:"cpu_ms"`
}

// Summarise reduces a solution's report to a row of the grid.
func Summarise(report *Report, ok bool) Solution {
	var groups []GroupSummary
	if slices.ContainsFunc(report.Cases, func(c Case) bool { return c.Group == "" }) {
		groups = append(groups, GroupSummary{Verdict: Skip})
	}
	for _, group := range report.Groups {
		groups = append(groups, GroupSummary{Name: group.Name, Verdict: Skip})
	}
	for _, c := range report.Cases {
		at := slices.IndexFunc(groups, func(g GroupSummary) bool { return g.Name == c.Group })
		groups[at].add(c)
	}
	return Solution{Program: report.Submission, OK: ok, Verdict: report.Verdict, Score: report.Score, Groups: groups}
}

func (g *GroupSummary) add(c Case) {
	g.CPU = max(g.CPU, c.CPU)
	if !g.Verdict.Failed() && c.Verdict != Skip {
		g.Verdict = c.Verdict
	}
}

// Change is what happened, or would happen, to a file.
type Change struct {
	File   string `json:"file"`
	Action Action `json:"action"`
	Diff   string `json:"diff,omitempty"`
}

// Action is a kind of change.
type Action string

// The actions.
const (
	Added   Action = "added"
	Changed Action = "changed"
	Removed Action = "removed"
)
