package web

// This file lets a contestant start their own clock, in a window or virtually, and give a virtual run up.

import (
	"errors"
	"net/http"
	"strconv"
	"time"

	"queenside/judge/internal/base/phrase"
	"queenside/judge/internal/contest/rules"
	"queenside/judge/internal/contest/service"
)

func (s *server) sittingRoutes() []route {
	giveUp := func(u *service.User) error { return u.GiveUp(u.State().Own.ID) }
	return []route{
		{"GET /start", loggedIn, s.startWindow},
		{"POST /start", loggedIn, s.startWindow},
		{"GET /virtual", loggedIn, s.startVirtual},
		{"POST /virtual", loggedIn, s.startVirtual},
		{"GET /virtual/give-up", loggedIn, s.giveUp},
		{"POST /virtual/give-up", loggedIn, s.giveUp},
		{"POST /api/v1/start", bearer, s.clockByAPI(func(u *service.User) error { return u.Start(0) })},
		{"GET /api/v1/virtual", bearer, s.virtualJSON},
		{"POST /api/v1/virtual", bearer, s.clockByAPI((*service.User).StartVirtual)},
		{"DELETE /api/v1/virtual", bearer, s.clockByAPI(giveUp)},
		{"GET /jury/starts", juror, s.startsPage},
		{"GET /jury/starts/{id}/extra-time", juror, s.setExtraTime},
		{"POST /jury/starts/{id}/extra-time", juror, s.setExtraTime},
		{"GET /jury/starts/{id}/take-back", juror, s.takeBackStart},
		{"POST /jury/starts/{id}/take-back", juror, s.takeBackStart},
		{"GET /jury/starts/{id}/restore", juror, s.restoreStart},
		{"POST /jury/starts/{id}/restore", juror, s.restoreStart},
	}
}

// lengthOf never rounds up, since it tells people how long they have.
func lengthOf(span time.Duration) *phrase.Phrase {
	hours, minutes := int(span/time.Hour), int(span%time.Hour/time.Minute)
	switch {
	case hours > 0 && minutes > 0:
		return phrase.New("%d h %d min", hours, minutes)
	case hours > 0:
		return phrase.New("%d h", hours)
	case minutes > 0:
		return phrase.New("%d min", minutes)
	}
	return phrase.New("%d s", int(span/time.Second))
}

// Span words a length of time.
func (p page) Span(span time.Duration) string { return p.Locale.Say(lengthOf(span)) }

// afterStart treats a second start, as from another tab, like the first.
func (r *request) afterStart(err error) error {
	if err != nil && !errors.Is(err, service.ErrStartedAlready) {
		return err
	}
	return r.redirect("/")
}

// startWindow has the time that it promises as its basis.
func (s *server) startWindow(r *request) error {
	if err := r.user.CheckStart(); err != nil {
		return r.afterStart(err)
	}
	return r.confirm(graveAction{
		ask: func() (question, error) { return r.startQuestion(), nil },
		do: func(confirmed service.Basis) error {
			promised, _ := time.ParseDuration(string(confirmed)) // What is no time promises nothing.
			return r.afterStart(r.user.Start(promised))
		},
	})
}

func (r *request) startQuestion() question {
	state := r.user.State()
	left := state.TimeLeft()
	q := question{Heading: r.t("Start your clock?"), Button: r.t("Start now"), Back: "/"}
	q.Basis = service.Basis(left.String())
	if isCutShort := state.Own.End.Equal(state.End()); isCutShort {
		q.warn(r.t("You will have only %s, because the contest ends then for everybody.", lengthOf(left)))
		q.Moments = []namedMoment{{Name: r.t("End"), At: state.End(), Wall: state.Wall(state.End())}}
	} else {
		q.tell(r.t("You will have %s.", lengthOf(left)))
	}
	q.tell(r.t("The problems appear at once. You can start only once, and the clock cannot be paused."))
	r.tellOfOwnRules(&q, state)
	return q
}

func (r *request) tellOfOwnRules(q *question, state service.State) {
	if state.Rules == rules.OI {
		q.tell(r.t("No result is shown while your clock runs, not even your own."))
		return
	}
	q.tell(r.t("You see the others' results as they were when those had used as much time as you."))
	if state.Freeze > 0 {
		q.tell(r.t("The standings freeze after %s.", lengthOf(max(0, state.FreezeStart().Sub(state.Start)))))
	}
}

func (s *server) startVirtual(r *request) error {
	if err := r.user.CheckStartVirtual(); err != nil {
		return r.afterStart(err)
	}
	return r.confirm(graveAction{
		ask: func() (question, error) { return r.virtualQuestion(), nil },
		do:  func(service.Basis) error { return r.afterStart(r.user.StartVirtual()) },
	})
}

func (r *request) virtualQuestion() question {
	state := r.user.State()
	q := question{Heading: r.t("Sit this contest virtually?"), Button: r.t("Start now"), Back: "/", Basis: "virtual"}
	if state.Withheld > 0 {
		q.warn(r.tn(state.Withheld, "%d problem is withheld until another contest is over.",
			"%d problems are withheld until other contests are over."))
	}
	q.tell(r.t("You will have %s.", lengthOf(state.Length())))
	r.tellOfOwnRules(&q, state)
	q.tell(r.t("The original standings do not change. Afterwards you see the rank that you would have had."))
	q.tell(r.t("The clock cannot be paused, but you can give up."))
	if state.Own.IsVirtual {
		q.tell(r.t("This takes the place of your last virtual run."))
	}
	return q
}

func (s *server) giveUp(r *request) error {
	own := r.user.State().Own
	if !own.IsRunningVirtually() {
		return service.ErrNoVirtualRun
	}
	q := question{Heading: r.t("Give up your virtual run?"), Button: r.t("Give up"), Back: "/"}
	q.Basis = service.Basis(strconv.FormatInt(own.ID, 10))
	q.tell(r.t("Your clock stops for good, and you see the final standings."))
	q.tell(r.t("What you have submitted so far gives the rank that you would have had."))
	return r.confirm(graveAction{
		ask: func() (question, error) { return q, nil },
		do: func(confirmed service.Basis) error {
			if err := r.user.GiveUp(idOf(string(confirmed))); err != nil {
				return err
			}
			return r.redirect("/standings")
		},
	})
}

// ownClockBody has no start until there has been one. Its end and seconds are then those of a start now.
type ownClockBody struct {
	Phase       rules.Phase `json:"phase"`
	Virtual     bool        `json:"virtual"`
	Start       time.Time   `json:"start,omitzero"`
	End         time.Time   `json:"end"`
	SecondsLeft int64       `json:"seconds_left"`
}

// ownClockJSON returns nil for somebody who goes by the contest's clock.
func ownClockJSON(state service.State) *ownClockBody {
	own, zone := state.Own, state.Start.Location()
	if own.Phase == "" {
		return nil
	}
	return &ownClockBody{
		Phase:       own.Phase,
		Virtual:     own.IsVirtual,
		Start:       own.Start.In(zone),
		End:         own.End.In(zone).Truncate(time.Millisecond),
		SecondsLeft: int64(state.TimeLeft() / time.Second),
	}
}

// clockByAPI answers with the clock as it then is. A second start changes nothing.
func (s *server) clockByAPI(act func(*service.User) error) func(*request) error {
	return func(r *request) error {
		if err := act(r.user); err != nil && !errors.Is(err, service.ErrStartedAlready) {
			return err
		}
		return r.sendJSON(http.StatusOK, ownClockJSON(r.contest.As(r.user.Account()).State()))
	}
}
