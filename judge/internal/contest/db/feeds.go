package db

// This file has what only the ICPC Contest API needs.

import (
	"time"

	"queenside/judge/internal/contest/icpc"
	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/contest/rules"
)

// Journal returns that of a layer of the event feed.
func (d *Contest) Journal(layer string) (*icpc.Journal, error) {
	const query = "SELECT changes FROM feed_changes WHERE contest = ? AND layer = ? ORDER BY id"
	journal := &icpc.Journal{}
	take := func(changes *[]icpc.Change) { journal.Record(*changes) }
	err := each(d, itsJSON[[]icpc.Change], take, query, d.id, layer)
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

// Counting returns the submissions that are neither void nor practice, the oldest first. There are about so many.
// Equal values are shared, so that a large contest takes little memory.
func (d *Contest) Counting(about int) ([]rules.Entry, []icpc.Detail, error) {
	const query = "SELECT s.id, s.account, s.problem, s.at, j.outcome, s.language, j.id, j.at" +
		fromSubmissions + "WHERE s.contest = ? AND v.submission IS NULL AND NOT s.practice ORDER BY s.id"
	type row struct {
		rules.Entry
		icpc.Detail
	}
	texts, outcomes := map[string]string{}, map[string]rules.Outcome{}
	fields := func(r *row) []any {
		problem := asShared[string]{&r.Problem, texts, readText}
		language := asShared[string]{&r.Language, texts, readText}
		outcome := asShared[rules.Outcome]{&r.Outcome, outcomes, readOutcome}
		return []any{&r.ID, &r.Account, problem, asMillis{&r.At}, outcome, language, &r.Judging, asMillis{&r.JudgedAt}}
	}
	const spare = 100 // for those that come meanwhile
	log, details := make([]rules.Entry, 0, about+spare), make([]icpc.Detail, 0, about+spare)
	add := func(r *row) { log, details = append(log, r.Entry), append(details, r.Detail) }
	err := each(d, fields, add, query, d.id)
	return log, details, err
}

// OpenRejudges counts those that wait for the jury's decision.
func (d *Contest) OpenRejudges() (int, error) {
	const query = "SELECT count(*) FROM rejudges WHERE contest = ? AND state = ?"
	return one(d, itself[int], query, d.id, record.RejudgeOpen)
}
