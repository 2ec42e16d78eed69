package db

// This file hands a contest's data to another id, in the place of a contest that has none of its own.

import (
	"errors"
	"fmt"
	"slices"

	"queenside/judge/internal/contest/record"
)

// ErrHasData refuses to replace a contest in which somebody has done something.
var ErrHasData = errors.New("the contest has data of its own")

// A row in any other table with a column "contest" is a contest's own data, so a new table is safe by default.
var (
	// carriedTables have what counts for nothing. Their rows join the data that is handed over.
	carriedTables = []string{"actions", "trials"}
	// derivedTables have what the server has made of the contest's files. Their rows are dropped.
	derivedTables = []string{"feed_changes", "notices", "shown_statements"}
)

// CheckUnused returns ErrHasData if the contest with an id could not be replaced.
func (d *DB) CheckUnused(id string) error {
	return d.write(func(t *transaction) { t.checkUnused(t.numberOfContest(id)) })
}

// HandOver gives the data of one contest the id of another, which ceases to exist.
func (d *DB) HandOver(from, to string, action record.Action) error {
	return d.write(func(t *transaction) {
		t.contest = t.numberOfContest(from)
		replaced := t.numberOfContest(to)
		t.checkUnused(replaced)
		for _, table := range carriedTables {
			t.exec(fmt.Sprintf("UPDATE %q SET contest = ? WHERE contest = ?", table), t.contest, replaced)
		}
		for _, table := range derivedTables {
			t.exec(fmt.Sprintf("DELETE FROM %q WHERE contest = ?", table), replaced)
		}
		t.exec("DELETE FROM contests WHERE id = ?", replaced)
		t.mustChange("UPDATE contests SET name = ? WHERE id = ?", to, t.contest)
		t.log(action)
	})
}

func (t *transaction) numberOfContest(id string) (number int64) {
	t.fail(t.tx.QueryRow("SELECT id FROM contests WHERE name = ?", id).Scan(&number))
	return number
}

func (t *transaction) checkUnused(contest int64) {
	// The jury's changes to the clock are in the contest's own row, and each has an entry in the log.
	queries := []string{"SELECT 1 FROM actions WHERE contest = ? AND origin = 'juror' AND kind NOT LIKE 'export.%'"}
	for _, table := range t.tablesOfContests() {
		if !slices.Contains(carriedTables, table) && !slices.Contains(derivedTables, table) {
			queries = append(queries, fmt.Sprintf("SELECT 1 FROM %q WHERE contest = ?", table))
		}
	}
	for _, query := range queries {
		var exists bool
		t.fail(t.tx.QueryRow("SELECT EXISTS ("+query+")", contest).Scan(&exists))
		if exists {
			t.fail(ErrHasData)
		}
	}
}

func (t *transaction) tablesOfContests() (tables []string) {
	const query = `SELECT json_group_array(s.name) FROM sqlite_schema s, pragma_table_info(s.name) c
		WHERE s.type = 'table' AND c.name = 'contest'`
	t.fail(t.tx.QueryRow(query).Scan(asJSON{&tables}))
	return tables
}

// checkNamed fails if a contest has been handed over or replaced, so that a request which was under way stores nothing.
func (t *transaction) checkNamed(contest int64, id string) {
	const query = "SELECT 1 FROM contests WHERE id = ? AND coalesce(name, '') = ?"
	t.fail(t.tx.QueryRow(query, contest, id).Scan(new(int)))
}
