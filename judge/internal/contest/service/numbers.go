package service

import (
	"maps"
	"slices"
	"strconv"

	"queenside/judge/internal/model/problem"
)

// problemsOf returns a listing's problems with their labels, and their ids.
func (c *Contest) problemsOf(listing Listing) (tasks []Problem, ids []string, _ error) {
	if !listing.KeepsNumbers {
		tasks, ids = c.site.labelled(listing.Problems)
		return tasks, ids, nil
	}
	given, err := c.db.ProblemNumbers()
	if err != nil {
		return nil, nil, err
	}
	for _, p := range listing.Problems {
		ids = append(ids, p.ID)
	}
	numbers := given.With(ids)
	if !maps.Equal(given, numbers) {
		// With a full disk the archive can still be shown, and the next start or change stores them.
		if err := c.db.SetProblemNumbers(numbers); err != nil {
			c.logger.Error("cannot store the numbers of the problems", "cause", err)
		}
	}
	byNumber := func(a, b *problem.Problem) int { return numbers[a.ID] - numbers[b.ID] }
	tasks, ids = c.site.labelled(slices.SortedFunc(slices.Values(listing.Problems), byNumber))
	for i, id := range ids {
		tasks[i].Label = strconv.Itoa(numbers[id])
	}
	return tasks, ids, nil
}
