package service

import (
	"slices"
	"sync"
	"time"

	"queenside/judge/internal/contest/record"
)

// SlipsLife is how long slips are kept, unless their juror is done with them before.
const SlipsLife = time.Hour

// Slips have the secrets that one action has made. They are only in memory, and only for the juror who made them, so
// that a reload or an answer that never arrived loses none.
type Slips struct {
	ID       int64
	At       time.Time
	Accounts []record.Credentials

	juror int64
}

type slipStore struct {
	mu     sync.Mutex
	kept   []Slips
	lastID int64
}

func (j *Jury) keepSlips(made []record.Credentials) (id int64) {
	store := &j.site.slips
	store.mu.Lock()
	defer store.mu.Unlock()
	now := time.Now()
	// An address from before a restart must not come to mean other slips.
	store.lastID = max(store.lastID+1, now.UnixMilli())
	id = store.lastID
	store.kept = append(store.kept, Slips{ID: id, At: now, Accounts: made, juror: j.account.ID})
	time.AfterFunc(SlipsLife, func() { j.ForgetSlips(id) })
	return id
}

// OwnSlips returns those that the juror has made and is not done with.
func (j *Jury) OwnSlips() []Slips {
	store := &j.site.slips
	store.mu.Lock()
	defer store.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(store.kept), func(s Slips) bool { return s.juror != j.account.ID })
}

// Slips returns some of the juror's own.
func (j *Jury) Slips(id int64) (Slips, error) {
	for _, slips := range j.OwnSlips() {
		if slips.ID == id {
			return slips, nil
		}
	}
	return Slips{}, Refusef(NotFound, "these passwords are no longer kept; reset the accounts to get new ones")
}

// ForgetSlips does nothing if they are gone, or another juror's.
func (j *Jury) ForgetSlips(id int64) {
	store := &j.site.slips
	store.mu.Lock()
	defer store.mu.Unlock()
	store.kept = slices.DeleteFunc(store.kept, func(s Slips) bool { return s.ID == id && s.juror == j.account.ID })
}
