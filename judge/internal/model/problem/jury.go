package problem

import (
	"slices"
	"time"

	"queenside/judge/internal/base/diagnostic"
	"queenside/judge/internal/base/unit"
	"queenside/judge/internal/model/source"
)

// JuryProgram is a checker, an interactor, a validator or a generator, with its arguments.
type JuryProgram struct {
	Program  *source.Program
	Args     []string
	Protocol Protocol   // is empty for a generator
	Points   PointsUnit // of a checker or an interactor
	// StdinAsOutput gives a testlib interactor its standard input in place of a file to write, as UOJ does.
	StdinAsOutput bool
	// Groups, unless nil, are the only ones whose cases a validator sees. The empty name stands for cases in none.
	Groups []string
	// Env is for a validator or a generator: more variables, as NAME=value.
	Env []string
	// Data lies in its working folder.
	Data []source.File
	// Helper, unless nil, is built and laid beside it under Terry's names, for it to start.
	Helper *source.Program
	// Writes, unless empty, names the file that has a case's input, of the several that one run of a generator writes.
	Writes string
	// Place is where the problem names the program.
	Place diagnostic.Place
}

// Role is what a jury program is for.
type Role string

// The roles.
const (
	RoleChecker    Role = "checker"
	RoleInteractor Role = "interactor"
	RoleValidator  Role = "validator"
	RoleGenerator  Role = "generator"
	// RoleCustomGrader sums up the results within a group.
	RoleCustomGrader Role = "custom grader"
)

// OutputValidator is a jury program that has a say in verdicts.
type OutputValidator struct {
	Role Role
	*JuryProgram
}

// outputValidatorRoles are in the order in which their programs run.
var outputValidatorRoles = []Role{RoleInteractor, RoleChecker}

func (p *Problem) fieldOf(role Role) **JuryProgram {
	if role == RoleInteractor {
		return &p.Interactor
	}
	return &p.Checker.Program
}

// OutputValidators returns those that the problem has, in the order in which they run.
func (p *Problem) OutputValidators() (validators []OutputValidator) {
	for _, role := range outputValidatorRoles {
		if program := *p.fieldOf(role); program != nil {
			validators = append(validators, OutputValidator{Role: role, JuryProgram: program})
		}
	}
	return validators
}

// SetOutputValidator is for a problem that is still being made, or for a copy. The program may be nil.
func (p *Problem) SetOutputValidator(role Role, program *JuryProgram) { *p.fieldOf(role) = program }

// Protocol is how a jury program gets its files and gives its verdict.
type Protocol string

// The protocols.
const (
	Testlib Protocol = "testlib"
	Kattis  Protocol = "kattis"
	CMS     Protocol = "cms" // an interactor with it is a manager
	// These are only for a checker.
	Lemon  Protocol = "lemon"
	HUSTOJ Protocol = "hustoj"
	QDUOJ  Protocol = "qduoj"
	SYZOJ  Protocol = "syzoj"
	Terry  Protocol = "terry" // it reads no answer
)

// ValidatedFile is where a validator with the protocol CMS finds the input, by task-maker's name for it.
const ValidatedFile = "tm_validation_file"

// PointsUnit is what a jury program's number of points means. No unit is standard.
type PointsUnit string

// The units.
const (
	Fraction  PointsUnit = "fraction"  // 1 is the case's full score
	Percent   PointsUnit = "percent"   // 100 is
	Absolute  PointsUnit = "absolute"  // the number is the score
	Unbounded PointsUnit = "unbounded" // likewise, with no maximum, and any score is accepted; it needs a Tree
	// Optional is like Unbounded, but a number need not be given, and may not pass the case's Worth if it has one.
	Optional PointsUnit = "optional"
	NoPoints PointsUnit = "none" // to give a number is a fault
	// Threshold takes the number for a cost. It is accepted if it is above 0, and at most the case's Worth.
	Threshold PointsUnit = "threshold"
	// These are fractions, read and rounded to whole points as those judges do.
	HydroPoints PointsUnit = "hydro"
	LemonPoints PointsUnit = "lemon"
	UOJPoints   PointsUnit = "uoj"
	// UOJRealPoints are read as UOJPoints, and not rounded.
	UOJRealPoints PointsUnit = "uoj-real"
)

// IsDialect reports whether the unit stands for the way of one judge to read a testlib program.
func (u PointsUnit) IsDialect() bool {
	return slices.Contains([]PointsUnit{HydroPoints, LemonPoints, UOJPoints, UOJRealPoints}, u)
}

// NeedsWorth reports whether the verdict depends on what a case is worth.
func (u PointsUnit) NeedsWorth() bool { return u == Absolute || u == Threshold || u.IsDialect() }

// DefaultJuryLimits bound each run of a jury program. Only a generator's output counts.
var DefaultJuryLimits = Limits{Time: 10 * time.Second, Memory: 2 * unit.GiB, Output: unit.GiB}
