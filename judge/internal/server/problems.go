package server

import (
	"cmp"
	"html/template"
	"io"
	"net/http"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/text/language"

	"queenside/judge/internal/blob"
	"queenside/judge/internal/contest"
	"queenside/judge/internal/db"
	"queenside/judge/internal/lang"
	"queenside/judge/internal/live"
	"queenside/judge/internal/printable"
	"queenside/judge/internal/statement"
)

type problemRow struct {
	live.Problem
	Own    contest.Cell
	Solved int
}

func (s *Server) problemsPage(x *exchange) error {
	board, err := s.contest.Board(x.account.IsJury())
	if err != nil {
		return err
	}
	var rows []problemRow
	for i, p := range board.Tasks {
		row := problemRow{Problem: p}
		for _, standing := range board.Rows {
			if standing.Cells[i].Solved {
				row.Solved++
			}
			if standing.ID == x.account.ID {
				row.Own = standing.Cells[i]
			}
		}
		if x.seesProblems() {
			rows = append(rows, row)
		}
	}
	return s.render(x, http.StatusOK, "problems", "Problems", rows)
}

func (s *Server) problemPage(x *exchange) error {
	p, ok := x.state.Called(x.PathValue("id"))
	if !ok || !x.seesProblems() {
		return errNotFound
	}
	return s.renderProblem(x, p, refusal{status: http.StatusOK})
}

type sample struct{ Input, Answer string }

type problemView struct {
	live.Problem
	Statement template.HTML
	Tag       string
	Tags      []string
	Samples   []sample
	Languages lang.Catalog
	Own       []shown
	// These bring a refused form back.
	Refusal, Language, Source string
}

func (s *Server) renderProblem(x *exchange, p live.Problem, r refusal) (err error) {
	view := problemView{Problem: p, Languages: s.contest.Languages, Refusal: r.reason, Language: x.PostFormValue("language"), Source: x.PostFormValue("source")}
	text := func(content *blob.Blob, most int) string {
		start, readErr := blob.Head(cmp.Or(content, blob.Of(nil)), int64(most)+1)
		err = cmp.Or(err, readErr)
		return printable.Clip(string(start), most)
	}
	for tag := range p.Statements {
		view.Tags = append(view.Tags, cmp.Or(tag, "en"))
	}
	view.Tags = slices.Compact(slices.Sorted(slices.Values(view.Tags)))
	view.Tag = x.statementTag(view.Tags)
	if content, ok := p.Statement(view.Tag); ok {
		view.Statement, _ = s.statements.Get(content.Digest(), func() (template.HTML, error) {
			page := statement.HTML([]byte(text(content, 1<<20)))
			return page, err
		})
	}
	for _, c := range p.Cases {
		// In an interactive problem, an input is the interactor's secret.
		if c.Sample && p.Interactor == nil {
			view.Samples = append(view.Samples, sample{printable.Text(text(c.Input, 16<<10)), printable.Text(text(c.Answer, 16<<10))})
		}
	}
	if err == nil {
		view.Own, err = s.list(x, db.Filter{Account: x.account.Name, Problem: p.ID}, 5)
	}
	if err != nil {
		return err
	}
	return s.render(x, r.status, "problem", p.Label+". "+p.Title, view)
}

// statementTag takes the language asked for, or else the browser's.
func (x *exchange) statementTag(tags []string) string {
	preferred, _, _ := language.ParseAcceptLanguage(x.Header.Get("Accept-Language"))
	wanted := []string{x.FormValue("lang")}
	for _, tag := range preferred {
		base, _ := tag.Base()
		wanted = append(wanted, tag.String(), base.String())
	}
	for _, tag := range slices.Concat(wanted, []string{"en"}, tags) {
		if slices.Contains(tags, tag) {
			return tag
		}
	}
	return ""
}

// standingsPage lets the jury see the public's view too, for a projector.
func (s *Server) standingsPage(x *exchange) error {
	board, err := s.contest.Board(x.account.IsJury() && x.FormValue("view") != "public")
	if err != nil {
		return err
	}
	table, err := board.Form("html", func(w io.Writer) error { return pages()["standings"].ExecuteTemplate(w, "table", board) })
	if err != nil {
		return err
	}
	return s.render(x, http.StatusOK, "standings", "Standings", struct {
		Frozen bool
		Table  template.HTML
	}{board.Frozen, template.HTML(table)})
}

func (s *Server) clarificationsPage(x *exchange) error {
	found, err := s.contest.DB.Clarifications(x.account, x.seesProblems())
	if err != nil {
		return err
	}
	return s.render(x, http.StatusOK, "clarifications", "Clarifications", found)
}

func (x *exchange) text() (string, error) {
	const most = 4000
	text := strings.TrimSpace(strings.ReplaceAll(x.PostFormValue("text"), "\r\n", "\n"))
	if text == "" || utf8.RuneCountInString(text) > most {
		return "", refusef(http.StatusBadRequest, "write from 1 to %d characters", most)
	}
	return printable.Text(text), nil
}

// clarify takes a contestant's question, or the jury's announcement.
func (s *Server) clarify(x *exchange) error {
	const questionsPerMinute = 5
	text, err := x.text()
	if err == nil {
		err = s.asking.spend(x, questionsPerMinute, "question")
	}
	if err != nil {
		return err
	}
	q, hearers := db.Clarification{Asker: x.account, Question: text, At: x.state.Now}, x.account.ID
	if p, ok := x.state.Called(x.PostFormValue("problem")); ok && x.seesProblems() {
		q.Problem = p.ID
	}
	if x.account.IsJury() {
		q.Question, q.Answer, q.Public, hearers = "", text, true, live.Everyone
	}
	if err := s.contest.DB.Clarify(q); err != nil {
		return err
	}
	s.contest.Ring(hearers)
	return x.redirect("/clarifications")
}

// events says only that something has changed. The page then asks again, as whoever is logged in.
func (s *Server) events(x *exchange) error {
	const keepAlive, leastApart = 25 * time.Second, 300 * time.Millisecond
	hearer := x.account.ID
	if x.account.IsJury() {
		hearer = live.Jury
	}
	rings, stop, ok := s.contest.Listen(hearer)
	if !ok {
		return refusef(http.StatusTooManyRequests, "too many pages are open")
	}
	defer stop()
	x.w.Header().Set("Content-Type", "text/event-stream")
	control := http.NewResponseController(x.w)
	_ = control.SetReadDeadline(time.Time{}) // A client that has gone shows when it is written to.
	for message := "data: changed\n\n"; ; time.Sleep(leastApart) {
		_ = control.SetWriteDeadline(time.Now().Add(keepAlive))
		if _, err := io.WriteString(x.w, message); err != nil || control.Flush() != nil {
			return nil // The client has gone.
		}
		select {
		case <-x.Context().Done():
			return nil
		case <-s.quit.Done():
			return nil
		case <-rings:
			message = "data: changed\n\n"
		case <-time.After(keepAlive):
			message = ":\n\n"
		}
	}
}
