package web

import (
	"strconv"
	"strings"

	"queenside/judge/internal/contest/rules"
	"queenside/judge/internal/contest/service"
)

func (s *server) clockRoutes() []route {
	return []route{
		{"GET /jury/extend", juror, changeClock(rules.Extending)},
		{"POST /jury/extend", juror, changeClock(rules.Extending)},
		{"GET /jury/end", juror, changeClock(rules.SettingEnd)},
		{"POST /jury/end", juror, changeClock(rules.SettingEnd)},
		{"GET /jury/thaw", juror, changeClock(rules.Thawing)},
		{"POST /jury/thaw", juror, changeClock(rules.Thawing)},
		{"GET /jury/undo", juror, changeClock(rules.Undoing)},
		{"POST /jury/undo", juror, changeClock(rules.Undoing)},
		{"GET /jury/other-choice", juror, changeClock(rules.Choosing)},
		{"POST /jury/other-choice", juror, changeClock(rules.Choosing)},
		{"POST /jury/keep-choice", juror, s.keepChoice},
	}
}

func changeClock(kind rules.StepKind) func(*request) error {
	return func(r *request) error {
		jury := r.user.Jury()
		minutes, _ := strconv.Atoi(strings.TrimSpace(r.FormValue("minutes"))) // What is no number is out of range.
		change := service.ClockChange{Kind: kind, Minutes: minutes, End: r.FormValue("end")}
		plan, err := jury.PlanClock(change)
		if err != nil {
			return err
		}
		do := func(confirmed service.Basis) error {
			if err := jury.ChangeClock(change, confirmed); err != nil {
				return err
			}
			return r.redirect("/jury")
		}
		// The pages always ask. A script that posts an extension or the thaw is asked only if it would reopen.
		if r.isScripted() && (kind == rules.Extending || kind == rules.Thawing) && !plan.Reopens() {
			return do(plan.Basis)
		}
		ask := func() (question, error) {
			plan, err := jury.PlanClock(change)
			if err != nil {
				return question{}, err
			}
			return r.clockQuestion(change, plan), nil
		}
		return r.confirm(graveAction{ask: ask, do: do})
	}
}

func (s *server) keepChoice(r *request) error {
	if err := r.user.Jury().KeepChoice(); err != nil {
		return err
	}
	return r.redirect("/jury")
}
