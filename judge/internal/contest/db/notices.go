package db

import (
	"database/sql"
	"time"

	"queenside/judge/internal/contest/record"
)

// renewNotice replaces the one that the same readers had on a clarification. Without a kind, it leaves them none.
func (t *transaction) renewNotice(c record.Clarification, n record.Notice) {
	const insert = "INSERT INTO notices (contest, kind, at, problem, clarification, asker) VALUES (?, ?, ?, ?, ?, ?)"
	asker := sql.NullInt64{Int64: c.Asker.ID, Valid: n.IsForAsker}
	t.exec("DELETE FROM notices WHERE clarification = ? AND asker IS ?", c.ID, asker)
	if n.Kind != "" {
		t.exec(insert, t.contest, n.Kind, n.At.UnixMilli(), c.Problem, c.ID, asker)
	}
}

const insertNotice = "INSERT INTO notices (contest, kind, at, problem) VALUES (?, ?, ?, ?)"

func (t *transaction) renewNoticeOfEnd(n record.Notice) {
	t.exec("DELETE FROM notices WHERE contest = ? AND kind = ?", t.contest, record.EndMoved)
	if n.Kind != "" {
		t.exec(insertNotice, t.contest, n.Kind, n.At.UnixMilli(), "")
	}
}

// noticeOwners tells the owners of some submissions of what the jury has done to those.
func (t *transaction) noticeOwners(kind record.NoticeKind, at time.Time, submissions ...int64) {
	const insert = `INSERT INTO notices (contest, kind, at, problem, submission, asker)
		SELECT contest, ?, ?, problem, id, account FROM submissions WHERE id = ?`
	for _, id := range submissions {
		t.exec(insert, kind, at.UnixMilli(), id)
	}
}

// fromUnread takes what unreadArguments returns. A statement that was mended before the start, as in a rehearsal, is no
// news. The notice of the end goes when its contest does.
const fromUnread = ` FROM notices n LEFT JOIN clarifications c ON c.id = n.clarification
	WHERE n.contest = ?4 AND (n.asker = ?1 OR n.asker IS NULL AND c.account IS NOT ?1)
	AND (?2 = 2 OR n.problem = '' AND (?2 = 1 OR n.asker = ?1 OR coalesce(c.question, '') = ''))
	AND (c.id IS NOT NULL OR n.kind = '` + string(record.EndMoved) + `' OR n.at >= ?3)
	AND NOT EXISTS (SELECT 1 FROM notices_read WHERE notice = n.id AND account = ?1)
	AND NOT EXISTS (SELECT 1 FROM json_each(?5) WHERE value = n.problem)`

func (d *Contest) unreadArguments(r Reader, start time.Time, further ...any) []any {
	return append([]any{r.ID, r.reach(), start.UnixMilli(), d.id, asJSON{r.Withheld}}, further...)
}

// CountUnread counts a contestant's notices.
func (d *Contest) CountUnread(r Reader, start time.Time) (int, error) {
	return one(d, itself[int], "SELECT count(*)"+fromUnread, d.unreadArguments(r, start)...)
}

// Unread returns the newest of a contestant's notices.
func (d *Contest) Unread(r Reader, start time.Time, limit int) ([]record.Notice, error) {
	const isShown = "(c.public OR c.account = ?1) AND NOT c.withdrawn"
	const query = `SELECT n.id, n.kind, n.at, n.problem, coalesce(c.id, 0), n.asker IS NOT NULL,
		coalesce(n.submission, 0), iif(` + isShown + `, c.question, ''),
		iif(` + isShown + `, c.answer, '')` + fromUnread + `
		ORDER BY n.id DESC LIMIT ?6 + 0` // With a bare parameter there, SQLite plans it again for each use.
	fields := func(n *record.Notice) []any {
		return []any{
			&n.ID, &n.Kind, asMillis{&n.At}, &n.Problem, &n.Clarification, &n.IsForAsker,
			&n.Submission, &n.Question, &n.Answer,
		}
	}
	return all(d, fields, query, d.unreadArguments(r, start, limit)...)
}

// MarkRead passes over a notice that has been replaced, or that is not the reader's.
func (d *Contest) MarkRead(r Reader, start time.Time, notices []int64) error {
	const insert = "INSERT INTO notices_read (notice, account) SELECT n.id, ?1" + fromUnread + `
		AND n.id IN (SELECT value FROM json_each(?6))`
	return d.exec(insert, d.unreadArguments(r, start, asJSON{notices})...)
}

// Statement returns the digest of what a problem's page last showed, or "".
func (d *Contest) Statement(problem string) (digest string, _ error) {
	const query = "SELECT coalesce((SELECT digest FROM shown_statements WHERE contest = ? AND problem = ?), '')"
	return one(d, itself[string], query, d.id, problem)
}

const replaceStatement = "REPLACE INTO shown_statements VALUES (?, ?, ?)"

// SetStatement stores the digest of a page that is no news to anybody.
func (d *Contest) SetStatement(problem, digest string) error {
	return d.exec(replaceStatement, d.id, problem, digest)
}

// MendStatement stores the digest, and gives everybody a notice.
func (d *Contest) MendStatement(problem, digest string, at time.Time) error {
	const dropEarlier = "DELETE FROM notices WHERE contest = ? AND kind = ? AND problem = ?"
	return d.write(func(t *transaction) {
		t.exec(replaceStatement, d.id, problem, digest)
		t.exec(dropEarlier, d.id, record.StatementMended, problem)
		t.exec(insertNotice, d.id, record.StatementMended, at.UnixMilli(), problem)
	})
}
