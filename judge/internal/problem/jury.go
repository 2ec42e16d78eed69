package problem

import (
	"math/big"
	"time"

	"queenside/judge/internal/finding"
	"queenside/judge/internal/source"
	"queenside/judge/internal/unit"
)

// JuryProgram is a checker, an interactor, a validator or a generator, with its arguments.
type JuryProgram struct {
	Program  *source.Program
	Args     []string
	Protocol Protocol   // is empty for a generator
	Points   PointsUnit // of a checker or an interactor
	// Place is where the problem names the program.
	Place finding.Place `json:"-"`
}

// Protocol is how a jury program gets its files and gives its verdict.
type Protocol string

// The protocols.
const (
	Testlib Protocol = "testlib"
	Kattis  Protocol = "kattis"
)

// PointsUnit is what a jury program's number of points means. No unit is standard.
type PointsUnit string

// The units.
const (
	Fraction PointsUnit = "fraction" // 1 is the case's full score
	Percent  PointsUnit = "percent"  // 100 is
	Absolute PointsUnit = "absolute" // the number is the score
)

// DefaultJuryLimits bound each run of a jury program. Only a generator's output counts.
var DefaultJuryLimits = Limits{Time: 10 * time.Second, Memory: 2 * unit.GiB, Output: unit.GiB}

// Solution is a program of the jury's, with what it should earn.
type Solution struct {
	Program *source.Program
	// Expect lists the verdicts that it may get.
	Expect []string
	// Score is nil if any will do.
	Score *big.Rat
	// Groups lists the verdicts that it may get, by group.
	Groups map[string][]string
	Place  finding.Place
}
