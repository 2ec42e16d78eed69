package service

// This file has what the ICPC Contest API takes in, and its files.

import (
	"slices"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/contest/icpc"
	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/model/source"
)

func (u *User) checkIsTeam() error {
	switch {
	case u.account.IsJury():
		return Refusef(Forbidden, "only a team can send this here; the jury has its pages")
	case u.state.IsOutsider:
		return ErrOutsider
	}
	return nil
}

// SubmitAsTeam is Submit for a draft that may name its problem and its language by their ids in the API.
func (u *User) SubmitAsTeam(draft Draft) (icpc.Submission, error) {
	if err := u.checkIsTeam(); err != nil {
		return icpc.Submission{}, err
	}
	draft.Problem = nameFor(draft.Problem, u.shown.Problems, icpc.ProblemID)
	draft.Language = nameFor(draft.Language, u.LanguageIDs(), icpc.LanguageID)
	id, err := u.Submit(draft)
	if err != nil {
		return icpc.Submission{}, err
	}
	stored, err := u.contest.db.Submission(id)
	setting := u.ICPCSetting()
	stored.At, _ = setting.RankedAt(&stored.Entry)
	return setting.Submission(stored), err
}

// nameFor returns the name that has an id in the API, or else that id.
func nameFor(id string, names []string, idOf func(name string) string) string {
	if at := slices.IndexFunc(names, func(name string) bool { return idOf(name) == id }); at >= 0 {
		return names[at]
	}
	return id
}

// AskAsTeam is Clarify for a question that came through the API.
func (u *User) AskAsTeam(question icpc.NewQuestion) (none icpc.Clarification, _ error) {
	if err := u.checkIsTeam(); err != nil {
		return none, err
	}
	name := nameFor(question.ProblemID, u.shown.Problems, icpc.ProblemID)
	if name != "" {
		if _, err := u.problemOf(Draft{Problem: name}); err != nil {
			return none, err
		}
	}
	if err := u.Clarify(name, question.Text); err != nil {
		return none, err
	}
	stored, err := u.contest.db.QuestionAt(u.account.ID, u.state.Now)
	return u.ICPCSetting().Question(stored), err
}

// ICPCAccounts returns the jury and the teams to a juror, and to a team its own.
func (u *User) ICPCAccounts(view icpc.View) (described []icpc.Account, err error) {
	accounts := []record.Account{u.account}
	if u.account.IsJury() {
		accounts, err = u.contest.db.Accounts()
	}
	described = []icpc.Account{}
	for _, a := range accounts {
		if a.IsJury() && !a.Disabled || view.HasTeam(a.ID) {
			described = append(described, icpc.AccountOf(a))
		}
	}
	return described, err
}

// ZipOf returns the files of a submission that the user has got.
func (u *User) ZipOf(s Submission) ([]byte, error) {
	content, err := u.Source(s)
	if err != nil || s.IsOutputs() || u.contest.isZip(s.File) {
		return content, err
	}
	return source.Zip([]source.File{{Path: s.File, Content: blob.Of(content)}})
}

// Package returns the contest as the jury sees it, with its sources.
func (j *Jury) Package() (icpc.Package, error) {
	view, err := j.ICPC()
	if err != nil {
		return icpc.Package{}, err
	}
	accounts, err := j.ICPCAccounts(view)
	zipOf := func(id int64) ([]byte, error) {
		stored, err := j.contest.db.Submission(id)
		if err != nil {
			return nil, err
		}
		return j.ZipOf(Submission{Submission: stored})
	}
	return icpc.Package{View: view, Accounts: accounts, ZipOf: zipOf}, err
}
