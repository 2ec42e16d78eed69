package icpc

import (
	"cmp"
	"iter"
	"slices"
	"strconv"

	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/contest/rules"
)

// ledger has a layer's submissions and judgements. They are too many to keep, so each is made when it is asked for.
// The zero value has none.
type ledger struct {
	facts Facts
	// tallies are in the order of the submissions' ids.
	tallies []rules.Tally
	// judged has those whose judgement is told, in the order of the judgements' ids.
	judged []judgedTally
	detail detail
}

type judgedTally struct {
	judging int64
	index   int
	cases   Cases
}

// detail is how much is told of each.
type detail int

const (
	publicDetail detail = iota
	ownersDetail
	jurysDetail
)

// tellJudgements is for those tallies that meet a condition.
func (l *ledger) tellJudgements(isTold func(rules.Tally) bool, casesOf CasesOf) {
	l.judged = make([]judgedTally, 0, len(l.tallies))
	for i, tally := range l.tallies {
		if judging := l.facts.Details[tally.Index].Judging; isTold(tally) {
			l.judged = append(l.judged, judgedTally{judging: judging, index: i, cases: casesOf(judging)})
		}
	}
	slices.SortFunc(l.judged, func(a, b judgedTally) int { return cmp.Compare(a.judging, b.judging) })
}

func (l *ledger) count(of Type) int {
	switch of {
	case Submissions:
		return len(l.tallies)
	case Judgements:
		return len(l.judged)
	}
	return 0
}

// indexOf finds an object among those of its type.
func (l *ledger) indexOf(k key) (index int, exists bool) {
	id, _ := strconv.ParseInt(k.id, 10, 64)
	switch {
	case l.count(k.of) == 0 || numberID(id) != k.id:
		return 0, false
	case k.of == Submissions:
		return slices.BinarySearchFunc(l.tallies, id, func(tally rules.Tally, id int64) int {
			return cmp.Compare(l.facts.Log[tally.Index].ID, id)
		})
	}
	return slices.BinarySearchFunc(l.judged, id, func(j judgedTally, id int64) int {
		return cmp.Compare(j.judging, id)
	})
}

func (l *ledger) all(of Type) iter.Seq[*object] {
	return func(yield func(*object) bool) {
		for index := range l.count(of) {
			if !yield(l.at(of, index)) {
				return
			}
		}
	}
}

func (l *ledger) at(of Type, index int) *object {
	if of == Submissions {
		return l.submission(l.tallies[index])
	}
	return l.judgement(l.judged[index])
}

func (l *ledger) submission(tally rules.Tally) *object {
	s := l.asRanked(tally)
	k := key{Submissions, numberID(s.ID)}
	if l.detail == publicDetail {
		return &object{key: k, data: encode(l.facts.publicSubmission(s)), owner: s.Account}
	}
	return &object{key: k, data: encode(l.facts.Submission(s))}
}

func (l *ledger) judgement(j judgedTally) *object {
	tally := l.tallies[j.index]
	s := l.asRanked(tally)
	made := &object{key: key{Judgements, numberID(j.judging)}, runs: &runs{cases: j.cases}}
	switch l.detail {
	case publicDetail:
		made.runs.of, made.owner = l.facts.publicJudgement(s, tally), s.Account
	case ownersDetail:
		made.runs.of = l.facts.ownJudgement(s, tally)
	case jurysDetail:
		made.runs.of = l.facts.juryJudgement(s, tally, j.cases)
	}
	made.data = encode(made.runs.of)
	return made
}

// asRanked returns a tally's submission as if all had started together, which is the only way that clients know.
func (l *ledger) asRanked(tally rules.Tally) record.Submission {
	detail := l.facts.Details[tally.Index]
	s := record.Submission{Entry: l.facts.Log[tally.Index], Language: detail.Language, Judging: detail.Judging}
	s.Judged.At = detail.JudgedAt.Add(tally.At.Sub(s.At))
	s.At = tally.At
	return s
}
