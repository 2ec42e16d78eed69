package service

import (
	"slices"
	"sync"

	"queenside/judge/internal/contest/rules"
)

// roster remembers a contest's participants, for all views of its standings.
type roster struct {
	mu              sync.Mutex
	participants    []rules.Participant
	accountsVersion int64
	setup           *setup
	site            siteKind
	absences        Absences
	// version rises whenever the participants differ.
	version int64
}

// participants follows the accounts, which another process may change. The caller must not change the slice.
func (c *Contest) participants() (_ []rules.Participant, version int64, _ error) {
	r := &c.roster
	r.mu.Lock()
	defer r.mu.Unlock()
	present, site := c.setup.Load(), c.site.kind()
	accountsVersion, err := c.db.AccountsVersion()
	if err != nil || accountsVersion == r.accountsVersion && present == r.setup && site == r.site {
		return r.participants, r.version, err
	}
	members, err := c.db.Members()
	if err != nil {
		return nil, 0, err
	}
	participants, absences := participantsAmong(members, present.rules, site)
	if !slices.Equal(participants, r.participants) {
		r.participants = participants
		r.version++
	}
	r.accountsVersion, r.setup, r.site = accountsVersion, present, site
	r.absences = absences
	return r.participants, r.version, nil
}
