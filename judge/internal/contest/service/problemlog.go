package service

import (
	"maps"
	"slices"

	"queenside/judge/internal/contest/record"
)

// logProblems logs how the problems differ from when they were last logged, which may be before a restart.
// What cannot be logged now is logged with the next change.
func (c *Contest) logProblems(problems []Problem, loadError error) {
	logged, err := c.db.LoggedProblems()
	versions := map[string]record.ProblemVersion{}
	for _, p := range problems {
		versions[p.ID] = record.ProblemVersion{Judging: p.Digest.String(), Statements: p.page.String()}
	}
	var actions []record.Action
	if logged != nil {
		actions = changesOfProblems(logged, versions)
	}
	if loadError != nil && c.setup.Load().faults.Problems == nil {
		actions = append(actions, record.Server.Did(record.ProblemUnreadable, nil))
	}
	if isNews := logged == nil || len(actions) > 0; err == nil && isNews {
		err = c.db.LogProblems(versions, actions...)
	}
	if err != nil {
		c.logger.Error("cannot log a change of the problems", "cause", err)
	}
}

func changesOfProblems(before, after map[string]record.ProblemVersion) (actions []record.Action) {
	logIf := func(happened bool, kind record.ActionKind, id string) {
		if happened {
			actions = append(actions, record.Server.Did(kind, record.Values{"problem": id}))
		}
	}
	for _, id := range slices.Sorted(maps.Keys(before)) {
		now, remains := after[id]
		logIf(!remains, record.ProblemRemoved, id)
		logIf(remains && now.Judging != before[id].Judging, record.ProblemChanged, id)
		logIf(remains && now.Statements != before[id].Statements, record.StatementChanged, id)
	}
	for _, id := range slices.Sorted(maps.Keys(after)) {
		_, wasListed := before[id]
		logIf(!wasListed, record.ProblemAdded, id)
	}
	return actions
}
