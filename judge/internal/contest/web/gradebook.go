package web

import (
	"net/http"
	"strings"

	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/contest/rules"
	"queenside/judge/internal/contest/service"
	"queenside/judge/internal/report"
)

const gradebookExported record.ActionKind = "export.results"

func (s *server) gradebookRoutes() []route {
	return []route{
		{"GET /jury/results", juror, s.gradebookPage},
		{"GET /jury/results.csv", juror, s.exportGradebookCSV},
		{"GET /jury/results.xlsx", juror, s.exportGradebookWorkbook},
	}
}

type gradebookView struct {
	service.Gradebook
	Group    string
	IsPublic bool
	Page     pageOf[service.GradebookRow]
}

// IsChosen reports whether the table is that of a group.
func (v gradebookView) IsChosen(group string) bool { return rules.SameGroup(group, v.Group) }

// Hiding returns the titles of the contests that hide results at present.
func (v gradebookView) Hiding() (titles []string) {
	for _, column := range v.Columns {
		if column.HasHidden {
			titles = append(titles, column.Title)
		}
	}
	return titles
}

func (s *server) gradebook(r *request) (view gradebookView, err error) {
	s.leaveContest(r)
	query := r.URL.Query()
	view.Group, view.IsPublic = query.Get("group"), query.Get("view") == "public"
	choice := service.GradebookChoice{Group: view.Group, Contests: query["contest"], View: rules.JuryView}
	if view.IsPublic {
		choice.View = rules.PublicView
	}
	view.Gradebook, err = r.user.Jury().Gradebook(choice)
	return view, err
}

func (s *server) gradebookPage(r *request) error {
	const perPage = 200
	view, err := s.gradebook(r)
	if err != nil {
		return err
	}
	view.Page = paged(r, view.Rows, perPage)
	return r.render(http.StatusOK, "gradebook", r.t("Results across contests"), view)
}

func (s *server) exportGradebookCSV(r *request) error {
	view, err := s.gradebook(r)
	if err != nil {
		return err
	}
	r.attachGradebook(view, ".csv", "text/csv; charset=utf-8")
	return view.grid().WriteCSV(r.w)
}

func (s *server) exportGradebookWorkbook(r *request) error {
	view, err := s.gradebook(r)
	if err != nil {
		return err
	}
	r.attachGradebook(view, ".xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet")
	return view.grid().WriteWorkbook(r.w, "Results")
}

// attachGradebook also logs the export.
func (r *request) attachGradebook(view gradebookView, ending, contentType string) {
	var ids []string
	for _, column := range view.Columns {
		ids = append(ids, column.ID)
	}
	values := record.Values{"group": view.Group, "contests": strings.Join(ids, ", "), "view": "jury"}
	name := "results"
	if view.IsPublic {
		name, values["view"] = "public-results", "public"
	}
	r.user.Jury().NoteSiteExport(gradebookExported, values)
	r.attach(name+ending, contentType)
}

func (v gradebookView) grid() report.Grid {
	heading := report.GridRow{}.Texts("account", "name", "group")
	for _, column := range v.Columns {
		remark := v.remarkOn(column)
		heading = heading.Texts(column.ID+" solved"+remark, column.ID+" score"+remark)
	}
	grid := report.Grid{heading.Texts("contests", "total solved", "total score", "pending in")}
	for _, row := range v.Rows {
		line := report.GridRow{}.Texts(row.Name, row.FullName, row.Group)
		var pendingIn []string
		for i, mark := range row.Marks {
			line = withMark(line, mark)
			if mark.IsPending {
				pendingIn = append(pendingIn, v.Columns[i].ID)
			}
		}
		line = withMark(line.Number(float64(row.Total.Contests)), row.Total)
		grid = append(grid, line.Texts(strings.Join(pendingIn, ", ")))
	}
	return grid
}

// remarkOn goes into the headings, where it stays with the figures when those are copied.
func (v gradebookView) remarkOn(column service.GradebookColumn) string {
	var remarks []string
	if column.IsUnfinished() {
		remarks = append(remarks, "still running")
	}
	switch {
	case column.HasHidden && v.IsPublic:
		remarks = append(remarks, "without frozen or hidden results")
	case column.HasHidden:
		remarks = append(remarks, "with frozen and hidden results")
	case len(remarks) == 0:
		return ""
	}
	return " (" + strings.Join(remarks, ", ") + ")"
}

func withMark(line report.GridRow, mark service.Mark) report.GridRow {
	switch {
	case mark.Contests == 0:
		return line.Texts("", "")
	case !mark.IsKnown:
		return line.Texts("?", "?")
	}
	return line.Number(float64(mark.Solved)).Number(mark.Score.Float())
}
