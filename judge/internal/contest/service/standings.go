package service

import (
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/contest/rules"
)

// Standings are one view of the ranking, which all who ask at about the same time share.
type Standings struct {
	State
	View rules.View
	Rows []rules.Row
	// Frozen says that some results are hidden.
	Frozen bool

	// indexOf has each account's row, and solvers the number who have solved each problem.
	indexOf map[int64]int
	solvers []int
}

// Columns returns the problems, of which standings have none before the start.
func (s *Standings) Columns() []Problem {
	if s.Phase == rules.Before {
		return nil
	}
	return s.Tasks
}

// RowOf finds an account's row, and its index.
func (s *Standings) RowOf(account int64) (_ rules.Row, index int, isRanked bool) {
	index, isRanked = s.indexOf[account]
	if !isRanked {
		return rules.Row{}, 0, false
	}
	return s.Rows[index], index, true
}

// standingsKey names a view of the standings. All who ask with the same key share them, so it has everything about
// the reader that the rows depend on. standingsKeyFor makes one, and rank acts on it.
type standingsKey struct {
	view rules.View
	// horizon is set for a reader with their own clock, and isAwaited while that has not started.
	horizon   rules.Horizon
	isAwaited bool
}

// maxStandingsKept bounds the keys whose standings a contest remembers.
const maxStandingsKept = 8

// Standings returns the jury's view only to the jury, who may ask for the public one too, for a projector. A visitor
// gets the public one if the contest is public.
func (u *User) Standings(wanted rules.View) (*Standings, error) {
	if u.isVisitor() && !u.state.Public {
		return nil, ErrNoAccount
	}
	return u.contest.standings(u.standingsKeyFor(wanted))
}

func (u *User) standingsKeyFor(wanted rules.View) standingsKey {
	if wanted == rules.JuryView && u.account.IsJury() {
		return standingsKey{view: rules.JuryView}
	}
	reader := u.state
	if u.account.IsJury() { // What they project is what a visitor sees.
		reader = reader.as(record.Account{})
	}
	key := standingsKey{view: rules.PublicView, isAwaited: reader.Own.IsAwaited()}
	if reader.Horizon.IsSet {
		key.horizon = u.contest.sharedHorizon(reader)
	}
	return key
}

// ExactStandings are never behind the log, as what is exported must not be. Nobody shares them.
func (j *Jury) ExactStandings(wanted rules.View) (*Standings, error) {
	participants, _, err := j.contest.participants()
	if err != nil {
		return nil, err
	}
	return j.contest.rank(j.standingsKeyFor(wanted), participants), nil
}

// rank always works from the whole log. It holds no lock that a submission or another page needs.
func (c *Contest) rank(key standingsKey, participants []rules.Participant) *Standings {
	s := &Standings{View: key.view}
	c.withLog(func(log []rules.Entry) {
		// The clock is read after the log, or a result from a freeze that has begun meanwhile would be shown.
		s.State = c.stateFor(key)
		s.Rows = s.Standings(participants, log, s.Now, key.view)
	})
	s.Frozen = key.isFrozen(s.State)
	s.index()
	return s
}

func (key standingsKey) isFrozen(state State) bool {
	return key.view == rules.PublicView && state.HidesResults(state.Now)
}

func (s *Standings) index() {
	s.indexOf = make(map[int64]int, len(s.Rows))
	s.solvers = make([]int, len(s.Problems))
	for i, row := range s.Rows {
		s.indexOf[row.ID] = i
		for column, cell := range row.Cells.Tried() {
			if cell.Solved {
				s.solvers[column]++
			}
		}
	}
}

// standingsCache remembers the latest standings of one key.
type standingsCache struct {
	renewing sync.Mutex
	latest   atomic.Pointer[checkedStandings]
}

// checkedStandings were up to date at a moment, and may be behind the log for a time from then.
type checkedStandings struct {
	*Standings
	logVersion, rosterVersion int64
	at                        time.Time
	lag                       time.Duration
}

// hasClockOf reports whether only submissions, results and accounts can have outdated them.
func (s *checkedStandings) hasClockOf(key standingsKey, state State) bool {
	return s != nil && s.setup == state.setup && s.Phase == state.Phase && s.Frozen == key.isFrozen(state) &&
		slices.Equal(s.Problems, state.Problems)
}

// standings is the one place at which any view is asked for.
func (c *Contest) standings(key standingsKey) (*Standings, error) {
	cache, _ := c.cachesFor(key).Get(key, func() (*standingsCache, error) { return &standingsCache{}, nil })
	latest := cache.latest.Load()
	hasSameClock := latest.hasClockOf(key, c.stateFor(key))
	switch {
	case hasSameClock && time.Since(latest.at) < latest.lag:
		return latest.Standings, nil
	case hasSameClock && time.Since(latest.at) < 2*latest.lag:
		// Of a crowd, one reader renews them, and the others do not wait for that.
		if !cache.renewing.TryLock() {
			return latest.Standings, nil
		}
	default:
		cache.renewing.Lock()
	}
	defer cache.renewing.Unlock()
	return c.renew(key, cache)
}

func (c *Contest) stateFor(key standingsKey) State {
	state := c.State()
	state.Horizon = key.horizon
	if key.isAwaited {
		state.Phase = rules.Before
	}
	// A past contest's standings keep all their columns, or its ranks would change.
	if state.Rules == rules.Practice && key.view == rules.PublicView {
		return c.withoutWithheld(state)
	}
	return state
}

func (c *Contest) renew(key standingsKey, cache *standingsCache) (*Standings, error) {
	latest := cache.latest.Load()
	hasSameClock := latest.hasClockOf(key, c.stateFor(key))
	if hasSameClock && time.Since(latest.at) < latest.lag {
		return latest.Standings, nil
	}
	participants, rosterVersion, err := c.participants()
	if err != nil {
		return nil, err
	}
	c.mu.Lock()
	next := &checkedStandings{
		logVersion:    c.versionFor(key.view),
		rosterVersion: rosterVersion,
		lag:           key.lag(len(participants), len(c.log)),
	}
	c.mu.Unlock()
	if hasSameClock && next.logVersion == latest.logVersion && next.rosterVersion == latest.rosterVersion {
		next.Standings = latest.Standings
	} else {
		next.Standings = c.rank(key, participants)
	}
	next.at = time.Now()
	cache.latest.Store(next)
	return next.Standings, nil
}

// allowedLag lets a large contest be ranked at most a few times a second. A small one's standings are never behind.
// It counts a participant as an entry.
func allowedLag(entries int) time.Duration {
	const (
		maxWithoutLag         = 2000
		entriesPerMillisecond = 50
		maxLag                = 2 * time.Second
	)
	if entries <= maxWithoutLag {
		return 0
	}
	return min(maxLag, time.Duration(entries/entriesPerMillisecond)*time.Millisecond)
}
