package web

import (
	"bytes"
	"cmp"
	"html/template"
	"io"
	"strings"

	"queenside/judge/internal/contest/board"
	"queenside/judge/internal/contest/rules"
	"queenside/judge/internal/contest/service"
)

// tableWriter writes the rows of some standings.
type tableWriter struct {
	templates *template.Template
	standings *service.Standings
	// written has each look of a cell once, since a large table repeats a few of them thousands of times.
	written map[board.Cell]string
}

func newTableWriter(templates *template.Template, standings *service.Standings) tableWriter {
	return tableWriter{templates: templates, standings: standings, written: map[board.Cell]string{}}
}

func (t tableWriter) writeRows(w io.Writer) error {
	for _, row := range t.standings.Rows {
		if err := t.writeRow(w, row, t.cellsOf(row)); err != nil {
			return err
		}
	}
	return nil
}

func (t tableWriter) cellsOf(row rules.Row) []board.Cell {
	cells := make([]board.Cell, len(t.standings.Columns()))
	for i := range cells {
		cells[i] = board.CellOf(row.Cells.At(i), t.standings.Rules)
	}
	return cells
}

type rowView struct {
	rules.Row
	Rules rules.Rules
	// Written has its cells.
	Written template.HTML
}

func (t tableWriter) writeRow(w io.Writer, row rules.Row, cells []board.Cell) error {
	var written strings.Builder
	for _, cell := range cells {
		if t.written[cell] == "" {
			var text strings.Builder
			if err := t.templates.ExecuteTemplate(&text, "cell", cell); err != nil {
				return err
			}
			t.written[cell] = text.String()
		}
		written.WriteString(t.written[cell])
	}
	view := rowView{Row: row, Rules: t.standings.Rules, Written: template.HTML(written.String())}
	return t.templates.ExecuteTemplate(w, "row", view)
}

// withOwnRow returns a copy of the rows that everybody shares, in which one shows its owner their hidden results.
func (t tableWriter) withOwnRow(rows []byte, own service.OwnRow) ([]byte, error) {
	var shared, marked bytes.Buffer
	cells := t.cellsOf(own.Row)
	sharedErr := t.writeRow(&shared, own.Row, cells)
	for i := range cells {
		if own.IsHidden(i) {
			known := board.CellOf(own.Known[i].Ranked, t.standings.Rules)
			cells[i].Tone, cells[i].Text, cells[i].IsOwn = known.Tone, known.Text, true
		}
	}
	markedErr := t.writeRow(&marked, own.Row, cells)
	return bytes.Replace(rows, shared.Bytes(), marked.Bytes(), 1), cmp.Or(sharedErr, markedErr)
}
