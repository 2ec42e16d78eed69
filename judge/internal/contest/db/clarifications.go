package db

import (
	"queenside/judge/internal/contest/record"
)

// AddQuestion stores a contestant's, with the receipt of the request.
func (d *Contest) AddQuestion(c record.Clarification, receipt record.Receipt) error {
	return d.write(func(t *transaction) {
		t.addClarification(c)
		t.addReceipt(c.Asker.ID, receipt)
	})
}

// AddAnnouncement stores one, with its notice and the receipt of the request.
func (d *Contest) AddAnnouncement(c record.Clarification, receipt record.Receipt, action record.Action) error {
	return d.write(func(t *transaction) {
		c.ID = t.addClarification(c)
		t.addReceipt(c.Asker.ID, receipt)
		t.renewNotice(c, record.Notice{Kind: record.Announced, At: c.At})
		t.log(action.With("id", c.ID))
	})
}

func (t *transaction) addClarification(c record.Clarification) (id int64) {
	const insert = `INSERT INTO clarifications (contest, account, problem, question, answer, public, at, revision)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?)`
	return t.exec(insert,
		t.contest, c.Asker.ID, c.Problem, c.Question, c.Answer, c.Public, c.At.UnixMilli(), c.Revision).lastID
}

// Revise stores the next revision of a clarification. It returns ErrNotFound if somebody else has just done so.
func (d *Contest) Revise(c record.Clarification, notices []record.Notice, action record.Action) error {
	const update = `UPDATE clarifications SET revision = ?1, answer = ?2, public = ?3, withdrawn = ?4, jury = ?5,
		answered = ?6 WHERE id = ?7 AND revision = ?1 - 1`
	return d.write(func(t *transaction) {
		t.mustChange(update,
			c.Revision, c.Answer, c.Public, c.IsWithdrawn, c.Answered.By, c.Answered.At.UnixMilli(), c.ID)
		for _, notice := range notices {
			t.renewNotice(c, notice)
		}
		t.log(action)
	})
}

// Reader is somebody who reads clarifications: the jury all of them, and others their own and the public ones.
type Reader struct {
	record.Account
	// SeesProblems lets in those that are about a problem.
	SeesProblems bool
	// HasYetToStart keeps others' questions out, which may be about a problem although they name none.
	HasYetToStart bool
	// Withheld has the ids of problems of which they are told nothing.
	Withheld []string
}

// reach is 2 for all that is public, 1 for what names no problem, and 0 for only the announcements among that.
func (r Reader) reach() int {
	switch {
	case r.SeesProblems:
		return 2
	case r.HasYetToStart:
		return 0
	}
	return 1
}

// selectClarifications takes whether the reader is of the jury.
const selectClarifications = `SELECT
	c.id, a.id, a.name, c.problem, c.question, iif(?1 OR NOT c.withdrawn, c.answer, ''),
	c.public, c.at, c.jury, c.answered, c.revision, c.withdrawn
	FROM clarifications c JOIN accounts a ON a.id = c.account`

func clarificationFields(c *record.Clarification) []any {
	return []any{
		&c.ID, &c.Asker.ID, &c.Asker.Name, &c.Problem, &c.Question, &c.Answer, &c.Public, asMillis{&c.At},
		&c.Answered.By, asMillis{&c.Answered.At}, &c.Revision, &c.IsWithdrawn,
	}
}

// Clarifications returns those that a reader may see: the open ones first, and then the latest to change. Unless
// problem is empty, they are only those about it.
func (d *Contest) Clarifications(r Reader, problem string) ([]record.Clarification, error) {
	const query = selectClarifications + `
		WHERE (?1 OR (c.public OR c.account = ?2)
			AND (?3 = 2 OR c.problem = '' AND (?3 = 1 OR c.question = '' OR c.account = ?2)))
		AND ?4 IN ('', c.problem) AND c.contest = ?5
		AND NOT EXISTS (SELECT 1 FROM json_each(?6) WHERE value = c.problem)
		ORDER BY c.answer != '', coalesce(c.answered, c.at) DESC, c.id DESC LIMIT 1000`
	return all(d, clarificationFields, query, r.IsJury(), r.ID, r.reach(), problem, d.id, asJSON{r.Withheld})
}

// Clarification returns one as the jury sees it.
func (d *Contest) Clarification(id int64) (record.Clarification, error) {
	const isForJury = true
	const query = selectClarifications + " WHERE c.id = ?2 AND c.contest = ?3"
	return one(d, clarificationFields, query, isForJury, id, d.id)
}

// OpenQuestions counts those that have no answer.
func (d *Contest) OpenQuestions() (int, error) {
	return one(d, itself[int], "SELECT count(*) FROM clarifications WHERE answer = '' AND contest = ?", d.id)
}
