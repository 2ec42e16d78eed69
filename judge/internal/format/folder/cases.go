package folder

import (
	"cmp"
	"fmt"
	"maps"
	"math/big"
	"slices"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/base/printable"
	"queenside/judge/internal/format/packagefiles"
	"queenside/judge/internal/model/problem"
)

func (r *loader) readCases() {
	if scored, ok := r.addCases(); ok {
		r.Score(r.problem, cmp.Or(r.config, r.dir), scored)
	}
}

// addCases gives the problem its cases, and returns how they score.
func (r *loader) addCases() (scored []packagefiles.Subtask, ok bool) {
	if !r.checkCaseCounts() {
		return nil, false
	}
	var all []*pointsAndLimits
	for _, s := range r.subtasks {
		all = append(all, &s.pointsAndLimits)
	}
	sharePoints(big.NewRat(problem.DefaultPoints, 1), all)

	p := r.problem
	data := r.readData()
	uses := nameUses{}
	for _, s := range r.subtasks {
		s.shareAmongCases()
		own := packagefiles.Subtask{Name: s.name, Rule: s.rule, Needs: s.needs, AllOrNothing: s.allOrNothing}
		for _, c := range s.cases {
			own.Cases = append(own.Cases, packagefiles.ScoredCase{Index: len(p.Cases), Points: c.points})
			p.Cases = append(p.Cases, problem.Case{
				Name:       uses.next(printable.Line(c.name)),
				Input:      data[c.input],
				Answer:     data[c.answer],
				OutputName: c.outputName,
				Files:      r.extraFiles,
				Limits:     c.limits.Or(s.limits).Or(p.Limits),
				Place:      r.Place(r.in(c.input)),
			})
		}
		scored = append(scored, own)
	}
	liftLimits(p)
	return scored, true
}

// checkCaseCounts refuses a subtask or a problem that has no cases, and a problem that has too many.
func (r *loader) checkCaseCounts() (ok bool) {
	from := cmp.Or(r.config, r.dir)
	if len(r.subtasks) == 0 {
		r.Errorf(from, "gives no cases, such as 1.in with 1.out")
		return false
	}
	count := 0
	for _, s := range r.subtasks {
		if len(s.cases) == 0 {
			r.Errorf(from, "the subtask %s has no cases", s.name)
			return false
		}
		count += len(s.cases)
	}
	return r.WithinLimit(from, count, packagefiles.MaxCases, "cases")
}

// readData reads each file of the subtasks' cases once. The empty name stands for no content.
func (r *loader) readData() map[string]*blob.Blob {
	used := map[string]bool{}
	for _, s := range r.subtasks {
		for _, c := range s.cases {
			used[c.input] = true
			used[c.answer] = true
		}
	}
	delete(used, "")
	names := slices.Sorted(maps.Keys(used))
	paths := make([]string, len(names))
	for i, name := range names {
		paths[i] = r.in(name)
	}
	data := map[string]*blob.Blob{"": blob.Of(nil)}
	for i, content := range r.Data(r.readCase, paths...) {
		data[names[i]] = content
	}
	return data
}

// nameUses keeps names apart, since several subtasks may list one case.
type nameUses map[string]int

func (u nameUses) next(name string) string {
	u[name]++
	if u[name] == 1 {
		return name
	}
	return u.next(fmt.Sprintf("%s~%d", name, u[name]))
}

// liftLimits makes the largest limits the problem's, and leaves a case only those that differ.
func liftLimits(p *problem.Problem) {
	p.Limits = problem.Limits{}
	for _, c := range p.Cases {
		p.Limits.Time = max(p.Limits.Time, c.Limits.Time)
		p.Limits.Memory = max(p.Limits.Memory, c.Limits.Memory)
		p.Limits.Output = max(p.Limits.Output, c.Limits.Output)
	}
	for i := range p.Cases {
		own := &p.Cases[i].Limits
		if own.Time == p.Limits.Time {
			own.Time = 0
		}
		if own.Memory == p.Limits.Memory {
			own.Memory = 0
		}
		if own.Output == p.Limits.Output {
			own.Output = 0
		}
	}
}
