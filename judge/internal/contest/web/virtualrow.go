package web

// This file shows a virtual run beside the original standings, which stay as all their readers share them.

import (
	"net/http"

	"queenside/judge/internal/contest/rules"
	"queenside/judge/internal/contest/service"
)

// virtualPlace is the rank that a finished run would have had.
type virtualPlace struct {
	IsFinal  bool
	Rank, Of int
}

const pinnedAsVirtual placement = ` class="pinned virtual"`

// showVirtual puts the run's row above the others, among which the reader's original one stays.
func (v *standingsView) showVirtual(r *request, table tableWriter, run service.VirtualResult) error {
	if !r.user.State().Own.IsRunningVirtually() {
		v.Virtual = virtualPlace{IsFinal: true, Rank: run.Rank, Of: run.Of}
	}
	v.HasOwnResults = run.HasHidden()
	run.Participant = rules.Participant{Account: r.t("%s (virtual)", run.Account)}
	row, err := table.writeOwnRow(run.OwnRow, pinnedAsVirtual)
	v.own = &row
	return err
}

type virtualBody struct {
	*ownClockBody
	Row standingsRow `json:"row"`
	Of  int          `json:"of"`
}

func (s *server) virtualJSON(r *request) error {
	standings, err := r.user.Standings(rules.PublicView)
	if err != nil {
		return err
	}
	run := r.user.VirtualResult(standings)
	if run == nil {
		return service.Refusef(service.NotFound, "you have not sat this contest virtually")
	}
	body := virtualBody{ownClockBody: ownClockJSON(r.user.State()), Of: run.Of}
	body.Row = rowJSON(run.Row, standings.Contest)
	return r.sendJSON(http.StatusOK, body)
}
