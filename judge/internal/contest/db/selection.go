package db

import (
	"strings"

	"queenside/judge/internal/contest/record"
)

// Selection is the submissions that a filter chooses.
type Selection struct {
	record.Filter
	// Owner, unless it is 0, is the one account to choose from. A name may have become another's meanwhile.
	Owner int64
	// Named are the accounts that the filter's Name stands for.
	Named []int64
	// Among, unless it is nil, has the problems to choose from, and NotAmong those to leave out.
	Among, NotAmong []string
	// Present decides what is outdated.
	Present Conditions
}

// Conditions are what submissions are judged under.
type Conditions struct {
	Digests  map[string]string // by problem
	FailFast bool
}

// Outdates reports whether a submission's result could be another now. isOutdated says the same in SQL.
func (c Conditions) Outdates(s record.Submission) bool {
	digest, isListed := c.Digests[s.Problem]
	wasJudged := s.Digest != ""
	lacksCases := s.CutShort && !c.FailFast
	return isListed && wasJudged && (s.Digest != digest || lacksCases)
}

const isOutdated = `j.digest != '' AND
	(SELECT j.digest != value OR j.cut_short AND NOT ? FROM json_each(?) WHERE key = s.problem)`

// where returns a clause to follow fromSubmissions.
func (s Selection) where(contest int64) (clause string, args []any) {
	conditions := []string{"WHERE s.contest = ?"}
	args = []any{contest}
	addIf := func(applies bool, condition string, values ...any) {
		if applies {
			conditions = append(conditions, condition)
			args = append(args, values...)
		}
	}
	addIf(s.Owner != 0, "s.account = ?", s.Owner)
	addIf(s.Account != "", "a.name = ?", s.Account)
	addIf(s.Name != "", "s.account IN (SELECT value FROM json_each(?))", asJSON{s.Named})
	addIf(s.Problem != "", "s.problem = ?", s.Problem)
	addIf(s.Among != nil, "s.problem IN (SELECT value FROM json_each(?))", asJSON{s.Among})
	addIf(s.NotAmong != nil, "s.problem NOT IN (SELECT value FROM json_each(?))", asJSON{s.NotAmong})
	addIf(s.Language != "", "s.language = ?", s.Language)
	addIf(s.Verdict != "", "j.verdict = ?", strings.TrimPrefix(s.Verdict, record.Pending))
	addIf(s.Void == record.OnlyVoid, "v.submission IS NOT NULL")
	addIf(s.Void == record.NotVoid, "v.submission IS NULL")
	addIf(s.ID != 0, "s.id = ?", s.ID)
	addIf(s.Before != 0, "s.id < ?", s.Before)
	addIf(s.Outdated, isOutdated, s.Present.FailFast, asJSON{s.Present.Digests})
	return strings.Join(conditions, " AND "), args
}

// IDs returns those of a selection's submissions, in order.
func (d *Contest) IDs(s Selection) ([]int64, error) {
	where, args := s.where(d.id)
	return all(d, itself[int64], "SELECT s.id"+fromSubmissions+where+" ORDER BY s.id", args...)
}
