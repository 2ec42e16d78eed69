package service

// A void submission is left out of the log, from which all standings, totals and carried-over outputs are worked out.

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"queenside/judge/internal/base/printable"
	"queenside/judge/internal/contest/db"
	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/contest/rules"
	"queenside/judge/internal/engine/tasktype"
)

// ErrSoAlready refuses to void what is void, or to restore what is not.
var ErrSoAlready = Refusef(Conflict, "another juror has just done that, so your reason was not recorded")

// Void takes a submission out. Its owner sees the reason.
func (j *Jury) Void(id int64, reason string) error {
	return j.setVoid(id, record.SubmissionVoided, reason)
}

// Restore puts a void submission back. The reason is only for the log.
func (j *Jury) Restore(id int64, reason string) error {
	return j.setVoid(id, record.SubmissionRestored, reason)
}

func cleanReason(reason string) (string, error) {
	const maxCharacters = 500
	reason = printable.Line(strings.Join(strings.Fields(reason), " "))
	if utf8.RuneCountInString(reason) > maxCharacters {
		return "", Refusef(Invalid, "a reason may have at most %d characters", maxCharacters)
	}
	return reason, nil
}

func (j *Jury) setVoid(id int64, kind record.ActionKind, reason string) error {
	c := j.contest
	reason, err := cleanReason(reason)
	if err != nil {
		return err
	}
	s, err := c.db.Submission(id)
	if err != nil {
		return ifAbsent(err, ErrNotFound)
	}
	// The owner's turn keeps an upload from carrying over what is being voided.
	turn := c.turnOf(record.Account{ID: s.Account})
	turn.Lock()
	defer turn.Unlock()
	c.writing.Lock()
	defer c.writing.Unlock()
	s, err = c.db.Submission(id)
	if err != nil {
		return err
	}
	voids := kind == record.SubmissionVoided
	if s.IsVoid() == voids {
		return ErrSoAlready
	}

	var void record.Void
	at, _ := slices.BinarySearchFunc(c.log, id, compareID)
	log := slices.Clone(c.log)
	if voids {
		void = record.Void{Stamp: j.stamp(), Reason: reason}
		log = slices.Delete(log, at, at+1)
	} else {
		log = slices.Insert(log, at, s.Entry)
	}
	recarried, err := c.recarry(s, log)
	if err != nil {
		return err
	}
	action := j.action(kind, record.Values{
		"submission": strconv.FormatInt(id, 10), "account": s.AccountName, "problem": s.Problem, "reason": reason,
	})
	if len(recarried) > 0 {
		action = action.With("judged_again", int64(len(recarried)))
	}
	if err := c.db.SetVoid(id, void, recarried, action); err != nil {
		return err
	}
	for _, r := range recarried {
		at, _ := slices.BinarySearchFunc(log, r.Submission, compareID)
		log[at].Outcome = rules.Outcome{}
	}
	c.replaceLog(log)
	c.site.sweepSoon()
	c.notifier.notifyAll()
	c.logger.Info("changed what counts", "action", kind, "submission", id, "by", j.account.Name)
	return nil
}

func compareID(e rules.Entry, id int64) int { return cmp.Compare(e.ID, id) }

// recarry works out again what carries over from a submission on, under a log that has gained or lost it. It returns
// the submissions whose outputs then differ.
func (c *Contest) recarry(changed record.Submission, log []rules.Entry) (recarried []db.Recarried, _ error) {
	state := c.State()
	p, isListed := state.problem(changed.Problem)
	switch {
	case !isListed && changed.Language == tasktype.OutputsLanguage.ID:
		return nil, Refusef(Conflict, "outputs can be voided or restored only while their problem is in the contest")
	case !isListed, !p.TakesOutputs():
		return nil, nil
	}
	names := tasktype.OutputNamesOf(p.Problem)
	isAnothers := func(e rules.Entry) bool { return e.Account != changed.Account || e.Problem != changed.Problem }
	own := slices.DeleteFunc(slices.Clone(log), isAnothers)
	outputsOf := map[int64][]record.Output{}
	for i, entry := range own {
		stored, err := c.db.Outputs(entry.ID)
		if err != nil {
			return nil, err
		}
		outputsOf[entry.ID] = stored
		if isProgram := len(stored) == 0; isProgram || entry.ID < changed.ID {
			continue
		}
		var earlier []record.Output
		if source, found := state.carriedInto(entry, own[:i]); found {
			earlier = outputsOf[source]
		}
		sent := slices.DeleteFunc(slices.Clone(stored), isCarriedOver)
		outputs, fits := withCarried(names, sent, earlier)
		if !fits {
			return nil, Refusef(Conflict,
				"outputs would carry over into submission %d, which would then be too large; void that first", entry.ID)
		}
		if !maps.Equal(digestsOf(names, outputs), digestsOf(names, stored)) {
			outputsOf[entry.ID] = outputs
			recarried = append(recarried, db.Recarried{Submission: entry.ID, Outputs: outputs})
		}
	}
	return recarried, nil
}

func isCarriedOver(output record.Output) bool { return output.IsCarriedOver }

func digestsOf(names tasktype.OutputNames, outputs []record.Output) map[string]string {
	digests := map[string]string{}
	for _, output := range outputs {
		digests[names.UsualOf(output.Name)] = output.Digest
	}
	return digests
}
