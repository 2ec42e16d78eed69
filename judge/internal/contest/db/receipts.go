package db

import (
	"queenside/judge/internal/contest/record"
)

// maxReceipts is how many are kept for each account.
const maxReceipts = 1000

// Receipt returns an account's latest with a key, or ErrNotFound.
func (d *DB) Receipt(account int64, key string) (record.Receipt, error) {
	const query = "SELECT true, key, fingerprint, submission, answer FROM receipts WHERE account = ? AND key = ?"
	fields := func(r *record.Receipt) []any {
		return []any{&r.IsStored, &r.Key, &r.Fingerprint, &r.Submission, asJSON{&r.Answer}}
	}
	return one(d, fields, query, account, key)
}

// AddReceipt replaces an earlier one with the same key.
func (d *DB) AddReceipt(account int64, receipt record.Receipt) error {
	return d.write(func(t *transaction) { t.addReceipt(account, receipt) })
}

func (t *transaction) addReceipt(account int64, r record.Receipt) {
	if r.Key == "" {
		return
	}
	const (
		add = "REPLACE INTO receipts (account, key, fingerprint, submission, answer) VALUES (?, ?, ?, ?, ?)"

		dropOldest = `DELETE FROM receipts WHERE account = ?1
			AND id <= (SELECT id FROM receipts WHERE account = ?1 ORDER BY id DESC LIMIT 1 OFFSET ?2)`
	)
	t.exec(add, account, r.Key, r.Fingerprint, r.Submission, asJSON{r.Answer})
	t.exec(dropOldest, account, maxReceipts)
}

// Secret returns a random text that is this data's own.
func (d *DB) Secret() (string, error) {
	return one(d, itself[string], "SELECT value FROM settings WHERE name = 'secret'")
}
