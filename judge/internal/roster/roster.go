// Package roster reads a list of people from a spreadsheet. Ids are text: 007 is not 7.
package roster

import (
	"cmp"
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
		"id", "studentid", "studentnumber", "studentno", "candidateid", "candidatenumber", "candidate", "contestantid", "contestant", "teamid", "identifier", "idnumber",
		"userid", "username", "account", "login", "准考证号", "考号", "学号", "选手编号", "考生号", "账号", "用户名", "编号", "email", "emailaddress",
	}
	nameHeadings   = []string{"name", "fullname", "studentname", "student", "teamname", "team", "姓名", "学生姓名", "选手姓名", "名字"}
	givenHeadings  = []string{"firstname", "givenname", "forename"}
	familyHeadings = []string{"lastname", "surname", "familyname"}
)

// Read reads a CSV or xlsx file. If rows are at fault, the error is a finding.List.
func Read(path string, encoding blob.Encoding) ([]Person, error) {
	sheets, err := readSheets(path, encoding)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	// A title such as "Name" may stand above the real header, so a list of names alone is the last resort.
	for _, fits := range []func(header) bool{header.hasIDs, header.hasOnlyNames} {
		for _, readings := range sheets {
			if h, rows, found := findTable(readings, fits); found {
				return h.people(path, rows)
			}
		}
	}
	return nil, fmt.Errorf(`%s has no header row with a column of ids; head that column "id" or 学号, and that of names "name" or 姓名`, path)
}

// findTable returns the highest header in any reading of a sheet, and the rows below it.
func findTable(readings sheet, fits func(header) bool) (best header, below []row, found bool) {
	var line int
	for _, rows := range readings {
		at := slices.IndexFunc(rows, func(r row) bool { return fits(headerOf(r)) })
		if at < 0 || found && rows[at].number > line {
			continue
		}
		// A header of one cell shows no separator, so the comma of "Li, Ann" must not be taken for one.
		splitsLess := len(rows[at].cells) == 1 && cellsIn(rows[at+1:]) < cellsIn(below) && !best.hasIDs()
		if !found || rows[at].number < line || splitsLess {
			best, below, line, found = headerOf(rows[at]), rows[at+1:], rows[at].number, true
		}
	}
	return best, below, found
}

func cellsIn(rows []row) (count int) {
	for _, r := range rows {
		count += len(r.cells)
	}
	return count
}

// header is a row, read as the headings of a table.
type header struct {
	// headings are in lower case, without blanks or punctuation.
	headings []string
	// ids are the columns that could hold them, the preferred first. names are the parts of a name, in order.
	ids, names []int
}

func isWordChar(char rune) bool { return unicode.IsLetter(char) || unicode.IsDigit(char) }

func headerOf(r row) (h header) {
	for _, cell := range r.cells {
		h.headings = append(h.headings, strings.Join(strings.FieldsFunc(strings.ToLower(cell), func(char rune) bool { return !isWordChar(char) }), ""))
	}
	columns := func(known ...string) (found []int) {
		for _, heading := range known {
			// Split at the wrong separator, "student;id" is one cell that would pass for a heading.
			if at := slices.Index(h.headings, heading); at >= 0 && !strings.ContainsAny(r.cells[at], ",;\t") {
				found = append(found, at)
			}
		}
		return found
	}
	first := func(found []int) []int { return found[:min(1, len(found))] }
	h.ids = columns(idHeadings...)
	full, given, family := first(columns(nameHeadings...)), first(columns(givenHeadings...)), first(columns(familyHeadings...))
	switch {
	case len(columns("name")) == 1 && len(given)+len(family) == 1: // Beside "surname", "name" is the other part.
		h.names = slices.Concat(given, full, family)
	case len(full) == 1:
		h.names = full
	default:
		h.names = slices.Concat(given, family)
	}
	return h
}

func (h header) hasIDs() bool { return len(h.ids) > 0 }

// hasOnlyNames is false beside any other column, which could be one of ids under an unknown heading.
func (h header) hasOnlyNames() bool {
	for at, heading := range h.headings {
		if heading != "" && !slices.Contains(h.names, at) {
			return false
		}
	}
	return len(h.names) > 0
}

// text joins what a row has in some columns.
func (r row) text(columns ...int) string {
	var words []string
	for _, at := range columns {
		if at < len(r.cells) {
			words = append(words, strings.Fields(norm.NFC.String(r.cells[at]))...)
		}
	}
	return printable.Line(strings.Join(words, " "))
}

// idColumns passes over a column that is empty, as Moodle's "ID number" often is. In a list of names, they are the ids.
func (h header) idColumns(rows []row) []int {
	if !h.hasIDs() {
		return h.names
	}
	for _, at := range h.ids {
		if slices.ContainsFunc(rows, func(r row) bool { return r.text(at) != "" }) {
			return []int{at}
		}
	}
	return h.ids[:1]
}

// isFiller tells of a row that is nobody: a blank one, a rule or a Markdown fence, the header again, or Canvas's row of points.
func (h header) isFiller(r row) bool {
	return !strings.ContainsFunc(r.text(slices.Concat(h.ids, h.names)...), isWordChar) ||
		r.text(h.names...) == "Points Possible" || slices.Equal(headerOf(r).headings, h.headings)
}

var (
	// Spreadsheets keep zeros with ="007" or '007, and Moodle writes "Participant 7".
	wrappedID = regexp.MustCompile(`^(?:="(.*)"|'(.*)|Participant (\d+))$`)
	roundedID = regexp.MustCompile(`^\d([.,]\d+)?[eE]\+\d+$`)
)

func (h header) people(path string, rows []row) (people []Person, _ error) {
	var findings finding.List
	if at := slices.IndexFunc(rows, func(r row) bool { return r.runsOn }); at >= 0 {
		findings.Errorf(finding.Place{File: path, Line: rows[at].number}, "a quote is not closed, so the rows below would be lost; close it, or remove it")
		return nil, findings.Err()
	}
	rows = slices.DeleteFunc(rows, h.isFiller)
	idColumns, seen := h.idColumns(rows), map[string]int{}
	for _, r := range rows {
		person := Person{strings.TrimSpace(wrappedID.ReplaceAllString(r.text(idColumns...), "$1$2$3")), r.text(h.names...)}
		switch at := (finding.Place{File: path, Line: r.number}); {
		case person.ID == "":
			findings.Errorf(at, "%s has no id; fill it in, or remove the row", cmp.Or(person.Name, "the row"))
		case roundedID.MatchString(person.ID):
			findings.Errorf(at, "a spreadsheet has rounded the id %s; format the column as text, and enter the ids again", person.ID)
		case seen[person.ID] != 0 && !h.hasIDs():
			findings.Errorf(at, `%s is already in row %d; tell the two apart in a column headed "id"`, person.Name, seen[person.ID])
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
