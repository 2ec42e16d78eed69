package record

import (
	"strings"

	"queenside/judge/internal/format/roster"
)

// Listed returns an account for each row of a roster. They are not stored, and so have no ids.
func Listed(logins []roster.Login, role Role) (accounts []EditedAccount) {
	for _, login := range logins {
		account := Account{Name: login.ID, FullName: login.Name, Role: role}
		edit := AffiliationEdit{Group: login.Group, Organisation: login.Organisation, Unofficial: login.Unofficial}
		accounts = append(accounts, EditedAccount{Account: account, Edit: edit})
	}
	return accounts
}

// AllEdited returns accounts as they would be.
func AllEdited(accounts []EditedAccount) (edited []Account) {
	for _, account := range accounts {
		edited = append(edited, account.Edited())
	}
	return edited
}

// SortOut parts a list by whether its names are among the stored accounts. Each of the existing is the stored one, with
// the list's edit, and with the list's full name if that has one.
func SortOut(listed []EditedAccount, stored []Account) (missing, existing []EditedAccount) {
	byName := map[string]Account{}
	for _, account := range stored {
		byName[strings.ToLower(account.Name)] = account
	}
	for _, wanted := range listed {
		account, exists := byName[strings.ToLower(wanted.Name)]
		if !exists {
			missing = append(missing, wanted)
			continue
		}
		if wanted.FullName != "" {
			account.FullName = wanted.FullName
		}
		existing = append(existing, EditedAccount{Account: account, Edit: wanted.Edit})
	}
	return missing, existing
}
