package web

import (
	"cmp"
	"net/http"
	"strings"
	"time"

	"queenside/judge/internal/contest/icpc"
	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/contest/service"
)

func (s *server) finalityRoutes() []route {
	return []route{
		{"GET /jury/finalise", juror, s.finalize},
		{"POST /jury/finalise", juror, s.finalize},
		{"GET /jury/unfinalise", juror, s.unfinalize},
		{"POST /jury/unfinalise", juror, s.unfinalize},
		{"GET /jury/package.zip", juror, s.exportPackage},
	}
}

func (s *server) finalize(r *request) error {
	return r.confirm(graveAction{ask: r.askToFinalize, do: r.thenToJury(r.user.Jury().Finalize)})
}

func (r *request) thenToJury(do func(service.Basis) error) func(service.Basis) error {
	return func(confirmed service.Basis) error {
		if err := do(confirmed); err != nil {
			return err
		}
		return r.redirect("/jury")
	}
}

func (r *request) askToFinalize() (question, error) {
	plan, err := r.user.Jury().PlanFinal()
	asked := question{
		Heading: r.t("Finalise the results?"),
		Table:   [][]string{{r.t("Award"), r.t("Goes to")}},
		Button:  r.t("Finalise"),
		Back:    "/jury",
		Basis:   plan.Basis,
	}
	for _, award := range plan.Awards {
		asked.Table = append(asked.Table, []string{r.locale.Say(award.Citation), r.winnersOf(award)})
	}
	if plan.Outdated > 0 {
		asked.warn(r.tn(plan.Outdated, "%d result is outdated, and would be final as it is.",
			"%d results are outdated, and would be final as they are."))
	}
	if plan.Unanswered > 0 {
		asked.warn(r.tn(plan.Unanswered, "%d question has no answer yet.", "%d questions have no answer yet."))
	}
	asked.tell(r.t("The ICPC Contest API then says that the results and these awards are final, " +
		"which the ICPC Resolver waits for."))
	if state := r.user.State(); state.IsFrozen(state.Now) {
		asked.tell(r.t("The standings stay frozen for everybody but the jury until you thaw them."))
	}
	asked.tell(r.t("You can undo this. It also lapses if the standings change."))
	return asked, err
}

func (r *request) winnersOf(award icpc.Award) string {
	const maxNamed = 20
	var names []string
	for _, p := range award.Winners[:min(len(award.Winners), maxNamed)] {
		names = append(names, cmp.Or(p.Name, p.Account))
	}
	if more := len(award.Winners) - maxNamed; more > 0 {
		names = append(names, r.t("and %d more", more))
	}
	return cmp.Or(strings.Join(names, ", "), r.t("Nobody"))
}

func (s *server) unfinalize(r *request) error {
	return r.confirm(graveAction{
		ask: func() (question, error) {
			basis, err := r.user.Jury().PlanUnfinalize()
			asked := question{Heading: r.t("Undo the finalising?"), Button: r.t("Undo"), Back: "/jury", Basis: basis}
			asked.tell(r.t("The ICPC Contest API then no longer says that the results are final. " +
				"Tools that have stopped reading it must be started again."))
			return asked, err
		},
		do: r.thenToJury(r.user.Jury().Unfinalize),
	})
}

const packageExported record.ActionKind = "export.package"

func (s *server) exportPackage(r *request) error {
	jury := r.user.Jury()
	contents, err := jury.Package()
	if err != nil {
		return err
	}
	jury.NoteExport(packageExported)
	zipOf := contents.ZipOf
	contents.ZipOf = func(submission int64) ([]byte, error) {
		// At worst, the earlier time holds.
		_ = http.NewResponseController(r.w).SetWriteDeadline(time.Now().Add(time.Minute))
		return zipOf(submission)
	}
	r.allowSlowTransfer()
	r.attach(icpc.ContestID(r.contest.ID())+".zip", "application/zip")
	return contents.Write(r.w)
}
