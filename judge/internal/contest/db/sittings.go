package db

import (
	"errors"
	"time"

	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/contest/rules"
)

// OwnClocks returns every account's sittings and extra time.
func (d *Contest) OwnClocks() (rules.OwnClocks, error) {
	type storedSitting struct {
		rules.Sitting
		account, givenUp int64
	}
	type storedExtra struct{ account, minutes int64 }
	sittings, sittingsErr := all(d, func(s *storedSitting) []any {
		return []any{&s.ID, &s.account, asMillis{&s.Start}, &s.IsVirtual, &s.givenUp}
	}, "SELECT id, account, start, is_virtual, coalesce(given_up, 0) FROM sittings WHERE contest = ? ORDER BY id", d.id)
	extras, extrasErr := all(d, func(e *storedExtra) []any {
		return []any{&e.account, &e.minutes}
	}, "SELECT account, minutes FROM extra_time WHERE contest = ?", d.id)

	clocks := rules.OwnClocks{}
	for _, e := range extras {
		clocks[e.account] = rules.OwnClock{Extra: time.Duration(e.minutes) * time.Minute}
	}
	for _, s := range sittings {
		if s.givenUp != 0 {
			s.GivenUp = time.UnixMilli(s.givenUp)
		}
		own := clocks[s.account]
		own.Sittings = append(own.Sittings, s.Sitting)
		clocks[s.account] = own
	}
	return clocks, errors.Join(sittingsErr, extrasErr)
}

// AddSitting stores one, and fills in its id.
func (d *Contest) AddSitting(account int64, s *rules.Sitting) error {
	const insert = "INSERT INTO sittings (contest, account, start, is_virtual) VALUES (?, ?, ?, ?)"
	return d.write(func(t *transaction) {
		s.ID = t.exec(insert, d.id, account, s.Start.UnixMilli(), s.IsVirtual).lastID
	})
}

const giveUp = "UPDATE sittings SET given_up = ? WHERE id = ?"

// GiveUp ends a virtual sitting.
func (d *Contest) GiveUp(sitting int64, at time.Time) error {
	return d.exec(giveUp, at.UnixMilli(), sitting)
}

// TakeBackStart sets an account's sitting aside, and tells them so.
func (d *Contest) TakeBackStart(account, sitting int64, action record.Action) error {
	return d.write(func(t *transaction) {
		t.mustChange(giveUp, action.At.UnixMilli(), sitting)
		t.noticeOfOwnClock(account, record.StartTakenBack, action.At)
		t.log(action)
	})
}

// RestoreStart undoes that. The sitting that they have begun since, unless that is 0, is set aside instead.
func (d *Contest) RestoreStart(account, sitting, replaced int64, action record.Action) error {
	return d.write(func(t *transaction) {
		t.exec(giveUp, action.At.UnixMilli(), replaced)
		t.mustChange(giveUp, nil, sitting)
		t.noticeOfOwnClock(account, record.StartRestored, action.At)
		t.log(action)
	})
}

// SetExtraTime stores what is added to an account's window, and tells them so.
func (d *Contest) SetExtraTime(account int64, minutes int, action record.Action) error {
	return d.write(func(t *transaction) {
		t.exec("REPLACE INTO extra_time VALUES (?, ?, ?)", d.id, account, minutes)
		t.noticeOfOwnClock(account, record.OwnTimeChanged, action.At)
		t.log(action)
	})
}

// noticeOfOwnClock replaces the earlier one of its kind.
func (t *transaction) noticeOfOwnClock(account int64, kind record.NoticeKind, at time.Time) {
	const insert = "INSERT INTO notices (contest, kind, at, problem, asker) VALUES (?, ?, ?, '', ?)"
	t.exec("DELETE FROM notices WHERE contest = ? AND asker = ? AND kind = ?", t.contest, account, kind)
	t.exec(insert, t.contest, kind, at.UnixMilli(), account)
}
