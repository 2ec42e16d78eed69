package db

import "queenside/judge/internal/contest/record"

const selectJudgings = `SELECT
	j.id, j.submission, j.outcome, j.digest, j.cut_short, j.worker, j.at,
	coalesce(r.id, 0), coalesce(r.state, ''), j.id = s.judging, j.applied OR j.rejudge IS NULL
	FROM judgings j
	JOIN submissions s ON s.id = j.submission
	LEFT JOIN rejudges r ON r.id = j.rejudge `

func judgingFields(j *record.Judging) []any {
	return []any{
		&j.ID, &j.Submission, asJSON{&j.Outcome}, &j.Digest, &j.CutShort, &j.Judged.By, asMillis{&j.Judged.At},
		&j.Rejudge, &j.RejudgeState, &j.Counts, &j.HasCounted,
	}
}

// Judging returns one.
func (d *Contest) Judging(id int64) (record.Judging, error) {
	return one(d, judgingFields, selectJudgings+"WHERE j.id = ? AND s.contest = ?", id, d.id)
}

// Judgings returns all of a submission's, the newest first.
func (d *Contest) Judgings(submission int64) ([]record.Judging, error) {
	return all(d, judgingFields, selectJudgings+"WHERE j.submission = ? ORDER BY j.id DESC", submission)
}
