package score

import (
	"cmp"
	"math/big"
	"slices"

	"queenside/judge/internal/problem"
	"queenside/judge/internal/result"
)

// outcome is what became of a branch. Its verdict is SKIP while that is open, or if it was not run.
type outcome struct {
	verdict result.Verdict
	points  *big.Rat
}

// climb is one pass through a tree.
type climb struct {
	cases []result.Case
	named map[string]outcome
	moot  []int
}

// Moot returns the cases that need not run, given the results so far.
func Moot(p *problem.Problem, cases []result.Case) []int {
	if p.Tree == nil {
		return nil
	}
	c := &climb{cases: cases, named: map[string]outcome{}}
	c.visit(p.Tree, false)
	return c.moot
}

func sheetOfTree(p *problem.Problem, cases []result.Case) Sheet {
	c, best := &climb{cases: cases, named: map[string]outcome{}}, mostByName(p.Tree, map[string]*big.Rat{})
	root := c.visit(p.Tree, false)
	sheet := Sheet{Verdict: root.verdict, Score: result.Points{Exact: root.points}, Groups: []result.Group{}}
	// Some cases were chosen, and the others not run.
	if root.verdict == result.Skip {
		sheet.Verdict = verdictOf(cases)
	}
	for _, g := range p.Groups {
		own := c.named[g.Name]
		sheet.Groups = append(sheet.Groups, result.Group{
			Name: g.Name, Verdict: cmp.Or(own.verdict, result.Skip),
			Score: result.Points{Exact: cmp.Or(own.points, new(big.Rat))}, MaxScore: result.Points{Exact: cmp.Or(best[g.Name], g.Points)},
		})
	}
	return sheet
}

func (c *climb) visit(b *problem.Branch, moot bool) (o outcome) {
	blocked := slices.IndexFunc(b.Needs, func(need string) bool { return c.named[need].verdict.Failed() })
	moot = moot || blocked >= 0
	if b.IsCase {
		o = c.leaf(b, moot)
	} else {
		o = c.fork(b, moot)
	}
	if blocked >= 0 {
		o.verdict = c.named[b.Needs[blocked]].verdict
	}
	if b.Name != "" {
		c.named[b.Name] = o
	}
	return o
}

func (c *climb) leaf(b *problem.Branch, moot bool) outcome {
	judged := c.cases[b.Case]
	switch {
	case moot:
		c.moot = append(c.moot, b.Case)
		return outcome{result.Skip, new(big.Rat)}
	case judged.Verdict == result.AC:
		return outcome{result.AC, cmp.Or(judged.Points, b.Accepted)}
	case judged.Verdict == result.PC:
		return outcome{result.PC, new(big.Rat).Mul(judged.Credit, b.Accepted)}
	case judged.Verdict == result.Skip:
		return outcome{result.Skip, new(big.Rat)}
	}
	return outcome{judged.Verdict, cmp.Or(b.Rejected, new(big.Rat))}
}

var worstFirst = []result.Verdict{result.JE, result.RE, result.MLE, result.TLE, result.OLE, result.WA, result.PC}

func (c *climb) fork(b *problem.Branch, moot bool) outcome {
	var verdicts, failures []result.Verdict
	var points []*big.Rat
	stopped := false
	for _, child := range b.Children {
		o := c.visit(child, moot || stopped)
		if stopped || child.Ignored {
			stopped = stopped || b.StopAtFailure && o.verdict.Failed()
			continue
		}
		if verdicts, points = append(verdicts, o.verdict), append(points, o.points); o.verdict.Failed() {
			failures, stopped = append(failures, o.verdict), b.StopAtFailure
		}
	}
	o := outcome{result.AC, combine(b.Score, points)}
	switch {
	case moot, slices.Contains(verdicts, result.Skip), stopped && len(verdicts) == 0:
		o.verdict = result.Skip
	case len(failures) == 0, b.Verdict == problem.AlwaysAccept, b.AcceptIfAny && slices.Contains(verdicts, result.AC):
	case b.Verdict == problem.FirstFailure:
		o.verdict = failures[0]
	default:
		o.verdict = slices.MinFunc(failures, func(x, y result.Verdict) int { return slices.Index(worstFirst, x) - slices.Index(worstFirst, y) })
	}
	return o
}

func combine(rule problem.ScoreRule, points []*big.Rat) *big.Rat {
	total := new(big.Rat)
	for _, p := range points {
		total.Add(total, p)
	}
	switch {
	case len(points) == 0, rule == problem.Sum:
		return total
	case rule == problem.Mean:
		return total.Quo(total, big.NewRat(int64(len(points)), 1))
	case rule == problem.Least:
		return slices.MinFunc(points, (*big.Rat).Cmp)
	}
	return slices.MaxFunc(points, (*big.Rat).Cmp)
}

// mostByName fills in the best score of each named branch, and that of the root under the empty name.
func mostByName(root *problem.Branch, most map[string]*big.Rat) map[string]*big.Rat {
	var best func(b *problem.Branch) *big.Rat
	best = func(b *problem.Branch) *big.Rat {
		var points []*big.Rat
		for _, child := range b.Children {
			if own := best(child); !child.Ignored {
				points = append(points, own)
			}
		}
		most[b.Name] = cmp.Or(b.Most, b.Accepted, combine(b.Score, points))
		return most[b.Name]
	}
	most[""] = best(root)
	return most
}
