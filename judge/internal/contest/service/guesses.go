package service

// A chosen password can be guessed, so attempts beyond an allowance are refused unchecked. That must not let a rival
// lock its owner out. Each address therefore has an allowance of its own, which is too slow to use up the account's.
// A browser that has logged in before has a mark, and with it an allowance that nobody else can touch.

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"strings"
	"time"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/base/phrase"
	"queenside/judge/internal/contest/db"
)

const (
	guessesAtOnce = 10
	guessInterval = 2 * time.Minute

	guessesAtOnceInAll = 100
	guessIntervalInAll = 10 * time.Second
)

var errGuessesSpent = Refusal{
	Kind: TooMany,
	Reason: phrase.New("There have been too many wrong passwords for this account, so this one was not checked. " +
		"Wait two minutes, use a browser in which you have logged in before, " +
		"or ask the organisers for a new password."),
	RetryAfter: guessInterval,
}

// allowancesOf are kept by the password's hash, so that a new password starts afresh.
func allowancesOf(login db.Login, attempt Attempt) []allowance {
	own := func(who string) allowance {
		return allowance{key: blob.DigestOf(who, login.Hash).String(), atOnce: guessesAtOnce, every: guessInterval}
	}
	if attempt.session != "" {
		return []allowance{own("session " + attempt.session)}
	}
	if mark := markAmong(attempt.Marks, login); mark != "" {
		return []allowance{own("mark " + mark)}
	}
	inAll := allowance{key: string(login.Hash), atOnce: guessesAtOnceInAll, every: guessIntervalInAll}
	return []allowance{own(networkOf(attempt.From)), inAll}
}

// markAmong returns the one that was given for a login, or "".
func markAmong(marks []string, login db.Login) string {
	for _, mark := range marks {
		nonce, _, _ := strings.Cut(mark, "-")
		if hmac.Equal([]byte(mark), []byte(markWith(nonce, login))) {
			return mark
		}
	}
	return ""
}

// newMark returns a new one, which holds until the password changes. A random password needs none.
func newMark(login db.Login) string {
	if !login.IsChosen() {
		return ""
	}
	return markWith(rand.Text(), login)
}

func markWith(nonce string, login db.Login) string {
	signature := hmac.New(sha256.New, login.Hash)
	signature.Write([]byte(nonce))
	return nonce + "-" + hex.EncodeToString(signature.Sum(nil)[:16])
}

// checkChosen spends the allowance first, so that attempts that are sent together count too.
func (s *Site) checkChosen(ctx context.Context, login db.Login, attempt Attempt) error {
	giveBack, isAllowed := s.loginRates.take(allowancesOf(login, attempt)...)
	if !isAllowed {
		s.guessWarnings.Do(func() {
			s.logger.Warn("many wrong passwords come for one account",
				"account", login.Account.Name, "address", attempt.From)
		})
		return errGuessesSpent
	}
	var matches bool
	err := s.hashing.do(ctx, login.Account.ID, attempt.From, func() { matches = login.Matches(attempt.Password) })
	if err == nil && !matches {
		return errNoMatch
	}
	giveBack()
	return err
}
