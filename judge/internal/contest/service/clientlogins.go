package service

import (
	"context"
	"crypto/subtle"
	"errors"
	"net/netip"
	"slices"
	"strings"
	"sync"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/contest/record"
)

// ClientLogins are those of programs, which send a name and a secret with every request. A password is checked once, as
// on the page for logging in, and the session then stands for it. So whatever ends a login ends this too. The zero
// value is ready.
type ClientLogins struct {
	mu sync.Mutex
	// byName has each account's latest, the oldest first.
	byName map[string][]clientLogin
}

// clientLogin holds only for the network that it came from.
type clientLogin struct {
	session, network string
	// proof is a digest of the password, salted with the session.
	proof blob.Digest
}

const maxClientLoginsPerAccount = 16

// Find returns the account that has a name, and a secret as its token or its password.
func (l *ClientLogins) Find(
	ctx context.Context, site *Site, name, secret string, from netip.Addr,
) (record.Account, error) {
	account, err := site.ByToken(secret)
	if isFound(account, name, err) {
		return account, err
	}
	if session, isKnown := l.sessionFor(name, secret, from); isKnown {
		if account, err := site.BySession(session); isFound(account, name, err) {
			return account, err
		}
	}
	session, err := site.LogIn(ctx, Attempt{Name: name, Password: secret, From: from})
	if err != nil {
		return record.Account{}, err
	}
	proof := blob.DigestOf(session.ID, secret)
	l.remember(name, clientLogin{session: session.ID, network: networkOf(from), proof: proof})
	return site.BySession(session.ID)
}

// sessionFor forgets a login at the first wrong secret. Otherwise it would tell a right guess from a wrong one, quickly
// and when no more are allowed.
func (l *ClientLogins) sessionFor(name, secret string, from netip.Addr) (session string, isKnown bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	name, network := strings.ToLower(name), networkOf(from)
	logins := l.byName[name]
	at := slices.IndexFunc(logins, func(login clientLogin) bool { return login.network == network })
	if at < 0 {
		return "", false
	}
	login := logins[at]
	if proof := blob.DigestOf(login.session, secret); subtle.ConstantTimeCompare(proof[:], login.proof[:]) != 1 {
		l.byName[name] = slices.Delete(logins, at, at+1)
		return "", false
	}
	return login.session, true
}

func (l *ClientLogins) remember(name string, login clientLogin) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.byName == nil {
		l.byName = map[string][]clientLogin{}
	}
	name = strings.ToLower(name)
	logins := slices.DeleteFunc(l.byName[name], func(other clientLogin) bool { return other.network == login.network })
	logins = append(logins, login)
	l.byName[name] = logins[max(0, len(logins)-maxClientLoginsPerAccount):]
}

// isFound also holds if the search has failed for another cause than that there is no such account.
func isFound(account record.Account, name string, err error) bool {
	if err != nil {
		return !errors.Is(err, ErrNoAccount)
	}
	return strings.EqualFold(account.Name, name)
}
