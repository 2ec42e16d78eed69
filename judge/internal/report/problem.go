package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/kballard/go-shellquote"

	"queenside/judge/internal/base/printable"
	"queenside/judge/internal/base/unit"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/model/result"
)

// ProblemTable is a list of problems that is being put together. The zero value is empty.
type ProblemTable struct{ rows [][]Cell }

// Add adds a problem. Its maximum score is unknown if it has none.
func (table *ProblemTable) Add(id string, p *problem.Problem, maxScore result.Points) {
	points := "unbounded"
	if maxScore.Exact != nil {
		points = maxScore.String()
	}
	timeLimit := "inferred"
	if p.TimeRule == nil {
		timeLimit = unit.Time(p.Limits.Time)
	}
	table.rows = append(table.rows, []Cell{
		Text(id),
		Text(p.Title),
		Figure(caseCount(p)),
		Figure(points),
		Figure(timeLimit),
		Figure(p.Limits.Memory.String()),
	})
}

func caseCount(p *problem.Problem) string {
	if p.Listing != nil {
		return "unlisted"
	}
	return strconv.Itoa(len(p.Cases))
}

// AddBroken adds a problem that cannot be loaded.
func (table *ProblemTable) AddBroken(id string) {
	table.rows = append(table.rows, []Cell{Text(id), Toned(Bad, "cannot be loaded")})
}

// Problems shows a list of problems.
func (t Terminal) Problems(table ProblemTable) {
	heading := Heading("id", "title", ">cases", ">points", ">time", ">memory")
	t.Table(append([][]Cell{heading}, table.rows...))
}

// Problem shows a statement with its samples. The rules come before the samples at its end.
func (t Terminal) Problem(p *problem.Problem, detail result.ProblemDetail) {
	sections := slices.Clone(detail.Sections)
	if detail.Statement == "" {
		sections[0].Text = "# " + p.Title
	}
	last := len(sections) - 1
	for _, section := range sections[:last] {
		t.statementText(section.Text)
		for _, sample := range section.Samples {
			t.statementSample(sample)
			t.Line()
		}
	}
	t.statementText(sections[last].Text)
	t.Table(ruleRows(p, detail))
	for _, sample := range sections[last].Samples {
		t.Line()
		t.statementSample(sample)
	}
}

func (t Terminal) statementText(text string) {
	text = strings.Trim(text, "\n")
	if text != "" {
		t.Block(0, "", text)
		t.Line()
	}
}

func (t Terminal) statementSample(sample result.SampleText) {
	t.Line(Toned(Strong, "Sample "+sample.Name))
	if len(sample.Args) > 0 {
		t.Block(2, "args    ", shellquote.Join(sample.Args...))
	}
	for _, file := range sample.Data {
		t.Block(2, "file    ", file.Name+":\n"+file.Text)
	}
	if sample.Interaction != "" {
		t.Block(2, "", sample.Interaction)
		return
	}
	t.Block(2, "input   ", sample.Stdin)
	labels := map[problem.Mode]string{problem.Contains: "has     ", problem.Regex: "matches "}
	t.Block(2, cmp.Or(labels[problem.Mode(sample.Match)], "output  "), sample.Stdout)
}

func ruleRow(label, text string) []Cell { return []Cell{Toned(Faint, label), Text(text)} }

// runRows say how a submission is run.
func runRows(p *problem.Problem) (rows [][]Cell) {
	add := func(label, text string) { rows = append(rows, ruleRow(label, text)) }
	if rule := p.TimeRule; rule != nil {
		add("limits", fmt.Sprintf("%s of memory, %s of output", p.Limits.Memory, p.Limits.Output))
		add("time", fmt.Sprintf("inferred: %g times what the jury's solutions take on this machine, "+
			"rounded up to a multiple of %s", rule.Multiplier, unit.Time(rule.Resolution)))
	} else {
		add("limits", describeLimits(p.Limits))
	}
	for _, language := range slices.Sorted(maps.Keys(p.LanguageLimits)) {
		add("in "+language, describeLimits(p.LimitsFor(language)))
	}
	add("streams", cmp.Or(p.IO.Input, "standard input")+" to "+cmp.Or(p.IO.Output, "standard output"))
	return rows
}

func ruleRows(p *problem.Problem, detail result.ProblemDetail) (rows [][]Cell) {
	add := func(label, text string) { rows = append(rows, ruleRow(label, text)) }
	if len(detail.Outputs) > 0 {
		add("hand in", "only the outputs, such as "+detail.Outputs[0])
		add("limits", p.Limits.Output.String()+" for each output")
	} else {
		rows = runRows(p)
	}
	for _, validator := range p.OutputValidators() {
		if validator.Role != problem.RoleChecker {
			add(string(validator.Role), validator.Program.Name)
		}
	}
	if p.Passes != nil {
		add("passes", "at most "+strconv.Itoa(p.Passes.Max)+", each with these limits")
	}
	add("checker", p.Checker.String())
	if p.CustomGrader != nil {
		add(string(problem.RoleCustomGrader), p.CustomGrader.Program.Name)
	}
	if len(p.Languages) > 0 {
		add("languages", strings.Join(p.Languages, ", "))
	}
	for _, file := range p.Data {
		add("data", file.Path)
	}
	for _, file := range p.Attachments {
		add("attachment", file.Path)
	}
	if p.Points != nil {
		add("points", result.Points{Exact: p.Points}.String())
	}
	add("cases", caseCount(p))
	for _, g := range detail.Groups {
		add("group "+g.Name, describeGroup(g))
	}
	return rows
}

func describeLimits(l problem.Limits) string {
	return fmt.Sprintf("%s of CPU time, %s of memory, %s of output", unit.Time(l.Time), l.Memory, l.Output)
}

func describeGroup(g result.GroupDetail) string {
	cases := printable.Count(g.Cases, "case")
	if g.Cases == 0 {
		cases = "its cases"
	}
	text := fmt.Sprintf("%s points for %s of %s", g.Points, g.Scoring, cases)
	if g.Scoring == string(problem.ScoreEach) {
		text = fmt.Sprintf("%s points shared among %s", g.Points, cases)
	}
	if len(g.Needs) > 0 {
		text += "; needs " + strings.Join(g.Needs, ", ")
	}
	return text
}
