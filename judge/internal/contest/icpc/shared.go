package icpc

import (
	"cmp"
	"slices"

	"queenside/judge/internal/base/memo"
	"queenside/judge/internal/contest/rules"
)

// Shared is what all readers of one view of the standings get.
type Shared struct {
	*Layer
	facts Facts
	view  rules.View
	// boards has the rows of the scoreboard, by group.
	boards memo.Map[string, Text]
}

// ForJury returns the layer that hides nothing.
func (f Facts) ForJury(casesOf CasesOf) *Shared {
	shared := f.share(rules.JuryView)
	shared.ledger.detail = jurysDetail
	shared.ledger.tellJudgements(f.hasVerdict, casesOf)
	return shared
}

func (f Facts) hasVerdict(tally rules.Tally) bool { return f.Log[tally.Index].Verdict != "" }

// ForPublic returns the layer that tells no more than the public standings do.
func (f Facts) ForPublic() *Shared {
	if f.HasOpenWindow(f.Now) || f.PhaseAt(f.Now) == rules.Before {
		return f.WithoutResults()
	}
	leavesNoTrace := func(tally rules.Tally) bool {
		if f.Rules == rules.OI {
			return tally.IsReplaced && !tally.IsPending
		}
		return tally.WasSolved
	}
	shared := f.share(rules.PublicView)
	shared.ledger.tallies = slices.DeleteFunc(shared.ledger.tallies, leavesNoTrace)
	isShown := func(tally rules.Tally) bool { return !tally.IsPending }
	shared.ledger.tellJudgements(isShown, func(int64) Cases { return nil })
	return shared
}

// WithoutResults returns the layer for those who may be behind others in the contest. It names no problem.
func (f Facts) WithoutResults() *Shared {
	blank := f
	blank.Tasks, blank.Log, blank.Details = nil, nil, nil
	shared := blank.share(rules.PublicView)
	shared.facts = f
	return shared
}

// share returns a layer that has the teams, the awards and the submissions.
func (f Facts) share(view rules.View) *Shared {
	shared := &Shared{Layer: newLayer(), facts: f, view: view}
	for _, p := range f.Participants {
		shared.addTeam(p)
	}
	for _, a := range AwardsOf(f.Contest, f.Tasks, f.Standings(f.Participants, f.Log, f.Now, view)) {
		shared.add(Awards, a.ID, encode(a.describe()))
	}
	shared.ledger = ledger{facts: f, tallies: f.Tallies(f.Participants, f.Log, f.Now, view)}
	return shared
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
