package app

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"

	"queenside/judge/internal/contest/db"
	"queenside/judge/internal/contest/record"
)

// dataFolder is a site's data, which only this process serves.
type dataFolder struct {
	dir   string
	db    *db.DB
	lock  *flock.Flock
	isNew bool
}

func openData(ctx context.Context, dir string) (*dataFolder, error) {
	database, isNew, err := db.OpenOrCreate(ctx, dir)
	if err != nil {
		return nil, err
	}
	d := &dataFolder{dir: dir, db: database, lock: flock.New(filepath.Join(dir, "serving")), isNew: isNew}
	if err := d.lockAndCheck(); err != nil {
		d.close()
		return nil, err
	}
	return d, nil
}

func (d *dataFolder) lockAndCheck() error {
	isLocked, err := d.lock.TryLock()
	switch {
	case err != nil:
		return err
	case !isLocked:
		return fmt.Errorf("another judge is serving %s; stop it, or choose another --data", d.dir)
	}
	return d.db.Check()
}

// close can lose nothing, since every write is already on the disk.
func (d *dataFolder) close() {
	_ = d.lock.Close()
	_ = d.db.Close()
}

func (d *dataFolder) isWorkerToken(token string) bool {
	account, err := d.db.ByToken(token)
	return err == nil && account.Role == record.Worker
}

// addFirstJury makes an account for the jury. It returns nil if there is one.
func (d *dataFolder) addFirstJury() (*record.Credentials, error) {
	accounts, err := d.db.Accounts()
	if err != nil || slices.ContainsFunc(accounts, record.Account.IsJury) {
		return nil, err
	}
	name := string(record.Jury)
	for slices.ContainsFunc(accounts, func(a record.Account) bool { return strings.EqualFold(a.Name, name) }) {
		name = "head-" + name
	}
	made := db.NewCredentials(record.Account{Name: name, Role: record.Jury})
	return &made, d.db.AddAccounts(record.Server, made)
}
