package folder

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"

	"queenside/judge/internal/blob"
	"queenside/judge/internal/format/bundle"
	"queenside/judge/internal/problem"
)

// terms are what a config may say of a subtask or of a case. What it does not say is nil or zero.
type terms struct {
	points *big.Rat
	limits problem.Limits
}

type subtask struct {
	terms
	name  string
	rule  problem.ScoreRule
	needs []string
	cases []*entry
}

type entry struct {
	terms
	pair
}

// found returns the cases that the file names give.
func (r *reading) found() []pair {
	pairs, leftOut := pairsAmong(r.files, r.problem.Interactor == nil)
	for _, p := range leftOut {
		if p.answer == "" && r.problem.Interactor == nil {
			r.Warnf(r.in(p.input), "has no answer, so it is no case; add %.80q", p.name+".out")
		} else {
			r.Warnf(r.in(p.input), "has no number in its name, as the others have, so it is no case")
		}
	}
	if at := slices.IndexFunc(pairs, func(p pair) bool { return p.prefix != pairs[0].prefix }); at >= 0 {
		r.Warnf(r.dir, "%.80q and %.80q count as cases of one problem; give each problem its own folder", pairs[0].input, pairs[at].input)
	}
	return pairs
}

// discover puts the cases that the file names give into subtasks, which the config may have begun.
func (r *reading) discover() {
	pairs := r.found()
	named := len(r.subtasks) > 0 || slices.ContainsFunc(pairs, func(p pair) bool { return p.subtask != "" })
	for _, p := range pairs {
		name, rule := p.subtask, problem.Least
		if name == "" {
			if rule = problem.Sum; named {
				name = "1"
			}
		}
		s := r.subtask(name, rule)
		s.cases = append(s.cases, &entry{pair: p})
	}
	r.sortSubtasks()
}

// subtask returns the one of this name, which it adds if need be.
func (r *reading) subtask(name string, rule problem.ScoreRule) *subtask {
	if at := slices.IndexFunc(r.subtasks, func(s *subtask) bool { return s.name == name }); at >= 0 {
		return r.subtasks[at]
	}
	r.subtasks = append(r.subtasks, &subtask{name: name, rule: rule})
	return r.subtasks[len(r.subtasks)-1]
}

func (r *reading) sortSubtasks() {
	slices.SortStableFunc(r.subtasks, func(a, b *subtask) int { return cmp.Compare(numberOf(a.name), numberOf(b.name)) })
}

// share gives what is left of a total to those without points, in whole numbers, with the remainder on the last ones.
func share(total *big.Rat, all []*terms) {
	left := new(big.Rat).Set(total)
	var open []*terms
	for _, t := range all {
		if t.points == nil {
			open = append(open, t)
		} else {
			left.Sub(left, t.points)
		}
	}
	if left.Sign() < 0 {
		left.SetInt64(0)
	}
	for i, t := range open {
		if t.points = new(big.Rat).Set(left); i < len(open)-1 {
			t.points.SetInt(new(big.Int).Quo(left.Num(), new(big.Int).Mul(left.Denom(), big.NewInt(int64(len(open)-i)))))
		}
		left.Sub(left, t.points)
	}
}

func (s *subtask) sharePoints() {
	var cases []*terms
	for _, c := range s.cases {
		cases = append(cases, &c.terms)
		if s.rule != problem.Sum && (c.points == nil || s.rule == problem.Least && c.points.Cmp(s.points) > 0) {
			c.points = s.points
		}
	}
	share(s.points, cases)
}

func (r *reading) readCases() {
	p, from := r.problem, cmp.Or(r.config, r.dir)
	var all []*terms
	for _, s := range r.subtasks {
		if all = append(all, &s.terms); len(s.cases) == 0 {
			r.Errorf(from, "the subtask %s has no cases", s.name)
			return
		}
	}
	if len(all) == 0 {
		r.Errorf(from, "gives no cases, such as 1.in with 1.out")
		return
	}
	share(big.NewRat(problem.DefaultPoints, 1), all)
	var scored []bundle.Subtask
	var files []string
	uses := map[string]int{}
	for _, s := range r.subtasks {
		s.sharePoints()
		own := bundle.Subtask{Name: s.name, Rule: s.rule, Needs: s.needs}
		for _, c := range s.cases {
			own.Cases, files = append(own.Cases, bundle.Scored{Index: len(p.Cases), Points: c.points}), append(files, c.input, c.answer)
			// Several subtasks may list one case.
			if uses[c.name]++; uses[c.name] > 1 {
				c.name += fmt.Sprintf("~%d", uses[c.name])
			}
			p.Cases = append(p.Cases, problem.Case{Name: c.name, Place: r.Place(r.in(c.input)), Limits: problem.Limits{
				Time: cmp.Or(c.limits.Time, s.limits.Time, p.Limits.Time), Memory: cmp.Or(c.limits.Memory, s.limits.Memory, p.Limits.Memory),
			}})
		}
		scored = append(scored, own)
	}
	data := r.dataOf(files)
	for i := range p.Cases {
		p.Cases[i].Input, p.Cases[i].Answer = data[files[2*i]], data[files[2*i+1]]
	}
	liftLimits(p)
	r.addExtraFiles()
	r.Score(p, from, scored)
}

// dataOf reads each file once. The empty name stands for no content.
func (r *reading) dataOf(files []string) map[string]*blob.Blob {
	names := slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(files))), func(name string) bool { return name == "" })
	paths := make([]string, len(names))
	for i, name := range names {
		paths[i] = r.in(name)
	}
	data := map[string]*blob.Blob{"": blob.Of(nil)}
	for i, content := range r.Data(blob.Text, paths...) {
		data[names[i]] = content
	}
	return data
}

// liftLimits makes the largest limits the problem's, and leaves a case only those that differ.
func liftLimits(p *problem.Problem) {
	p.Limits.Time, p.Limits.Memory = 0, 0
	for _, c := range p.Cases {
		p.Limits.Time, p.Limits.Memory = max(p.Limits.Time, c.Limits.Time), max(p.Limits.Memory, c.Limits.Memory)
	}
	for i := range p.Cases {
		own := &p.Cases[i].Limits
		if own.Time == p.Limits.Time {
			own.Time = 0
		}
		if own.Memory == p.Limits.Memory {
			own.Memory = 0
		}
	}
}
