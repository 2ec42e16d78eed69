package db

// This file has what only the ICPC Contest API needs.

import (
	"time"

	"queenside/judge/internal/contest/icpc"
	"queenside/judge/internal/contest/record"
)

// Journal returns that of a layer of the event feed.
func (d *Contest) Journal(layer string) (*icpc.Journal, error) {
	const query = "SELECT changes FROM feed_changes WHERE contest = ? AND layer = ? ORDER BY id"
	stored, err := all(d, itsJSON[[]icpc.Change], query, d.id, layer)
	journal := &icpc.Journal{}
	for _, changes := range stored {
		journal.Record(changes)
	}
	return journal, err
}

// AddToJournal stores some changes to a layer.
func (d *Contest) AddToJournal(layer string, changes []icpc.Change) error {
	// They are encoded first, since others wait for the transaction.
	text, err := asJSON{changes}.Value()
	if err != nil {
		return err
	}
	return d.exec("INSERT INTO feed_changes (contest, layer, changes) VALUES (?, ?, ?)", d.id, layer, text)
}

// Finalization returns the jury's latest, or the zero one.
func (d *Contest) Finalization() (record.Finalization, error) {
	return one(d, itsJSON[record.Finalization], "SELECT finalization FROM contests WHERE id = ?", d.id)
}

// SetFinalization takes one back if it is given the zero one.
func (d *Contest) SetFinalization(f record.Finalization, action record.Action) error {
	return d.write(func(t *transaction) {
		t.exec("UPDATE contests SET finalization = ? WHERE id = ?", asJSON{f}, d.id)
		t.log(action)
	})
}

// ClarificationsVersion rises with each new one, and with each change to one.
func (d *Contest) ClarificationsVersion() (int64, error) {
	return one(d, itself[int64], "SELECT coalesce(sum(revision + 1), 0) FROM clarifications WHERE contest = ?", d.id)
}

// AllClarifications returns them as the jury sees them, the oldest first.
func (d *Contest) AllClarifications() ([]record.Clarification, error) {
	const isForJury = true
	return all(d, clarificationFields, selectClarifications+" WHERE c.contest = ?2 ORDER BY c.id", isForJury, d.id)
}

// QuestionAt returns the one that an account asked at a moment.
func (d *Contest) QuestionAt(asker int64, at time.Time) (record.Clarification, error) {
	const isForJury = false
	const query = selectClarifications + " WHERE c.contest = ?2 AND c.account = ?3 AND c.at = ?4 ORDER BY c.id DESC"
	return one(d, clarificationFields, query, isForJury, d.id, asker, at.UnixMilli())
}

// Counting returns the submissions that are neither void nor practice, the oldest first.
func (d *Contest) Counting() ([]record.Submission, error) {
	const query = selectSubmissions + "WHERE s.contest = ? AND v.submission IS NULL AND NOT s.practice ORDER BY s.id"
	return all(d, submissionFields, query, d.id)
}

// OpenRejudges counts those that wait for the jury's decision.
func (d *Contest) OpenRejudges() (int, error) {
	const query = "SELECT count(*) FROM rejudges WHERE contest = ? AND state = ?"
	return one(d, itself[int], query, d.id, record.RejudgeOpen)
}
