package cms

import (
	"math/big"
	"slices"

	"queenside/judge/internal/format/packagefiles"
	"queenside/judge/internal/model/problem"
)

// score gives each subtask cases of its own, so a test that several share becomes several cases.
func (r *loader) score() {
	p := r.problem
	if r.plan.subtasks == nil {
		if !slices.ContainsFunc(p.Cases, func(c problem.Case) bool { return c.Sample }) {
			p.Points = r.settings.totalValue
			return
		}
		// Outside a group, a sample would have no share.
		r.plan.subtasks = []*subtask{r.wholeTask()}
	}

	tests := p.Cases
	p.Cases = nil
	isListed := map[int]bool{}
	var subtasks []packagefiles.Subtask
	for _, s := range r.plan.subtasks {
		subtasks = append(subtasks, r.listSubtask(s, tests, isListed))
	}
	var unscored packagefiles.Subtask
	for i, c := range tests {
		if !isListed[i] {
			unscored.Cases = append(unscored.Cases, r.list(c, new(big.Rat)))
		}
	}
	isEmpty := func(s packagefiles.Subtask) bool { return len(s.Cases) == 0 }
	r.Score(p, r.plan.file, slices.DeleteFunc(append(subtasks, unscored), isEmpty))
	r.applyThresholds()
}

func (r *loader) listSubtask(s *subtask, tests []problem.Case, isListed map[int]bool) packagefiles.Subtask {
	scored := packagefiles.Subtask{Name: s.group, Rule: r.rule()}
	hasThreshold := r.settings.scoreType == groupThreshold
	for place, i := range s.cases {
		c := tests[i]
		if isListed[i] {
			// Under another threshold, a test may have another verdict.
			if !hasThreshold {
				c.Repeats = c.Name
			}
			c.Name = s.group + "/" + c.Name
			c.Sample = false
		}
		isListed[i] = true
		if hasThreshold {
			c.Worth = s.threshold
		}
		s.caseNames = append(s.caseNames, c.Name)
		scored.Cases = append(scored.Cases, r.list(c, shareOf(s, place, scored.Rule)))
	}
	return scored
}

func (r *loader) list(c problem.Case, points *big.Rat) packagefiles.ScoredCase {
	r.problem.Cases = append(r.problem.Cases, c)
	return packagefiles.ScoredCase{Index: len(r.problem.Cases) - 1, Points: points}
}

func (r *loader) rule() problem.ScoreRule {
	givesParts := len(r.problem.OutputValidators()) > 0
	switch {
	case r.settings.scoreType == sum:
		return problem.Sum
	case r.settings.scoreType == groupMul && givesParts:
		return problem.Product
	}
	return problem.Min
}

// shareOf returns the points of a subtask's case, such that the rule makes the subtask's points of them.
func shareOf(s *subtask, place int, rule problem.ScoreRule) *big.Rat {
	switch {
	case rule == problem.Sum:
		return new(big.Rat).Quo(s.points, big.NewRat(int64(len(s.cases)), 1))
	case rule == problem.Product && place > 0:
		return big.NewRat(1, 1)
	}
	return s.points
}

func (r *loader) applyThresholds() {
	if r.settings.scoreType != groupThreshold {
		return
	}
	validators := r.problem.OutputValidators()
	for _, validator := range validators {
		validator.Points = problem.Threshold
	}
	for _, s := range r.plan.subtasks {
		if len(validators) == 0 && s.threshold.Cmp(big.NewRat(1, 1)) < 0 {
			r.Diagnostics.Errorf(s.place, "without a checker a right output counts as 1, which is above this threshold")
		}
	}
}
