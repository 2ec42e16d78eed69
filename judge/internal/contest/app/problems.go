package app

import (
	"cmp"
	"context"
	"errors"

	"queenside/judge/internal/base/diagnostic"
	"queenside/judge/internal/engine/grade"
	"queenside/judge/internal/model/problem"
)

// ProblemSet is the set that the contests lie in, as it was at one moment.
type ProblemSet struct {
	IDs  []string
	Load func(id string) (*problem.Problem, error)
}

// problemFiles reads each problem once for all the contests that have it.
type problemFiles struct {
	grader *grade.Grader
	set    ProblemSet
	// latest has the last readable form of each, by id.
	latest map[string]*problem.Problem
	// faults has an entry, which may be nil, for each that has been read since the files last changed.
	faults map[string]error
}

// noteChange has each problem read again when it is next asked for.
func (f *problemFiles) noteChange() { clear(f.faults) }

// read leaves a problem that cannot be read as it was, which is nil if it never could.
func (f *problemFiles) read(ctx context.Context, ids []string) (problems []*problem.Problem, _ error) {
	var broken diagnostic.List
	var faults error
	for _, id := range ids {
		if _, isRead := f.faults[id]; !isRead {
			f.faults[id] = f.readOne(ctx, id)
		}
		problems = append(problems, f.latest[id])
		if diagnostics, isBroken := errors.AsType[diagnostic.List](f.faults[id]); isBroken {
			broken = append(broken, diagnostics...)
		} else {
			faults = errors.Join(faults, f.faults[id])
		}
	}
	return problems, cmp.Or(faults, broken.Err())
}

func (f *problemFiles) readOne(ctx context.Context, id string) error {
	p, err := f.set.Load(id)
	if err != nil {
		return err
	}
	if p, err = f.grader.Complete(ctx, p); err == nil {
		f.latest[id] = p
	}
	return err
}
