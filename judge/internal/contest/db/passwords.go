package db

import (
	"crypto/rand"
	"errors"
	"sync"

	"golang.org/x/crypto/bcrypt"
	"golang.org/x/text/unicode/norm"

	"queenside/judge/internal/contest/record"
)

const (
	// A password of 80 random bits needs no slow hash, so a room can log in at once. A chosen one does.
	randomCost = 6
	chosenCost = 11

	// MaxPasswordBytes is what bcrypt reads.
	MaxPasswordBytes = 72
)

// NormalPassword is the same however a keyboard encodes the accents, and whatever the width of its letters.
func NormalPassword(password string) string { return norm.NFKC.String(password) }

// HashChosen is slow.
func HashChosen(password string) ([]byte, error) {
	return bcrypt.GenerateFromPassword([]byte(NormalPassword(password)), chosenCost)
}

// Login is what a password is checked against.
type Login struct {
	// Account is zero if nobody can log in with the name.
	Account record.Account
	// Hash has a random salt, and so is a secret that changes with the password.
	Hash []byte
}

// IsChosen reports whether a person chose the password. It may then be guessed, and is slow to check.
func (l Login) IsChosen() bool {
	cost, _ := bcrypt.Cost(l.Hash)
	return cost > randomCost
}

// Matches takes as long for nobody as for an account with a random password.
func (l Login) Matches(password string) bool {
	password = NormalPassword(password)
	matches := bcrypt.CompareHashAndPassword(l.Hash, []byte(password)) == nil
	return matches && l.Account.ID != 0 && len(password) <= MaxPasswordBytes
}

var dummyHash = sync.OnceValue(func() []byte { return NewCredentials(record.Account{}).PasswordHash })

// Login returns that of a name, which need not exist.
func (d *DB) Login(name string) (Login, error) {
	const query = "SELECT " + accountColumns + `, password FROM accounts a
		WHERE name = ? AND role != ? AND NOT disabled`
	fields := func(l *Login) []any { return append(accountFields(&l.Account), &l.Hash) }
	login, err := one(d, fields, query, name, record.Worker)
	if errors.Is(err, ErrNotFound) {
		return Login{Hash: dummyHash()}, nil
	}
	return login, err
}

// What follows gives ErrNotFound if the password has changed since its Login was read, so a reset always wins. The
// account's version stays, or its owner could keep a juror's confirmation stale for ever.

// ChangePassword ends all of the account's sessions but one.
func (d *DB) ChangePassword(old Login, hash []byte, keptSession string) error {
	a := old.Account
	return d.write(func(t *transaction) {
		t.mustChange("UPDATE accounts SET password = ? WHERE id = ? AND password = ?", hash, a.ID, old.Hash)
		t.exec("DELETE FROM sessions WHERE account = ? AND token != ?", a.ID, hashOf(keptSession))
		t.log(a.Itself().Did(record.PasswordChanged, record.Values{"account": a.Name}))
	})
}

// ChangeToken returns the one that takes the place of the account's.
func (d *DB) ChangeToken(login Login) (string, error) {
	a, token := login.Account, rand.Text()
	return token, d.write(func(t *transaction) {
		t.mustChange("UPDATE accounts SET token = ? WHERE id = ? AND password = ?", hashOf(token), a.ID, login.Hash)
		t.log(a.Itself().Did(record.TokenChanged, record.Values{"account": a.Name}))
	})
}
