package service

import (
	"errors"

	"queenside/judge/internal/contest/db"
	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/contest/rules"
	"queenside/judge/internal/model/result"
)

// Jury is a juror's access to a contest, or only to the accounts. It can be had only from User.Jury.
type Jury struct {
	*User
}

// Jury returns nil unless the user is a juror.
func (u *User) Jury() *Jury {
	if !u.account.IsJury() {
		return nil
	}
	return &Jury{User: u}
}

// Overview is what may need the jury's attention.
type Overview struct {
	Health
	// Unserved has the titles of the needed languages that no living worker has.
	Unserved              []string
	JudgeErrors, Outdated int
	Rejudges              []Rejudge
	Clock                 rules.Clock
	Faults                Faults
	Overlaps              []Overlap
	Absences              Absences
	Finality              Finality
	// DiskError is why the data folder cannot take another submission, or nil.
	DiskError error
}

// Overview returns the present one.
func (j *Jury) Overview() (Overview, error) {
	c := j.contest
	count := func(filter record.Filter) (int, error) {
		filter.Void = record.NotVoid
		return c.db.Count(j.state.selection(filter))
	}
	judgeErrors, judgeErrorsErr := count(record.Filter{Verdict: string(result.JE)})
	outdated, outdatedErr := count(record.Filter{Outdated: true})
	rejudges, rejudgesErr := c.latestRejudges(j.state)
	absences, absencesErr := c.Absences()
	finality, finalityErr := j.Finality()
	overview := Overview{
		Health:      c.Health(),
		Unserved:    c.unserved(),
		JudgeErrors: judgeErrors,
		Outdated:    outdated,
		Rejudges:    rejudges,
		Clock:       c.Clock(),
		Faults:      j.state.setup.faults,
		Overlaps:    c.Overlaps(j.state.Now),
		Absences:    absences,
		Finality:    finality,
		DiskError:   c.db.CheckSpace(),
	}
	return overview, errors.Join(judgeErrorsErr, outdatedErr, rejudgesErr, finalityErr, absencesErr)
}

// EachSource calls visit with every submission but those of virtual runs, the newest first. It reads a few hundred
// at a time.
func (j *Jury) EachSource(visit func(s record.Submission, source []byte) error) error {
	const atOnce = 200
	var rest db.Selection
	for {
		found, err := j.contest.db.Submissions(rest, atOnce)
		if err != nil || len(found) == 0 {
			return err
		}
		for _, s := range found {
			rest.Before = s.ID
			if s.Virtual != 0 {
				continue
			}
			source, err := j.contest.db.Source(s.ID)
			if err != nil {
				return err
			}
			if err := visit(s, source); err != nil {
				return err
			}
		}
	}
}
