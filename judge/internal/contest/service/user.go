package service

import (
	"time"

	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/contest/rules"
)

// User is one account's access to a contest, for one request. Its methods give only what that account may see, and
// do only what it may do.
type User struct {
	site *Site
	// contest is nil for the pages of the site itself, which have only the accounts and the programme.
	contest *Contest
	account record.Account
	// state is read once, so that all of a response tells of one moment. What the user may see of it is shown.
	state, shown State
	// receipt names the request, if that is to happen once.
	receipt record.Receipt
}

// As returns an account's access to the site, outside any contest. The zero account is a visitor's.
func (s *Site) As(account record.Account) *User {
	state := State{Now: time.Now()}
	return &User{site: s, account: account, state: state, shown: state}
}

// As returns an account's access at this moment. The zero account is a visitor's.
func (c *Contest) As(account record.Account) *User {
	u := &User{site: c.site, contest: c, account: account, state: c.stateSeenBy(account)}
	u.shown = u.state
	switch {
	case !u.seesProblems():
		u.shown.Tasks, u.shown.Problems = nil, nil
	case !account.IsJury():
		u.shown = c.withoutWithheld(u.state)
	}
	return u
}

// Account returns who it is.
func (u *User) Account() record.Account { return u.account }

// State has no problems until they are out, and none that are withheld.
func (u *User) State() State { return u.shown }

// Problem finds a problem by its id or its letter, once the problems are out.
func (u *User) Problem(name string) (Problem, bool) { return u.State().problemCalled(name) }

// isVisitor holds for an outsider too.
func (u *User) isVisitor() bool { return u.account.ID == 0 || u.state.IsOutsider }

func (u *User) seesProblems() bool {
	return u.account.IsJury() || !u.isVisitor() && u.state.Phase != rules.Before
}

// seesVerdicts is about the user's own.
func (u *User) seesVerdicts() bool { return u.account.IsJury() || !u.state.HidesVerdicts(u.state.Now) }

// CheckSeesQueue says why the user may not know how many jobs there are, or returns nil.
func (u *User) CheckSeesQueue() error {
	for _, c := range u.site.Contests() {
		if !c.As(u.account).seesVerdicts() {
			return Refusef(Forbidden, "the length of the queue would tell how long a submission runs")
		}
	}
	return nil
}

func (u *User) stamp() record.Stamp { return record.Stamp{By: u.account.Name, At: u.state.Now} }
