package service

// This file decides who is told of what, and keeps track of what they have read.

import (
	"slices"
	"time"

	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/contest/rules"
)

// Notices counts what waits for the user: open questions for the jury, and unread notices for a contestant.
func (u *User) Notices() (int, error) {
	switch {
	case u.isVisitor(), u.contest == nil:
		return 0, nil
	case u.account.IsJury():
		return u.contest.db.OpenQuestions()
	}
	return u.contest.db.CountUnread(u.reader(), u.newsFrom())
}

// newsFrom is when the contest began for the user. A statement that was mended before then is no news to them.
func (u *User) newsFrom() time.Time {
	if sitting, hasStarted := u.state.SittingOf(u.account.ID); hasStarted {
		return sitting.Start
	}
	return u.state.Start
}

// NoticesWith is Notices for a caller who has what Unread returned, which saves most pages a query.
func (u *User) NoticesWith(unread []record.Notice) (int, error) {
	if !u.account.IsJury() && len(unread) < maxUnreadShown {
		return len(unread), nil
	}
	return u.Notices()
}

// maxUnreadShown bounds a page. The older notices appear as the newer are read.
const maxUnreadShown = 20

// Unread returns the newest of a contestant's notices.
func (u *User) Unread() ([]record.Notice, error) {
	if u.isVisitor() || u.account.IsJury() || u.contest == nil {
		return nil, nil
	}
	return u.contest.db.Unread(u.reader(), u.newsFrom(), maxUnreadShown)
}

// MarkRead takes the ids of notices that the user has had in view. One that has come since then stays unread.
func (u *User) MarkRead(notices []int64) error {
	if len(notices) == 0 || len(notices) > maxUnreadShown {
		return Refusef(Invalid, "name from 1 to %d notices", maxUnreadShown)
	}
	if err := u.contest.db.MarkRead(u.reader(), u.newsFrom(), notices); err != nil {
		return err
	}
	u.contest.notifier.notify(u.account.ID) // The account's other pages drop them too.
	return nil
}

// noticesOf returns those that a change brings. One without a kind only takes the earlier notice away.
func (s State) noticesOf(old, revised record.Clarification) (notices []record.Notice) {
	if !old.IsAnnouncement() && revised.Answer != old.Answer {
		kind := record.AnswerCorrected
		if old.Answer == "" {
			kind = record.Answered
		}
		notices = append(notices, record.Notice{Kind: kind, At: s.Now, IsForAsker: true})
	}
	if old.Public || revised.Public {
		notices = append(notices, record.Notice{Kind: s.newsForAll(old, revised), At: s.Now})
	}
	return notices
}

// newsForAll calls nothing corrected or withdrawn that nobody could yet see.
func (s State) newsForAll(old, revised record.Clarification) record.NoticeKind {
	first, corrected, withdrawn := record.Answered, record.AnswerCorrected, record.AnswerWithdrawn
	if old.IsAnnouncement() {
		first, corrected, withdrawn = record.Announced, record.AnnouncementCorrected, record.AnnouncementWithdrawn
	}
	isOut := old.Problem == "" || s.Phase != rules.Before
	wasShown := isOut && old.Public && !old.IsWithdrawn
	isShown := revised.Public && !revised.IsWithdrawn
	switch {
	case wasShown && isShown:
		return corrected
	case wasShown:
		return withdrawn
	case isShown:
		return first
	}
	return ""
}

// noticeOfEnd returns nil if the end stays where it was.
func noticeOfEnd(from, to time.Time) *record.Notice {
	if to.Equal(from) {
		return nil
	}
	return &record.Notice{Kind: record.EndMoved, At: time.Now()}
}

// visiblyChanged returns the submissions whose owners can see a difference. A notice of any other would tell of what
// the rules hide.
func (s State) visiblyChanged(differences []record.Rejudged) (submissions []int64) {
	if s.HidesVerdicts(s.Now) {
		return nil
	}
	for _, d := range differences {
		changesVerdict := d.Old.Verdict != d.New.Verdict || d.Old.Solved != d.New.Solved
		changesPoints := s.Rules != rules.ICPC && d.Old.Score.String() != d.New.Score.String()
		if changesVerdict || changesPoints {
			submissions = append(submissions, d.Submission)
		}
	}
	return submissions
}

// noticeMendedStatements compares with what is stored, so it also finds a change that the server was down for.
func (c *Contest) noticeMendedStatements() {
	state := c.State()
	tasks := state.Tasks
	state = c.withoutWithheld(state)
	for _, p := range tasks {
		if err := c.noticeIfMended(p, state); err != nil {
			c.logger.Error("cannot store whether a statement has changed; announce it yourself if it has",
				"problem", p.ID, "cause", err)
		}
	}
}

func (c *Contest) noticeIfMended(p Problem, state State) error {
	present := p.page.String()
	earlier, err := c.db.Statement(p.ID)
	switch {
	case err != nil || earlier == present:
		return err
	case earlier == "" || state.Phase == rules.Before || slices.Contains(state.withheldIDs, p.ID):
		return c.db.SetStatement(p.ID, present)
	}
	defer c.notifier.notifyAll()
	return c.db.MendStatement(p.ID, present, state.Now)
}
