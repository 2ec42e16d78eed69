// Package review is what generating and verifying a problem share: reading its draft, deriving its inputs and answers,
// and collecting diagnostics. Every program runs through package grade, which caches each piece of work by its
// content, so only what an edit touched is done again.
package review

import (
	"context"
	"errors"
	"slices"

	"queenside/judge/internal/base/diagnostic"
	"queenside/judge/internal/engine/grade"
	"queenside/judge/internal/engine/jury"
	"queenside/judge/internal/format"
	"queenside/judge/internal/format/native"
	"queenside/judge/internal/model/input"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/model/result"
	"queenside/judge/internal/model/source"
)

// Reviewer works on one problem. Its steps report what is wrong as diagnostics, and return whether the next can follow.
type Reviewer struct {
	Ctx    context.Context
	Grader *grade.Grader
	Draft  *native.Draft
	// Problem starts as a copy of the draft's, and gets the inputs and answers that are derived.
	Problem    *problem.Problem
	Jury       *grade.Jury
	Validators []*grade.JuryProgram
	// Reaches has what each input that fits the declaration reached.
	Reaches []input.Reach
	Result  result.Review
}

// New reads a problem. Unless ok, its files are too broken to work on, and the result says how.
func New(ctx context.Context, grader *grade.Grader, set format.Set, id string) (r *Reviewer, ok bool, err error) {
	r = &Reviewer{Ctx: ctx, Grader: grader, Result: result.Review{ID: id}}
	r.Draft, err = set.Draft(id)
	if err == nil {
		err = grade.CheckLanguages(grader.Languages, r.Draft.Problem).Err()
	}
	if r.takeAsUnreadable(err) {
		return r, false, nil
	}
	if err != nil {
		return nil, false, err
	}
	r.Problem = r.Draft.Problem
	r.Result.Findings = slices.Clone(r.Problem.Warnings)
	complete, err := grader.Complete(ctx, r.Problem)
	if r.takeAsUnreadable(err) {
		return r, false, nil
	}
	if err != nil {
		r.reportFailure(err)
		return r, false, nil
	}
	if r.Problem.Listing != nil {
		r.Draft = native.DraftOf(complete)
		r.Result.Findings = slices.Clone(complete.Warnings)
	}
	derived := *complete
	derived.Cases = slices.Clone(derived.Cases)
	r.Problem = &derived
	return r, true, nil
}

// takeAsUnreadable reports whether an error is about the problem's files. If so, that is the result.
func (r *Reviewer) takeAsUnreadable(err error) bool {
	diagnostics, isBroken := errors.AsType[diagnostic.List](err)
	if isBroken {
		r.Result.Findings = diagnostics
		r.Result.Unreadable = true
	}
	return isBroken
}

// Finish puts the diagnostics in order, each with a line for an editor to go to.
func (r *Reviewer) Finish() result.Review {
	for i := range r.Result.Findings {
		r.Result.Findings[i].Line = max(1, r.Result.Findings[i].Line)
	}
	// In JSON, no diagnostics are an empty list and not null.
	r.Result.Findings = append(diagnostic.List{}, slices.Compact(r.Result.Findings.Sorted())...)
	r.Result.OK = r.ErrorCount() == 0
	return r.Result
}

// Errorf reports an error in the problem.
func (r *Reviewer) Errorf(at diagnostic.Place, format string, args ...any) {
	r.Result.Findings.Errorf(at, format, args...)
}

// Warnf reports a warning about the problem.
func (r *Reviewer) Warnf(at diagnostic.Place, format string, args ...any) {
	r.Result.Findings.Warnf(at, format, args...)
}

// ErrorCount counts the errors so far.
func (r *Reviewer) ErrorCount() int { return r.Result.Findings.Count(diagnostic.Error) }

// Fault reports what would be a judge error in a contest.
func (r *Reviewer) Fault(err error) { r.FaultWhile("", err) }

// FaultOn is Fault for the work on one case.
func (r *Reviewer) FaultOn(c problem.Case, err error) { r.FaultWhile(OnCase(c), err) }

// FaultWhile is Fault with words that lead in to the error.
func (r *Reviewer) FaultWhile(leadIn string, err error) {
	at := r.SpecPlace()
	if failure, ok := errors.AsType[*jury.Failure](err); ok {
		at = failure.Program.Place
	}
	r.Result.Faulted = true
	r.Errorf(at, "judge error: %s%v", leadIn, err)
}

// reportFailure reports an error as the author's if a jury program caused it, and otherwise as the judge's.
func (r *Reviewer) reportFailure(err error) {
	if failure, ok := errors.AsType[*jury.Failure](err); ok {
		r.Errorf(failure.Program.Place, "%v", failure)
		return
	}
	r.Fault(err)
}

// CheckLastWrite reports an error if the problem's files were left half replaced.
func (r *Reviewer) CheckLastWrite() {
	if r.Draft.Interrupted {
		r.Errorf(r.SpecPlace(), "`judge generate` was interrupted while it replaced this problem's files; run it again")
	}
}

// SpecPlace is where a diagnostic about the whole problem goes.
func (r *Reviewer) SpecPlace() diagnostic.Place { return diagnostic.Place{File: r.Problem.Spec} }

// PlaceOf is where a diagnostic about a whole program goes.
func PlaceOf(program *source.Program) diagnostic.Place { return diagnostic.Place{File: program.Name} }
