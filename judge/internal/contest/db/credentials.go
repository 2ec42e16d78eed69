package db

import (
	"crypto/rand"
	"crypto/sha256"
	"strings"
	"time"

	"golang.org/x/crypto/bcrypt"

	"queenside/judge/internal/contest/record"
)

// NewCredentials makes a password and a token for an account. It stores nothing.
func NewCredentials(account record.Account) record.Credentials {
	// The letters o and l look like digits in print.
	letters := strings.NewReplacer("o", "8", "l", "9").Replace(strings.ToLower(rand.Text()))
	password := letters[:4] + "-" + letters[4:8] + "-" + letters[8:12] + "-" + letters[12:16]
	hash, _ := bcrypt.GenerateFromPassword([]byte(password), randomCost) // The length and the cost are in range.
	return record.Credentials{Account: account, Password: password, Token: rand.Text(), PasswordHash: hash}
}

func hashOf(token string) []byte {
	hash := sha256.Sum256([]byte(token))
	return hash[:]
}

// ByToken returns the account that has a token.
func (d *DB) ByToken(token string) (record.Account, error) {
	return one(d, accountFields, selectAccounts+"WHERE token = ? AND NOT disabled", hashOf(token))
}

// StartSession returns a new session, and drops those that have expired. It gives ErrNotFound if the password has
// changed since it was checked.
func (d *DB) StartSession(login Login, expires time.Time) (string, error) {
	const insert = "INSERT INTO sessions SELECT ?, id, ? FROM accounts WHERE id = ? AND password = ?"
	session := rand.Text()
	return session, d.write(func(t *transaction) {
		t.exec("DELETE FROM sessions WHERE expires < ?", time.Now().UnixMilli())
		t.mustChange(insert, hashOf(session), expires.UnixMilli(), login.Account.ID, login.Hash)
	})
}

// BySession returns the account that is logged in.
func (d *DB) BySession(session string) (record.Account, error) {
	const query = selectAccounts + `JOIN sessions s ON s.account = a.id
		WHERE s.token = ? AND expires > ? AND NOT disabled`
	return one(d, accountFields, query, hashOf(session), time.Now().UnixMilli())
}

// EndSession does nothing if there is no such session.
func (d *DB) EndSession(session string) error {
	return d.exec("DELETE FROM sessions WHERE token = ?", hashOf(session))
}
