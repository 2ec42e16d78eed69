// Package roster reads a list of people from a spreadsheet. Ids are text: 007 is not 7.
package roster

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"queenside/judge/internal/blob"
	"queenside/judge/internal/finding"
	"queenside/judge/internal/printable"
)

// Person is one row.
type Person struct{ ID, Name string }

// The headings that are understood, without blanks or punctuation, the preferred first.
var (
	idHeadings = []string{
		"id", "studentid", "studentnumber", "studentno", "candidateid", "candidatenumber", "candidate", "contestantid", "contestant", "identifier", "idnumber",
		"userid", "username", "account", "login", "准考证号", "考号", "学号", "选手编号", "考生号", "账号", "用户名", "编号",
	}
	nameHeadings   = []string{"name", "fullname", "studentname", "student", "姓名", "学生姓名", "选手姓名", "名字"}
	givenHeadings  = []string{"firstname", "givenname"}
	familyHeadings = []string{"lastname", "surname", "familyname"}
)

// row is a row of a sheet, with its number there.
type row struct {
	number int
	cells  []string
}

// Read reads a CSV or xlsx file. If rows are at fault, the error is a finding.List.
func Read(path string, encoding blob.Encoding) ([]Person, error) {
	readings, err := readTables(path, encoding)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	for _, rows := range readings {
		for i, r := range rows {
			if header, ok := headerOf(r); ok {
				return header.people(path, rows[i+1:])
			}
		}
	}
	return nil, fmt.Errorf(`%s has no header row; head the column of ids "id" or 学号, and that of names "name" or 姓名`, path)
}

// header has the columns of a table. Those that it lacks are -1.
type header struct{ id, name, given, family int }

func headerOf(r row) (h header, ok bool) {
	headings := make([]string, len(r.cells))
	for i, cell := range r.cells {
		headings[i] = strings.Join(strings.FieldsFunc(strings.ToLower(cell), func(char rune) bool { return !unicode.IsLetter(char) && !unicode.IsDigit(char) }), "")
	}
	column := func(known []string) int {
		for _, heading := range known {
			if at := slices.Index(headings, heading); at >= 0 {
				return at
			}
		}
		return -1
	}
	h = header{column(idHeadings), column(nameHeadings), column(givenHeadings), column(familyHeadings)}
	// Split at the wrong separator, "id;name" is one cell with both.
	return h, h.id >= 0 && !strings.ContainsAny(r.cells[h.id], ",;\t")
}

var (
	// Spreadsheets keep zeros with ="007" or '007, and Moodle writes "Participant 7".
	wrappedID = regexp.MustCompile(`^(?:="(.*)"|'(.*)|Participant (\d+))$`)
	roundedID = regexp.MustCompile(`^\d([.,]\d+)?[eE]\+\d+$`)
)

// swallowsRows tells of a cell that runs on to the end of the file.
func swallowsRows(cell string) bool { return strings.HasSuffix(cell, endMark) }

func (h header) people(path string, rows []row) (people []Person, _ error) {
	var findings finding.List
	seen := map[string]int{}
	for _, r := range rows {
		cell := func(column int) string {
			if column < 0 || column >= len(r.cells) {
				return ""
			}
			return printable.Line(strings.Join(strings.Fields(norm.NFC.String(r.cells[column])), " "))
		}
		person := Person{wrappedID.ReplaceAllString(cell(h.id), "$1$2$3"), cell(h.name)}
		if h.name < 0 {
			person.Name = strings.TrimSpace(cell(h.given) + " " + cell(h.family))
		}
		repeated, isHeader := headerOf(r)
		switch at := (finding.Place{File: path, Line: r.number}); {
		case person == Person{}, person == Person{Name: "Points Possible"}, isHeader && repeated == h: // Canvas adds the second.
		case slices.ContainsFunc(r.cells, swallowsRows):
			findings.Errorf(at, "a quote is not closed, so the rows below would be lost; close it, or remove it")
		case person.ID == "":
			findings.Errorf(at, "%s has no id; fill it in, or remove the row", person.Name)
		case roundedID.MatchString(person.ID):
			findings.Errorf(at, "a spreadsheet has rounded the id %s; format the column as text, and enter the ids again", person.ID)
		case seen[person.ID] != 0:
			findings.Errorf(at, "the id %s is already in row %d; remove one of the two", person.ID, seen[person.ID])
		default:
			people, seen[person.ID] = append(people, person), r.number
		}
	}
	if len(people)+len(findings) == 0 {
		findings.Errorf(finding.Place{File: path}, "the roster has nobody below its header")
	}
	return people, findings.Err()
}
