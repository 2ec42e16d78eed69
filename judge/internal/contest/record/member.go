package record

import (
	"cmp"
	"time"

	"queenside/judge/internal/contest/rules"
)

// Member is an account with its history, which decides what part it has in one contest.
type Member struct {
	Account
	Created time.Time
	// Joined is when it registered for the contest, and FirstSubmitted when it first submitted there. Each may be zero.
	Joined, FirstSubmitted time.Time
	// Former has the oldest first.
	Former []FormerAffiliation
}

// FormerAffiliation is what an account had until a change.
type FormerAffiliation struct {
	Affiliation
	Until time.Time
}

// settlingTime lets the jury mark a team as unofficial between the end and the ceremony.
const settlingTime = 24 * time.Hour

// IsGuest reports whether its owner made the account, and the jury has not yet taken it into a group.
func (a Account) IsGuest() bool { return a.Registered && a.Group == "" }

// IsAdmittedTo reports whether the account's present group lets it take part. A guest has to register for each contest.
func (a Account) IsAdmittedTo(contest rules.Contest) bool {
	return !a.IsGuest() && contest.Admits(a.Group)
}

// since returns the account as it was at some time after a contest's end, and as it has been since.
func (m Member) since(contest rules.Contest, after time.Duration) (versions []Account) {
	for _, former := range m.Former {
		if contest.Rules != rules.Practice && former.Until.After(contest.End().Add(after)) {
			version := m.Account
			version.Affiliation = former.Affiliation
			versions = append(versions, version)
		}
	}
	return append(versions, m.Account)
}

// MayEnter reports whether it may use a contest's pages. A past one stays open to those who have left its groups since.
func (m Member) MayEnter(contest rules.Contest) bool {
	for _, version := range m.since(contest, 0) {
		if version.IsAdmittedTo(contest) {
			return true
		}
	}
	return !m.Joined.IsZero()
}

// HasCompeted reports whether it has submitted before a contest's end.
func (m Member) HasCompeted(contest rules.Contest) bool { return isInTime(m.FirstSubmitted, contest) }

// IsLatecomer reports whether it was made when a contest was over.
func (m Member) IsLatecomer(contest rules.Contest) bool {
	return contest.Rules != rules.Practice && !m.Created.Before(contest.End())
}

func isInTime(moment time.Time, contest rules.Contest) bool {
	return !moment.IsZero() && (contest.Rules == rules.Practice || moment.Before(contest.End()))
}

// HasRowIn reports whether it belongs in a contest's standings. Those of a past contest go by the groups at its end.
func (m Member) HasRowIn(contest rules.Contest) bool {
	if m.HasCompeted(contest) {
		return m.MayEnter(contest)
	}
	return isInTime(m.Joined, contest) || m.since(contest, 0)[0].IsAdmittedTo(contest)
}

// ParticipantIn returns it as a contest's standings show it. What it lacked at the time is filled in.
func (m Member) ParticipantIn(contest rules.Contest) rules.Participant {
	settled := m.since(contest, settlingTime)[0]
	var group string
	for _, version := range m.since(contest, 0) {
		group = cmp.Or(group, version.Group)
	}
	return rules.Participant{
		ID:           m.ID,
		Account:      m.Name,
		Name:         m.FullName,
		Group:        group,
		Organisation: cmp.Or(settled.Organisation, m.Organisation),
		Unofficial:   settled.Unofficial,
	}
}
