package convert

import (
	"cmp"
	"math/big"
	"slices"

	"queenside/judge/internal/base/refusal"
	"queenside/judge/internal/format/packagefiles"
	"queenside/judge/internal/model/problem"
)

// givesPoints reports whether some output validator may give part of a case's points.
func givesPoints(p *problem.Problem) bool {
	gives := func(v problem.OutputValidator) bool { return packagefiles.GivesPoints(v.JuryProgram) }
	return slices.ContainsFunc(p.OutputValidators(), gives)
}

// makeProtocolsPlain gives each output validator a protocol and a unit that a spec has.
func makeProtocolsPlain(p *problem.Problem, notes *Notes) error {
	for _, v := range slices.Backward(p.OutputValidators()) {
		jury, err := plainJury(v.JuryProgram, notes)
		if err != nil {
			return err
		}
		p.SetOutputValidator(v.Role, jury)
	}
	return nil
}

func plainJury(jury *problem.JuryProgram, notes *Notes) (*problem.JuryProgram, error) {
	switch {
	case jury.Protocol == problem.Lemon:
		return nil, refusal.Errorf("%s speaks Lemon's protocol, which only a package that is read in place can have",
			jury.Program.Name)
	case slices.Contains([]problem.Protocol{problem.HUSTOJ, problem.QDUOJ, problem.SYZOJ}, jury.Protocol):
		return nil, refusal.Errorf("%s has the checker type %s, which only a package that is read in place can have",
			jury.Program.Name, jury.Protocol)
	case jury.Protocol == problem.Terry:
		return nil, refusal.Errorf("%s speaks Terry's protocol, which only a package that is read in place can have",
			jury.Program.Name)
	case len(jury.Data) > 0:
		return nil, refusal.Errorf("%s reads files of its own, which only a package that is read in place can have",
			jury.Program.Name)
	case jury.StdinAsOutput:
		return nil, refusal.Errorf("%s speaks UOJ's protocol, which only a package that is read in place can have",
			jury.Program.Name)
	case jury.Points == problem.Threshold:
		return nil, refusal.Errorf("the numbers of %s are held to thresholds, which a spec cannot state",
			jury.Program.Name)
	case jury.Points.IsDialect() && jury.Points != problem.HydroPoints:
		if packagefiles.GivesPoints(jury) {
			notes.addf("the points that %s gives are now read as testlib's, and are no longer rounded to whole ones",
				jury.Program.Name)
		}
		jury = new(*jury)
		jury.Points = problem.Fraction
	}
	return jury, nil
}

// isScoredOnAccepting reports whether a case that earns part of its points still counts as accepted.
func isScoredOnAccepting(p *problem.Problem) bool {
	validators := p.OutputValidators()
	if len(validators) == 0 {
		return false
	}
	points := validators[0].Points
	return points == problem.Unbounded || points == problem.Optional
}

// boundPoints gives every case a maximum, as a spec must, and has the jury's program give absolute points.
func boundPoints(p *problem.Problem, notes *Notes) error {
	if !isScoredOnAccepting(p) {
		return nil
	}
	validator := p.OutputValidators()[0]
	if validator.Points == problem.Unbounded {
		bounded, ok := boundedByRanges(p.Tree, caseBound{})
		if !ok || bounded.Best().Cmp(p.Tree.Best()) != 0 {
			return refusal.Errorf("%s gives scores, and the package does not say how much each case can earn",
				validator.Program.Name)
		}
		p.Tree = bounded
	}
	jury := new(*validator.JuryProgram)
	jury.Points = problem.Absolute
	p.SetOutputValidator(validator.Role, jury)
	if givesPoints(p) {
		notes.addf("a case that earns part of its points is now PC, one that earns none WA, " +
			"and more than its most is a fault of the jury")
	}
	return nil
}

// caseBound is what the nodes above a case tell of its points.
type caseBound struct {
	// max is nil if it is not known.
	max     *big.Rat
	ignored bool
}

// boundedByRanges copies a node with the maximum of each case filled in. That is known where a group with a maximum
// scores as its worst or its mean case.
func boundedByRanges(node *problem.Node, bound caseBound) (_ *problem.Node, ok bool) {
	own := new(*node)
	own.Children = nil
	own.Max = nil
	bound.ignored = bound.ignored || node.Ignored
	if node.IsCase {
		own.Accepted = cmp.Or(bound.max, new(big.Rat))
		return own, bound.max != nil || bound.ignored
	}
	bound.max = node.Max
	addsUp := node.Score == problem.Sum && len(node.Children) > 1
	if addsUp && node.Max != nil && node.Max.Sign() != 0 {
		bound.max = nil
	}
	for _, child := range node.Children {
		bounded, ok := boundedByRanges(child, bound)
		if !ok {
			return own, false
		}
		own.Children = append(own.Children, bounded)
	}
	return own, true
}
