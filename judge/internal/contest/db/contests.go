package db

import (
	"queenside/judge/internal/contest/record"
)

// Contest is the part of the database that one contest has. It finds nothing of another's by its number.
type Contest struct {
	*DB
	id   int64
	name string
}

// write logs its actions as this contest's.
func (d *Contest) write(work func(*transaction)) error {
	return d.DB.write(func(t *transaction) {
		t.contest = d.id
		t.checkNamed(d.id, d.name)
		work(t)
	})
}

func (d *Contest) exec(statement string, args ...any) error {
	return d.write(func(t *transaction) { t.exec(statement, args...) })
}

// Contest returns the one with an id, which is made if it is new, and notes the file that it is served with.
func (d *DB) Contest(id, file string) (*Contest, error) {
	const add = `INSERT INTO contests (name, file) VALUES (?1, ?2)
		ON CONFLICT (name) DO UPDATE SET file = ?2 WHERE file != ?2`
	if err := d.exec(add, id, file); err != nil {
		return nil, err
	}
	number, err := one(d, itself[int64], "SELECT id FROM contests WHERE name = ?", id)
	return &Contest{DB: d, id: number, name: id}, err
}

// SetFileDigest notes the content of the file that the contest is served with.
func (d *Contest) SetFileDigest(digest string) error {
	return d.exec("UPDATE contests SET file_digest = ?1 WHERE id = ?2 AND file_digest != ?1", digest, d.id)
}

// Contests returns all that the data has held, the oldest first.
func (d *DB) Contests() ([]record.StoredContest, error) {
	const query = `SELECT coalesce(name, ''), file, file_digest,
		(SELECT count(*) FROM submissions WHERE contest = contests.id)
		FROM contests ORDER BY id`
	fields := func(c *record.StoredContest) []any { return []any{&c.ID, &c.File, &c.FileDigest, &c.Submissions} }
	return all(d, fields, query)
}

// RenameContest gives a contest's data an id that no other has.
func (d *DB) RenameContest(from, to string, actions ...record.Action) error {
	return d.write(func(t *transaction) {
		t.mustChange("UPDATE contests SET name = ? WHERE coalesce(name, '') = ?", to, from)
		t.contest = t.numberOfContest(to)
		t.log(actions...)
	})
}

// ContestOf returns the id of a judging's contest, or ErrNotFound for one that has been discarded.
func (d *DB) ContestOf(judging int64) (string, error) {
	const query = `SELECT c.name FROM judgings j
		JOIN submissions s ON s.id = j.submission JOIN contests c ON c.id = s.contest
		WHERE j.id = ?`
	return one(d, itself[string], query, judging)
}
