package contesttest

import (
	"slices"

	"queenside/judge/internal/contest/db"
	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/contest/service"
	"queenside/judge/internal/testkit"
)

// EditBeside is Edit for a contest that Beside has added.
func (c *Contest) EditBeside(id string, change func(*service.Listing)) {
	c.t.Helper()
	change(&c.listings[slices.IndexFunc(c.listings, func(l service.Listing) bool { return l.ID == id })])
	testkit.Must(c.t, c.Site().Serve(c.listings, nil))
}

// AddAs makes an account that has more than a name and a role.
func (c *Contest) AddAs(account record.Account) record.Credentials {
	c.t.Helper()
	made := db.NewCredentials(account)
	testkit.Must(c.t, c.db.AddAccounts(record.Server, made))
	stored, err := c.db.Account(account.Name)
	testkit.Must(c.t, err)
	made.Account = stored
	return made
}
