package web

import (
	"strings"

	"queenside/judge/internal/contest/service"
)

func (s *server) handoverRoutes() []route {
	return []route{
		{"GET /jury/handover", juror, s.handOver},
		{"POST /jury/handover", juror, s.handOver},
	}
}

func (s *server) handOver(r *request) error {
	s.leaveContest(r)
	jury, from, to := r.user.Jury(), r.FormValue("from"), r.FormValue("to")
	return r.confirm(graveAction{
		ask: func() (question, error) {
			plan, err := jury.PlanHandover(from, to)
			return r.handoverQuestion(plan), err
		},
		do: func(confirmed service.Basis) error {
			if err := jury.HandOver(from, to, confirmed); err != nil {
				return err
			}
			return r.redirectTo(baseOf(to) + "/jury")
		},
	})
}

func (r *request) handoverQuestion(plan service.Handover) question {
	from, to := plan.From.ID, plan.To.ID
	q := question{Heading: r.t("Hand the data of %s to %s?", from, to), Button: r.t("Hand over")}
	q.Back, q.Basis = "/contests", plan.Basis
	if plan.HasOtherTimes {
		q.warn(r.t("The two have different times. What was sent outside the times of %s will not be ranked.", to))
	}
	if len(plan.Lacks) > 0 {
		q.warn(r.t("These problems are not in %s, and will not count: %s.", to, strings.Join(plan.Lacks, ", ")))
	}
	q.tell(r.tn(plan.From.Submissions, "%d submission moves, with the clarifications, the clock and the log.",
		"%d submissions move, with the clarifications, the clock and the log."))
	q.tell(r.t("Nothing stays under the id %s, and its addresses go on leading nowhere.", from))
	return q
}

// leaveContest makes a request the site's own. Otherwise a site's only contest would look like the site.
func (s *server) leaveContest(r *request) {
	r.contest, r.base = nil, ""
	r.user = s.site.As(r.user.Account())
}
