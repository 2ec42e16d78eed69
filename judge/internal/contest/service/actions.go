package service

import (
	"queenside/judge/internal/contest/record"
)

// action returns an entry for the log. The method of the database that carries the action out takes it, and calls
// log with it in the same transaction.
func (j *Jury) action(kind record.ActionKind, values record.Values) record.Action {
	return j.actor().Did(kind, values)
}

func (j *Jury) actor() record.Actor {
	return record.Actor{Origin: record.ByJuror, Account: j.account.ID, Name: j.account.Name}
}

// Note logs an action that stores nothing else, such as an export.
func (j *Jury) Note(kind record.ActionKind, values record.Values) error {
	return j.contest.db.AddActions(j.action(kind, values))
}

// Actions returns the newest entries of the log that a filter chooses.
func (j *Jury) Actions(filter record.ActionFilter, limit int) ([]record.Action, error) {
	return j.contest.db.Actions(filter, limit)
}

// NoteExport logs an export if it can. A full disk is the very time to take the results away.
func (j *Jury) NoteExport(kind record.ActionKind) {
	if err := j.Note(kind, nil); err != nil {
		j.contest.logger.Error("cannot log an export", "cause", err)
	}
}

// NoteSiteExport is NoteExport for what spans contests.
func (j *Jury) NoteSiteExport(kind record.ActionKind, values record.Values) {
	if err := j.site.db.AddSiteActions(j.action(kind, values)); err != nil {
		j.site.logger.Error("cannot log an export", "cause", err)
	}
}
