package service

import (
	"context"
	"errors"
	"net/netip"
	"strings"
	"time"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/base/phrase"
	"queenside/judge/internal/contest/db"
	"queenside/judge/internal/contest/record"
)

// SessionLife is how long a login lasts.
const SessionLife = 7 * 24 * time.Hour

// ErrNoAccount refuses a token or a session that is nobody's.
var ErrNoAccount = Refusef(Unauthenticated, "nobody is logged in")

// LogIn returns a new session. The right password always gets one, so no rival can lock a team out, even from the
// team's own address.
//
// Passwords are too random to be guessed, and what is limited is the cost of checking them. Once an address has used up
// its wrong guesses, its attempts are checked one at a time.
func (s *Site) LogIn(ctx context.Context, name, password string, from netip.Addr) (session string, _ error) {
	const (
		perName    = 10
		perAddress = 300
	)
	address := networkOf(from)
	forName := s.loginRates.of(blob.DigestOf(address, strings.ToLower(name)).String(), perName)
	forAddress := s.loginRates.of(address, perAddress)
	if forAddress.Tokens() < 1 || forName.Tokens() < 1 {
		if err := s.guessersTurn.Acquire(ctx, 1); err != nil {
			return "", errTooManyGuesses
		}
		defer s.guessersTurn.Release(1)
	}
	account, err := s.db.CheckPassword(name, password)
	isWrong := errors.Is(err, db.ErrNotFound)
	switch {
	case isWrong && forAddress.Allow() && forName.Allow():
		return "", Refusef(Unauthenticated, "That name and password do not match.")
	case isWrong:
		s.guessWarnings.Do(func() { s.logger.Warn("many wrong passwords come from one address", "address", from) })
		return "", errTooManyGuesses
	case err != nil:
		return "", err
	}
	return s.db.StartSession(account, time.Now().Add(SessionLife))
}

var errTooManyGuesses = Refusal{
	Kind: TooMany,
	Reason: phrase.New("That name and password do not match, and there have been many attempts. " +
		"Ask the organisers."),
	RetryAfter: 10 * time.Second,
}

// networkOf returns the addresses that count as one. With IPv6, a single machine may use all of a /64.
func networkOf(address netip.Addr) string {
	network, _ := address.Prefix(min(address.BitLen(), 64))
	return network.String()
}

// LogOut ends a session.
func (s *Site) LogOut(session string) error { return s.db.EndSession(session) }

// BySession returns the account that is logged in.
func (s *Site) BySession(session string) (record.Account, error) {
	account, err := s.db.BySession(session)
	return account, ifAbsent(err, ErrNoAccount)
}

// ByToken returns the contestant or juror who has a token. A worker's is good only for the queue.
func (s *Site) ByToken(token string) (record.Account, error) {
	account, err := s.db.ByToken(token)
	if account.Role == record.Worker {
		return record.Account{}, ErrNoAccount
	}
	return account, ifAbsent(err, ErrNoAccount)
}
