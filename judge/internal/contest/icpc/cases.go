package icpc

import (
	"encoding/binary"
	"encoding/json"
	"iter"
	"slices"
	"strconv"

	"queenside/judge/internal/model/result"
)

// Runs are millions in a large contest, so each is kept as a few bytes, and is encoded only to be sent.

// Cases are those of one judging that have been run: for each its ordinal, its type's index and its time, as varints.
type Cases []byte

// CasesOf returns those of a judging that a layer's readers may know of.
type CasesOf func(judging int64) Cases

// AllCases are what the jury gets.
func AllCases(cases []result.Case) Cases {
	return packed(cases, func(result.Case) bool { return true })
}

// SampleCases are what a submission's owner gets. They are numbered among themselves.
func SampleCases(cases []result.Case) Cases {
	samples := slices.DeleteFunc(slices.Clone(cases), func(c result.Case) bool { return !c.Sample })
	return packed(samples, func(c result.Case) bool { return c.Verdict != result.JE })
}

func packed(cases []result.Case, isTold func(result.Case) bool) (told Cases) {
	for i, c := range cases {
		if c.Verdict == result.Skip || !isTold(c) {
			continue
		}
		id := typeOfVerdict(c.Verdict)
		kind := slices.IndexFunc(judgementTypes, func(t judgementType) bool { return t.ID == id })
		for _, number := range []int64{int64(i + 1), int64(kind), int64(c.CPU)} {
			told = binary.AppendVarint(told, number)
		}
	}
	return slices.Clone(told)
}

// all numbers them from 1. Each run has only what its case tells.
func (c Cases) all() iter.Seq2[int, run] {
	return func(yield func(int, run) bool) {
		rest := c
		next := func() int64 {
			number, length := binary.Varint(rest)
			rest = rest[length:]
			return number
		}
		for number := 1; len(rest) > 0; number++ {
			ordinal, kind, cpu := next(), next(), result.Millis(next()).Duration()
			told := run{Ordinal: int(ordinal), JudgementTypeID: judgementTypes[kind].ID, RunTime: seconds(cpu)}
			if !yield(number, told) {
				return
			}
		}
	}
}

// runs are those of one judgement. A nil one has none.
type runs struct {
	of    judgement
	cases Cases
}

func (r *runs) count() (count int) {
	if r != nil {
		for range r.cases.all() {
			count++
		}
	}
	return count
}

// runID counts from 1, without gaps, so that the number of a judgement's runs is enough to delete them.
func runID(judgement string, number int) string { return judgement + "-" + strconv.Itoa(number) }

// all returns each with its id.
func (r *runs) all() iter.Seq2[string, json.RawMessage] {
	return func(yield func(string, json.RawMessage) bool) {
		if r == nil {
			return
		}
		for number, told := range r.cases.all() {
			told.ID, told.JudgementID = runID(r.of.ID, number), r.of.ID
			told.Time, told.ContestTime = r.of.EndTime, r.of.EndContestTime
			if !yield(told.ID, encode(told)) {
				return
			}
		}
	}
}
