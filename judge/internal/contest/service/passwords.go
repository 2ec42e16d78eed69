package service

// This file lets people change their own password and token.

import (
	"context"
	"errors"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"queenside/judge/internal/base/phrase"
	"queenside/judge/internal/contest/db"
	"queenside/judge/internal/contest/record"
)

// MinPasswordLength is in characters.
const MinPasswordLength = 8

// checkNewPassword says why somebody may not choose one.
func checkNewPassword(password string, account record.Account) error {
	password = db.NormalPassword(password)
	switch {
	case utf8.RuneCountInString(password) < MinPasswordLength || len(password) > db.MaxPasswordBytes:
		return Refusef(Invalid, "A password has at least %d characters, and at most %d bytes.",
			MinPasswordLength, db.MaxPasswordBytes)
	case !utf8.ValidString(password) || strings.ContainsFunc(password, unicode.IsControl):
		return Refusef(Invalid, "A password cannot have control characters.")
	case isObvious(password, account):
		return Refusef(Invalid, "That password would be among the first guesses. Choose another.")
	}
	return nil
}

// isObvious tells of a repetition, a run of keys, or a name or a stock word with some digits after it.
func isObvious(password string, account record.Account) bool {
	password = record.Folded(password)
	isRun := func(run string) bool { return strings.Contains(run, password) }
	runs := []string{"01234567890", "09876543210", "abcdefghijklmnopqrstuvwxyz", "qwertyuiop", "asdfghjkl", "1qaz2wsx"}
	repeatsAfter := strings.Index((password + password)[1:], password) + 1
	isStem := func(word string) bool {
		rest, begins := strings.CutPrefix(password, record.Folded(strings.ReplaceAll(word, " ", "")))
		return word != "" && begins && len(rest) <= 4 && !strings.ContainsFunc(rest, unicode.IsLetter)
	}
	stems := []string{account.Name, account.FullName, "password", "qwerty", "iloveyou", "admin", "abcd", "queenside"}
	return slices.ContainsFunc(runs, isRun) || repeatsAfter <= 4 || slices.ContainsFunc(stems, isStem)
}

// Proof is how somebody who is logged in shows that the account is theirs, and not that of an unwatched browser.
type Proof struct {
	Password, Session string
	From              netip.Addr
}

var errNotOwnPassword = Refusef(Invalid, "That is not your present password.")

// prove also bounds the changes, each of which is an entry in the log.
func (u *User) prove(ctx context.Context, proof Proof) (db.Login, error) {
	attempt := Attempt{Name: u.account.Name, Password: proof.Password, From: proof.From, session: proof.Session}
	login, err := u.site.check(ctx, attempt)
	if errors.Is(err, errNoMatch) || err == nil && login.Account.ID != u.account.ID {
		return db.Login{}, errNotOwnPassword
	}
	if err != nil {
		return db.Login{}, err
	}
	changes := allowance{key: "changes " + strconv.FormatInt(u.account.ID, 10), atOnce: 10, every: 10 * time.Minute}
	if _, isAllowed := u.site.loginRates.take(changes); !isAllowed {
		reason := phrase.New("You have changed your password or token very often. Try again in ten minutes.")
		return db.Login{}, Refusal{Kind: TooMany, Reason: reason, RetryAfter: changes.every}
	}
	return login, nil
}

// ChangePassword ends the account's other sessions. It returns a new mark for the browser.
func (u *User) ChangePassword(ctx context.Context, proof Proof, password string) (mark string, _ error) {
	if err := checkNewPassword(password, u.account); err != nil {
		return "", err
	}
	old, err := u.prove(ctx, proof)
	if err != nil {
		return "", err
	}
	changed := db.Login{Account: old.Account}
	var hashErr error
	err = u.site.hashing.do(ctx, u.account.ID, proof.From, func() { changed.Hash, hashErr = db.HashChosen(password) })
	if err = errors.Join(err, hashErr); err != nil {
		return "", err
	}
	return newMark(changed), ifAbsent(u.site.db.ChangePassword(old, changed.Hash, proof.Session), errNotOwnPassword)
}

// ChangeToken returns a new one, and the old one stops working.
func (u *User) ChangeToken(ctx context.Context, proof Proof) (string, error) {
	login, err := u.prove(ctx, proof)
	if err != nil {
		return "", err
	}
	token, err := u.site.db.ChangeToken(login)
	return token, ifAbsent(err, errNotOwnPassword)
}
