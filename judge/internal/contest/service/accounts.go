package service

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"queenside/judge/internal/contest/db"
	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/contest/rules"
)

// MaxAccountsAtOnce bounds one action of a juror, so that its passwords are hashed while a browser waits.
const MaxAccountsAtOnce = 2000

// AccountFilter chooses accounts. What is zero does not count.
type AccountFilter struct {
	// Text is any part of a name, a full name or an organisation.
	Text string
	Role record.Role
	// State is "enabled" or "disabled".
	State string
	Group string
}

func (f AccountFilter) chooses(a record.Account) bool {
	hasText := f.Text == "" || hasInName(a, f.Text) ||
		strings.Contains(record.Folded(a.Organisation), record.Folded(f.Text))
	hasRole := f.Role == "" || f.Role == a.Role
	hasState := f.State == "" || (f.State == "disabled") == a.Disabled
	hasGroup := f.Group == "" || rules.SameGroup(f.Group, a.Group)
	return hasText && hasRole && hasState && hasGroup
}

// Accounts returns those that a filter chooses, the oldest first. A change to them rests on the basis.
func (j *Jury) Accounts(filter AccountFilter) ([]record.Account, Basis, error) {
	// The version comes first, so that it is never newer than what the juror sees.
	version, err := j.site.db.AccountsVersion()
	if err != nil {
		return nil, "", err
	}
	accounts, err := j.site.db.Accounts()
	accounts = slices.DeleteFunc(accounts, func(a record.Account) bool { return !filter.chooses(a) })
	return accounts, Basis(strconv.FormatInt(version, 10)), err
}

// AccountsWithIDs is Accounts for those that a juror has ticked.
func (j *Jury) AccountsWithIDs(ids []int64) ([]record.Account, Basis, error) {
	if err := CheckAccountCount(len(ids)); err != nil {
		return nil, "", err
	}
	isTicked := map[int64]bool{}
	for _, id := range ids {
		isTicked[id] = true
	}
	accounts, basis, err := j.Accounts(AccountFilter{})
	accounts = slices.DeleteFunc(accounts, func(a record.Account) bool { return !isTicked[a.ID] })
	if err == nil && len(accounts) < len(isTicked) {
		err = ErrNotFound
	}
	return accounts, basis, err
}

// CheckAccountCount says why one action cannot be for so many accounts.
func CheckAccountCount(count int) error {
	switch {
	case count == 0:
		return Refusef(Invalid, "choose at least one account")
	case count > MaxAccountsAtOnce:
		return Refusef(TooLarge, "the pages take at most %d accounts at once, and these are %d; take them in parts",
			MaxAccountsAtOnce, count)
	}
	return nil
}

// CheckNewAccounts says why the pages could never make these.
func CheckNewAccounts(wanted []record.Account) error {
	hasOtherRole := func(a record.Account) bool { return a.Role != record.Contestant && a.Role != record.Jury }
	if slices.ContainsFunc(wanted, hasOtherRole) {
		return Refusef(Invalid, "a new account is a contestant's or a juror's")
	}
	if err := CheckAccountCount(len(wanted)); err != nil {
		return err
	}
	return checkNames(wanted)
}

func checkNames(accounts []record.Account) error {
	if err := record.CheckAccounts(accounts); err != nil {
		return Refusef(Invalid, "%v", errors.Unwrap(err))
	}
	return nil
}

// AddAccounts makes all of some accounts, or none. It returns the id of their slips.
func (j *Jury) AddAccounts(wanted []record.Account) (slips int64, _ error) {
	if err := CheckNewAccounts(wanted); err != nil {
		return 0, err
	}
	made := newCredentials(wanted)
	if err := j.site.db.AddAccounts(j.actor(), made...); err != nil {
		return 0, refusalOfAccounts(err)
	}
	j.site.notifyAccounts(nil)
	return j.keepSlips(made), nil
}

// newCredentials hashes on one core and under no lock, so the contest goes on meanwhile.
func newCredentials(accounts []record.Account) (made []record.Credentials) {
	for _, account := range accounts {
		made = append(made, db.NewCredentials(account))
	}
	return made
}

// CheckResettable says why the pages cannot reset these.
func CheckResettable(accounts []record.Account) error {
	for _, a := range accounts {
		if a.Role == record.Worker {
			return Refusef(Invalid, "%s is a worker, which is reset on the command line", a.Name)
		}
	}
	return nil
}

// ResetAccounts gives accounts new passwords and tokens, and ends their sessions, apart from the juror's present one.
// It returns the id of their slips.
func (j *Jury) ResetAccounts(ids []int64, confirmed Basis, session string) (slips int64, _ error) {
	accounts, _, err := j.AccountsWithIDs(ids)
	if err != nil {
		return 0, err
	}
	if err := CheckResettable(accounts); err != nil {
		return 0, err
	}
	change := j.accountChange(confirmed)
	change.Session = session
	made := newCredentials(accounts)
	if err := j.site.db.SetCredentials(change, made...); err != nil {
		return 0, refusalOfAccounts(err)
	}
	j.site.notifyAccounts(accounts)
	return j.keepSlips(made), nil
}

// ErrLastJuror refuses to lock the whole jury out.
var ErrLastJuror = Refusef(Conflict, "this would lock the last juror out; leave at least one enabled")

// SetDisabled stores whether each account is disabled.
func (j *Jury) SetDisabled(accounts []record.Account, confirmed Basis) error {
	defer j.site.notifyAccounts(accounts)
	return refusalOfAccounts(j.site.db.SetDisabled(j.accountChange(confirmed), accounts...))
}

// RenameAccounts gives accounts, which are known by their ids, the names and full names that they have here.
func (j *Jury) RenameAccounts(renamed []record.Account, confirmed Basis) error {
	var ids []int64
	wanted := map[int64]record.Account{}
	for _, account := range renamed {
		ids = append(ids, account.ID)
		wanted[account.ID] = account
	}
	accounts, _, err := j.AccountsWithIDs(ids)
	if err != nil {
		return err
	}
	if err := checkNames(renamed); err != nil {
		return err
	}
	var renamings []record.Renaming
	for _, account := range accounts {
		if r := (record.Renaming{Old: account, New: wanted[account.ID]}); r.Changes() {
			renamings = append(renamings, r)
		}
	}
	defer j.site.notifyAccounts(accounts)
	return refusalOfAccounts(j.site.db.Rename(j.accountChange(confirmed), renamings...))
}

func (j *Jury) accountChange(confirmed Basis) db.AccountChange {
	version, _ := strconv.ParseInt(string(confirmed), 10, 64)
	// Every account has changed since the first version, so what is no version is stale.
	return db.AccountChange{By: j.actor(), Version: max(1, version)}
}

func refusalOfAccounts(err error) error {
	name, isTaken := errors.AsType[db.NameTaken](err)
	switch {
	case isTaken:
		return Refusef(Conflict, "there is already an account called %s, so nothing was changed", string(name))
	case errors.Is(err, db.ErrChanged):
		return ErrStale
	case errors.Is(err, db.ErrLastJuror):
		return ErrLastJuror
	}
	return err
}
