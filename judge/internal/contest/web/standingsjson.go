package web

import (
	"bytes"
	"cmp"
	"encoding/json"
	"time"
	"weak"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/base/memo"
	"queenside/judge/internal/contest/board"
	"queenside/judge/internal/contest/rules"
	"queenside/judge/internal/contest/service"
)

type standingsJSONKey struct {
	selectionKey
	// perPage is 0 for all rows.
	page, perPage int
}

type writtenJSON struct {
	text    *sharedText
	version string
}

// Few are kept with all rows, since each may have megabytes.
var (
	wholeStandingsJSON = memo.NewBounded[standingsJSONKey, writtenJSON](2)
	pagedStandingsJSON = memo.NewBounded[standingsJSONKey, writtenJSON](32)
)

func (s *server) standingsJSON(r *request) error {
	query, err := r.standingsQuery()
	if err != nil {
		return err
	}
	if err := s.chargeVisitor(r, service.LeastVisitorBytes); err != nil {
		return err
	}
	standings, err := r.standings()
	if err != nil {
		return err
	}
	selection, err := s.selectionFor(r, standings, query.Filter)
	if err != nil {
		return err
	}
	key, cache := standingsJSONKey{selectionKey: selectionKey{weak.Make(standings), query.Filter}}, wholeStandingsJSON
	if query.Page != 0 || query.PerPage != 0 || query.WantsOwnPage {
		key.page, key.perPage, cache = max(query.Page, 1), cmp.Or(query.PerPage, rowsPerPage), pagedStandingsJSON
	}
	if _, index, isRanked := standings.RowOf(r.user.Account().ID); isRanked && query.WantsOwnPage {
		if page, isChosen := selection.PageWith(index, key.perPage); isChosen {
			key.page = page
		}
	}
	written, err := cache.Get(key, func() (writtenJSON, error) {
		if err := s.chargeVisitor(r, service.VisitorBytesForWork); err != nil {
			return writtenJSON{}, err
		}
		return writeStandingsJSON(standings, selection, key)
	})
	if err != nil || r.hasVersion(written.version) {
		return err
	}
	return s.sendStandings(r, standings, "application/json", written.text)
}

func writeStandingsJSON(s *service.Standings, selection *board.Selection, key standingsJSONKey) (writtenJSON, error) {
	body := standingsBody{Frozen: s.Frozen, View: "public", Rules: s.Rules, Total: selection.Len()}
	if s.View == rules.JuryView {
		body.View = "jury"
	}
	if s.Horizon.IsSet {
		body.ElapsedSeconds = new(int64(s.Horizon.Elapsed / time.Second))
	}
	body.Problems = make([]standingsColumn, len(s.Columns()))
	for i, p := range s.Columns() {
		body.Problems[i] = standingsColumn{titled: titled{ID: p.ID, Title: p.Title}, Label: p.Label}
	}
	indices := selection.Page(1, max(selection.Len(), 1))
	if key.perPage != 0 {
		indices = selection.Page(key.page, key.perPage)
		body.Page, body.Pages = key.page, board.Pages(selection.Len(), key.perPage)
	}
	// The rows go in one by one. All at once, they would leave megabytes in the encoder's pool of buffers.
	body.Rows = []standingsRow{}
	frame, err := json.Marshal(body)
	const end = "]}"
	parts := [][]byte{bytes.TrimSuffix(frame, []byte(end))}
	for i, index := range indices {
		row, rowErr := json.Marshal(rowJSON(s.Rows[index], s.Contest))
		if i > 0 {
			parts = append(parts, []byte(","))
		}
		parts, err = append(parts, row), cmp.Or(err, rowErr)
	}
	text := bytes.Join(append(parts, []byte(end+"\n")), nil)
	return writtenJSON{text: newSharedText(text), version: blob.Of(text).Digest().String()}, err
}

// standingsBody must end with its rows.
type standingsBody struct {
	Frozen   bool              `json:"frozen"`
	View     string            `json:"view"`
	Rules    rules.Rules       `json:"rules"`
	Problems []standingsColumn `json:"problems"`
	// ElapsedSeconds is set if the rows are as of the reader's own clock.
	ElapsedSeconds *int64 `json:"elapsed_seconds,omitempty"`
	// Total counts the rows that the filter chooses, on all pages.
	Total int            `json:"total"`
	Page  int            `json:"page,omitempty"`
	Pages int            `json:"pages,omitempty"`
	Rows  []standingsRow `json:"rows"`
}

type standingsColumn struct {
	titled
	Label string `json:"label"`
}

type standingsRow struct {
	Rank         int         `json:"rank"`
	Account      string      `json:"account"`
	Name         string      `json:"name"`
	Group        string      `json:"group,omitempty"`
	Organisation string      `json:"organisation,omitempty"`
	Unofficial   bool        `json:"unofficial,omitempty"`
	Solved       int         `json:"solved"`
	Penalty      int         `json:"penalty"`
	Score        json.Number `json:"score"`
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
		Rank:         row.Rank,
		Account:      row.Account,
		Name:         row.Name,
		Group:        row.Group,
		Organisation: row.Organisation,
		Unofficial:   row.Unofficial,
		Solved:       row.Solved,
		Penalty:      row.Penalty,
		Score:        json.Number(shownScore(row.Score)),
		Problems:     tried,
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
