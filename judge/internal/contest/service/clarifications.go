package service

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"queenside/judge/internal/contest/db"
	"queenside/judge/internal/contest/record"
)

// Clarifications returns those that the user may see. Unless problemID is empty, they are only those about it.
func (u *User) Clarifications(problemID string) ([]record.Clarification, error) {
	if u.state.IsOutsider {
		return nil, ErrOutsider
	}
	return u.contest.db.Clarifications(u.reader(), problemID)
}

func (u *User) reader() db.Reader {
	return db.Reader{
		Account:       u.account,
		SeesProblems:  u.seesProblems(),
		HasYetToStart: u.state.Own.IsAwaited(),
		Withheld:      u.shown.withheldIDs,
	}
}

// Clarify takes a contestant's question, or the jury's announcement. Unless it names a problem, it is about the
// whole contest.
func (u *User) Clarify(problemName, text string) error {
	if u.receipt.IsStored {
		return nil
	}
	text, err := cleanText(text)
	if err != nil {
		return err
	}
	clarification := record.Clarification{Asker: u.account, At: u.state.Now}
	if p, ok := u.Problem(problemName); ok {
		clarification.Problem = p.ID
	}
	if u.account.IsJury() {
		err = u.Jury().announce(clarification, text, u.receipt)
	} else {
		err = u.ask(clarification, text)
	}
	u.receipt.IsStored = err == nil && u.receipt.Key != ""
	return err
}

func (u *User) ask(clarification record.Clarification, text string) error {
	const questionsPerMinute = 5
	c := u.contest
	if u.state.IsOutsider {
		return ErrOutsider
	}
	if err := c.questionRates.spend(u.account, questionsPerMinute, tooManyQuestions); err != nil {
		return err
	}
	clarification.Question = text
	if err := c.db.AddQuestion(clarification, u.receipt); err != nil {
		return err
	}
	c.notifier.notify(u.account.ID)
	return nil
}

func cleanText(text string) (string, error) {
	const maxCharacters = 4000
	dropControl := func(char rune) rune {
		if unicode.IsControl(char) && char != '\n' && char != '\t' {
			return -1
		}
		return char
	}
	text = strings.TrimSpace(strings.Map(dropControl, text))
	if text == "" || utf8.RuneCountInString(text) > maxCharacters {
		return "", Refusef(Invalid, "write from 1 to %d characters", maxCharacters)
	}
	return text, nil
}
