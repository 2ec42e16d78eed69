package service

import (
	"math/rand/v2"
	"sync"
	"time"

	"queenside/judge/internal/contest/record"
)

// notifier tells browsers that something has changed for them. It never says what, and never waits for them.
type notifier struct {
	mu        sync.Mutex
	byAccount map[int64]subscribers
	count     int
	// lastTo has when each account was last notified, and lastToAll when everybody was.
	lastTo    map[int64]time.Time
	lastToAll time.Time
}

type subscribers map[*subscriber]bool

type subscriber struct {
	changes chan struct{}
	// isDue says that a signal for everybody is on its way.
	isDue bool
}

// wholeJury stands in for the id of every juror. They are notified of everything.
const wholeJury int64 = 0

// Subscribe returns a channel that signals each change that concerns the user, until stop is called. It has a signal
// from the start if there has been one since some moment.
func (u *User) Subscribe(since time.Time) (changes <-chan struct{}, stop func(), _ error) {
	account := u.account.ID
	switch {
	case u.isVisitor():
		return nil, nil, ErrNoAccount
	case u.account.IsJury():
		account = wholeJury
	}
	return u.contest.notifier.subscribe(account, since)
}

func (n *notifier) subscribe(account int64, since time.Time) (_ <-chan struct{}, stop func(), _ error) {
	const maxPerAccount = 32
	n.mu.Lock()
	defer n.mu.Unlock()
	if account != wholeJury && len(n.byAccount[account]) >= maxPerAccount {
		return nil, nil, Refusef(TooMany, "too many pages are open")
	}
	if n.byAccount == nil {
		n.byAccount = map[int64]subscribers{}
	}
	if n.byAccount[account] == nil {
		n.byAccount[account] = subscribers{}
	}
	s := &subscriber{changes: make(chan struct{}, 1)}
	n.byAccount[account][s] = true
	n.count++
	if !n.lastTo[account].Before(since) || !n.lastToAll.Before(since) {
		signal(s.changes)
	}
	stop = sync.OnceFunc(func() {
		n.mu.Lock()
		defer n.mu.Unlock()
		delete(n.byAccount[account], s)
		n.count--
	})
	return s.changes, stop, nil
}

// notifyAccounts reaches some accounts and the jury, in every contest. Open standings find such a change by themselves.
func (s *Site) notifyAccounts(accounts []record.Account) {
	for _, c := range s.Contests() {
		c.notifier.notify(wholeJury)
		for _, account := range accounts {
			c.notifier.notify(account.ID)
		}
	}
}

// notify reaches one account, and the jury.
func (n *notifier) notify(account int64) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.lastTo == nil {
		n.lastTo = map[int64]time.Time{}
	}
	for _, to := range []int64{account, wholeJury} {
		n.lastTo[to] = time.Now()
		for s := range n.byAccount[to] {
			signal(s.changes)
		}
	}
}

// notifyAll reaches the jury and a room at once. A crowd is told over some seconds, in random order, since each page
// then loads itself again.
func (n *notifier) notifyAll() {
	const (
		maxAtOnce = 200
		perSecond = 200
	)
	n.mu.Lock()
	defer n.mu.Unlock()
	n.lastToAll = time.Now()
	spread := time.Duration(n.count-maxAtOnce) * time.Second / perSecond
	for account, pages := range n.byAccount {
		for s := range pages {
			if spread <= 0 || account == wholeJury {
				signal(s.changes)
			} else if !s.isDue {
				s.isDue = true
				time.AfterFunc(rand.N(spread), func() { n.deliver(s) })
			}
		}
	}
}

func (n *notifier) deliver(s *subscriber) {
	n.mu.Lock()
	defer n.mu.Unlock()
	s.isDue = false
	signal(s.changes)
}

// signal does nothing if an earlier one is still waiting.
func signal(to chan<- struct{}) {
	select {
	case to <- struct{}{}:
	default:
	}
}
