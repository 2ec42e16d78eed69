package web

import (
	"net/http"

	"queenside/judge/internal/contest/board"
	"queenside/judge/internal/contest/rules"
	"queenside/judge/internal/contest/service"
	"queenside/judge/internal/engine/lang"
)

func (s *server) problemRoutes() []route {
	return []route{
		{"GET /{$}", loggedIn, s.problemsPage},
		{"GET /problems/{id}", loggedIn, s.problemPage},
		{"GET /problems/{id}/attachments/{name}", loggedIn, s.attachment},
		{"GET /problems/{id}/statement/{name}", loggedIn, s.statementFile},
		{"GET /problems/{id}/inputs", loggedIn, s.inputs},
	}
}

func (s *server) problemsPage(r *request) error {
	if r.user.State().Rules == rules.Practice {
		return s.archivePage(r)
	}
	progress, err := r.user.Progress()
	if err != nil {
		return err
	}
	cards := make([]problemCard, len(progress))
	for i, p := range progress {
		cards[i] = problemCard{Progress: p, Tone: board.ToneOf(p.Own), PracticeTone: board.ToneOf(p.Practice)}
	}
	return r.render(http.StatusOK, "problems", r.t("Problems"), cards)
}

type problemCard struct {
	service.Progress
	Tone, PracticeTone string
}

func (s *server) problemPage(r *request) error {
	p, ok := r.user.Problem(r.PathValue("id"))
	if !ok {
		return service.ErrNotFound
	}
	var form submitForm
	var err error
	switch query := r.URL.Query(); {
	case query.Has("edit"):
		form, err = r.formOfSubmission(p)
	case query.Has("trial"):
		form, err = s.formOfTrial(r, p)
	}
	if err != nil {
		return err
	}
	return s.renderProblem(r, http.StatusOK, p, form)
}

type problemView struct {
	service.Problem
	problemNews
	Statement statementView
	Languages lang.Catalog
	Downloads []attachmentLink
	Form      submitForm
	Editor    editorView
	Own       []service.Submission

	base string
}

func (s *server) renderProblem(r *request, status int, p service.Problem, form submitForm) error {
	const ownShown = 5
	statement := r.statementOf(p)
	own, err := r.user.OwnSubmissions(p, ownShown)
	if err != nil {
		return err
	}
	view := problemView{Problem: p, Statement: statement, Languages: r.contest.LanguagesFor(p), Form: form, Own: own}
	view.base = r.base
	view.Downloads = r.attachmentLinks(p)
	if view.problemNews, err = r.newsOf(p); err != nil {
		return err
	}
	view.Editor = r.editorOf(p)
	return r.render(status, "problem", p.Label+". "+titleOf(p, r.preferredTags()), view)
}
