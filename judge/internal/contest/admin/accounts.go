package admin

import (
	"fmt"
	"os"
	"os/user"
	"slices"
	"strconv"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/contest/db"
	"queenside/judge/internal/contest/queue"
	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/format/roster"
)

// ReadRoster returns an account for each person in a file.
func ReadRoster(path string, encoding blob.Encoding, role record.Role) ([]record.EditedAccount, error) {
	logins, err := roster.Read(path, encoding)
	return record.Listed(logins, role), err
}

// Accounts returns them all, the oldest first.
func (d *Data) Accounts() ([]record.Account, error) { return d.db.Accounts() }

// Affiliate edits all of some accounts, or none.
func (d *Data) Affiliate(accounts []record.EditedAccount, scope record.Scope) error {
	return d.db.Affiliate(byCommand(), scope, accounts...)
}

// Account returns the one with a name, or a refusal.
func (d *Data) Account(name string) (record.Account, error) { return d.db.Account(name) }

// Show gives new credentials to the organiser. It returns nil only once they have safely arrived.
type Show func([]record.Credentials) error

// Add makes all of some accounts, or none.
func (d *Data) Add(wanted []record.Account, show Show) error {
	made, err := d.db.NewAccounts(wanted...)
	if err != nil {
		return err
	}
	return d.handOut(made, show, func() error { return d.db.AddAccounts(byCommand().By, made...) })
}

// Reset gives an account another password and token, and ends its sessions.
func (d *Data) Reset(name string, show Show) error {
	account, err := d.db.Account(name)
	if err != nil {
		return err
	}
	made := db.NewCredentials(account)
	return d.handOut([]record.Credentials{made}, show, func() error { return d.db.SetCredentials(byCommand(), made) })
}

// handOut stores credentials only after showing them. They are shown once, so in the other order a full disk or a
// kill would leave accounts that nobody can log in to.
func (d *Data) handOut(made []record.Credentials, show Show, store func() error) error {
	shown, err := d.withWorkerTokens(made)
	if err == nil {
		err = show(shown)
	}
	if err != nil {
		return fmt.Errorf("no account was changed, since the passwords cannot be written: %w", err)
	}
	if err := store(); err != nil {
		return fmt.Errorf("no account was changed, so discard the passwords that were shown: %w", err)
	}
	return nil
}

// withWorkerTokens returns a copy in which each worker's token also tells it how to know the server.
func (d *Data) withWorkerTokens(made []record.Credentials) ([]record.Credentials, error) {
	shown := slices.Clone(made)
	for i, credentials := range shown {
		if credentials.Role != record.Worker {
			continue
		}
		token, err := queue.WorkerToken(d.dir, credentials.Token)
		if err != nil {
			return nil, err
		}
		shown[i].Token = token
	}
	return shown, nil
}

// Disable shuts an account out, and takes it off the standings.
func (d *Data) Disable(name string) (record.Account, error) {
	return d.update(name, func(a *record.Account) { a.Disabled = true })
}

// Enable lets it in again, with the password and token that it had.
func (d *Data) Enable(name string) (record.Account, error) {
	return d.update(name, func(a *record.Account) { a.Disabled = false })
}

func (d *Data) update(name string, change func(*record.Account)) (record.Account, error) {
	account, err := d.db.Account(name)
	if err != nil {
		return record.Account{}, err
	}
	change(&account)
	return account, d.db.SetDisabled(byCommand(), account)
}

// Rename gives an account the name and the full name that change sets. Its logins and submissions stay its own.
func (d *Data) Rename(name string, change func(*record.Account)) (record.Account, error) {
	account, err := d.db.Account(name)
	if err != nil {
		return record.Account{}, err
	}
	renaming := record.Renaming{Old: account, New: account}
	change(&renaming.New)
	if err := record.CheckAccounts([]record.Account{renaming.New}); err != nil || !renaming.Changes() {
		return account, err
	}
	return renaming.New, d.db.Rename(byCommand(), renaming)
}

// byCommand names the machine's user for the log, by number if they have no name.
func byCommand() db.AccountChange {
	name := strconv.Itoa(os.Getuid())
	if current, err := user.Current(); err == nil {
		name = current.Username
	}
	return db.AccountChange{By: record.Actor{Origin: record.ByCommand, Name: name}}
}
