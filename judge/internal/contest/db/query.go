package db

import (
	"cmp"
	"database/sql"
	"database/sql/driver"
	"encoding/json"
	"errors"
	"time"
)

// transaction remembers its first error, and then does nothing more.
type transaction struct {
	tx  *sql.Tx
	err error
	// contest is 0 for what is done to the site.
	contest int64
}

// write is on the disk when it returns. It takes no context: a client that leaves must not leave its outcome in doubt.
func (d *DB) write(work func(*transaction)) error {
	tx, err := d.writer.Begin()
	if err != nil {
		return err
	}
	t := &transaction{tx: tx}
	work(t)
	if t.err != nil {
		return errors.Join(t.err, tx.Rollback())
	}
	return tx.Commit()
}

// exec is write for a single statement.
func (d *DB) exec(statement string, args ...any) error {
	return d.write(func(t *transaction) { t.exec(statement, args...) })
}

// effect is what a statement did.
type effect struct {
	lastID, rows int64
}

func (t *transaction) exec(statement string, args ...any) effect {
	if t.err != nil {
		return effect{}
	}
	done, err := t.tx.Exec(statement, args...)
	if err != nil {
		t.err = err
		return effect{}
	}
	lastID, _ := done.LastInsertId() // SQLite always has both.
	rows, _ := done.RowsAffected()
	return effect{lastID: lastID, rows: rows}
}

// mustChange is exec, but fails with ErrNotFound if no row is changed.
func (t *transaction) mustChange(statement string, args ...any) {
	changed := t.exec(statement, args...)
	if changed.rows == 0 {
		t.fail(ErrNotFound)
	}
}

func (t *transaction) fail(err error) { t.err = cmp.Or(t.err, err) }

// readable is the database, or a contest's part of it.
type readable interface{ readers() *preparedReader }

func (d *DB) readers() *preparedReader { return d.prepared }

// all scans every row into the places that fields gives.
func all[T any](d readable, fields func(*T) []any, query string, args ...any) ([]T, error) {
	var items []T
	if err := each(d, fields, func(item *T) { items = append(items, *item) }, query, args...); err != nil {
		return nil, err
	}
	return items, nil
}

// each is all for rows that are too many to keep as they are read.
func each[T any](d readable, fields func(*T) []any, use func(*T), query string, args ...any) error {
	rows, err := d.readers().query(query, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		var item T
		if err := rows.Scan(fields(&item)...); err != nil {
			return err
		}
		use(&item)
	}
	return rows.Err()
}

// one is all for the first row. Without any, it returns ErrNotFound.
func one[T any](d readable, fields func(*T) []any, query string, args ...any) (item T, err error) {
	rows, err := d.readers().query(query, args...)
	if err != nil {
		return item, err
	}
	defer rows.Close()
	if !rows.Next() {
		return item, cmp.Or(rows.Err(), ErrNotFound)
	}
	err = rows.Scan(fields(&item)...)
	return item, err
}

// These are the fields of a row that has a single column.

func itself[T any](value *T) []any { return []any{value} }

func itsJSON[T any](value *T) []any { return []any{asJSON{value}} }

// asMillis is a column of milliseconds since 1970.
type asMillis struct{ *time.Time }

func (m asMillis) Scan(value any) error {
	milliseconds, _ := value.(int64)
	*m.Time = time.UnixMilli(milliseconds)
	return nil
}

// asJSON is a column of JSON.
type asJSON struct{ value any }

func (j asJSON) Scan(value any) error {
	text, _ := value.(string)
	return json.Unmarshal([]byte(cmp.Or(text, "null")), j.value)
}

func (j asJSON) Value() (driver.Value, error) {
	text, err := json.Marshal(j.value)
	return string(text), err
}

// asShared is a column of text, each of whose different values is read once.
type asShared[T any] struct {
	value *T
	known map[string]T
	read  func(text string) (T, error)
}

func (s asShared[T]) Scan(value any) (err error) {
	text, _ := value.(string)
	known, isKnown := s.known[text]
	if !isKnown {
		if known, err = s.read(text); err != nil {
			return err
		}
		s.known[text] = known
	}
	*s.value = known
	return nil
}
