package rules

import (
	"encoding/json"
	"math/big"

	"queenside/judge/internal/engine/score"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/model/result"
)

// Outcome is as much of a result as standings depend on.
type Outcome struct {
	// Verdict is empty until there is one.
	Verdict result.Verdict
	// Solved says that it is accepted, with the maximum score if the problem has one.
	Solved bool
	score.Summary
}

// OutcomeOf reduces a report that has every case of its problem.
func OutcomeOf(p *problem.Problem, report *result.Report) Outcome {
	if report.Verdict == result.JE {
		return Outcome{Verdict: result.JE}
	}
	model := score.For(p).WithGradings(report.Gradings)
	summary := model.Summarize(report.Cases)
	solved := report.Verdict == result.AC && !model.FallsShort(summary)
	return Outcome{Verdict: report.Verdict, Solved: solved, Summary: summary}
}

// IsPartial reports whether it is accepted, but falls short of the problem's maximum.
func (o Outcome) IsPartial() bool { return o.Verdict == result.AC && !o.Solved }

// isPending holds for a judge error too, which costs nothing until the jury has dealt with it.
func (o *Outcome) isPending() bool { return o.Verdict == "" || o.Verdict == result.JE }

// storedOutcome has points as billionths. A rejudge compares outcomes as text, so the order of keys matters too.
type storedOutcome struct {
	Verdict   result.Verdict      `json:"verdict"`
	Score     *big.Int            `json:"score"`
	Solved    bool                `json:"solved"`
	Subtasks  map[string]*big.Int `json:"subtasks,omitempty"`
	MaxScore  *big.Int            `json:"max_score,omitempty"`
	Scheme    string              `json:"scheme,omitempty"`
	Unbounded bool                `json:"unbounded,omitempty"`
}

// MarshalJSON writes the form that is stored, and sent by workers.
func (o Outcome) MarshalJSON() ([]byte, error) {
	stored := storedOutcome{
		Verdict:   o.Verdict,
		Score:     o.Score.Billionths(),
		Solved:    o.Solved,
		Subtasks:  map[string]*big.Int{},
		Scheme:    o.Scheme,
		Unbounded: o.Unbounded,
	}
	for name, points := range o.Subtasks {
		stored.Subtasks[name] = points.Billionths()
	}
	if maxScore := o.MaxScore.Billionths(); maxScore.Sign() != 0 {
		stored.MaxScore = maxScore
	}
	return json.Marshal(stored)
}

// UnmarshalJSON reads what MarshalJSON wrote.
func (o *Outcome) UnmarshalJSON(text []byte) error {
	var stored storedOutcome
	if err := json.Unmarshal(text, &stored); err != nil {
		return err
	}
	summary := score.Summary{
		Score:     result.FromBillionths(stored.Score),
		Scheme:    stored.Scheme,
		Unbounded: stored.Unbounded,
	}
	if stored.MaxScore != nil {
		summary.MaxScore = result.FromBillionths(stored.MaxScore)
	}
	if len(stored.Subtasks) > 0 {
		summary.Subtasks = make(map[string]result.Points, len(stored.Subtasks))
	}
	for name, billionths := range stored.Subtasks {
		summary.Subtasks[name] = result.FromBillionths(billionths)
	}
	*o = Outcome{Verdict: stored.Verdict, Solved: stored.Solved, Summary: summary}
	return nil
}
