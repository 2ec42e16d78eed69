package service

import (
	"net/netip"
	"slices"
	"strconv"
	"sync"
	"time"

	"queenside/judge/internal/contest/icpc"
	"queenside/judge/internal/contest/record"
)

// Feed is one reader's event feed. It is for one goroutine.
type Feed struct {
	contest *Contest
	account record.Account
	// token is where it resumes, until the first events have been read. The cursor then says how far it is.
	token  string
	cursor icpc.Cursor
	// serial is that of the snapshot that it has been read up to.
	serial     int64
	isOutsider bool
	// Close frees its place.
	Close func()
}

// OpenFeed returns the feed after the event that had a token, or else from its start.
func (u *User) OpenFeed(token string, from netip.Addr) (*Feed, error) {
	free, err := u.contest.icpc.feeds.take(u.account, from)
	if err != nil {
		return nil, err
	}
	return &Feed{contest: u.contest, account: u.account, token: token, Close: free}, nil
}

var (
	errUnknownToken = Refusef(Invalid, "this token is not from this feed; read the feed again from its start")
	errFeedInRun    = Refusef(Forbidden, "the event feed would tell the results, so it waits until your run is over")
)

// Next returns the events that there are now, which may be none. They are on the disk, so their tokens outlast a kill.
func (f *Feed) Next() (none icpc.Events, _ error) {
	c := f.contest
	if c.IsReplaced() {
		return none, ErrNotFound
	}
	defer c.icpc.lock()()
	snapshot, err := c.icpcSnapshot()
	if err != nil {
		return none, err
	}
	u := c.As(f.account)
	switch {
	case u.audience() == virtualAudience:
		return none, errFeedInRun
	case snapshot.serial == f.serial && u.state.IsOutsider == f.isOutsider:
		return none, u.CheckReadsICPC()
	}
	view, err := u.viewOf(snapshot)
	if err != nil {
		return none, err
	}
	journals, err := u.journalsOf(view, snapshot)
	if err != nil {
		return none, err
	}
	if isFirst := f.serial == 0; isFirst {
		if f.cursor, err = journals.ParseToken(f.token); err != nil {
			return none, errUnknownToken
		}
	}
	events := journals.Since(f.cursor, view)
	f.cursor, f.serial, f.isOutsider = events.End, snapshot.serial, u.state.IsOutsider
	return events, nil
}

// keptJournal is one that has been read from the database.
type keptJournal struct {
	*icpc.Journal
	// serial is that of the snapshot that it was last brought up to.
	serial int64
}

// journalsOf brings those of a view's layers up to date. All jurors share theirs, and so do all visitors.
func (u *User) journalsOf(view icpc.View, snapshot *icpcSnapshot) (journals icpc.Journals, _ error) {
	c := u.contest
	ownName := "account " + strconv.FormatInt(u.account.ID, 10)
	if u.account.IsJury() {
		ownName = "juror"
	}
	shared, err := c.journal(string(u.audience()))
	if err != nil {
		return journals, err
	}
	own, err := c.journal(ownName)
	if err != nil {
		return journals, err
	}
	if shared.serial != snapshot.serial {
		if err := c.catchUp(string(u.audience()), shared.Journal, view.Shared.Layer); err != nil {
			return journals, err
		}
		shared.serial = snapshot.serial
	}
	return icpc.Journals{Shared: shared.Journal, Own: own.Journal}, c.catchUp(ownName, own.Journal, view.Own)
}

func (c *Contest) journal(name string) (*keptJournal, error) {
	if c.icpc.journals[name] == nil {
		journal, err := c.db.Journal(name)
		if err != nil {
			return nil, err
		}
		c.icpc.journals[name] = &keptJournal{Journal: journal}
	}
	return c.icpc.journals[name], nil
}

// catchUp stores a few changes at a time, since submissions wait for the same writer.
func (c *Contest) catchUp(name string, journal *icpc.Journal, layer *icpc.Layer) error {
	const atOnce = 1000
	for changes := range slices.Chunk(journal.ChangesTo(layer, time.Now()), atOnce) {
		if err := c.db.AddToJournal(name, changes); err != nil {
			return err
		}
		journal.Record(changes)
	}
	return nil
}

// feedPlaces bound a contest's open feeds. Jurors, contestants and visitors cannot take each other's.
type feedPlaces struct {
	mu       sync.Mutex
	byRole   map[record.Role]int
	byReader map[string]int
}

const (
	maxFeedsPerRole   = 64
	maxFeedsPerReader = 4
)

// take counts a visitor by their address. A jury's tools often share one account, so a juror has no bound of their own.
func (p *feedPlaces) take(account record.Account, from netip.Addr) (free func(), _ error) {
	reader := strconv.FormatInt(account.ID, 10)
	if account.ID == 0 {
		reader = networkOf(from)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.byRole[account.Role] >= maxFeedsPerRole || !account.IsJury() && p.byReader[reader] >= maxFeedsPerReader {
		return nil, Refusef(TooMany, "too many event feeds are open")
	}
	if p.byRole == nil {
		p.byRole, p.byReader = map[record.Role]int{}, map[string]int{}
	}
	p.byRole[account.Role]++
	p.byReader[reader]++
	return func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.byRole[account.Role]--
		if p.byReader[reader]--; p.byReader[reader] == 0 {
			delete(p.byReader, reader)
		}
	}, nil
}
