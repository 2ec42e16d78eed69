package service

// An account that takes no part in a contest is an outsider there, and gets what a visitor gets.

import (
	"errors"
	"slices"

	"queenside/judge/internal/contest/db"
	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/contest/rules"
)

// ErrOutsider refuses what is only for those who take part.
var ErrOutsider = Refusef(Forbidden, "your account does not take part in this contest; ask the organisers")

func (c *Contest) stateSeenBy(account record.Account) State {
	state := c.State()
	if state.IsOutsider = account.ID != 0 && !c.admits(account, state.Contest); state.IsOutsider {
		return state.as(record.Account{})
	}
	return state.as(account)
}

// admits needs the database only for those whose present group does not let them in.
func (c *Contest) admits(account record.Account, contest rules.Contest) bool {
	if account.IsJury() || account.IsAdmittedTo(contest) {
		return true
	}
	member, err := c.db.Member(account.ID)
	if err != nil && !errors.Is(err, db.ErrNotFound) {
		c.logger.Error("cannot tell whether an account takes part", "account", account.Name, "cause", err)
	}
	return err == nil && member.MayEnter(contest)
}

// KnowsOfContest reports whether the user may know of its title and its times.
func (u *User) KnowsOfContest() bool {
	return !u.isVisitor() || u.state.Public || u.state.TakesRegistrations()
}

// OpenContests returns those that take registrations, as a visitor has them.
func (u *User) OpenContests() (open []State) {
	for _, c := range u.site.Contests() {
		if state := c.As(record.Account{}).State(); state.TakesRegistrations() {
			open = append(open, state)
		}
	}
	return open
}

// Absences may be slips in a contest's groups.
type Absences struct {
	// EmptyGroups are listed, but no contestant has them. In a past contest, none had them at the time either.
	EmptyGroups []string
	// Excluded are the names of accounts that have competed, and are not in the standings.
	Excluded []string
}

// participantsAmong keeps those who came after the end only where the contest is all that the site has. Their accounts
// were then made for it.
func participantsAmong(members []record.Member, contest rules.Contest, site siteKind) ([]rules.Participant, Absences) {
	var participants []rules.Participant
	absences := Absences{EmptyGroups: slices.Clone(contest.Groups)}
	for _, m := range members {
		participant := m.ParticipantIn(contest)
		absences.EmptyGroups = slices.DeleteFunc(absences.EmptyGroups, func(group string) bool {
			return rules.SameGroup(group, participant.Group) || rules.SameGroup(group, m.Group)
		})
		cameTooLate := m.IsLatecomer(contest) && !m.HasCompeted(contest) && (site == manyContests || m.Registered)
		switch {
		case cameTooLate:
		case m.HasRowIn(contest):
			participants = append(participants, participant)
		case m.HasCompeted(contest):
			absences.Excluded = append(absences.Excluded, m.Name)
		}
	}
	return participants, absences
}

type siteKind int

const (
	oneContest siteKind = iota
	manyContests
)

func (s *Site) kind() siteKind {
	if len(s.startedContests()) > 1 {
		return manyContests
	}
	return oneContest
}

// Absences returns the present ones.
func (c *Contest) Absences() (Absences, error) {
	_, _, err := c.participants()
	c.roster.mu.Lock()
	defer c.roster.mu.Unlock()
	return c.roster.absences, err
}
