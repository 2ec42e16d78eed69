package db

import (
	"errors"
	"time"

	"queenside/judge/internal/base/refusal"
	"queenside/judge/internal/contest/record"
)

const (
	accountColumns = "a.id, a.name, a.full_name, a.role, a.disabled, " +
		"a.group_name, a.organisation, a.unofficial, a.registered"
	selectAccounts = "SELECT " + accountColumns + " FROM accounts a "
)

func accountFields(a *record.Account) []any {
	return []any{
		&a.ID, &a.Name, &a.FullName, &a.Role, &a.Disabled, &a.Group, &a.Organisation, &a.Unofficial, &a.Registered,
	}
}

// The column edition has the version of all accounts at which one was last changed.
const nextVersion = "(SELECT coalesce(max(edition), 0) + 1 FROM accounts)"

// Accounts returns them all, the oldest first.
func (d *DB) Accounts() ([]record.Account, error) {
	return all(d, accountFields, selectAccounts+"ORDER BY id")
}

// AccountsVersion changes whenever what Accounts returns does, and is quick to read.
func (d *DB) AccountsVersion() (int64, error) {
	return one(d, itself[int64], "SELECT "+nextVersion)
}

// Account returns the one with a name, or a refusal.
func (d *DB) Account(name string) (record.Account, error) {
	account, err := one(d, accountFields, selectAccounts+"WHERE name = ?", name)
	if errors.Is(err, ErrNotFound) {
		err = refusal.Errorf("there is no account %.60q; `judge accounts list` shows them", name)
	}
	return account, err
}

// NewAccounts makes credentials for accounts that do not exist yet. It stores nothing.
func (d *DB) NewAccounts(accounts ...record.Account) (made []record.Credentials, _ error) {
	if err := record.CheckAccounts(accounts); err != nil {
		return nil, err
	}
	for _, account := range accounts {
		_, err := d.Account(account.Name)
		if err == nil {
			return nil, errExists(account.Name)
		}
		if !refusal.Is(err) {
			return nil, err
		}
		made = append(made, NewCredentials(account))
	}
	return made, nil
}

func errExists(name string) error {
	return refusal.Errorf("%w; `judge accounts reset` gives it a new password", NameTaken(name))
}

// AddAccounts stores all that NewAccounts made, or none.
func (d *DB) AddAccounts(by record.Actor, made ...record.Credentials) error {
	return d.write(func(t *transaction) {
		for _, c := range made {
			t.addAccount(c)
			t.log(by.Did(record.AccountAdded, valuesOfNew(c.Account)))
		}
	})
}

func (t *transaction) addAccount(c record.Credentials) (id int64) {
	const insert = `INSERT INTO accounts
		(name, full_name, role, password, token, group_name, organisation, unofficial, registered, created, edition)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ` + nextVersion + `) ON CONFLICT (name) DO NOTHING`
	inserted := t.exec(insert, c.Name, c.FullName, c.Role, c.PasswordHash, hashOf(c.Token),
		c.Group, c.Organisation, c.Unofficial, c.Registered, time.Now().UnixMilli())
	if inserted.rows == 0 {
		t.fail(errExists(c.Name))
	}
	return inserted.lastID
}

func valuesOfNew(a record.Account) record.Values {
	values := record.Affiliation{}.EditTo(a.Affiliation).Values()
	values["account"], values["name"], values["role"] = a.Name, a.FullName, string(a.Role)
	return values
}

// RemoveUnused takes back an account that the server has just added, and that was never used.
func (d *DB) RemoveUnused(made record.Credentials) error {
	return d.write(func(t *transaction) {
		t.exec("DELETE FROM accounts WHERE token = ?", hashOf(made.Token))
		t.log(record.Server.Did(record.AccountRemoved, record.Values{"account": made.Name}))
	})
}
