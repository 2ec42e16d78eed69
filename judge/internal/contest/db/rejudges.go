package db

import (
	"queenside/judge/internal/contest/record"
)

// StartRejudge stores a rejudge of some submissions, and logs it.
func (d *Contest) StartRejudge(r record.Rejudge, submissions []int64, started record.Action) (id int64, _ error) {
	err := d.write(func(t *transaction) { id = t.startRejudge(r, submissions, started) })
	return id, err
}

// RestartRejudge is StartRejudge for one that takes the place of another, which is discarded if it is open.
func (d *Contest) RestartRejudge(
	old int64, r record.Rejudge, submissions []int64, discarded, started record.Action,
) (id int64, _ error) {
	err := d.write(func(t *transaction) {
		t.discardRejudge(old, discarded)
		id = t.startRejudge(r, submissions, started)
	})
	return id, err
}

func (t *transaction) startRejudge(r record.Rejudge, submissions []int64, started record.Action) (id int64) {
	const insertRejudge = `INSERT INTO rejudges (contest, subject, filter, rules, signatures, jury, at)
		VALUES (?, ?, ?, ?, ?, ?, ?)`
	const insertJudgings = `INSERT INTO judgings (submission, rejudge, replaces)
		SELECT id, ?, judging FROM submissions WHERE id IN (SELECT value FROM json_each(?)) ORDER BY id`
	id = t.exec(insertRejudge, t.contest, r.Subject, asJSON{r.Filter}, r.Rules, asJSON{r.Signatures},
		started.Name, started.At.UnixMilli()).lastID
	t.mustChange(insertJudgings, id, asJSON{submissions})
	t.log(started.With("rejudge", id))
	return id
}

// isEffective holds for a result j of a rejudge r that applying would make count for the submission s, or did.
// A judge error replaces nothing, and neither does an older result a newer one.
const isEffective = `iif(r.state IN ('applied', 'undone'), j.applied, j.verdict NOT IN ('', 'JE') AND j.id > s.judging)`

const selectRejudges = `SELECT
	r.id, r.subject, r.filter, r.state, r.rules, r.signatures, r.jury, r.at, r.decided_by, r.decided_at,
	count(j.id), count(nullif(j.verdict, '')), count(iif(j.verdict = 'JE', 1, NULL)),
	count(iif(` + isEffective + `, 1, NULL))
	FROM rejudges r
	LEFT JOIN judgings j ON j.rejudge = r.id
	LEFT JOIN submissions s ON s.id = j.submission `

func rejudgeFields(r *record.Rejudge) []any {
	return []any{
		&r.ID, &r.Subject, asJSON{&r.Filter}, &r.State, &r.Rules, asJSON{&r.Signatures},
		&r.Started.By, asMillis{&r.Started.At}, &r.Decided.By, asMillis{&r.Decided.At},
		&r.Total, &r.Done, &r.Failed, &r.Effective,
	}
}

// Rejudges returns the latest.
func (d *Contest) Rejudges() ([]record.Rejudge, error) {
	const latest = `WHERE r.id IN (SELECT id FROM rejudges WHERE contest = ? ORDER BY id DESC LIMIT 20)
		GROUP BY r.id ORDER BY r.id DESC`
	return all(d, rejudgeFields, selectRejudges+latest, d.id)
}

// Rejudge returns one.
func (d *Contest) Rejudge(id int64) (record.Rejudge, error) {
	return one(d, rejudgeFields, selectRejudges+"WHERE r.id = ? AND r.contest = ? GROUP BY r.id", id, d.id)
}

// fromResults joins each of a rejudge's results to the one that it is compared with.
const fromResults = `
	FROM rejudges r
	JOIN judgings j ON j.rejudge = r.id AND j.verdict != ''
	JOIN submissions s ON s.id = j.submission
	JOIN judgings old ON old.id = iif(j.applied, j.replaces, s.judging)
	JOIN accounts a ON a.id = s.account
	WHERE r.id = ? `

const (
	selectRejudged = "SELECT s.id, a.name, s.problem, old.id, j.id, old.outcome, j.outcome, j.id = s.judging, " +
		isEffective + fromResults
	isDifference = "(" + isEffective + " AND j.outcome != old.outcome)"
)

func rejudgedFields(r *record.Rejudged) []any {
	return []any{
		&r.Submission, &r.AccountName, &r.Problem, &r.OldJudging, &r.NewJudging, asJSON{&r.Old}, asJSON{&r.New},
		&r.Counts, &r.IsEffective,
	}
}

// Differences returns the results that applying a rejudge would change, or else those that it did.
func (d *Contest) Differences(id int64) ([]record.Rejudged, error) {
	return all(d, rejudgedFields, selectRejudged+"AND "+isDifference+" ORDER BY s.id", id)
}

