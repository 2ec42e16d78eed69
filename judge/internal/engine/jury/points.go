package jury

import (
	"math/big"

	"queenside/judge/internal/base/memo"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/model/result"
	"queenside/judge/internal/sandbox"
)

// The exponent is bounded because the number is read exactly. A checker may print more digits than a spec may have.
var pointsNumber = memo.Regexp(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,3})?$`)

func (p *Program) parseNumber(run sandbox.Usage, text string) (*big.Rat, error) {
	if !pointsNumber().MatchString(text) {
		return nil, p.failf(run, "gave %.40q where a number of points belongs", text)
	}
	number, _ := new(big.Rat).SetString(text)
	return number, nil
}

// parsePoints is parseNumber for one that may not be negative.
func (p *Program) parsePoints(run sandbox.Usage, text string) (*big.Rat, error) {
	points, err := p.parseNumber(run, text)
	if err == nil && points.Sign() < 0 {
		return nil, p.failf(run, "gave %.40s points, and the least is 0", text)
	}
	return points, err
}

// award turns a number of points into a verdict.
// More than the case is worth is the jury's mistake, and is never clamped.
func (p *Program) award(
	run sandbox.Usage, text string, unit problem.PointsUnit, worth *big.Rat, said string,
) (Outcome, error) {
	if unit == problem.Unbounded {
		points, err := p.parseNumber(run, text)
		if err != nil {
			return Outcome{}, err
		}
		return acceptedWith(points, said), nil
	}
	points, err := p.parsePoints(run, text)
	if err != nil {
		return Outcome{}, err
	}
	if unit == problem.Threshold {
		if points.Sign() > 0 && points.Cmp(worth) <= 0 {
			return accepted(said), nil
		}
		return p.noPoints(said), nil
	}
	if unit.IsDialect() { // A spec may give one to a program of the Kattis protocol.
		return p.awardCredit(run, p.roundedCredit(points, worth), said)
	}

	full := fullPoints(unit, worth)
	// A sample has no points to give a part of. Under testlib and cms, though, a zero may be all that says "wrong".
	if full.Sign() == 0 {
		if points.Sign() == 0 && (p.Protocol == problem.Testlib || p.Protocol == problem.CMS) {
			return p.noPoints(said), nil
		}
		return accepted(said), nil
	}

	credit := new(big.Rat).Quo(points, full)
	excess := new(big.Rat).Sub(credit, big.NewRat(1, 1))
	isFull := new(big.Rat).Abs(excess).Cmp(slackOf(unit)) <= 0
	switch {
	case isFull:
		return accepted(said), nil
	case excess.Sign() > 0:
		return Outcome{}, p.failf(run, "gave %.40s points, and with points: %s the most is %s",
			text, unit, result.Points{Exact: full})
	case credit.Sign() == 0:
		return p.noPoints(said), nil
	}
	return partlyCorrect(credit, said), nil
}

// fullPoints returns the number that stands for all of a case's points.
func fullPoints(unit problem.PointsUnit, worth *big.Rat) *big.Rat {
	switch unit {
	case problem.Fraction:
		return big.NewRat(1, 1)
	case problem.Percent:
		return big.NewRat(100, 1)
	}
	return worth
}

// slackOf returns how far from 1 a credit may be, and count as full.
// Ten floating-point tenths are not quite 1, and no decimal is a third of 100.
func slackOf(unit problem.PointsUnit) *big.Rat {
	if unit == problem.Absolute {
		return big.NewRat(1, 1_000_000)
	}
	return big.NewRat(1, 1_000_000_000)
}
