package web

import (
	"net/http"

	"queenside/judge/internal/contest/service"
)

// programmeView has the contests under their headings. A heading without any is left out.
type programmeView struct {
	service.Programme
	Parts []programmePart
}

type programmePart struct {
	ID, Heading string
	Contests    []service.State
}

func (s *server) programmePage(r *request) error {
	s.leaveContest(r)
	programme, err := r.user.Programme()
	if err != nil {
		return err
	}
	view := programmeView{Programme: programme}
	for _, part := range []programmePart{
		{ID: "running", Heading: r.t("Running now"), Contests: programme.Running},
		{ID: "coming", Heading: r.t("Coming"), Contests: programme.Coming},
		{ID: "any-time", Heading: r.t("Practice"), Contests: programme.Practice},
		{ID: "past", Heading: r.t("Past"), Contests: programme.Past},
	} {
		if len(part.Contests) > 0 {
			view.Parts = append(view.Parts, part)
		}
	}
	return r.render(http.StatusOK, "programme", r.t("Contests"), view)
}

// FrontOf returns the address at which the reader enters a contest.
func (p page) FrontOf(contest service.State) string {
	switch isVisitor := p.Account.ID == 0; {
	case isVisitor && contest.Public:
		return baseOf(contest.ID) + "/standings"
	case isVisitor:
		return p.RegistrationOf(contest.ID)
	}
	return baseOf(contest.ID) + "/"
}
