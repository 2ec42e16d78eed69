package service

// The jury finalises the results that it has seen. If those change after all, they are no longer final, and nothing
// that changes them has to know of that.

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/base/phrase"
	"queenside/judge/internal/contest/icpc"
	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/contest/rules"
	"queenside/judge/internal/model/result"
)

// resultsDigest leaves out names, and those who have sent nothing.
func resultsDigest(state State, rows []rules.Row) string {
	hash := sha256.New()
	fmt.Fprintln(hash, state.Rules, state.Start.UnixMilli(), state.End().UnixMilli())
	byID := func(a, b rules.Row) int { return cmp.Compare(a.ID, b.ID) }
	for _, row := range slices.SortedFunc(slices.Values(rows), byID) {
		for column, cell := range row.Cells.Tried() {
			fmt.Fprintln(hash, row.ID, row.Rank, row.Penalty, state.Problems[column],
				cell.Tries, cell.Pending, cell.Solved, cell.Minute, cell.Score)
		}
	}
	return blob.Digest(hash.Sum(nil)).String()
}

// stands reports whether the jury's standings are the ones that it finalised.
func stands(final record.Finalization, state State, rows []rules.Row) bool {
	return state.Phase == rules.Over && final.Results == resultsDigest(state, rows)
}

// Finality says whether the results are final.
type Finality struct {
	// Stamp is zero unless the jury has finalised some. HasLapsed says that they have changed since.
	record.Stamp
	HasLapsed bool
}

// IsFinal reports whether the jury's word stands.
func (f Finality) IsFinal() bool { return f.By != "" && !f.HasLapsed }

// Finality returns the present one.
func (j *Jury) Finality() (Finality, error) {
	final, err := j.contest.db.Finalization()
	if err != nil || final.By == "" {
		return Finality{}, err
	}
	standings, err := j.Standings(rules.JuryView)
	if err != nil {
		return Finality{}, err
	}
	return Finality{Stamp: final.Stamp, HasLapsed: !stands(final, standings.State, standings.Rows)}, nil
}

// FinalPlan is what would be finalised now.
type FinalPlan struct {
	Awards               []icpc.Award
	Outdated, Unanswered int
	Basis                Basis
}

// PlanFinal changes nothing.
func (j *Jury) PlanFinal() (FinalPlan, error) {
	j.contest.writing.Lock()
	defer j.contest.writing.Unlock()
	return j.contest.planFinal()
}

// planFinal needs the lock for writing, under which the clock and the log stand still.
func (c *Contest) planFinal() (none FinalPlan, _ error) {
	state := c.State()
	participants, _, err := c.participants()
	if err != nil {
		return none, err
	}
	if err := c.checkSettled(state, participants); err != nil {
		return none, err
	}
	rows := state.Standings(participants, c.log, state.Now, rules.JuryView)
	final, finalErr := c.db.Finalization()
	outdated, outdatedErr := c.db.Count(state.selection(record.Filter{Outdated: true, Void: record.NotVoid}))
	unanswered, err := c.db.OpenQuestions()
	if err := cmp.Or(finalErr, outdatedErr, err); err != nil {
		return none, err
	}
	if stands(final, state, rows) {
		return none, Refusef(Conflict, "the results are final already")
	}
	return FinalPlan{
		Awards:     icpc.AwardsOf(state.Contest, icpcTasks(state.Tasks), rows),
		Outdated:   outdated,
		Unanswered: unanswered,
		Basis:      Basis(resultsDigest(state, rows)),
	}, nil
}

// checkSettled says why the results may yet change by themselves, or returns nil.
func (c *Contest) checkSettled(state State, participants []rules.Participant) error {
	if state.Phase != rules.Over {
		return Refusef(Conflict, "the results can be finalised once the contest is over")
	}
	unjudged := 0
	for _, tally := range state.Tallies(participants, c.log, state.Now, rules.JuryView) {
		if tally.IsPending {
			unjudged++
		}
	}
	if unjudged > 0 {
		return Refusal{Kind: Conflict, Reason: phrase.Plural(unjudged,
			"%d submission is still in the queue or set aside as %s; wait for it, rejudge it or void it",
			"%d submissions are still in the queue or set aside as %s; wait for them, rejudge them or void them",
			result.JE)}
	}
	open, err := c.db.OpenRejudges()
	if open > 0 {
		return Refusef(Conflict, "a rejudge is open; apply it or discard it first")
	}
	return err
}

// Finalize declares the results final, unless they are no longer those that the juror saw.
func (j *Jury) Finalize(confirmed Basis) error {
	c := j.contest
	c.writing.Lock()
	defer c.writing.Unlock()
	plan, err := c.planFinal()
	if err != nil {
		return err
	}
	if err := confirmed.check(plan.Basis); err != nil {
		return err
	}
	final := record.Finalization{Stamp: j.stamp(), Results: string(plan.Basis)}
	return c.setFinalization(final, j.action(record.Finalized, nil))
}

// PlanUnfinalize returns the basis for taking the jury's word back.
func (j *Jury) PlanUnfinalize() (Basis, error) {
	final, err := j.contest.db.Finalization()
	if err == nil && final.By == "" {
		err = Refusef(Conflict, "the results are not final; somebody may have undone that")
	}
	return Basis(strconv.FormatInt(final.At.UnixMilli(), 10)), err
}

// Unfinalize takes it back.
func (j *Jury) Unfinalize(confirmed Basis) error {
	c := j.contest
	c.writing.Lock()
	defer c.writing.Unlock()
	present, err := j.PlanUnfinalize()
	if err != nil {
		return err
	}
	if err := confirmed.check(present); err != nil {
		return err
	}
	return c.setFinalization(record.Finalization{}, j.action(record.Unfinalized, nil))
}

func (c *Contest) setFinalization(final record.Finalization, action record.Action) error {
	if err := c.db.SetFinalization(final, action); err != nil {
		return err
	}
	c.notifier.notify(wholeJury)
	return nil
}
