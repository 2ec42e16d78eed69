package db

import (
	"encoding/json"

	"queenside/judge/internal/contest/record"
)

// AddTrial stores one, and gives it its number. The input is nil for the samples.
func (d *Contest) AddTrial(trial *record.Trial, source, input []byte) error {
	const insert = `INSERT INTO trials
		(contest, account, problem, language, file, at, has_own_input, args, source, input)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`
	return d.write(func(t *transaction) {
		trial.ID = t.exec(insert, d.id, trial.Account, trial.Problem, trial.Language, trial.File,
			trial.At.UnixMilli(), trial.HasOwnInput, trial.Args, source, input).lastID
	})
}

// FinishTrial stores a result, and drops those of the account's finished trials that there is no more room for.
func (d *Contest) FinishTrial(trial record.Trial, result *record.TrialResult) error {
	const prune = `DELETE FROM trials WHERE id != ?1 AND id IN (
		SELECT id FROM (
			SELECT id, row_number() OVER newest AS place,
				sum(length(result) + length(source) + coalesce(length(input), 0)) OVER newest AS bytes
			FROM trials WHERE account = ?2 AND result IS NOT NULL
			WINDOW newest AS (ORDER BY id = ?1 DESC, id DESC))
		WHERE place > ?3 OR bytes > ?4)`
	encoded, err := json.Marshal(result)
	if err != nil {
		return err
	}
	return d.write(func(t *transaction) {
		t.exec("UPDATE trials SET result = ? WHERE id = ? AND result IS NULL", encoded, trial.ID)
		t.exec(prune, trial.ID, trial.Account, record.MaxKeptTrials, int64(record.MaxTrialsBytes))
	})
}

const selectTrials = `SELECT id, account, problem, language, file, at, has_own_input, args, CAST(result AS TEXT)
	FROM trials `

func trialFields(t *record.Trial) []any {
	return []any{
		&t.ID, &t.Account, &t.Problem, &t.Language, &t.File, asMillis{&t.At}, &t.HasOwnInput, &t.Args,
		asJSON{&t.Result},
	}
}

// Trial returns one of an account's.
func (d *Contest) Trial(account, id int64) (record.Trial, error) {
	return one(d, trialFields, selectTrials+"WHERE id = ? AND account = ? AND contest = ?", id, account, d.id)
}

// UnfinishedTrials returns them all, the oldest first.
func (d *Contest) UnfinishedTrials() ([]record.Trial, error) {
	return all(d, trialFields, selectTrials+"WHERE result IS NULL AND contest = ? ORDER BY id", d.id)
}

// TrialFiles is what was sent for a trial.
type TrialFiles struct {
	// Input is nil for the samples, and only for those.
	Source, Input []byte
}

// TrialFiles returns those of a trial.
func (d *Contest) TrialFiles(trial record.Trial) (TrialFiles, error) {
	fields := func(f *TrialFiles) []any { return []any{&f.Source, &f.Input} }
	files, err := one(d, fields, "SELECT source, input FROM trials WHERE id = ?", trial.ID)
	if trial.HasOwnInput && files.Input == nil {
		files.Input = []byte{}
	}
	return files, err
}
