// Package record has the plain values that a contest stores, which its database, service and pages share.
package record

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"queenside/judge/internal/base/phrase"
	"queenside/judge/internal/base/printable"
	"queenside/judge/internal/base/refusal"
)

// Role is what an account may do.
type Role string

// The roles.
const (
	Contestant Role = "contestant"
	Jury       Role = "jury"
	Worker     Role = "worker" // may only take jobs
)

// Account is a person, a team or a worker. The zero value is a visitor who has not logged in.
type Account struct {
	ID       int64  `json:"-"`
	Name     string `json:"name"`
	FullName string `json:"full_name"`
	Role     Role   `json:"role"`
	// Disabled keeps it from logging in and from the standings. What it has sent stays.
	Disabled bool `json:"disabled"`
	Affiliation
	// Registered says that its owner made it.
	Registered bool `json:"registered,omitempty"`
}

// IsJury reports whether the account sees everything.
func (a Account) IsJury() bool { return a.Role == Jury }

// Itself is the actor of what its owner does to it.
func (a Account) Itself() Actor { return Actor{Origin: ByOwner, Account: a.ID, Name: a.Name} }

// Credentials are shown once, when they are made.
type Credentials struct {
	Account
	Password     string `json:"password"`
	Token        string `json:"token"`
	PasswordHash []byte `json:"-"`
}

// Renaming is an account before and after it gets another name or full name.
type Renaming struct{ Old, New Account }

// Changes reports whether either differs.
func (r Renaming) Changes() bool { return r.Old.Name != r.New.Name || r.Old.FullName != r.New.FullName }

// The kinds of action on accounts.
const (
	AccountAdded    ActionKind = "account.added"
	AccountRemoved  ActionKind = "account.removed"
	AccountRenamed  ActionKind = "account.renamed"
	AccountReset    ActionKind = "account.reset"
	AccountDisabled ActionKind = "account.disabled"
	AccountEnabled  ActionKind = "account.enabled"

	AccountRegistered ActionKind = "account.registered"
	AccountJoined     ActionKind = "account.joined"
	PasswordChanged   ActionKind = "account.password-changed"
	TokenChanged      ActionKind = "account.token-changed"
)

// The limits on accounts.
const (
	maxAccountsAtOnce = 20_000
	maxNameBytes      = 100
	maxFullNameBytes  = 400
)

// CheckAccounts says why no contest could have these as new accounts.
func CheckAccounts(accounts []Account) error {
	if len(accounts) > maxAccountsAtOnce {
		return refusal.Errorf("at most %d accounts can be made at once; split the roster", maxAccountsAtOnce)
	}
	for _, a := range accounts {
		if !isValidName(a.Name) {
			return refusal.Of(phrase.New("%.60q cannot be an account: "+
				"a name has up to %d bytes that can be shown, and no blank at either end", a.Name, maxNameBytes))
		}
		if !isValidFullName(a.FullName) {
			return refusal.Of(phrase.New("%.60q cannot be the full name of %s: "+
				"that has up to %d bytes that can be shown", a.FullName, a.Name, maxFullNameBytes))
		}
		if err := a.Check(); err != nil {
			return err
		}
	}
	return nil
}

func isValidName(name string) bool {
	return name != "" && len(name) <= maxNameBytes && strings.TrimSpace(name) == name && printable.Line(name) == name
}

func isValidFullName(name string) bool {
	isHidden := func(char rune) bool { return unicode.In(char, unicode.Cc, unicode.Bidi_Control) }
	return len(name) <= maxFullNameBytes && utf8.ValidString(name) && !strings.ContainsFunc(name, isHidden)
}
