package service

import (
	"net/netip"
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
	hasMore    bool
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

// Next returns a page of events, which may be empty. They are on the disk, so their tokens outlast a kill.
func (f *Feed) Next() (none icpc.Events, _ error) {
	c := f.contest
	if c.IsReplaced() {
		return none, ErrNotFound
	}
	cache := c.As(f.account).icpcCache()
	defer cache.lock()()
	snapshot, err := c.icpcSnapshot(cache)
	if err != nil {
		return none, err
	}
	u := c.As(f.account)
	switch {
	case u.audience() == virtualAudience:
		return none, errFeedInRun
	case snapshot.serial == f.serial && u.state.IsOutsider == f.isOutsider && !f.hasMore:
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
	f.hasMore = events.HasMore
	return events, nil
}

// journalsOf brings those of a view's layers up to date. All jurors share theirs, and so do all visitors.
func (u *User) journalsOf(view icpc.View, snapshot *icpcSnapshot) (none icpc.Journals, _ error) {
	c, cache := u.contest, u.icpcCache()
	sharedName, ownName := string(u.audience()), "account "+strconv.FormatInt(u.account.ID, 10)
	if u.account.IsJury() {
		ownName = "juror"
	}
	if !snapshot.isJournaled {
		began := time.Now()
		isFirst := cache.journal == nil
		shared, err := c.caughtUp(cache.journal, sharedName, view.Shared.Layer)
		if cache.journal = shared; err != nil {
			return none, err
		}
		snapshot.isJournaled = true
		if !isFirst { // The first has work that the next will not.
			snapshot.charge(began)
		}
	}
	if len(cache.ownJournals) > 2*maxFeedsPerRole {
		clear(cache.ownJournals)
	}
	own, err := c.caughtUp(cache.ownJournals[ownName], ownName, view.Own)
	cache.ownJournals[ownName] = own
	return icpc.Journals{Shared: cache.journal, Own: own}, err
}

// caughtUp reads the journal from the database if it is nil.
func (c *Contest) caughtUp(journal *icpc.Journal, name string, layer *icpc.Layer) (_ *icpc.Journal, err error) {
	if journal == nil {
		if journal, err = c.db.Journal(name); err != nil {
			return nil, err
		}
	}
	store := func(changes []icpc.Change) error { return c.db.AddToJournal(name, changes) }
	return journal, journal.CatchUp(layer, time.Now(), store)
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
