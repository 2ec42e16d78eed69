package score

import (
	"cmp"
	"math"
	"math/big"
	"slices"

	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/model/result"
)

// outcome is what became of a node. Its verdict is SKIP while that is open, or if it was not run.
type outcome struct {
	verdict result.Verdict
	points  *big.Rat
	// blockedBy names a need that was not met.
	blockedBy string
	// firstFailedCase is the index of the first case beneath the node that failed, or noCase.
	firstFailedCase int
	// isComplete says that every case beneath the node was run.
	isComplete bool
	// excess is set if this node, or one that counts in it, passed a bound that the jury must keep to.
	excess error
}

const noCase = math.MaxInt

// evaluation is one pass through a tree.
type evaluation struct {
	cases     []result.Case
	named     map[string]*problem.Node
	outcomes  map[*problem.Node]outcome
	skippable []int
	gradings  map[string]result.Grading
	ungraded  *Ungraded
	// outOfRange is about the first node that left its range.
	outOfRange error
}

// reach says whether the rules let judging get as far as a node.
type reach int

const (
	reached reach = iota
	skipped
)

func (m *Model) evaluate(cases []result.Case) *evaluation {
	e := &evaluation{
		cases:    cases,
		named:    map[string]*problem.Node{},
		outcomes: map[*problem.Node]outcome{},
		gradings: m.gradings,
	}
	e.visit(m.root, reached)
	return e
}

func (e *evaluation) visit(n *problem.Node, r reach) (o outcome) {
	unmet := e.unmetNeed(n)
	isSkippedByNeed := unmet != "" && n.OnUnmetNeed == problem.SkipCases
	if isSkippedByNeed {
		r = skipped
	}
	if n.IsCase {
		o = e.visitCase(n, r)
	} else {
		o = e.visitChildren(n, r)
	}

	o.blockedBy = unmet
	if isSkippedByNeed {
		o.verdict = e.outcomes[e.named[unmet]].verdict
	}
	o.points = awarded(n, o)
	o = heldToMaximum(n, o)
	o = e.heldToRange(n, o)

	if n.Name != "" {
		e.named[n.Name] = n
	}
	e.outcomes[n] = o
	return o
}

// unmetNeed returns the first need that blocks a node, or "". Needs follow verdicts and not points, so a group that
// is worth nothing can still block.
func (e *evaluation) unmetNeed(n *problem.Node) string {
	for _, name := range n.Needs {
		needed := e.outcomes[e.named[name]]
		isUnmet := needed.verdict.Failed() // One that is still open lets the cases run.
		if n.OnUnmetNeed == problem.WithholdPoints {
			isUnmet = needed.verdict != result.AC || needed.blockedBy != ""
		}
		if isUnmet {
			return name
		}
	}
	return ""
}

func awarded(n *problem.Node, o outcome) *big.Rat {
	switch {
	case o.blockedBy != "" && n.OnUnmetNeed == problem.WithholdPoints:
		return new(big.Rat)
	case n.Award == problem.ZeroIfRejected && o.verdict.Failed():
		return new(big.Rat)
	case n.Award == problem.MaxIfAccepted && o.verdict == result.AC:
		return n.Max
	}
	return o.points
}

func (e *evaluation) visitCase(n *problem.Node, r reach) outcome {
	judged := e.cases[n.Case]
	if r == skipped {
		e.skippable = append(e.skippable, n.Case)
	}
	if r == skipped || judged.Verdict == result.Skip {
		return outcome{verdict: result.Skip, points: new(big.Rat), firstFailedCase: noCase}
	}
	o := outcome{verdict: judged.Verdict, firstFailedCase: n.Case, isComplete: true}
	switch judged.Verdict {
	case result.AC:
		o.points = cmp.Or(judged.Points, n.Accepted)
		o.firstFailedCase = noCase
	case result.PC:
		o.points = new(big.Rat).Mul(judged.Credit, n.Accepted)
	default:
		o.points = cmp.Or(n.Rejected, new(big.Rat))
	}
	return o
}

func (e *evaluation) visitChildren(n *problem.Node, r reach) outcome {
	o := outcome{firstFailedCase: noCase, isComplete: len(n.Children) > 0}
	var verdicts []result.Verdict
	var points []*big.Rat
	var stoppedBy result.Verdict
	for _, child := range n.Children {
		hasStopped := stoppedBy != ""
		childReach := r
		if hasStopped {
			childReach = skipped
		}
		own := e.visit(child, childReach)
		o.firstFailedCase = min(o.firstFailedCase, own.firstFailedCase)
		o.isComplete = o.isComplete && own.isComplete
		if !hasStopped && !child.Ignored {
			verdicts = append(verdicts, own.verdict)
			points = append(points, own.points)
			o.excess = cmp.Or(o.excess, own.excess)
		}
		if !hasStopped && n.OnFailure == problem.Stop && own.verdict.Failed() {
			stoppedBy = own.verdict
		}
	}

	o.points = n.Score.Combine(points)
	stoppedBeforeAnyCounted := stoppedBy != "" && len(verdicts) == 0
	switch {
	case r == skipped:
		o.verdict = result.Skip
	case stoppedBeforeAnyCounted:
		o.verdict = stoppedBy
	case n.Score == problem.ByGrader:
		grading := e.grading(n, verdicts, points)
		o.verdict = grading.Verdict
		o.points = grading.Points
	case n.Verdict == problem.FirstFailedCase:
		o.verdict = e.verdictByCases(o)
	default:
		o.verdict = verdictByChildren(n, verdicts)
	}
	return o
}

func (e *evaluation) verdictByCases(o outcome) result.Verdict {
	switch {
	case o.firstFailedCase != noCase:
		return e.cases[o.firstFailedCase].Verdict
	case o.isComplete:
		return result.AC
	}
	return result.Skip
}

var worstFirst = []result.Verdict{result.JE, result.RE, result.MLE, result.TLE, result.OLE, result.WA, result.PC}

func verdictByChildren(n *problem.Node, verdicts []result.Verdict) result.Verdict {
	if slices.Contains(verdicts, result.Skip) {
		return result.Skip
	}
	firstFailure := slices.IndexFunc(verdicts, result.Verdict.Failed)
	isAcceptedByOne := n.AcceptIfAny && slices.Contains(verdicts, result.AC)
	if firstFailure < 0 || n.Verdict == problem.AlwaysAccept || isAcceptedByOne {
		return result.AC
	}
	if n.Verdict == problem.WorstFailure {
		for _, verdict := range worstFirst {
			if slices.Contains(verdicts, verdict) {
				return verdict
			}
		}
	}
	return verdicts[firstFailure]
}
