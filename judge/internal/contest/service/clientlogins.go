package service

import (
	"context"
	"crypto/subtle"
	"errors"
	"net/netip"
	"strings"
	"sync"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/contest/record"
)

// ClientLogins are those of programs, which send a name and a secret with every request. A password is checked once, as
// on the page for logging in, and the session then stands for it. So whatever ends a login ends this too. The zero
// value is ready.
type ClientLogins struct {
	// byName has a clientLogin for each account at most.
	byName sync.Map
}

type clientLogin struct {
	session string
	// proof is a digest of the password, salted with the session.
	proof blob.Digest
}

// Find returns the account that has a name, and a secret as its token or its password.
func (l *ClientLogins) Find(
	ctx context.Context, site *Site, name, secret string, from netip.Addr,
) (record.Account, error) {
	account, err := site.ByToken(secret)
	if isFound(account, name, err) {
		return account, err
	}
	stored, _ := l.byName.Load(strings.ToLower(name))
	login, _ := stored.(clientLogin)
	if proof := blob.DigestOf(login.session, secret); subtle.ConstantTimeCompare(proof[:], login.proof[:]) == 1 {
		if account, err := site.BySession(login.session); isFound(account, name, err) {
			return account, err
		}
	}
	session, err := site.LogIn(ctx, Attempt{Name: name, Password: secret, From: from})
	if err != nil {
		return record.Account{}, err
	}
	l.byName.Store(strings.ToLower(name), clientLogin{session: session.ID, proof: blob.DigestOf(session.ID, secret)})
	return site.BySession(session.ID)
}

// isFound also holds if the search has failed for another cause than that there is no such account.
func isFound(account record.Account, name string, err error) bool {
	if err != nil {
		return !errors.Is(err, ErrNoAccount)
	}
	return strings.EqualFold(account.Name, name)
}
