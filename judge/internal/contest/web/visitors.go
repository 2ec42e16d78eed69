package web

// This file lets those who have no account see the standings of a public contest. There may be any number of them, so
// they get a share of the server, and no event stream.

import (
	"strings"

	"queenside/judge/internal/base/unit"
	"queenside/judge/internal/contest/service"
)

// letsVisitorIn holds for somebody who has no login. A wrong token is still refused, since a juror's program would
// otherwise take the frozen standings for the jury's.
func (s *server) letsVisitorIn(r *request, to audience) bool {
	hasToken := len(strings.Fields(r.Header.Get("Authorization"))) > 1
	isPublic := r.contest != nil && r.contest.State().Public || r.contest == nil && s.site.HasPublicContest()
	return isPublic && (to == spectator || to == apiSpectator && !hasToken)
}

type visitors struct {
	shares service.VisitorShares
}

func (r *request) isVisitors() bool { return r.user.Account().ID == 0 || r.user.State().IsOutsider }

// chargeVisitor never refuses somebody who takes part.
func (s *server) chargeVisitor(r *request, size unit.Bytes) error {
	if !r.isVisitors() || size <= 0 {
		return nil
	}
	return s.visitors.shares.Spend(s.host.clientOf(r.Request), int(size))
}
