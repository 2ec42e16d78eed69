package db

import (
	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/contest/rules"
	"queenside/judge/internal/model/result"
)

// Judging is one that has no result yet.
type Judging struct {
	ID, Submission, Account int64
	Contest                 string
	Problem, Language, File string
	IsRejudge               bool
}

// Unfinished returns those of all contests, the oldest first.
func (d *DB) Unfinished() ([]Judging, error) {
	const query = `SELECT j.id, s.id, s.account, coalesce(c.name, ''), s.problem, s.language, s.file,
			j.rejudge IS NOT NULL
		FROM judgings j JOIN submissions s ON s.id = j.submission JOIN contests c ON c.id = s.contest
		WHERE j.verdict = ''
		ORDER BY j.id`
	fields := func(j *Judging) []any {
		return []any{&j.ID, &j.Submission, &j.Account, &j.Contest, &j.Problem, &j.Language, &j.File, &j.IsRejudge}
	}
	return all(d, fields, query)
}

// Result is what became of a judging.
type Result struct {
	Judging, Attempt int64
	Report           *result.Report
	Outcome          rules.Outcome
	Judged           record.Stamp
	// FailFast says that judging was to stop at the first failure.
	FailFast bool
}

// SetResult stores a result, unless its judging has one. It returns the submission that it now counts for, or 0.
func (d *Contest) SetResult(r Result) (submission int64, _ error) {
	const update = `UPDATE judgings
		SET verdict = ?, digest = ?, outcome = ?, format = ?, cut_short = ?, worker = ?, at = ?, attempt = ?
		WHERE id = ? AND verdict = ''`
	const countsFor = `SELECT iif(s.judging = j.id, s.id, 0)
		FROM judgings j JOIN submissions s ON s.id = j.submission
		WHERE j.id = ?`
	cutShort := r.FailFast && r.Report.Build.OK && r.Report.Verdict != result.AC
	err := d.write(func(t *transaction) {
		updated := t.exec(update, r.Report.Verdict, r.Report.ProblemDigest, asJSON{r.Outcome}, resultFormat, cutShort,
			r.Judged.By, r.Judged.At.UnixMilli(), r.Attempt, r.Judging)
		if updated.rows == 0 {
			return
		}
		t.exec("INSERT INTO reports VALUES (?, ?)", r.Judging, asJSON{(*result.Stored)(r.Report)})
		t.fail(t.tx.QueryRow(countsFor, r.Judging).Scan(&submission))
	})
	return submission, err
}

// Report returns a judging's report, or nil.
func (d *Contest) Report(judging int64) (*result.Report, error) {
	return one(d, itsJSON[*result.Report], "SELECT (SELECT report FROM reports WHERE judging = ?)", judging)
}
