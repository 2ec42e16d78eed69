package web

import (
	"errors"
	"maps"
	"net/http"
	"net/url"
	"time"

	"queenside/judge/internal/contest/service"
)

// question is what a juror is asked before a grave action. Its texts are already worded.
type question struct {
	Heading string
	// Warnings stand out, and come before the Effects. Each is a sentence on what will happen.
	Warnings, Effects []string
	Moments           []namedMoment
	// Table lists what is affected, below a row of headings.
	Table  [][]string
	Button string
	// Path is where in the contest the answer goes, with the Fields. Unless it is set, they are those of the request.
	Path   string
	Fields url.Values
	// Back is the path for a juror who decides against it.
	Back  string
	Basis service.Basis
}

func (q *question) warn(sentence string) { q.Warnings = append(q.Warnings, sentence) }

func (q *question) tell(sentence string) { q.Effects = append(q.Effects, sentence) }

// namedMoment is shown in the contest's zone, as Wall, and in the juror's.
type namedMoment struct {
	Name, Wall string
	At         time.Time
}

// graveAction is one that is asked about first.
type graveAction struct {
	// ask says what would happen now, or returns why it cannot.
	ask func() (question, error)
	// do carries it out and answers. It returns service.ErrStale if the basis is no longer the present one.
	do func(confirmed service.Basis) error
}

// confirmation is the page that asks.
type confirmation struct {
	question
	// IsAgain says that the juror has confirmed this before, on a basis that had changed.
	IsAgain bool
}

const basisField = "basis"

// isScripted holds for a form that no page has sent, since those all have a basis.
func (r *request) isScripted() bool {
	return r.Method == http.MethodPost && !r.PostForm.Has(basisField)
}

// confirm asks about an action, and carries it out once the answer comes back to the same path by POST. The first
// request is best a GET, which can be reloaded. A stale action is refused, and asked about as things now are.
func (r *request) confirm(action graveAction) error {
	basis := r.PostFormValue(basisField) // This also reads the query into Form.
	if basis == "" {
		return r.ask(action.ask, http.StatusOK)
	}
	err := action.do(service.Basis(basis))
	if errors.Is(err, service.ErrStale) {
		return r.ask(action.ask, http.StatusConflict)
	}
	return err
}

func (r *request) ask(ask func() (question, error), status int) error {
	asked, err := ask()
	if err != nil {
		return err
	}
	if asked.Path == "" {
		asked.Path = r.ownPath()
		asked.Fields = maps.Clone(r.Form)
		asked.Fields.Del(basisField)
	}
	return r.render(status, "confirm", asked.Heading, confirmation{question: asked, IsAgain: status != http.StatusOK})
}
