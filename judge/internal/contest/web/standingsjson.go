package web

import (
	"encoding/json"
	"io"

	"queenside/judge/internal/contest/rules"
)

func (s *server) standingsJSON(r *request) error {
	return s.sendStandings(r, "application/json", (*request).writeStandingsJSON)
}

func (r *request) writeStandingsJSON() ([]byte, error) {
	standings, err := r.standings()
	if err != nil {
		return nil, err
	}
	return standings.Rendered("json", func(w io.Writer) error {
		body := standingsBody{Frozen: standings.Frozen, View: "public", Rules: standings.Rules}
		if standings.View == rules.JuryView {
			body.View = "jury"
		}
		body.Problems = make([]standingsColumn, len(standings.Columns()))
		for i, p := range standings.Columns() {
			body.Problems[i] = standingsColumn{titled: titled{ID: p.ID, Title: p.Title}, Label: p.Label}
		}
		body.Rows = make([]standingsRow, len(standings.Rows))
		for i, row := range standings.Rows {
			body.Rows[i] = rowJSON(row, standings.Contest)
		}
		return json.NewEncoder(w).Encode(body)
	})
}

type standingsBody struct {
	Frozen   bool              `json:"frozen"`
	View     string            `json:"view"`
	Rules    rules.Rules       `json:"rules"`
	Problems []standingsColumn `json:"problems"`
	Rows     []standingsRow    `json:"rows"`
}

type standingsColumn struct {
	titled
	Label string `json:"label"`
}

type standingsRow struct {
	Rank    int         `json:"rank"`
	Account string      `json:"account"`
	Name    string      `json:"name"`
	Solved  int         `json:"solved"`
	Penalty int         `json:"penalty"`
	Score   json.Number `json:"score"`
	// Problems has only those that were tried, so it names none before the start.
	Problems map[string]standingsCell `json:"problems"`
}

type standingsCell struct {
	Tries   int         `json:"tries"`
	Pending int         `json:"pending,omitempty"`
	Solved  bool        `json:"solved,omitempty"`
	First   bool        `json:"first,omitempty"`
	Minute  *int        `json:"minute,omitempty"`
	Score   json.Number `json:"score"`
}

func rowJSON(row rules.Row, contest rules.Contest) standingsRow {
	tried := map[string]standingsCell{}
	for i, cell := range row.Cells.Tried() {
		tried[contest.Problems[i]] = cellJSON(cell, contest.Rules)
	}
	return standingsRow{
		Rank:     row.Rank,
		Account:  row.Account,
		Name:     row.Name,
		Solved:   row.Solved,
		Penalty:  row.Penalty,
		Score:    json.Number(shownScore(row.Score)),
		Problems: tried,
	}
}

func cellJSON(cell rules.Cell, style rules.Rules) standingsCell {
	shown := standingsCell{
		Tries:   cell.Tries,
		Pending: cell.Pending,
		Solved:  cell.Solved,
		First:   cell.First,
		Score:   json.Number(shownScore(cell.Score)),
	}
	if cell.Solved && style != rules.Practice {
		shown.Minute = new(cell.Minute) // It may be 0.
	}
	return shown
}
