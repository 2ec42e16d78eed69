package service

// Who registers takes part in that contest alone, and gets no group. So a stranger reaches no other by it.

import (
	"context"
	"crypto/rand"
	"errors"
	"net/netip"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"queenside/judge/internal/base/phrase"
	"queenside/judge/internal/contest/db"
	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/contest/rules"
)

// The limits on registering. One address has room for a school, and cannot use up what there is for all.
const (
	registrationsPerAddress = 200
	registrationsInAll      = 2000
	registrationPeriod      = time.Hour
	maxAccountsToRegister   = 50_000

	// MaxChosenName and MaxChosenFullName are in characters. The second holds for an organisation too.
	MaxChosenName     = 24
	MaxChosenFullName = 80
)

// TakesRegistrations holds while registration is open and there is something left to do.
func (s State) TakesRegistrations() bool {
	return s.OpenRegistration && (s.PhaseAt(s.Now) != rules.Over || s.OffersPractice())
}

// ErrRegistrationClosed refuses both a new account and one that exists.
var ErrRegistrationClosed = Refusef(Forbidden, "this contest is not open for registration; ask the organisers")

// Newcomer is what somebody says of themselves.
type Newcomer struct {
	Name, FullName, Organisation, Password string
	From                                   netip.Addr
}

// Register makes an account that takes part in the contest, and logs it in.
func (c *Contest) Register(ctx context.Context, newcomer Newcomer) (Session, error) {
	if !c.State().TakesRegistrations() {
		return Session{}, ErrRegistrationClosed
	}
	account := newcomer.account()
	if err := checkNewcomer(account); err != nil {
		return Session{}, err
	}
	if err := checkNewPassword(newcomer.Password, account); err != nil {
		return Session{}, err
	}
	s := c.site
	giveBack, err := s.takeRegistration(newcomer.From)
	if err != nil {
		return Session{}, err
	}
	var login db.Login
	var storeErr error
	err = s.hashing.do(ctx, 0, newcomer.From, func() { login, storeErr = c.storeNewcomer(account, newcomer.Password) })
	if err = errors.Join(err, storeErr); err != nil {
		giveBack()
		if errors.Is(err, errNameTaken) {
			return c.repeatRegistration(ctx, account, newcomer)
		}
		return Session{}, err
	}
	c.logger.Info("registered", "account", account.Name, "address", newcomer.From)
	return s.startSession(login)
}

var errNameTaken = Refusef(Conflict, "That name is taken, or looks too much like one that is. Choose another.")

// repeatRegistration logs in somebody who has sent the form twice, and so never got the first answer.
func (c *Contest) repeatRegistration(ctx context.Context, account record.Account, newcomer Newcomer) (Session, error) {
	stored, err := c.db.Account(account.Name)
	if account.ID = stored.ID; err != nil || account != stored {
		return Session{}, errNameTaken
	}
	if member, err := c.db.Member(stored.ID); err != nil || time.Since(member.Joined) > time.Minute {
		return Session{}, errNameTaken
	}
	session, err := c.site.LogIn(ctx, Attempt{Name: account.Name, Password: newcomer.Password, From: newcomer.From})
	if errors.Is(err, errNoMatch) || errors.Is(err, errGuessesSpent) {
		return Session{}, errNameTaken
	}
	return session, err
}

func (n Newcomer) account() record.Account {
	tidy := func(text string) string { return norm.NFC.String(strings.Join(strings.Fields(text), " ")) }
	return record.Account{
		Name:        tidy(n.Name),
		FullName:    tidy(n.FullName),
		Role:        record.Contestant,
		Affiliation: record.Affiliation{Organisation: tidy(n.Organisation)},
		Registered:  true,
	}
}

var errSoundsOfficial = Refusef(Invalid, "That name could be taken for the jury's. Choose another.")

func checkNewcomer(a record.Account) error {
	switch {
	case utf8.RuneCountInString(a.Name) > MaxChosenName || !record.IsPlainName(a.Name):
		return Refusef(Invalid, "An account's name has up to %d letters of one alphabet, digits, dots, hyphens "+
			"or underscores, and no blanks.", MaxChosenName)
	case max(utf8.RuneCountInString(a.FullName), utf8.RuneCountInString(a.Organisation)) > MaxChosenFullName:
		return Refusef(Invalid, "A full name or an organisation has at most %d characters.", MaxChosenFullName)
	case record.SoundsOfficial(a.Name), record.SoundsOfficial(a.FullName):
		return errSoundsOfficial
	}
	return checkNames([]record.Account{a})
}

func (s *Site) takeRegistration(from netip.Addr) (giveBack func(), _ error) {
	perPeriod := func(key string, count int) allowance {
		return allowance{key: "registrations " + key, atOnce: count, every: registrationPeriod / time.Duration(count)}
	}
	ofAddress := perPeriod(networkOf(from), registrationsPerAddress)
	giveBack, isAllowed := s.loginRates.take(ofAddress, perPeriod("in all", registrationsInAll))
	if !isAllowed {
		reason := phrase.New("Very many accounts have just been made. Try again in a minute.")
		return nil, Refusal{Kind: TooMany, Reason: reason, RetryAfter: time.Minute}
	}
	return giveBack, nil
}

// storeNewcomer takes them one at a time, so that two who come together cannot look alike.
func (c *Contest) storeNewcomer(account record.Account, password string) (login db.Login, err error) {
	c.site.registering.Lock()
	defer c.site.registering.Unlock()
	others, err := c.db.Accounts()
	if err != nil {
		return db.Login{}, err
	}
	if err := checkAmong(others, account); err != nil {
		return db.Login{}, err
	}
	if login.Hash, err = db.HashChosen(password); err != nil {
		return db.Login{}, err
	}
	// Nobody knows this token. The owner asks for one when they need it.
	made := record.Credentials{Account: account, PasswordHash: login.Hash, Token: rand.Text()}
	login.Account, err = c.db.Register(made)
	return login, refusalOfAccounts(err)
}

// checkAmong lets two people have the same full name, as many do, unless one of them is a juror.
func checkAmong(others []record.Account, a record.Account) error {
	likeName, likeFullName := record.LooksLike(a.Name), record.LooksLike(a.FullName)
	isMimicked := func(text string) bool { return text != "" && (likeName(text) || likeFullName(text)) }
	isMimickedJuror := func(o record.Account) bool {
		return o.IsJury() && (isMimicked(o.Name) || isMimicked(o.FullName))
	}
	switch {
	case len(others) >= maxAccountsToRegister:
		return Refusef(Forbidden, "This site has no room for more accounts. Ask the organisers.")
	case slices.ContainsFunc(others, func(other record.Account) bool { return likeName(other.Name) }):
		return errNameTaken
	case slices.ContainsFunc(others, isMimickedJuror):
		return errSoundsOfficial
	}
	return nil
}

// Join lets an account that exists take part, since its owner could as well make another.
func (u *User) Join() error {
	switch {
	case u.account.ID == 0:
		return ErrNoAccount
	case !u.state.TakesRegistrations():
		return ErrRegistrationClosed
	case !u.state.IsOutsider:
		return nil
	}
	return u.contest.db.Join(u.account)
}
