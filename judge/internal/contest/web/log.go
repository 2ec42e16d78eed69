package web

import (
	"encoding/json"
	"html"
	"html/template"
	"maps"
	"math"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"queenside/judge/internal/base/memo"
	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/contest/service"
	"queenside/judge/internal/report"
)

func (s *server) logRoutes() []route {
	return []route{
		{"GET /jury/log", juror, s.logPage},
		{"GET /jury/log.csv", juror, s.exportLog},
	}
}

// logEntry is an action in the reader's words.
type logEntry struct {
	record.Action
	Words template.HTML
}

type logView struct {
	Entries []logEntry
	Filter  record.ActionFilter
	Jurors  []record.Account
	Topics  []logTopic
	// Older and Newest are the addresses of other pages, if there are any.
	Older, Newest, Export string
}

type logTopic struct{ ID, Title string }

func (r *request) logTopics() []logTopic {
	return []logTopic{
		{"account", r.t("Accounts")},
		{"clarification", r.t("Clarifications")},
		{"clock", r.t("The clock")},
		{"export", r.t("Exports")},
		{"problem", r.t("Problems")},
		{"rejudge", r.t("Rejudges")},
		{"server", r.t("The server")},
		{"submission", r.t("Submissions")},
	}
}

// actionFilter reads who as a juror's id, or else as an origin.
func (r *request) actionFilter() record.ActionFilter {
	filter := record.ActionFilter{
		Topic: r.FormValue("topic"),
		Juror: idOf(r.FormValue("who")),
		Text:  strings.TrimSpace(r.FormValue("text")),
	}
	if filter.Juror == 0 {
		filter.Origin = record.Origin(r.FormValue("who"))
	}
	return filter
}

func (s *server) logPage(r *request) error {
	const perPage = 100
	filter := r.actionFilter()
	filter.Before = idOf(r.FormValue("before"))
	entries, err := r.logEntries(filter, perPage+1)
	if err != nil {
		return err
	}
	jurors, _, err := r.user.Jury().Accounts(service.AccountFilter{Role: record.Jury})
	if err != nil {
		return err
	}
	view := logView{Entries: entries[:min(perPage, len(entries))], Filter: filter, Jurors: jurors}
	view.Topics = r.logTopics()
	query := r.URL.Query()
	query.Del("before")
	view.Export = r.base + "/jury/log.csv?" + query.Encode()
	if filter.Before != 0 {
		view.Newest = r.base + "/jury/log?" + query.Encode()
	}
	if len(entries) > perPage {
		query.Set("before", strconv.FormatInt(entries[perPage-1].ID, 10))
		view.Older = r.base + "/jury/log?" + query.Encode()
	}
	return r.render(http.StatusOK, "log", r.t("Log"), view)
}

func (r *request) logEntries(filter record.ActionFilter, limit int) (entries []logEntry, _ error) {
	actions, err := r.user.Jury().Actions(filter, limit)
	if err != nil {
		return nil, err
	}
	page := r.template("log")
	for _, action := range actions {
		var words strings.Builder
		// A later release may have logged a kind that this one does not know.
		if wording := page.Lookup("action " + string(action.Kind)); wording == nil {
			words.WriteString(html.EscapeString(string(action.Kind)))
		} else if err := wording.Execute(&words, r.withBase(action.Values)); err != nil {
			return nil, err
		}
		entries = append(entries, logEntry{Action: action, Words: template.HTML(words.String())})
	}
	return entries, nil
}

// withBase lets a wording link to the contest's pages.
func (r *request) withBase(values record.Values) record.Values {
	based := record.Values{"Base": r.base}
	maps.Copy(based, values)
	return based
}

// exportLog has the oldest first.
func (s *server) exportLog(r *request) error {
	entries, err := r.logEntries(r.actionFilter(), math.MaxInt)
	if err != nil {
		return err
	}
	zone := r.user.State().Start.Location()
	table := [][]string{{"number", "time", "origin", "who", "kind", "what", "values"}}
	for _, e := range slices.Backward(entries) {
		values, _ := json.Marshal(e.Values) // They are strings.
		table = append(table, []string{
			strconv.FormatInt(e.ID, 10), e.At.In(zone).Format(time.RFC3339), string(e.Origin), e.Name,
			string(e.Kind), textOf(e.Words), string(values),
		})
	}
	r.user.Jury().NoteExport(record.LogExported)
	r.attach("log.csv", "text/csv; charset=utf-8")
	return report.Spreadsheet(r.w, table)
}

var anyTag = memo.Regexp(`<[^>]*>`)

// textOf is for what a template has written, in which every other angle bracket is escaped.
func textOf(words template.HTML) string {
	return strings.Join(strings.Fields(html.UnescapeString(anyTag().ReplaceAllString(string(words), ""))), " ")
}
