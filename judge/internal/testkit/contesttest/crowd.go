package contesttest

import (
	"crypto/rand"
	"testing"

	"queenside/judge/internal/contest/db"
	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/testkit"
)

// AddCrowd is StoreCrowd for the contest's site.
func (c *Contest) AddCrowd(accounts ...record.Account) []record.Credentials {
	c.t.Helper()
	return StoreCrowd(c.t, c.db, accounts...)
}

// StoreCrowd makes many contestants quickly, since they share a password. It returns them in the order given.
func StoreCrowd(t testing.TB, database *db.DB, accounts ...record.Account) []record.Credentials {
	t.Helper()
	shared := db.NewCredentials(record.Account{})
	made := make([]record.Credentials, len(accounts))
	for i, account := range accounts {
		made[i] = shared
		made[i].Account, made[i].Token = account, rand.Text()
		made[i].Role = record.Contestant
	}
	testkit.Must(t, database.AddAccounts(record.Server, made...))
	stored, err := database.Accounts()
	testkit.Must(t, err)
	for i, account := range stored[len(stored)-len(made):] {
		made[i].Account = account
	}
	return made
}
