package roster

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"

	"queenside/judge/internal/blob"
	"queenside/judge/internal/unit"
)

// The limits on a roster.
const (
	mostBytes    = 16 * unit.MiB
	mostUnpacked = 128 * unit.MiB
	mostRows     = 200_000
	mostColumns  = 256 // those further right are not read
)

var errTooManyRows = fmt.Errorf("it has more than %d rows", mostRows)

// readTables returns each way to read the file: a workbook's sheets, or text split at each usual separator.
func readTables(path string, encoding blob.Encoding) ([][]row, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, int64(mostBytes)+1))
	switch extension := strings.ToLower(filepath.Ext(path)); {
	case err != nil:
		return nil, errors.Unwrap(err)
	case len(content) > int(mostBytes):
		return nil, fmt.Errorf("it is larger than %s", mostBytes)
	case extension == ".xls", extension == ".ods", extension == ".numbers":
		return nil, errors.New("save it as .xlsx or .csv")
	case extension == ".xlsx":
		return readWorkbook(content)
	}
	cleaned, _ := io.ReadAll(blob.CleanText(bytes.NewReader(content)))
	text := encoding.Decode(string(cleaned))
	if !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
		return nil, errors.New("it is not UTF-8; save it as CSV UTF-8, or " + blob.EncodingAdvice)
	}
	return readText(text)
}

// endMark follows the text as a row of its own, unless an open quote takes it in. No roster has a zero byte.
const endMark = "\n\x00"

func readText(text string) (readings [][]row, _ error) {
	for _, separator := range ",;\t" {
		reader := csv.NewReader(strings.NewReader(text + endMark))
		reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes, reader.TrimLeadingSpace = separator, -1, true, separator != '\t'
		var rows []row
		for cells, err := reader.Read(); err == nil && cells[0] != endMark[1:]; cells, err = reader.Read() {
			line, _ := reader.FieldPos(0)
			if rows = append(rows, row{line, cells[:min(mostColumns, len(cells))]}); len(rows) > mostRows {
				return nil, errTooManyRows
			}
		}
		readings = append(readings, rows)
	}
	return readings, nil
}

func readWorkbook(content []byte) (readings [][]row, _ error) {
	book, err := excelize.OpenReader(bytes.NewReader(content), excelize.Options{UnzipSizeLimit: int64(mostUnpacked), UnzipXMLSizeLimit: int64(mostUnpacked)})
	if err != nil {
		return nil, fmt.Errorf("it cannot be opened as a workbook: %w", err)
	}
	defer book.Close()
	for _, sheet := range book.GetSheetList() {
		if visible, _ := book.GetSheetVisible(sheet); !visible {
			continue
		}
		shown, err := readSheet(book, sheet, false)
		if err != nil {
			return nil, err
		}
		raw, err := readSheet(book, sheet, true)
		if err != nil {
			return nil, err
		}
		// What is shown has the zeros of 007, but only what is stored has all the digits of 2.02E+11.
		const exactDigits = 15
		for i, r := range shown {
			for j, cell := range r.cells {
				if roundedID.MatchString(cell) && j < len(raw[i].cells) && len(raw[i].cells[j]) <= exactDigits {
					r.cells[j] = raw[i].cells[j]
				}
			}
		}
		readings = append(readings, shown)
	}
	return readings, nil
}

func readSheet(book *excelize.File, sheet string, raw bool) (rows []row, _ error) {
	cursor, err := book.Rows(sheet)
	if err != nil {
		return nil, err
	}
	defer cursor.Close()
	for number := 1; cursor.Next(); number++ {
		cells, err := cursor.Columns(excelize.Options{RawCellValue: raw})
		if err != nil {
			return nil, err
		}
		// Formatting a whole column gives a sheet a million empty rows.
		if len(cells) > 0 && number > mostRows {
			return nil, errTooManyRows
		} else if number <= mostRows {
			rows = append(rows, row{number, append([]string(nil), cells[:min(mostColumns, len(cells))]...)})
		}
	}
	return rows, cursor.Error()
}
