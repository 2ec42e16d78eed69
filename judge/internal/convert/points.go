package convert

import (
	"cmp"
	"math/big"
	"path"
	"slices"
	"strings"

	"queenside/judge/internal/format/bundle"
	"queenside/judge/internal/memo"
	"queenside/judge/internal/problem"
)

var pointsCall = memo.Regexp(`quitp|_pc ?\(|_points\b|partially correct|["']points\b|score\.txt|score_multiplier|with_score|report_score`)

// givesPoints reports whether the checker or the interactor may give part of a case's points. No setting says so,
// so their text is searched, but for headers such as testlib.h, which only offer the means.
func givesPoints(p *problem.Problem) bool {
	for _, jury := range []*problem.JuryProgram{p.Checker.Program, p.Interactor} {
		if jury == nil || jury.Points == problem.NoPoints {
			continue
		}
		if jury.Points == problem.Unbounded {
			return true
		}
		program := jury.Program
		for _, file := range slices.Concat(program.Files, program.Neighbours) {
			if !strings.HasPrefix(path.Ext(file.Path), ".h") && pointsCall().MatchString(bundle.TextOf(file.Content)) {
				return true
			}
		}
	}
	return false
}

// isScoredOnAccepting reports whether a case that earns part of its points still counts as accepted.
func isScoredOnAccepting(p *problem.Problem) bool {
	jury := cmp.Or(p.Interactor, p.Checker.Program)
	return jury != nil && (jury.Points == problem.Unbounded || jury.Points == problem.Optional)
}

// boundPoints gives every case a most, as a spec must, and has the jury's program give absolute points.
func boundPoints(p *problem.Problem, notes *Notes) error {
	if !isScoredOnAccepting(p) {
		return nil
	}
	jury := new(*cmp.Or(p.Interactor, p.Checker.Program))
	if jury.Points == problem.Unbounded {
		most := p.Tree.Best()
		bounded, ok := boundedByRanges(p.Tree, nil, false)
		if !ok || bounded.Best().Cmp(most) != 0 {
			return refusef("%s gives scores, and the package does not say how much each case can earn", jury.Program.Name)
		}
		p.Tree = bounded
	}
	jury.Points = problem.Absolute
	if p.Interactor != nil {
		p.Interactor = jury
	} else {
		p.Checker.Program = jury
	}
	if givesPoints(p) {
		notes.addf("a case that earns part of its points is now PC, one that earns none WA, and more than its most is a fault of the jury")
	}
	return nil
}

// boundedByRanges copies a branch with the most of each case filled in. That is known where a group with a most scores as its worst or its mean case.
func boundedByRanges(b *problem.Branch, most *big.Rat, ignored bool) (_ *problem.Branch, ok bool) {
	own := new(*b)
	own.Children, own.Most, ignored = nil, nil, ignored || b.Ignored
	if b.IsCase {
		own.Accepted = cmp.Or(most, new(big.Rat))
		return own, most != nil || ignored
	}
	most = b.Most
	if b.Score == problem.Sum && len(b.Children) > 1 && most != nil && most.Sign() != 0 {
		most = nil
	}
	for _, child := range b.Children {
		if child, ok = boundedByRanges(child, most, ignored); !ok {
			return own, false
		}
		own.Children = append(own.Children, child)
	}
	return own, true
}
