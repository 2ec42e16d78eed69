package report

import (
	"io"
	"slices"

	"github.com/xuri/excelize/v2"
)

// Grid is a spreadsheet's rows, with the headings first.
type Grid []GridRow

// GridRow is built from left to right.
type GridRow []datum

// Texts adds cells that stay text, whatever they look like. An empty one is blank.
func (r GridRow) Texts(values ...string) GridRow { return append(r, texts(values...)...) }

// Number adds a cell that can be added up.
func (r GridRow) Number(value float64) GridRow { return append(r, number(value)) }

// WriteCSV writes it as Spreadsheet does.
func (g Grid) WriteCSV(w io.Writer) error { return writeTable(w, g.table()) }

// WriteWorkbook writes it as an .xlsx file with one sheet.
func (g Grid) WriteWorkbook(w io.Writer, sheet string) error {
	book := excelize.NewFile()
	defer book.Close()
	if err := book.SetSheetName("Sheet1", sheet); err != nil {
		return err
	}
	if err := writeSheet(book, sheet, g.table()); err != nil {
		return err
	}
	return book.Write(w)
}

func (g Grid) table() table {
	rows := make([][]datum, len(g))
	for i, row := range g {
		rows[i] = row
	}
	return slices.Values(rows)
}
