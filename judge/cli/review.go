package cli

// This file is what generate and verify share: each reviews some problems of a set.

import (
	"errors"
	"slices"

	"queenside/judge/internal/authoring/review"
	"queenside/judge/internal/format"
	"queenside/judge/internal/format/native"
	"queenside/judge/internal/model/result"
)

// reviewAll shows each review as soon as it is known. The activity is what the progress line calls the work.
func (c *commandContext) reviewAll(
	activity string, chosen selection, reviewOne review.Func, show func(result.Review),
) (result.Reviews, error) {
	grader, err := c.startGrader()
	if err != nil {
		return result.Reviews{}, err
	}
	if len(chosen.ids) == 0 && isEmpty(chosen.set) {
		c.note("the set in " + chosen.set.Dir() + " has no problems yet; `judge new ID` makes one")
	}
	c.progress.Start(activity, len(chosen.ids))
	defer c.progress.Stop()
	reviews, err := review.All(c.ctx, grader, chosen.ids, reviewOne, func(done result.Review) {
		c.progress.Step()
		show(done)
	})
	if errors.Is(err, native.ErrReadOnly) {
		return reviews, unusable(err)
	}
	return reviews, err
}

func isEmpty(set format.Set) bool {
	ids, _ := set.IDs() // They have been listed before.
	return len(ids) == 0
}

// reviewOutcome returns the error that gives reviews their exit code. They have been shown already.
func reviewOutcome(reviews result.Reviews) error {
	switch {
	case slices.ContainsFunc(reviews.Problems, func(r result.Review) bool { return r.Faulted }):
		return shownError{exitJudgeFault}
	case !reviews.OK:
		return errFailed
	}
	return nil
}
