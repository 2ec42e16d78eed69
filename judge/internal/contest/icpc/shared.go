package icpc

import (
	"cmp"
	"encoding/json"
	"time"

	"queenside/judge/internal/base/memo"
	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/contest/rules"
	"queenside/judge/internal/model/result"
)

// Shared is what all readers of one view of the standings get.
type Shared struct {
	*Layer
	facts Facts
	rows  []rules.Row
	// reached has the minute at which each cell came to have its score.
	reached map[cellKey]int
	// boards has the rows of the scoreboard, by group.
	boards memo.Map[string, json.RawMessage]
}

type cellKey struct {
	account int64
	problem string
}

// ForJury returns the layer that hides nothing.
func (f Facts) ForJury(casesOf CasesOf) *Shared {
	shared, tallies := f.share(rules.JuryView)
	for _, tally := range tallies {
		s := asRanked(f.Submissions, tally)
		shared.add(Submissions, numberID(s.ID), encode(f.Submission(s)))
		if s.Verdict == "" {
			continue
		}
		cases := casesOf(s.Judging)
		judged := f.juryJudgement(s, tally, cases)
		shared.add(Judgements, judged.ID, encode(judged)).runs = runsOf(judged, cases, func(Case) bool { return true })
	}
	return shared
}

// ForPublic returns the layer that tells no more than the public standings do.
func (f Facts) ForPublic() *Shared {
	if f.HasOpenWindow(f.Now) || f.PhaseAt(f.Now) == rules.Before {
		return f.WithoutResults()
	}
	shared, tallies := f.share(rules.PublicView)
	for _, tally := range tallies {
		s := asRanked(f.Submissions, tally)
		leavesNoTrace := tally.WasSolved
		if f.Rules == rules.OI {
			leavesNoTrace = tally.IsReplaced && !tally.IsPending
		}
		if leavesNoTrace {
			continue
		}
		shared.add(Submissions, numberID(s.ID), encode(f.publicSubmission(s))).owner = s.Account
		if !tally.IsPending {
			judged := f.publicJudgement(s, tally)
			shared.add(Judgements, judged.ID, encode(judged)).owner = s.Account
		}
	}
	return shared
}

// WithoutResults returns the layer for those who may be behind others in the contest. It names no problem.
func (f Facts) WithoutResults() *Shared {
	blank := f
	blank.Tasks, blank.Submissions = nil, nil
	shared, _ := blank.share(rules.PublicView)
	shared.facts = f
	return shared
}

// asRanked returns a tally's submission as if all had started together, which is the only way that clients know.
func asRanked(submissions []record.Submission, tally rules.Tally) record.Submission {
	s := submissions[tally.Index]
	s.Judged.At = s.Judged.At.Add(tally.At.Sub(s.At))
	s.At = tally.At
	return s
}

func cellOf(s record.Submission) cellKey { return cellKey{account: s.Account, problem: s.Problem} }

// share returns a layer that has the teams and the awards, and the tallies of the submissions that it still lacks.
func (f Facts) share(view rules.View) (*Shared, []rules.Tally) {
	log := logOf(f.Submissions)
	tallies := f.Tallies(f.Participants, log, f.Now, view)
	shared := &Shared{
		Layer:   newLayer(),
		facts:   f,
		rows:    f.Standings(f.Participants, log, f.Now, view),
		reached: f.minutesReached(tallies),
	}
	for _, p := range f.Participants {
		shared.addTeam(p)
	}
	for _, a := range AwardsOf(f.Contest, f.Tasks, shared.rows) {
		shared.add(Awards, a.ID, encode(a.describe()))
	}
	return shared, tallies
}

func (f Facts) minutesReached(tallies []rules.Tally) map[cellKey]int {
	reached := map[cellKey]int{}
	scores := map[cellKey]result.Points{}
	for _, tally := range tallies {
		if cell := cellOf(f.Submissions[tally.Index]); tally.Score.Cmp(scores[cell]) != 0 {
			scores[cell] = tally.Score
			reached[cell] = int(tally.At.Sub(f.start()) / time.Minute)
		}
	}
	return reached
}

// addTeam hides an unofficial one, since each row of a scoreboard must have a rank.
func (l *Layer) addTeam(p rules.Participant) {
	described := team{
		ID:       numberID(p.ID),
		Name:     teamName(p),
		Label:    p.Account,
		GroupIDs: []string{},
		Hidden:   p.Unofficial,
	}
	if p.Group != "" {
		id := groupID(p.Group)
		l.add(Groups, id, encode(named{ID: id, Name: p.Group}))
		described.GroupIDs = []string{id}
	}
	if p.Organisation != "" {
		id := organizationID(p.Organisation)
		l.add(Organizations, id, encode(named{ID: id, Name: p.Organisation}))
		described.OrganizationID = &id
	}
	l.add(Teams, described.ID, encode(described))
}

func teamName(p rules.Participant) string { return cmp.Or(p.Name, p.Account) }
