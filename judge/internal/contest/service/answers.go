package service

// This file has what the jury says to the contestants: answers and announcements, and changes to them.

import (
	"strconv"

	"queenside/judge/internal/contest/record"
)

// ErrAnsweredSince refuses a text that was written without sight of the present one.
var ErrAnsweredSince = Refusef(Conflict, "your text was not sent, because this was changed while you were writing")

// Clarification returns a question or an announcement.
func (j *Jury) Clarification(id int64) (record.Clarification, error) {
	found, err := j.contest.db.Clarification(id)
	return found, ifAbsent(err, ErrNotFound)
}

func (j *Jury) announce(c record.Clarification, text string, receipt record.Receipt) error {
	c.Answer = text
	c.Public = true
	c.Revision = 1
	action := j.action("clarification.announced", record.Values{"text": text})
	if err := j.contest.db.AddAnnouncement(c, receipt, action); err != nil {
		return err
	}
	j.contest.notifier.notifyAll()
	return nil
}

// Answer answers a question, or corrects an answer or an announcement. A withdrawn announcement is made again.
func (j *Jury) Answer(answer record.Answer) error {
	text, err := cleanText(answer.Text)
	if err != nil {
		return err
	}
	old, err := j.Clarification(answer.Question)
	if err != nil {
		return err
	}
	if answer.Revision != old.Revision {
		return ErrAnsweredSince
	}
	revised := old
	revised.Answer = text
	revised.Public = answer.Public || old.IsAnnouncement()
	revised.IsWithdrawn = false
	if revised == old {
		return nil
	}
	return ifAbsent(j.revise(old, revised), ErrAnsweredSince)
}

// Withdrawal returns an announcement that can be withdrawn, and the basis for doing so.
func (j *Jury) Withdrawal(id int64) (record.Clarification, Basis, error) {
	c, err := j.Clarification(id)
	switch {
	case err != nil:
		return c, "", err
	case !c.IsAnnouncement():
		return c, "", ErrNotFound
	case c.IsWithdrawn:
		return c, "", Refusef(Conflict, "this announcement has already been withdrawn")
	}
	return c, Basis(strconv.FormatInt(c.Revision, 10)), nil
}

// Withdraw takes an announcement's text from the contestants, and tells them so.
func (j *Jury) Withdraw(id int64, confirmed Basis) error {
	old, present, err := j.Withdrawal(id)
	if err != nil {
		return err
	}
	if err := confirmed.check(present); err != nil {
		return err
	}
	revised := old
	revised.IsWithdrawn = true
	return ifAbsent(j.revise(old, revised), ErrStale)
}

// revise returns db.ErrNotFound if another juror was quicker.
func (j *Jury) revise(old, revised record.Clarification) error {
	revised.Revision++
	revised.Answered = j.stamp()
	values := record.Values{"text": revised.Answer}
	if revised.Answer != old.Answer {
		values["earlier"] = old.Answer
	}
	action := j.action(kindOfRevision(old, revised), values).With("id", old.ID)
	if err := j.contest.db.Revise(revised, j.state.noticesOf(old, revised), action); err != nil {
		return err
	}
	j.contest.notifier.notifyAll()
	return nil
}

func kindOfRevision(old, revised record.Clarification) record.ActionKind {
	switch {
	case revised.IsWithdrawn:
		return "clarification.withdrawn"
	case old.IsWithdrawn:
		return "clarification.announced"
	case revised.IsAnnouncement():
		return "clarification.corrected"
	case revised.Public:
		return "clarification.answered-to-all"
	case old.Public:
		return "clarification.made-private"
	}
	return "clarification.answered"
}
