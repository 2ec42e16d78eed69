package problem

import (
	"math/big"
	"slices"

	"queenside/judge/internal/base/diagnostic"
	"queenside/judge/internal/model/source"
)

// Solution is a program of the jury's, with what it should earn.
type Solution struct {
	Program *source.Program
	// Expect lists the verdicts that it may get.
	Expect []string
	// Score is nil if any will do.
	Score *big.Rat
	// Groups lists the verdicts that it may get, by group.
	Groups map[string][]string
	Place  diagnostic.Place
	// Rules all hold too.
	Rules []Rule
	// Partial says that it must score less than the maximum.
	Partial bool
	// SetsTime says that a TimeRule goes by it: by its TimedCases, or with none by all.
	SetsTime   bool
	TimedCases []string
	// Grace, unless zero, is how many times the time limit it may take to earn what it should, with a warning.
	Grace float64
	// Margin, unless zero, is how many times the time limit should still give it the same verdict and score.
	Margin float64
	// MakesAnswers says that it gives the pending answers of a problem without a reference.
	// For that it uses the standard streams, whatever files the problem names.
	MakesAnswers bool
}

// ToleratesWrong reports whether the solution is not expected to be accepted.
func (s Solution) ToleratesWrong() bool { return !slices.Equal(s.Expect, []string{"AC"}) }

// Rule is what a solution must do on some cases.
type Rule struct {
	// Cases is nil for all. Where there are some, Subject names them for people.
	Cases   []string
	Subject string
	// Every case that was run has a Permitted verdict, and some case a Required one. Either may be empty.
	Permitted, Required []string
	// Margin, unless zero, is how many times the time limit should still be too little for some case.
	Margin float64
	// Message, unless empty, is part of some case's.
	Message string
	// Low and High bound the score of the group Group, or with none the whole score. Both or neither are nil.
	Group     string
	Low, High *big.Rat
}
