package service

import (
	"bytes"
	"io"
	"slices"
	"sync"
	"time"

	"queenside/judge/internal/base/memo"
	"queenside/judge/internal/contest/db"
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

	rendered memo.Map[string, []byte]
}

// Rendered returns the standings in some format, which is written only once.
func (s *Standings) Rendered(format string, write func(io.Writer) error) ([]byte, error) {
	return s.rendered.Get(format, func() ([]byte, error) {
		var text bytes.Buffer
		err := write(&text)
		return text.Bytes(), err
	})
}

// Columns returns the problems, of which standings have none before the start.
func (s *Standings) Columns() []Problem {
	if s.Phase == rules.Before {
		return nil
	}
	return s.Tasks
}

// Standings returns the jury's view only to the jury, who may ask for the public one too, for a projector. A visitor
// gets the public one if the contest is public.
func (u *User) Standings(wanted rules.View) (*Standings, error) {
	c := u.contest
	switch {
	case u.isVisitor() && !u.state.Public:
		return nil, ErrNoAccount
	case wanted == rules.JuryView && u.account.IsJury():
		return c.standings(&c.juryStandings, rules.JuryView)
	}
	return c.standings(&c.publicStandings, rules.PublicView)
}

// standingsCache remembers the latest of one view.
type standingsCache struct {
	mu             sync.Mutex
	latest         *Standings
	contestVersion int64
	// Until goodUntil, the latest may be behind the log.
	goodUntil time.Time

	participants    []rules.Participant
	accountsVersion int64
}

// standings are always worked out from the whole log.
func (c *Contest) standings(cache *standingsCache, view rules.View) (*Standings, error) {
	cache.mu.Lock()
	defer cache.mu.Unlock()
	state := c.State()
	// A past contest's standings keep all their columns, or its ranks would change.
	if state.Rules == rules.Practice && view == rules.PublicView {
		state = c.withoutWithheld(state)
	}
	_, hides := state.HiddenFrom(state.Now)
	frozen := hides && view == rules.PublicView
	latest := cache.latest
	hasSameClock := latest != nil && latest.setup == state.setup &&
		latest.Phase == state.Phase && latest.Frozen == frozen && slices.Equal(latest.Problems, state.Problems)
	if hasSameClock && time.Now().Before(cache.goodUntil) {
		return latest, nil
	}

	accountsChanged, err := cache.readParticipants(c.db)
	if err != nil {
		return nil, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if hasSameClock && !accountsChanged && cache.contestVersion == c.version {
		return latest, nil
	}
	rows := state.Standings(cache.participants, c.log, state.Now, view)
	cache.latest = &Standings{State: state, View: view, Rows: rows, Frozen: frozen}
	cache.contestVersion = c.version
	cache.goodUntil = time.Now().Add(allowedLag(len(c.log)))
	return cache.latest, nil
}

// allowedLag lets a large contest be ranked at most a few times a second. A small one's standings are never behind.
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

// readParticipants follows the accounts, which another process may change.
func (cache *standingsCache) readParticipants(database *db.Contest) (changed bool, _ error) {
	version, err := database.AccountsVersion()
	if err != nil || version == cache.accountsVersion {
		return false, err
	}
	participants, err := participantsIn(database)
	if err != nil {
		return false, err
	}
	cache.participants = participants
	cache.accountsVersion = version
	return true, nil
}

func participantsIn(database *db.Contest) (participants []rules.Participant, _ error) {
	accounts, err := database.Accounts()
	for _, a := range accounts {
		if a.Role == record.Contestant && !a.Disabled {
			participants = append(participants, rules.Participant{ID: a.ID, Account: a.Name, Name: a.FullName})
		}
	}
	return participants, err
}
