package service

import (
	"cmp"
	"context"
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

// Attempt is somebody's claim to an account.
type Attempt struct {
	Name, Password string
	From           netip.Addr
	// Marks are those that the browser has been given, for any account.
	Marks []string
	// session is set if they are logged in to it already.
	session string
}

// Session is a new login.
type Session struct {
	ID string
	// Mark is for the browser to keep, unless it is empty.
	Mark string
}

// LogIn returns a new session.
func (s *Site) LogIn(ctx context.Context, attempt Attempt) (Session, error) {
	login, err := s.check(ctx, attempt)
	if err != nil {
		return Session{}, err
	}
	session, err := s.startSession(login)
	session.Mark = cmp.Or(markAmong(attempt.Marks, login), session.Mark)
	return session, err
}

func (s *Site) startSession(login db.Login) (Session, error) {
	id, err := s.db.StartSession(login, time.Now().Add(SessionLife))
	return Session{ID: id, Mark: newMark(login)}, ifAbsent(err, errNoMatch)
}

// check returns the login whose password the attempt has.
func (s *Site) check(ctx context.Context, attempt Attempt) (db.Login, error) {
	login, err := s.db.Login(attempt.Name)
	switch {
	case err != nil:
		return db.Login{}, err
	case login.IsChosen():
		return login, s.checkChosen(ctx, login, attempt)
	}
	return login, s.checkRandom(ctx, login, attempt)
}

// checkRandom always takes the right password, so no rival can lock a team out, even from the team's own address.
//
// Such a password cannot be guessed, and what is limited is the cost of checking it. Once an address has used up its
// wrong guesses, its attempts are checked one at a time.
func (s *Site) checkRandom(ctx context.Context, login db.Login, attempt Attempt) error {
	const (
		perName    = 10
		perAddress = 300
	)
	address := networkOf(attempt.From)
	forName := s.loginRates.of(blob.DigestOf(address, strings.ToLower(attempt.Name)).String(), perName)
	forAddress := s.loginRates.of(address, perAddress)
	if forAddress.Tokens() < 1 || forName.Tokens() < 1 {
		if err := s.guessersTurn.Acquire(ctx, 1); err != nil {
			return errTooManyGuesses
		}
		defer s.guessersTurn.Release(1)
	}
	switch {
	case login.Matches(attempt.Password):
		return nil
	case forAddress.Allow() && forName.Allow():
		return errNoMatch
	}
	s.guessWarnings.Do(func() { s.logger.Warn("many wrong passwords come from one address", "address", attempt.From) })
	return errTooManyGuesses
}

var errNoMatch = Refusef(Unauthenticated, "That name and password do not match.")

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
