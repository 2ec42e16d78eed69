package db

import (
	"math"
	"time"

	"queenside/judge/internal/contest/record"
)

// Members returns the contestants that are enabled, the oldest first. They change only with the AccountsVersion,
// apart from their first submissions.
func (d *Contest) Members() ([]record.Member, error) { return d.membersBetween(0, math.MaxInt64) }

// Member returns one of them, or ErrNotFound.
func (d *Contest) Member(account int64) (record.Member, error) {
	members, err := d.membersBetween(account, account)
	if err == nil && len(members) == 0 {
		err = ErrNotFound
	}
	if err != nil {
		return record.Member{}, err
	}
	return members[0], nil
}

func (d *Contest) membersBetween(first, last int64) ([]record.Member, error) {
	const query = "SELECT " + accountColumns + `, a.created,
			(SELECT at FROM registrations WHERE account = a.id AND contest = ?1),
			(SELECT at FROM submissions WHERE account = a.id AND contest = ?1 ORDER BY id LIMIT 1)
		FROM accounts a WHERE a.id BETWEEN ?2 AND ?3 AND role = 'contestant' AND NOT disabled ORDER BY a.id`
	fields := func(m *record.Member) []any {
		return append(accountFields(&m.Account), asMillis{&m.Created}, orZero{&m.Joined}, orZero{&m.FirstSubmitted})
	}
	members, err := all(d, fields, query, d.id, first, last)
	if err != nil {
		return nil, err
	}
	// These come second, so that a change in between takes nothing from a past contest.
	former, err := d.formerAffiliations(first, last)
	for i := range members {
		members[i].Former = former[members[i].ID]
	}
	return members, err
}

func (d *DB) formerAffiliations(first, last int64) (map[int64][]record.FormerAffiliation, error) {
	const query = `SELECT account, until, group_name, organisation, unofficial FROM former_affiliations
		WHERE account BETWEEN ? AND ? ORDER BY account, until, id`
	type row struct {
		account int64
		record.FormerAffiliation
	}
	fields := func(r *row) []any {
		return []any{&r.account, asMillis{&r.Until}, &r.Group, &r.Organisation, &r.Unofficial}
	}
	rows, err := all(d, fields, query, first, last)
	byAccount := map[int64][]record.FormerAffiliation{}
	for _, r := range rows {
		byAccount[r.account] = append(byAccount[r.account], r.FormerAffiliation)
	}
	return byAccount, err
}

// orZero is asMillis for a column that may be NULL.
type orZero asMillis

func (m orZero) Scan(value any) error {
	if value == nil {
		return nil
	}
	return asMillis(m).Scan(value)
}

// Register stores an account that its owner has made, as one that takes part in the contest.
func (d *Contest) Register(made record.Credentials) (record.Account, error) {
	err := d.DB.write(func(t *transaction) {
		made.ID = t.addAccount(made)
		t.log(made.Itself().Did(record.AccountRegistered, valuesOfNew(made.Account)))
		t.contest = d.id
		t.join(made.Account)
	})
	return made.Account, err
}

// Join lets an account take part in the contest, whatever its group is.
func (d *Contest) Join(account record.Account) error {
	return d.write(func(t *transaction) { t.join(account) })
}

func (t *transaction) join(account record.Account) {
	const insert = "INSERT INTO registrations VALUES (?, ?, ?) ON CONFLICT DO NOTHING"
	if t.exec(insert, t.contest, account.ID, time.Now().UnixMilli()).rows > 0 {
		t.touch(account.ID, AccountChange{})
		t.log(account.Itself().Did(record.AccountJoined, record.Values{"account": account.Name}))
	}
}
