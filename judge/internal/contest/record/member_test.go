package record_test

import (
	"fmt"
	"testing"
	"time"

	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/contest/rules"
)

func TestAPastContestGoesByWhatAccountsWereThen(t *testing.T) {
	contest := rules.Contest{Rules: rules.ICPC, Start: time.Unix(1e9, 0), Duration: time.Hour, Groups: []string{"7A"}}
	during, soon, later := contest.Start, contest.End().Add(time.Hour), contest.End().Add(48*time.Hour)
	in := func(group string) record.Affiliation { return record.Affiliation{Group: group} }
	had := func(a record.Affiliation, until time.Time) []record.FormerAffiliation {
		return []record.FormerAffiliation{{Affiliation: a, Until: until}}
	}
	starred := record.Affiliation{Group: "7a", Unofficial: true}
	for name, test := range map[string]struct {
		now               record.Affiliation
		former            []record.FormerAffiliation
		submitted, joined time.Time
		want              string
	}{
		"stayed":              {now: in("7a"), want: "true true 7a false"},
		"left afterwards":     {now: in("8A"), former: had(in("7A"), soon), want: "true true 7A false"},
		"left before the end": {now: in("8A"), former: had(in("7A"), during), want: "false false 8A false"},
		"came afterwards":     {now: in("7A"), former: had(in("6A"), soon), want: "true false 6A false"},
		"was given a group late": {
			now: in("7A"), former: had(in(""), later), submitted: during, want: "true true 7A false",
		},
		"joined":                   {joined: during, want: "true true  false"},
		"joined for practice":      {joined: soon, submitted: later, want: "true false  false"},
		"starred for the ceremony": {now: starred, former: had(in("7a"), soon), want: "true true 7a true"},
		"starred next term":        {now: starred, former: had(in("7a"), later), want: "true true 7a false"},
	} {
		m := record.Member{Former: test.former, FirstSubmitted: test.submitted, Joined: test.joined}
		m.Affiliation = test.now
		p := m.ParticipantIn(contest)
		got := fmt.Sprintf("%t %t %s %t", m.MayEnter(contest), m.HasRowIn(contest), p.Group, p.Unofficial)
		if got != test.want {
			t.Errorf("one who %s: may enter, has a row, group, unofficial are %s, want %s", name, got, test.want)
		}
	}
}
