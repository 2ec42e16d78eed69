package db

import (
	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/contest/rules"
)

// Clock returns the history of the jury's changes.
func (d *DB) Clock() (rules.Clock, error) {
	return one(d, itsJSON[rules.Clock], "SELECT (SELECT value FROM settings WHERE name = 'clock')")
}

// SetClock stores the jury's changes with their history. A notice replaces the earlier one of the end, and without a
// kind leaves none.
func (d *DB) SetClock(clock rules.Clock, changes rules.Changes, notice *record.Notice, actions ...record.Action) error {
	return d.write(func(t *transaction) {
		t.exec("REPLACE INTO settings VALUES ('clock', ?), ('changes', ?)", asJSON{clock}, asJSON{changes})
		if notice != nil {
			t.renewNoticeOfEnd(*notice)
		}
		t.log(actions...)
	})
}
