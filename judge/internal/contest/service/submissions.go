package service

import (
	"slices"

	"queenside/judge/internal/contest/db"
	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/contest/rules"
	"queenside/judge/internal/engine/tasktype"
	"queenside/judge/internal/model/result"
)

// Status is how far a submission has come.
type Status string

// The statuses.
const (
	Queued  Status = "queued"
	Judging Status = "judging"
	Done    Status = "done"
)

// Submission is one as far as a user may know it.
type Submission struct {
	record.Submission
	Status Status
	// Label is the problem's.
	Label    string
	Outdated bool
	// IsLeftOut says that it is no practice, and yet lies outside its author's time, as when the end has moved.
	IsLeftOut bool
}

// Submission answers for another's as it does for one that does not exist.
func (u *User) Submission(id int64) (Submission, error) {
	found, err := u.contest.db.Submission(id)
	if err != nil {
		return Submission{}, ifAbsent(err, ErrNotFound)
	}
	if found.Account != u.account.ID && !u.account.IsJury() {
		return Submission{}, ErrNotFound
	}
	return u.visible(found)[0], nil
}

// Submissions returns the newest that a filter chooses. A contestant gets only their own, and can only page through
// them, since a filter by verdict would tell what is hidden.
func (u *User) Submissions(filter record.Filter, limit int) ([]Submission, error) {
	if !u.account.IsJury() {
		return u.listOf(u.account.ID, record.Filter{Before: filter.Before}, limit)
	}
	selection, err := u.contest.selectionOf(u.state, filter)
	if err != nil {
		return nil, err
	}
	return u.list(selection, limit)
}

// LanguageIDs returns those that a submission may have: the contest's, and what only some problem takes.
func (u *User) LanguageIDs() []string {
	ids := u.contest.Languages().IDs()
	for _, p := range u.State().Tasks {
		taken := u.contest.LanguagesFor(p).IDs()
		if p.TakesOutputs() {
			taken = []string{tasktype.OutputsLanguage.ID}
		}
		ids = append(ids, slices.DeleteFunc(taken, func(id string) bool { return slices.Contains(ids, id) })...)
	}
	return ids
}

// OwnSubmissions returns the user's newest to one problem.
func (u *User) OwnSubmissions(p Problem, limit int) ([]Submission, error) {
	return u.listOf(u.account.ID, record.Filter{Problem: p.ID}, limit)
}

func (u *User) listOf(owner int64, filter record.Filter, limit int) ([]Submission, error) {
	if u.isVisitor() { // No owner would choose everybody's.
		return nil, ErrNoAccount
	}
	return u.list(db.Selection{Filter: filter, Owner: owner}, limit)
}

func (u *User) list(selection db.Selection, limit int) ([]Submission, error) {
	found, err := u.contest.db.Submissions(selection, limit)
	return u.visible(found...), err
}

// visible takes out of some submissions what the user may not know.
func (u *User) visible(stored ...record.Submission) (shown []Submission) {
	health := u.contest.Health()
	present := u.state.conditions()
	for _, s := range stored {
		p, _ := u.state.problem(s.Problem)
		view := Submission{Submission: s, Status: Done, Label: p.Label, Outdated: present.Outdates(s)}
		view.IsLeftOut = u.state.leavesOut(s, u.account)
		isPending := s.Verdict == ""
		switch {
		case !u.seesVerdicts(): // It is done at once, since how long judging takes would give a verdict away too.
			view.Outcome = rules.Outcome{}
			view.Outdated = false
		case isPending && health.isJudging(s.Judging):
			view.Status = Judging
		case isPending:
			view.Status = Queued
		case !s.Solved && u.state.Rules == rules.ICPC:
			// It counts for nothing, and would tell how many hidden cases were passed.
			view.Score = result.WholePoints(0)
		}
		shown = append(shown, view)
	}
	return shown
}

// leavesOut goes by the contest's times alone for a reader's own submission if they are a juror, who has no window.
func (s State) leavesOut(submission record.Submission, reader record.Account) bool {
	if reader.IsJury() && submission.Account == reader.ID {
		s.Window = 0
	}
	_, isRanked := s.RankedAt(&submission.Entry)
	return !isRanked && !submission.IsPractice
}

// Source returns the text of a submission that the user has got, or the zip of its files.
func (u *User) Source(s Submission) ([]byte, error) { return u.contest.db.Source(s.ID) }

// Report returns that of a submission that the user has got, or nil while there is nothing to show.
func (u *User) Report(s Submission) (*result.Report, error) {
	if s.Verdict == "" {
		return nil, nil
	}
	report, err := u.contest.db.Report(s.Judging)
	if report != nil && !u.account.IsJury() {
		u.redact(report, s.Problem)
	}
	return report, err
}

// redact leaves nothing in a report that a hidden case went into.
func (u *User) redact(report *result.Report, problemID string) {
	report.Fault = ""
	p, isListed := u.state.problem(problemID)
	// Outputs are worked on case by case.
	showsAll := isListed && p.HasPublicInputs() && report.IsOfOutputs() && u.state.Rules != rules.ICPC
	report.Cases = slices.DeleteFunc(report.Cases, func(c result.Case) bool {
		isShown := c.Sample || showsAll
		return !isShown || c.Verdict == result.Skip || c.Verdict == result.JE
	})
	inputIsSecret := !isListed || tasktype.Of(p.Problem).HidesInput()
	for i, c := range report.Cases {
		report.Cases[i] = c.ForTeam()
		if !c.Sample {
			report.Cases[i] = verdictOnly(c)
		}
		if inputIsSecret {
			report.Cases[i].Input = ""
		}
	}
	if u.state.Rules == rules.ICPC {
		report.Groups = nil
	}
}
