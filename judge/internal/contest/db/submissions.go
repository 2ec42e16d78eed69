package db

import (
	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/contest/rules"
)

// fromSubmissions joins each submission to the judging that counts for it, to its account, and to why it is void.
const fromSubmissions = `
	FROM submissions s
	JOIN judgings j ON j.id = s.judging
	JOIN accounts a ON a.id = s.account
	LEFT JOIN voids v ON v.submission = s.id `

const selectSubmissions = `SELECT
	s.id, s.account, s.problem, s.at, s.practice, s.sitting, j.outcome,
	a.name, s.language, s.file,
	j.id, j.digest, j.cut_short, j.worker, j.at,
	coalesce(v.reason, ''), coalesce(v.jury, ''), v.at` + fromSubmissions

func submissionFields(s *record.Submission) []any {
	return []any{
		&s.ID, &s.Account, &s.Problem, asMillis{&s.At}, &s.IsPractice, &s.Virtual, asJSON{&s.Outcome},
		&s.AccountName, &s.Language, &s.File,
		&s.Judging, &s.Digest, &s.CutShort, &s.Judged.By, asMillis{&s.Judged.At},
		&s.Void.Reason, &s.Void.By, asMillis{&s.Void.At},
	}
}

// Submit stores a submission with its first judging, and fills in their ids. It has either a source or outputs.
// The receipt of the request is stored with it, if that has a key.
func (d *Contest) Submit(
	s *record.Submission, receipt record.Receipt, source []byte, outputs ...record.Output,
) error {
	const insert = `INSERT INTO submissions (contest, account, problem, language, file, at, practice, sitting)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?)`
	return d.write(func(t *transaction) {
		s.ID = t.exec(insert,
			d.id, s.Account, s.Problem, s.Language, s.File, s.At.UnixMilli(), s.IsPractice, s.Virtual).lastID
		if len(outputs) == 0 {
			t.exec("INSERT INTO sources VALUES (?, ?)", s.ID, source)
		}
		t.addOutputs(s.ID, outputs)
		s.Judging = t.exec("INSERT INTO judgings (submission) VALUES (?)", s.ID).lastID
		t.exec("UPDATE submissions SET judging = ? WHERE id = ?", s.Judging, s.ID)
		receipt.Submission = s.ID
		t.addReceipt(s.Account, receipt)
	})
}

// Submission returns one.
func (d *Contest) Submission(id int64) (record.Submission, error) {
	return one(d, submissionFields, selectSubmissions+"WHERE s.id = ? AND s.contest = ?", id, d.id)
}

// Source returns a submission's text, or the zip of its files.
func (d *Contest) Source(id int64) ([]byte, error) {
	outputs, err := d.Outputs(id)
	if err != nil {
		return nil, err
	}
	if len(outputs) > 0 {
		return d.zipOf(outputs)
	}
	return one(d, itself[[]byte], "SELECT content FROM sources WHERE submission = ?", id)
}

// Submissions returns the newest of a selection.
func (d *Contest) Submissions(s Selection, limit int) ([]record.Submission, error) {
	where, args := s.where(d.id)
	const newest = " ORDER BY s.id DESC LIMIT ? + 0" // With a bare parameter, SQLite plans it again for each use.
	return all(d, submissionFields, selectSubmissions+where+newest, append(args, limit)...)
}

// Count returns the size of a selection.
func (d *Contest) Count(s Selection) (int, error) {
	where, args := s.where(d.id)
	return one(d, itself[int], "SELECT count(*)"+fromSubmissions+where, args...)
}

// Log returns every submission that is not void, in order.
func (d *Contest) Log() ([]rules.Entry, error) {
	const query = `SELECT s.id, s.account, s.problem, s.at, s.practice, s.sitting, j.outcome
		FROM submissions s JOIN judgings j ON j.id = s.judging
		WHERE s.contest = ? AND s.id NOT IN (SELECT submission FROM voids)
		ORDER BY s.id`
	// Most entries are alike in these, and can share their memory.
	problems, outcomes := map[string]string{}, map[string]rules.Outcome{}
	fields := func(e *rules.Entry) []any {
		problem := asShared[string]{&e.Problem, problems, readText}
		outcome := asShared[rules.Outcome]{&e.Outcome, outcomes, readOutcome}
		return []any{&e.ID, &e.Account, problem, asMillis{&e.At}, &e.IsPractice, &e.Virtual, outcome}
	}
	return all(d, fields, query, d.id)
}

func readText(text string) (string, error) { return text, nil }

func readOutcome(text string) (outcome rules.Outcome, _ error) {
	err := asJSON{&outcome}.Scan(text)
	return outcome, err
}
