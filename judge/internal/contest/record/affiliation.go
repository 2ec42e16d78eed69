package record

import (
	"strconv"
	"strings"

	"queenside/judge/internal/base/phrase"
	"queenside/judge/internal/base/refusal"
	"queenside/judge/internal/contest/rules"
)

// Affiliation says for whom an account competes, and how.
type Affiliation struct {
	// Group decides in which contests it takes part.
	Group        string `json:"group,omitempty"`
	Organisation string `json:"organisation,omitempty"`
	// Unofficial takes no rank.
	Unofficial bool `json:"unofficial,omitempty"`
}

// AccountAffiliated is the action that changes one.
const AccountAffiliated ActionKind = "account.affiliated"

// Check says why no account could have it.
func (a Affiliation) Check() error {
	if a.Group != "" && !rules.IsValidGroup(a.Group) {
		return refusal.Of(phrase.New("%.60q cannot be a group: an account has one, whose name has up to %d bytes "+
			"that can be shown, no comma, and no blank at either end", a.Group, rules.MaxGroupBytes))
	}
	if !isValidFullName(a.Organisation) || strings.TrimSpace(a.Organisation) != a.Organisation {
		return refusal.Of(phrase.New("%.60q cannot be an organisation: "+
			"a name has up to %d bytes that can be shown, and no blank at either end",
			a.Organisation, maxFullNameBytes))
	}
	return nil
}

// AffiliationEdit leaves as it is what is nil.
type AffiliationEdit struct {
	Group        *string `json:"g,omitempty"`
	Organisation *string `json:"o,omitempty"`
	Unofficial   *bool   `json:"u,omitempty"`
}

// With returns the affiliation after an edit.
func (a Affiliation) With(edit AffiliationEdit) Affiliation {
	if edit.Group != nil {
		a.Group = *edit.Group
	}
	if edit.Organisation != nil {
		a.Organisation = *edit.Organisation
	}
	if edit.Unofficial != nil {
		a.Unofficial = *edit.Unofficial
	}
	return a
}

// Values are for the log, and have only what the edit sets.
func (e AffiliationEdit) Values() Values {
	values := Values{}
	if e.Group != nil {
		values["group"] = *e.Group
	}
	if e.Organisation != nil {
		values["organisation"] = *e.Organisation
	}
	if e.Unofficial != nil {
		values["unofficial"] = strconv.FormatBool(*e.Unofficial)
	}
	return values
}

// AsEdit returns the edit that sets all of it.
func (a Affiliation) AsEdit() AffiliationEdit {
	return AffiliationEdit{Group: &a.Group, Organisation: &a.Organisation, Unofficial: &a.Unofficial}
}

// EditTo returns the least edit that makes it another.
func (a Affiliation) EditTo(other Affiliation) (edit AffiliationEdit) {
	if a.Group != other.Group {
		edit.Group = &other.Group
	}
	if a.Organisation != other.Organisation {
		edit.Organisation = &other.Organisation
	}
	if a.Unofficial != other.Unofficial {
		edit.Unofficial = &other.Unofficial
	}
	return edit
}

// EditedAccount is an account as it is, with what it is to get.
type EditedAccount struct {
	Account
	Edit AffiliationEdit
}

// Edited returns the account as it would be.
func (e EditedAccount) Edited() Account {
	e.Affiliation = e.With(e.Edit)
	return e.Account
}

// Changes reports whether the edit makes a difference from now on.
func (e EditedAccount) Changes() bool { return e.Edited() != e.Account }

// Scope says which contests an edit is for.
type Scope int

// The scopes.
const (
	// FromNowOn leaves past contests as they were.
	FromNowOn Scope = iota
	// Retroactive corrects them too.
	Retroactive
)
