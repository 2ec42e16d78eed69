package board

import (
	"encoding/json"
	"fmt"
	"strconv"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/contest/rules"
)

// Ceremony is what the ceremony's script loads. Only that script reads it, so its form may change with any release.
type Ceremony struct {
	// Version changes whenever anything else does.
	Version string   `json:"version"`
	Labels  []string `json:"labels"`
	Rows    []row    `json:"rows"`
	Steps   []step   `json:"steps"`
}

type row struct {
	Account string `json:"account"`
	Name    string `json:"name"`
	Totals  totals `json:"totals"`
	// Unofficial takes no rank.
	Unofficial bool `json:"unofficial,omitempty"`
	// Cells has nil for a problem that was not tried.
	Cells []*cell `json:"cells"`
}

type totals struct {
	// Score is the number of solved problems where that decides.
	Score   string `json:"score"`
	Penalty string `json:"penalty,omitempty"`
	Tie     string `json:"tie"`
}

type cell struct {
	Tone string `json:"tone"`
	Text string `json:"text"`
	// Note has the tries where they cost something. Elsewhere it says that a score may yet rise.
	Note    string `json:"note,omitempty"`
	IsFirst bool   `json:"first,omitempty"`
}

// step names teams by their index in the rows. One without totals settles its row.
type step struct {
	Team   int     `json:"team"`
	Place  int     `json:"place"`
	Column int     `json:"column"`
	Cell   *cell   `json:"cell,omitempty"`
	Totals *totals `json:"totals,omitempty"`
	First  *int    `json:"first,omitempty"`
}

// CeremonyOf takes the letters of the contest's problems.
func CeremonyOf(contest rules.Contest, labels []string, ceremony rules.Ceremony) (Ceremony, error) {
	shown := Ceremony{Labels: labels, Rows: make([]row, len(ceremony.Start)), Steps: make([]step, len(ceremony.Steps))}
	indexOf := make(map[int64]int, len(ceremony.Start))
	for i, start := range ceremony.Start {
		indexOf[start.ID] = i
		shown.Rows[i] = row{Account: start.Account, Name: start.Name, Totals: totalsOf(start, contest)}
		shown.Rows[i].Unofficial = start.Unofficial
		for _, c := range start.Cells.All() {
			shown.Rows[i].Cells = append(shown.Rows[i].Cells, ceremonyCell(c, contest.Rules))
		}
	}
	for i, s := range ceremony.Steps {
		shown.Steps[i] = step{Team: indexOf[s.ID], Place: s.Place, Column: s.Column}
		if !s.Settles {
			shown.Steps[i].Cell = ceremonyCell(s.Cells.At(s.Column), contest.Rules)
			shown.Steps[i].Totals = new(totalsOf(s.Row, contest))
		}
		if s.First != 0 {
			shown.Steps[i].First = new(indexOf[s.First])
		}
	}
	content, err := json.Marshal(shown)
	shown.Version = blob.Of(content).Digest().String()
	return shown, err
}

func totalsOf(r rules.Row, contest rules.Contest) totals {
	if contest.Rules == rules.ICPC {
		return totals{Score: strconv.Itoa(r.Solved), Penalty: strconv.Itoa(r.Penalty), Tie: contest.TieKey(r)}
	}
	return totals{Score: r.Score.String(), Tie: contest.TieKey(r)}
}

func ceremonyCell(c rules.Cell, style rules.Rules) *cell {
	if !c.IsTried() {
		return nil
	}
	look := CellOf(c, style)
	shown := &cell{Tone: look.Tone, Text: look.Text, IsFirst: c.First}
	switch {
	case style == rules.ICPC && c.Pending > 0:
		shown.Note = fmt.Sprint(c.Tries, "+", c.Pending)
	case style == rules.ICPC:
		shown.Note = strconv.Itoa(c.Tries)
	case c.Pending > 0 && look.Text != unknown:
		shown.Note = unknown
	}
	return shown
}
