package web

import (
	"slices"
	"strconv"

	"queenside/judge/internal/contest/rules"
	"queenside/judge/internal/contest/service"
	"queenside/judge/internal/report"
)

func (s *server) exportStandings(r *request) error {
	view := rules.JuryView
	if r.FormValue("view") == "public" {
		view = rules.PublicView
	}
	standings, err := r.user.Jury().ExactStandings(view)
	if err != nil {
		return err
	}
	name, kind := "standings.csv", standingsExported
	if standings.View == rules.PublicView {
		name, kind = "public-standings.csv", publicStandingsExported
	}
	table := scoreTable(standings)
	if r.FormValue("details") != "" {
		addDetails(table, standings)
		addAffiliations(table, standings.Rows)
	}
	r.user.Jury().NoteExport(kind)
	r.attach(name, "text/csv; charset=utf-8")
	return report.Spreadsheet(r.w, table)
}

// scoreTable can get no further column, since programs take each one after the score for a problem.
func scoreTable(standings *service.Standings) [][]string {
	heading := append([]string{"rank", "account", "name", "solved", "penalty", "score"}, standings.Problems...)
	table := [][]string{heading}
	for _, row := range standings.Rows {
		line := []string{
			rankOf(row), row.Account, row.Name,
			strconv.Itoa(row.Solved), strconv.Itoa(row.Penalty), shownScore(row.Score),
		}
		for _, cell := range row.Cells.All() {
			line = append(line, shownScore(cell.Score))
		}
		table = append(table, line)
	}
	return table
}

// rankOf is empty for an unofficial row, which a 0 would sort to the top.
func rankOf(row rules.Row) string {
	if row.Unofficial {
		return ""
	}
	return strconv.Itoa(row.Rank)
}

// addAffiliations adds nothing unless some row has one.
func addAffiliations(table [][]string, rows []rules.Row) {
	hasOne := func(row rules.Row) bool { return row.Group != "" || row.Organisation != "" || row.Unofficial }
	if !slices.ContainsFunc(rows, hasOne) {
		return
	}
	table[0] = append(table[0], "group", "organisation", "unofficial")
	for i, row := range rows {
		table[i+1] = append(table[i+1], row.Group, row.Organisation, digitOf[row.Unofficial])
	}
}

// A spreadsheet can add these up.
var digitOf = map[bool]string{false: "0", true: "1"}

// addDetails adds the rest of what the page shows, under each problem's letter.
func addDetails(table [][]string, standings *service.Standings) {
	heading, lines := &table[0], table[1:]
	for column, p := range standings.Tasks {
		for _, detail := range []string{"solved", "minute", "tries", "pending", "first"} {
			*heading = append(*heading, p.Label+" "+detail)
		}
		for i, row := range standings.Rows {
			lines[i] = append(lines[i], detailsOf(row.Cells.At(column), standings.Rules)...)
		}
	}
}

func detailsOf(cell rules.Cell, style rules.Rules) []string {
	var minute string
	if cell.Solved && style != rules.Practice {
		minute = strconv.Itoa(cell.Minute)
	}
	tries, pending := strconv.Itoa(cell.Tries), strconv.Itoa(cell.Pending)
	return []string{digitOf[cell.Solved], minute, tries, pending, digitOf[cell.First]}
}