// OtherResults returns some of a rejudge's results that are no differences. Those that are left out come first.
func (d *Contest) OtherResults(id int64, limit int) ([]record.Rejudged, error) {
	const query = selectRejudged + "AND NOT " + isDifference + " ORDER BY " + isEffective + ", s.id LIMIT ?"
	return all(d, rejudgedFields, query, id, limit)
}

// JudgedUnder returns the conditions of a rejudge's effective results, each once. Only a submission's problem,
// language, digest and CutShort are filled in.
func (d *Contest) JudgedUnder(id int64) ([]record.Submission, error) {
	const query = "SELECT DISTINCT s.problem, s.language, j.digest, j.cut_short" + fromResults + "AND " + isEffective
	fields := func(s *record.Submission) []any { return []any{&s.Problem, &s.Language, &s.Digest, &s.CutShort} }
	return all(d, fields, query, id)
}

// Replaced returns the results that undoing a rejudge would bring back. Only a submission's problem, digest and
// CutShort are filled in.
func (d *Contest) Replaced(id int64) ([]record.Submission, error) {
	const query = "SELECT s.problem, old.digest, old.cut_short" + fromResults + "AND j.id = s.judging"
	fields := func(s *record.Submission) []any { return []any{&s.Problem, &s.Digest, &s.CutShort} }
	return all(d, fields, query, id)
}

// LaterRejudges returns the applied rejudges that have a newer result than this one for some submission of it, the
// latest first. For one that is itself applied, only the results that it made count are looked at.
func (d *Contest) LaterRejudges(id int64) ([]int64, error) {
	const query = `SELECT DISTINCT later.id
		FROM rejudges r
		JOIN judgings j ON j.rejudge = r.id AND (j.applied OR r.state = 'open')
		JOIN judgings newer ON newer.submission = j.submission AND newer.id > j.id AND newer.applied
		JOIN rejudges later ON later.id = newer.rejudge AND later.state = 'applied'
		WHERE r.id = ? ORDER BY later.id DESC`
	return all(d, itself[int64], query, id)
}

// SubmissionsOf returns those that a rejudge has judgings for, as far as they are to some problems.
func (d *Contest) SubmissionsOf(rejudge int64, problems []string) ([]int64, error) {
	const query = `SELECT s.id FROM judgings j JOIN submissions s ON s.id = j.submission
		WHERE j.rejudge = ? AND s.problem IN (SELECT value FROM json_each(?))`
	return all(d, itself[int64], query, rejudge, asJSON{problems})
}

const changeState = "UPDATE rejudges SET state = ?, decided_by = ?, decided_at = ? WHERE id = ? AND state = ?"

// ApplyRejudge makes its effective results count, all at once. It returns ErrNotFound unless the rejudge is open.
// The owners of the noticed submissions are told.
func (d *Contest) ApplyRejudge(id int64, noticed []int64, applied record.Action) error {
	const markJudgings = `UPDATE judgings AS j SET applied = 1, replaces = s.judging
		FROM submissions s, rejudges r
		WHERE r.id = ? AND j.rejudge = r.id AND s.id = j.submission AND ` + isEffective
	const switchJudgings = `UPDATE submissions SET judging = j.id FROM judgings j
		WHERE j.rejudge = ? AND j.applied AND j.submission = submissions.id`
	return d.write(func(t *transaction) {
		t.exec(markJudgings, id)
		t.mustChange(changeState, record.RejudgeApplied, applied.Name, applied.At.UnixMilli(), id, record.RejudgeOpen)
		t.exec(switchJudgings, id)
		t.noticeOwners(record.ResultChanged, applied.At, noticed...)
		t.log(applied)
	})
}

// UndoRejudge makes the results count again that it replaced. It returns ErrNotFound unless the rejudge is applied.
// The owners of the noticed submissions are told.
func (d *Contest) UndoRejudge(id int64, noticed []int64, undone record.Action) error {
	const switchBack = `UPDATE submissions SET judging = j.replaces FROM judgings j
		WHERE j.rejudge = ? AND j.id = submissions.judging`
	return d.write(func(t *transaction) {
		t.mustChange(changeState, record.RejudgeUndone, undone.Name, undone.At.UnixMilli(), id, record.RejudgeApplied)
		t.exec(switchBack, id)
		t.noticeOwners(record.ResultChanged, undone.At, noticed...)
		t.log(undone)
	})
}

// DiscardRejudge drops the work that it has left. It does nothing unless the rejudge is open.
func (d *Contest) DiscardRejudge(id int64, discarded record.Action) error {
	return d.write(func(t *transaction) { t.discardRejudge(id, discarded) })
}

func (t *transaction) discardRejudge(id int64, discarded record.Action) {
	at := discarded.At.UnixMilli()
	if t.exec(changeState, record.RejudgeDiscarded, discarded.Name, at, id, record.RejudgeOpen).rows == 0 {
		return
	}
	t.exec("DELETE FROM judgings WHERE rejudge = ? AND verdict = ''", id)
	t.log(discarded)
}
