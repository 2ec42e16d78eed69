package grade

import (
	"context"
	"slices"
	"sync"

	"queenside/judge/internal/base/memo"
	"queenside/judge/internal/engine/score"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/model/result"
)

// judgeAll runs cases in parallel but accepts their results strictly in order,
// so the outcome is the one that running them one by one would give.
func (s *Compiled) judgeAll(ctx context.Context, scoring *score.Model, report *result.Report) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	var selected []int
	for i, c := range s.problem.Cases {
		if s.options.selects(c.Name) {
			selected = append(selected, i)
		}
	}
	queue := &caseQueue{
		options: s.options, scoring: scoring, cancel: cancel,
		unstarted: selected, unaccepted: selected, finished: map[int]finishedCase{}, results: report.Cases,
	}
	if s.jury.customGrader != nil {
		queue.gradeGroups = func() error { return s.jury.gradeGroups(ctx, report) }
	}

	judge := s.judgeEachTestOnce(ctx)
	var workers sync.WaitGroup
	for range min(s.grader.Jobs(), len(selected)) {
		workers.Go(func() { s.judgeFrom(ctx, queue, judge) })
	}
	workers.Wait()
	return queue.fault
}

// judgeEachTestOnce returns a way to judge that gives a case and those that repeat it the result of one run.
func (s *Compiled) judgeEachTestOnce(ctx context.Context) func(problem.Case) (result.Case, error) {
	isRepeated := map[string]bool{}
	for _, c := range s.problem.Cases {
		if c.Repeats != "" {
			isRepeated[c.Repeats] = true
		}
	}
	var results memo.Map[string, result.Case]
	return func(c problem.Case) (result.Case, error) {
		if !isRepeated[c.TestName()] {
			return s.Judge(ctx, c)
		}
		judged, fault := results.Get(c.TestName(), func() (result.Case, error) { return s.Judge(ctx, c) })
		judged.Name = c.Name
		judged.Group = c.Group
		judged.Sample = c.Sample
		return judged, fault
	}
}

func (s *Compiled) judgeFrom(ctx context.Context, queue *caseQueue, judge func(problem.Case) (result.Case, error)) {
	for {
		index, ok := queue.next()
		if !ok {
			return
		}
		var done finishedCase
		s.options.pace(ctx, func() { done.judged, done.fault = judge(s.problem.Cases[index]) })
		if ctx.Err() != nil {
			return
		}
		queue.finish(index, done)
	}
}

type finishedCase struct {
	judged result.Case
	fault  error
}

// caseQueue hands out cases by their indices, and puts their results back in order.
type caseQueue struct {
	options Options
	scoring *score.Model
	cancel  func() // ends the runs that are under way
	// gradeGroups is nil unless the problem has a custom grader.
	gradeGroups func() error

	mu         sync.Mutex
	unstarted  []int
	unaccepted []int
	finished   map[int]finishedCase // before an earlier case did
	results    []result.Case
	anyFailed  bool
	fault      error
}

func (q *caseQueue) next() (index int, ok bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.unstarted) == 0 {
		return 0, false
	}
	index = q.unstarted[0]
	q.unstarted = q.unstarted[1:]
	return index, true
}

// finish accepts every result whose turn has come.
func (q *caseQueue) finish(index int, done finishedCase) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.finished[index] = done
	for len(q.unaccepted) > 0 {
		first := q.unaccepted[0]
		done, isFinished := q.finished[first]
		if !isFinished {
			return
		}
		delete(q.finished, first)
		q.unaccepted = q.unaccepted[1:]
		q.accept(first, done)
	}
}

func (q *caseQueue) accept(index int, done finishedCase) {
	done.judged = q.options.Keep.filter(done.judged)
	q.results[index] = done.judged
	q.fault = done.fault
	failed := done.judged.Verdict.Failed()
	q.anyFailed = q.anyFailed || failed

	mayEndGroup := failed || len(q.unaccepted) == 0 || q.results[q.unaccepted[0]].Group != done.judged.Group
	isGraded := q.gradeGroups != nil && mayEndGroup && q.fault == nil
	if isGraded {
		q.fault = q.gradeGroups()
	}

	// Cases that were asked for by name are run whatever the others get.
	if (q.anyFailed || isGraded) && len(q.options.Only) == 0 {
		q.skip(q.scoring.Skippable(q.results))
	}
	if q.options.OnCase != nil {
		q.options.OnCase(done.judged)
	}
	if q.fault != nil || q.options.FailFast && failed {
		q.unstarted = nil
		q.unaccepted = nil
		q.cancel()
	}
}

// skip leaves cases out, even those that are under way. Their indices are in order.
func (q *caseQueue) skip(indices []int) {
	if len(indices) == 0 {
		return
	}
	isSkipped := func(index int) bool {
		_, found := slices.BinarySearch(indices, index)
		return found
	}
	q.unstarted = slices.DeleteFunc(slices.Clone(q.unstarted), isSkipped)
	q.unaccepted = slices.DeleteFunc(slices.Clone(q.unaccepted), isSkipped)
	if len(q.unaccepted) == 0 {
		q.cancel()
	}
}
