package web

// This file has the endpoints of the ICPC Contest API that only read.

import (
	"bufio"
	"encoding/json"
	"iter"
	"net/http"
	"slices"
	"time"

	"queenside/judge/internal/base/unit"
	"queenside/judge/internal/contest/icpc"
	"queenside/judge/internal/contest/service"
)

func (s *server) icpcInformation(r *request) error { return r.sendJSON(http.StatusOK, icpc.About) }

// icpcContests leaves out what the specification does not have if it is asked to be strict, as DOMjudge does.
func (s *server) icpcContests(r *request) error {
	isStrict := slices.Contains([]string{"1", "true"}, r.URL.Query().Get("strict"))
	contests := []icpc.ListedContest{}
	for _, c := range s.site.Contests() {
		user := c.As(r.user.Account())
		if user.CheckReadsICPC() != nil {
			continue
		}
		listed := icpc.ListedContest{Contest: user.ICPCSetting().Describe()}
		if !isStrict {
			listed.ShortName = c.ID()
		}
		contests = append(contests, listed)
	}
	return r.sendJSON(http.StatusOK, contests)
}

func (s *server) icpcContest(r *request) error {
	return r.sendJSON(http.StatusOK, r.user.ICPCSetting().Describe())
}

func (s *server) icpcAccess(r *request) error {
	return r.sendJSON(http.StatusOK, r.user.ICPCAccess())
}

func (s *server) icpcOwnAccount(r *request) error {
	if r.isVisitors() || r.user.State().IsOutsider {
		return service.ErrNotFound
	}
	return r.sendJSON(http.StatusOK, icpc.AccountOf(r.user.Account()))
}

func (s *server) icpcState(r *request) error {
	view, err := s.icpcView(r)
	if err != nil {
		return err
	}
	return r.sendJSON(http.StatusOK, view.One(icpc.States, ""))
}

// icpcView counts against a visitor's share even if its answer is small.
func (s *server) icpcView(r *request) (icpc.View, error) {
	if err := s.chargeVisitor(r, service.LeastVisitorBytes); err != nil {
		return icpc.View{}, err
	}
	return r.user.ICPC()
}

// chargeForList counts none as more than a part of a minute's share, since it could otherwise never be sent.
func (s *server) chargeForList(r *request, size int) error {
	const maxCharged = 32 * unit.MiB
	return s.chargeVisitor(r, min(unit.Bytes(size)+service.LeastVisitorBytes, maxCharged))
}

func (s *server) icpcScoreboard(r *request) error {
	view, err := s.icpcView(r)
	if err != nil {
		return err
	}
	group := r.URL.Query().Get("group_id")
	board, exists := view.Shared.Scoreboard(group, r.user.State().Now)
	if !exists {
		return service.Refusef(service.Invalid, "no team here is in a group with the id %.60q", group)
	}
	if err := s.chargeForList(r, board.Rows.Size); err != nil {
		return err
	}
	r.streamJSON(board.Pieces())
	return nil
}

func (r *request) icpcType() icpc.Type { return icpc.Type(r.PathValue("type")) }

func (s *server) icpcCollection(r *request) error {
	if err := s.chargeVisitor(r, service.LeastVisitorBytes); err != nil {
		return err
	}
	filters := map[string]string{}
	for property, values := range r.URL.Query() {
		filters[property] = values[0]
	}
	pieces, err := r.user.ICPCList(func(view icpc.View) (iter.Seq[[]byte], error) {
		objects, err := r.icpcObjects(view)
		if err != nil {
			return nil, err
		}
		return icpc.List(icpc.Where(objects, filters)), s.admitToList(r, view.Size(r.icpcType()))
	})
	if err != nil {
		return err
	}
	r.streamJSON(pieces)
	return nil
}

// admitToList bounds the long lists that slow readers can keep in memory: an account's by their number, and visitors'
// by their share and their time limit.
func (s *server) admitToList(r *request, size int) error {
	const maxShortBytes = 1 << 20
	if account := r.user.Account(); size > maxShortBytes && !r.isVisitors() && !account.IsJury() {
		return s.largeTransfers.begin(r, account.ID)
	}
	return s.chargeForList(r, size)
}

// streamJSON sends JSON that may be too long to hold.
func (r *request) streamJSON(pieces iter.Seq[[]byte]) {
	if r.isVisitors() { // Their time counts from here, since the answer may have waited for its turn.
		_ = http.NewResponseController(r.w).SetWriteDeadline(time.Now().Add(writeTimeout))
	} else {
		r.allowSlowTransfer()
	}
	r.w.Header().Set("Content-Type", "application/json")
	buffered := bufio.NewWriter(r.w)
	for piece := range pieces {
		if _, err := buffered.Write(piece); err != nil {
			break
		}
	}
	_ = buffered.Flush() // The client may have gone.
}

func (r *request) icpcObjects(view icpc.View) (iter.Seq[json.RawMessage], error) {
	switch of := r.icpcType(); {
	case slices.Contains(icpc.Collections, of):
		return view.All(of), nil
	case of == icpc.Accounts && !r.isVisitors():
		accounts, err := r.user.ICPCAccounts(view)
		return icpc.Encoded(accounts), err
	}
	return nil, service.ErrNotFound
}

func (s *server) icpcObject(r *request) error {
	view, err := s.icpcView(r)
	if err != nil {
		return err
	}
	if data := view.One(r.icpcType(), r.PathValue("object")); data != nil {
		return r.sendJSON(http.StatusOK, data)
	}
	if r.icpcType() != icpc.Accounts {
		return service.ErrNotFound
	}
	accounts, err := r.user.ICPCAccounts(view)
	if err != nil {
		return err
	}
	at := slices.IndexFunc(accounts, func(a icpc.Account) bool { return a.ID == r.PathValue("object") })
	if at < 0 {
		return service.ErrNotFound
	}
	return r.sendJSON(http.StatusOK, accounts[at])
}

func (s *server) icpcFiles(r *request) error {
	submission, err := s.submissionToDownload(r)
	if err != nil {
		return err
	}
	zipped, err := r.user.ZipOf(submission)
	if err != nil {
		return err
	}
	r.attach(icpc.FileName, "application/zip")
	_, _ = r.w.Write(zipped) // The client may have gone.
	return nil
}
