package db

import (
	"cmp"
	"database/sql/driver"
	"math"

	"modernc.org/sqlite"

	"queenside/judge/internal/contest/record"
)

// SQLite's own lower knows only ASCII.
func init() {
	folded := func(_ *sqlite.FunctionContext, args []driver.Value) (driver.Value, error) {
		text, _ := args[0].(string)
		return record.Folded(text), nil
	}
	sqlite.MustRegisterDeterministicScalarFunction("folded", 1, folded)
}

// log enters an action in the log. It belongs in the transaction that carries the action out, so that neither
// is stored without the other.
func (t *transaction) log(actions ...record.Action) {
	const insert = `INSERT INTO actions (contest, at, origin, account, name, kind, detail)
		VALUES (?, ?, ?, nullif(?, 0), ?, ?, ?)`
	for _, a := range actions {
		t.exec(insert, t.contest, a.At.UnixMilli(), a.Origin, a.Account, a.Name, a.Kind, asJSON{a.Values})
	}
}

// AddActions logs what changes nothing else in the database, such as an export.
func (d *Contest) AddActions(actions ...record.Action) error {
	return d.write(func(t *transaction) { t.log(actions...) })
}

// AddSiteActions is AddActions for what belongs to no contest, and so stands in the log of each.
func (d *DB) AddSiteActions(actions ...record.Action) error {
	return d.write(func(t *transaction) { t.log(actions...) })
}

// Actions returns the newest that a filter chooses, of the contest's own and the site's.
func (d *Contest) Actions(f record.ActionFilter, limit int) ([]record.Action, error) {
	const query = `SELECT id, at, origin, coalesce(account, 0), name, kind, detail FROM actions
		WHERE id < ?1 AND contest IN (0, ?7)
		AND (?2 = '' OR instr(kind, ?2 || '.') = 1)
		AND (?3 = 0 OR account = ?3)
		AND (?4 = '' OR origin = ?4)
		AND (?5 = '' OR instr(folded(name), ?5)
			OR EXISTS (SELECT 1 FROM json_each(detail) WHERE instr(folded(value), ?5)))
		ORDER BY id DESC LIMIT ?6`
	fields := func(a *record.Action) []any {
		return []any{&a.ID, asMillis{&a.At}, &a.Origin, &a.Account, &a.Name, &a.Kind, asJSON{&a.Values}}
	}
	before := cmp.Or(f.Before, math.MaxInt64)
	return all(d, fields, query, before, f.Topic, f.Juror, f.Origin, record.Folded(f.Text), limit, d.id)
}

// LoggedProblems returns each problem's version as the log last told of it, or nil before the first start.
func (d *Contest) LoggedProblems() (map[string]record.ProblemVersion, error) {
	const query = "SELECT logged_problems FROM contests WHERE id = ?"
	return one(d, itsJSON[map[string]record.ProblemVersion], query, d.id)
}

// LogProblems stores their versions, with the actions that tell how those have changed.
func (d *Contest) LogProblems(versions map[string]record.ProblemVersion, actions ...record.Action) error {
	return d.write(func(t *transaction) {
		t.exec("UPDATE contests SET logged_problems = ? WHERE id = ?", asJSON{versions}, d.id)
		t.log(actions...)
	})
}
