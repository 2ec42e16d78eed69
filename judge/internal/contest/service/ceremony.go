package service

import (
	"slices"

	"queenside/judge/internal/contest/rules"
)

// Ceremony returns the steps from the frozen standings to the final ones. It stores nothing, and tells nobody.
func (j *Jury) Ceremony() (rules.Ceremony, error) {
	if j.state.Phase != rules.Over {
		return rules.Ceremony{}, Refusef(Conflict, "the ceremony can begin once the contest is over")
	}
	c := j.contest
	participants, _, err := c.participants()
	if err != nil {
		return rules.Ceremony{}, err
	}
	var log []rules.Entry
	c.withLog(func(lent []rules.Entry) { log = slices.Clone(lent) }) // The standings need not wait for the steps.
	return j.state.Ceremony(participants, log), nil
}
