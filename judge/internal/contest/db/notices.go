package db

import (
	"database/sql"
	"time"

	"queenside/judge/internal/contest/record"
)

// renewNotice replaces the one that the same readers had on a clarification. Without a kind, it leaves them none.
func (t *transaction) renewNotice(c record.Clarification, n record.Notice) {
	const insert = "INSERT INTO notices (kind, at, problem, clarification, asker) VALUES (?, ?, ?, ?, ?)"
	asker := sql.NullInt64{Int64: c.Asker.ID, Valid: n.IsForAsker}
	t.exec("DELETE FROM notices WHERE clarification = ? AND asker IS ?", c.ID, asker)
	if n.Kind != "" {
		t.exec(insert, n.Kind, n.At.UnixMilli(), c.Problem, c.ID, asker)
	}
}

func (t *transaction) renewNoticeOfEnd(n record.Notice) {
	t.exec("DELETE FROM notices WHERE kind = ?", record.EndMoved)
	if n.Kind != "" {
		t.exec("INSERT INTO notices (kind, at, problem) VALUES (?, ?, '')", n.Kind, n.At.UnixMilli())
	}
}

// noticeOwners tells the owners of some submissions of what the jury has done to those.
func (t *transaction) noticeOwners(kind record.NoticeKind, at time.Time, submissions ...int64) {
	const insert = `INSERT INTO notices (kind, at, problem, submission, asker)
		SELECT ?, ?, problem, id, account FROM submissions WHERE id = ?`
	for _, id := range submissions {
		t.exec(insert, kind, at.UnixMilli(), id)
	}
}

// fromUnread takes the reader's id, whether they see the problems, and the contest's start. A statement that was
// mended before that, as in a rehearsal, is no news. The notice of the end goes when its contest does.
const fromUnread = ` FROM notices n LEFT JOIN clarifications c ON c.id = n.clarification
	WHERE (n.asker = ?1 OR n.asker IS NULL AND c.account IS NOT ?1)
	AND (?2 OR n.problem = '') AND (c.id IS NOT NULL OR n.kind = '` + string(record.EndMoved) + `' OR n.at >= ?3)
	AND NOT EXISTS (SELECT 1 FROM notices_read WHERE notice = n.id AND account = ?1)`

// CountUnread counts a contestant's notices.
func (d *DB) CountUnread(r Reader, start time.Time) (int, error) {
	return one(d, itself[int], "SELECT count(*)"+fromUnread, r.ID, r.SeesProblems, start.UnixMilli())
}

// Unread returns the newest of a contestant's notices.
func (d *DB) Unread(r Reader, start time.Time, limit int) ([]record.Notice, error) {
	const isShown = "(c.public OR c.account = ?1) AND NOT c.withdrawn"
	const query = `SELECT n.id, n.kind, n.at, n.problem, coalesce(c.id, 0), n.asker IS NOT NULL,
		coalesce(n.submission, 0), iif(` + isShown + `, c.question, ''),
		iif(` + isShown + `, c.answer, '')` + fromUnread + `
		ORDER BY n.id DESC LIMIT ?4`
	fields := func(n *record.Notice) []any {
		return []any{
			&n.ID, &n.Kind, asMillis{&n.At}, &n.Problem, &n.Clarification, &n.IsForAsker,
			&n.Submission, &n.Question, &n.Answer,
		}
	}
	return all(d, fields, query, r.ID, r.SeesProblems, start.UnixMilli(), limit)
}

// MarkRead passes over a notice that has been replaced, or that is not the reader's.
func (d *DB) MarkRead(r Reader, start time.Time, notices []int64) error {
	const insert = "INSERT INTO notices_read (notice, account) SELECT n.id, ?1" + fromUnread + `
		AND n.id IN (SELECT value FROM json_each(?4))`
	return d.exec(insert, r.ID, r.SeesProblems, start.UnixMilli(), asJSON{notices})
}

// Statement returns the digest of what a problem's page last showed, or "".
func (d *DB) Statement(problem string) (digest string, _ error) {
	return one(d, itself[string], "SELECT coalesce((SELECT digest FROM statements WHERE problem = ?), '')", problem)
}

const replaceStatement = "REPLACE INTO statements VALUES (?, ?)"

// SetStatement stores the digest of a page that is no news to anybody.
func (d *DB) SetStatement(problem, digest string) error {
	return d.exec(replaceStatement, problem, digest)
}

// MendStatement stores the digest, and gives everybody a notice.
func (d *DB) MendStatement(problem, digest string, at time.Time) error {
	const insert = "INSERT INTO notices (kind, at, problem) VALUES (?, ?, ?)"
	return d.write(func(t *transaction) {
		t.exec(replaceStatement, problem, digest)
		t.exec("DELETE FROM notices WHERE kind = ? AND problem = ?", record.StatementMended, problem)
		t.exec(insert, record.StatementMended, at.UnixMilli(), problem)
	})
}
