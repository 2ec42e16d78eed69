package service

// Every change to a rejudge is decided and stored under the contest's lock for writing. Results are stored under it
// too, so what is checked still holds when the change is made, whatever another juror does.

import (
	"slices"
	"strconv"

	"queenside/judge/internal/contest/record"
)

// The kinds of actions on a rejudge. Each has its number as the value "rejudge".
const (
	rejudgeStarted   record.ActionKind = "rejudge.started"
	rejudgeApplied   record.ActionKind = "rejudge.applied"
	rejudgeUndone    record.ActionKind = "rejudge.undone"
	rejudgeDiscarded record.ActionKind = "rejudge.discarded"
)

var errNothingToRejudge = Refusef(Invalid, "there is no such submission to rejudge")

// StartRejudge queues the submissions that a filter chooses, behind all new ones. If the juror chose them in a list,
// they are exactly those of that list, or else it returns ErrStale.
func (j *Jury) StartRejudge(filter record.Filter, listed *Matches) (id int64, _ error) {
	c := j.contest
	c.writing.Lock()
	defer c.writing.Unlock()
	state := c.State()
	submissions, err := c.rejudgeable(state, filter)
	if err != nil {
		return 0, err
	}
	if listed != nil {
		submissions = slices.DeleteFunc(submissions, func(id int64) bool { return id > listed.Newest })
		if err := listed.Basis.check(matchesOf(submissions).Basis); err != nil {
			return 0, err
		}
	}
	if len(submissions) == 0 {
		return 0, errNothingToRejudge
	}
	defer c.noteRejudges()
	rejudge := record.Rejudge{Filter: &filter, Rules: state.Rules, Signatures: c.signatures}
	return c.db.StartRejudge(rejudge, submissions, j.action(rejudgeStarted, nil).With("count", int64(len(submissions))))
}

// RestartRejudge starts a rejudge of the same submissions as another, and of those that its filter now chooses too.
// The other is discarded if it is open. It refuses if that is no longer in the state that the juror saw.
func (j *Jury) RestartRejudge(old int64, seen record.RejudgeState) (id int64, _ error) {
	c := j.contest
	c.writing.Lock()
	defer c.writing.Unlock()
	state := c.State()
	before, err := c.db.Rejudge(old)
	if err != nil {
		return 0, ifAbsent(err, ErrNotFound)
	}
	if seen == record.RejudgeOpen && before.State == record.RejudgeDiscarded {
		return 0, Refusef(Conflict, "another juror has discarded this rejudge or started it again; "+
			"look at the rejudges on the jury's page before you start another")
	}
	if before.State != seen {
		return 0, ErrStale
	}
	submissions, err := c.rejudgeableAgain(state, before)
	if err != nil {
		return 0, err
	}
	if len(submissions) == 0 {
		return 0, errNothingToRejudge
	}
	defer c.noteRejudges()
	rejudge := record.Rejudge{
		Filter: before.Filter, Subject: before.Subject, Rules: state.Rules, Signatures: c.signatures,
	}
	started := j.action(rejudgeStarted, nil).With("count", int64(len(submissions)))
	return c.db.RestartRejudge(old, rejudge, submissions, j.rejudgeAction(rejudgeDiscarded, old), started)
}

func (c *Contest) rejudgeableAgain(state State, r record.Rejudge) ([]int64, error) {
	same, err := c.db.SubmissionsOf(r.ID, state.Problems)
	if err != nil || r.Filter == nil {
		return same, err
	}
	chosen, err := c.rejudgeable(state, *r.Filter)
	return slices.Compact(slices.Sorted(slices.Values(append(same, chosen...)))), err
}

// ApplyRejudge makes its results count. It returns ErrStale if its preview is no longer the one that the juror saw.
func (j *Jury) ApplyRejudge(id int64, seen Basis) error {
	c := j.contest
	// Reading an edit takes seconds, or minutes if cases must be generated. Until then a rejudge would pass for fresh.
	if c.site.watched.HasUnreadChange() {
		return Refusef(Conflict, "nothing was done, because the problems' files have changed and are still being read")
	}
	c.writing.Lock()
	defer c.writing.Unlock()
	preview, err := c.preview(c.State(), id)
	if err != nil {
		return err
	}
	if err := preview.CheckApply(); err != nil {
		return err
	}
	if err := seen.check(preview.Basis); err != nil {
		return err
	}
	applied := j.rejudgeAction(rejudgeApplied, id).With("changed", int64(len(preview.Differences)))
	if err := c.db.ApplyRejudge(id, c.State().visiblyChanged(preview.Differences), applied); err != nil {
		return err
	}
	c.logger.Info("applied a rejudge", "rejudge", id, "by", j.account.Name)
	return c.rereadLog()
}

// UndoRejudge makes the results count again that a rejudge replaced. It returns ErrStale as ApplyRejudge does.
func (j *Jury) UndoRejudge(id int64, seen Basis) error {
	c := j.contest
	c.writing.Lock()
	defer c.writing.Unlock()
	preview, err := c.preview(c.State(), id)
	if err != nil {
		return err
	}
	if err := preview.CheckUndo(); err != nil {
		return err
	}
	if err := seen.check(preview.Basis); err != nil {
		return err
	}
	undone := j.rejudgeAction(rejudgeUndone, id).With("changed", int64(len(preview.Undoable())))
	if err := c.db.UndoRejudge(id, c.State().visiblyChanged(preview.Undoable()), undone); err != nil {
		return err
	}
	c.logger.Info("undid a rejudge", "rejudge", id, "by", j.account.Name)
	return c.rereadLog()
}

// DiscardRejudge drops the work that it has left. For one that is discarded or undone, there is nothing to do.
func (j *Jury) DiscardRejudge(id int64) error {
	c := j.contest
	c.writing.Lock()
	defer c.writing.Unlock()
	rejudge, err := c.db.Rejudge(id)
	if err != nil {
		return ifAbsent(err, ErrNotFound)
	}
	if rejudge.State == record.RejudgeApplied {
		return Refusef(Conflict, "this rejudge has been applied, so it cannot be discarded; undo it instead")
	}
	defer c.noteRejudges()
	return c.db.DiscardRejudge(id, j.rejudgeAction(rejudgeDiscarded, id))
}

func (j *Jury) rejudgeAction(kind record.ActionKind, id int64) record.Action {
	return j.action(kind, record.Values{"rejudge": strconv.FormatInt(id, 10)})
}

// noteRejudges brings the queue and the other jurors' pages into line.
func (c *Contest) noteRejudges() {
	c.site.sweepSoon()
	c.notifier.notify(wholeJury)
}

// rereadLog follows a change of which judgings count.
func (c *Contest) rereadLog() error {
	log, err := c.db.Log()
	if err != nil {
		return err
	}
	c.replaceLog(log)
	c.notifier.notifyAll()
	return nil
}
