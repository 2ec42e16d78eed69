package db

import (
	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/contest/rules"
)

// Clock returns the history of the jury's changes.
func (d *Contest) Clock() (rules.Clock, error) {
	return one(d, itsJSON[rules.Clock], "SELECT clock FROM contests WHERE id = ?", d.id)
}

// Changes returns what the jury has changed of the contest.
func (d *Contest) Changes() (rules.Changes, error) {
	return one(d, itsJSON[rules.Changes], "SELECT changes FROM contests WHERE id = ?", d.id)
}

// SetClock stores the jury's changes with their history. A notice replaces the earlier one of the end, and without a
// kind leaves none.
func (d *Contest) SetClock(
	clock rules.Clock, changes rules.Changes, notice *record.Notice, actions ...record.Action,
) error {
	return d.write(func(t *transaction) {
		t.exec("UPDATE contests SET clock = ?, changes = ? WHERE id = ?", asJSON{clock}, asJSON{changes}, d.id)
		if notice != nil {
			t.renewNoticeOfEnd(*notice)
		}
		t.log(actions...)
	})
}
