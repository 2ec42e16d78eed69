package service

import (
	"slices"
	"sync"

	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/contest/rules"
)

// roster remembers a contest's participants, for all views of its standings.
type roster struct {
	mu              sync.Mutex
	participants    []rules.Participant
	accountsVersion int64
	setup           *setup
	// version rises whenever the participants differ.
	version int64
}

// participants follows the accounts, which another process may change. The caller must not change the slice.
func (c *Contest) participants() (_ []rules.Participant, version int64, _ error) {
	r := &c.roster
	r.mu.Lock()
	defer r.mu.Unlock()
	present := c.setup.Load()
	accountsVersion, err := c.db.AccountsVersion()
	if err != nil || accountsVersion == r.accountsVersion && present == r.setup {
		return r.participants, r.version, err
	}
	accounts, err := c.db.Accounts()
	if err != nil {
		return nil, 0, err
	}
	if participants := participantsAmong(accounts, present.rules); !slices.Equal(participants, r.participants) {
		r.participants = participants
		r.version++
	}
	r.accountsVersion, r.setup = accountsVersion, present
	return r.participants, r.version, nil
}

func participantsAmong(accounts []record.Account, contest rules.Contest) (participants []rules.Participant) {
	for _, a := range accounts {
		if a.Role == record.Contestant && !a.Disabled && contest.Admits(a.Group) {
			participants = append(participants, rules.Participant{
				ID:           a.ID,
				Account:      a.Name,
				Name:         a.FullName,
				Group:        a.Group,
				Organisation: a.Organisation,
				Unofficial:   a.Unofficial,
			})
		}
	}
	return participants
}
