package web

// This file shows the jury who has started their window, and lets it change one.

import (
	"net/http"
	"slices"
	"strconv"
	"strings"

	"queenside/judge/internal/contest/rules"
	"queenside/judge/internal/contest/service"
)

const maxStartsShown = 200

type startsView struct {
	Windows []service.Window
	// Text is part of a name, and More the number of matches that are not shown.
	Text string
	More int
	// These count all participants.
	Awaited, Running, Finished int
}

func (s *server) startsPage(r *request) error {
	windows, err := r.user.Jury().Starts()
	if err != nil {
		return err
	}
	inPhase := map[rules.Phase]int{}
	for _, w := range windows {
		inPhase[w.Phase]++
	}
	view := startsView{Awaited: inPhase[rules.Before], Running: inPhase[rules.Running], Finished: inPhase[rules.Over]}
	view.Text = strings.TrimSpace(r.FormValue("name"))
	windows = slices.DeleteFunc(windows, func(w service.Window) bool {
		return !strings.Contains(strings.ToLower(w.Account+" "+w.Name), strings.ToLower(view.Text))
	})
	view.Windows = windows[:min(maxStartsShown, len(windows))]
	view.More = len(windows) - len(view.Windows)
	return r.render(http.StatusOK, "starts", r.t("Starts"), view)
}

func (s *server) setExtraTime(r *request) error {
	minutes, err := strconv.Atoi(strings.TrimSpace(r.FormValue("minutes")))
	if err != nil {
		minutes = -1 // It is out of range.
	}
	return r.changeStart(service.StartChange{Account: r.id(), ExtraMinutes: minutes})
}

func (s *server) takeBackStart(r *request) error {
	return r.changeStart(service.StartChange{Account: r.id(), TakesBack: true})
}

func (s *server) restoreStart(r *request) error {
	start := idOf(r.FormValue("start"))
	if start == 0 {
		return service.ErrNotFound
	}
	return r.changeStart(service.StartChange{Account: r.id(), Restores: start})
}

func (r *request) changeStart(change service.StartChange) error {
	jury := r.user.Jury()
	ask := func() (question, error) {
		plan, err := jury.PlanStart(change)
		if err != nil {
			return question{}, err
		}
		var q question
		switch {
		case change.TakesBack:
			q = r.takeBackQuestion(plan)
		case change.Restores != 0:
			q = r.restoreQuestion(plan)
		default:
			q = r.extraTimeQuestion(plan)
		}
		q.Back, q.Basis = "/jury/starts", plan.Basis
		return q, nil
	}
	do := func(confirmed service.Basis) error {
		if err := jury.ChangeStart(change, confirmed); err != nil {
			return err
		}
		return r.redirect("/jury/starts")
	}
	return r.confirm(graveAction{ask: ask, do: do})
}

func (r *request) extraTimeQuestion(plan service.StartPlan) question {
	state, from, to := r.user.State(), plan.Before, plan.After
	q := question{
		Heading: r.t("Set the extra time of %s to %d min?", to.Account, to.ExtraMinutes()),
		Button:  r.t("Set the extra time"),
	}
	q.tell(r.t("Their window is then %s long in all.", lengthOf(state.Window+to.Extra)))
	if to.Phase != rules.Before {
		q.Moments = []namedMoment{
			{Name: r.t("The end so far"), At: from.End, Wall: state.Wall(from.End)},
			{Name: r.t("The new end"), At: to.End, Wall: state.Wall(to.End)},
		}
	}
	switch {
	case from.Phase == rules.Over && to.Phase == rules.Running:
		q.warn(r.t("Their time was up. They can submit again, and the minutes since then count as used."))
	case to.Phase == rules.Over:
		q.warn(r.t("The new end has passed, so their time is up."))
	}
	if plan.IsCutShort {
		q.warn(r.t(
			"No window goes on past the contest's end. Extend the contest too, if they are to have all of this."))
	}
	r.tellOfSubmissions(&q, rules.Effect{LeftOut: plan.LeftOut, TakenIn: plan.TakenIn})
	return q
}

func (r *request) takeBackQuestion(plan service.StartPlan) question {
	state, start := r.user.State(), plan.Before.Sitting.Start
	q := question{Heading: r.t("Take back the start of %s?", plan.Before.Account), Button: r.t("Take it back")}
	q.Moments = []namedMoment{{Name: r.t("Start"), At: start, Wall: state.Wall(start)}}
	r.tellOfLeftOut(&q, plan)
	if state.Phase == rules.Over {
		q.warn(r.t("The contest is over, so they cannot start again."))
	} else {
		q.warn(r.t("They may have read the problems, and can start again with a new window."))
	}
	q.tell(r.t("You can restore this start later. Its clock does not stop meanwhile."))
	return q
}

func (r *request) restoreQuestion(plan service.StartPlan) question {
	state, to := r.user.State(), plan.After
	q := question{Heading: r.t("Restore the start of %s?", to.Account), Button: r.t("Restore the start")}
	q.Moments = []namedMoment{
		{Name: r.t("Start"), At: to.Sitting.Start, Wall: state.Wall(to.Sitting.Start)},
		{Name: r.t("End"), At: to.End, Wall: state.Wall(to.End)},
	}
	if plan.Before.Phase != rules.Before {
		q.warn(r.t("They have started again since. That start is taken back."))
	}
	if to.Phase == rules.Over {
		q.warn(r.t("The new end has passed, so their time is up."))
	}
	r.tellOfLeftOut(&q, plan)
	r.tellOfSubmissions(&q, rules.Effect{TakenIn: plan.TakenIn})
	return q
}

func (r *request) tellOfLeftOut(q *question, plan service.StartPlan) {
	if plan.LeftOut > 0 {
		q.warn(r.tn(plan.LeftOut, "%d submission of theirs is left out of the standings.",
			"%d submissions of theirs are left out of the standings."))
	}
}
