package check

import (
	"cmp"
	"math/big"
	"regexp"
	"strconv"
	"strings"

	"queenside/judge/internal/problem"
	"queenside/judge/internal/result"
	"queenside/judge/internal/sandbox"
)

// The exit codes of the protocols.
const (
	testlibOK, testlibWrong, testlibMalformed, testlibFail = 0, 1, 2, 3
	testlibLeftover, testlibPoints, testlibEarlyEnd        = 4, 7, 8
	kattisAccept, kattisReject                             = 42, 43
)

// testlibVerdict finds the first line that gives a verdict. What follows may quote the contestant.
var testlibVerdict = regexp.MustCompile(`(?m)^(?:ok|wrong answer|wrong output format|FAIL|unexpected eof|points (\S+)|partially correct \((\d+)\))(?: |$)`)

func (p *Program) testlibOutcome(run sandbox.Usage, worth *big.Rat) (Outcome, error) {
	var points, percent string
	said := run.Messages
	if match := testlibVerdict.FindSubmatchIndex(said); match != nil {
		part := func(template string) string { return string(testlibVerdict.Expand(nil, []byte(template), said, match)) }
		points, percent, said = part("$1"), part("$2"), said[match[1]:]
	}
	message := gist(said)
	// _pc(n) exits with n, or with 50 more, so only its words tell it from the other codes.
	if n, err := strconv.Atoi(percent); err == nil && (run.ExitCode == n || run.ExitCode == n+50) {
		return p.award(run, percent, problem.Percent, worth, message)
	}
	switch run.ExitCode {
	case testlibOK:
		return Outcome{Verdict: result.AC, Message: message}, nil
	case testlibWrong, testlibMalformed, testlibLeftover, testlibEarlyEnd:
		if p.Crashed(run.Messages) {
			return Outcome{}, p.failf(run, "crashed")
		}
		return Outcome{Verdict: result.WA, Message: cmp.Or(message, "rejected by the "+p.Role)}, nil
	case testlibPoints:
		return p.award(run, points, p.Points, worth, message)
	case testlibFail:
		return Outcome{}, p.failf(run, "found the jury at fault")
	}
	return Outcome{}, p.failf(run, "exited with code %d, which means nothing in the testlib protocol", run.ExitCode)
}

// feedback is the files that a Kattis program left, by name.
type feedback map[string]string

const scoreFile, multiplierFile = "score.txt", "score_multiplier.txt"

func (f *feedback) collect(work sandbox.Folder) error {
	const mostRead = 4 << 10
	*f = feedback{}
	for _, name := range []string{"judgemessage.txt", "teammessage.txt", "nextpass.in", scoreFile, multiplierFile} {
		var text strings.Builder
		if found, err := work.CopyTo(&text, feedbackDir+"/"+name, mostRead); err != nil {
			return err
		} else if found {
			(*f)[name] = strings.TrimSpace(text.String())
		}
	}
	return nil
}

func (p *Program) kattisOutcome(run sandbox.Usage, notes feedback, worth *big.Rat) (Outcome, error) {
	message := gist([]byte(cmp.Or(notes["judgemessage.txt"], notes["teammessage.txt"], string(run.Messages))))
	score, hasScore := notes[scoreFile]
	multiplier, hasMultiplier := notes[multiplierFile]
	_, wantsAnotherPass := notes["nextpass.in"]
	switch {
	case run.ExitCode == kattisReject:
		return Outcome{Verdict: result.WA, Message: cmp.Or(message, "rejected by the "+p.Role)}, nil
	case run.ExitCode != kattisAccept:
		return Outcome{}, p.failf(run, "exited with code %d, and the kattis protocol has only 42 and 43", run.ExitCode)
	case wantsAnotherPass:
		return Outcome{}, p.failf(run, "asked for another pass, which is not supported")
	case hasScore && hasMultiplier:
		return Outcome{}, p.failf(run, "wrote both %s and %s", scoreFile, multiplierFile)
	case hasScore:
		return p.award(run, score, p.Points, worth, message)
	case hasMultiplier:
		return p.award(run, multiplier, problem.Fraction, worth, message)
	}
	return Outcome{Verdict: result.AC, Message: message}, nil
}

// The exponent is bounded because the number is read exactly.
var pointsNumber = regexp.MustCompile(`^\+?(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,3})?$`)

// award turns a number of points into a verdict. More than the case is worth is the jury's mistake, and is never clamped.
func (p *Program) award(run sandbox.Usage, text string, unit problem.PointsUnit, worth *big.Rat, message string) (Outcome, error) {
	if !pointsNumber.MatchString(text) {
		return Outcome{}, p.failf(run, "gave %.40q where a number of points belongs", text)
	}
	credit, _ := new(big.Rat).SetString(text)
	full := map[problem.PointsUnit]*big.Rat{problem.Fraction: big.NewRat(1, 1), problem.Percent: big.NewRat(100, 1), problem.Absolute: worth}[unit]
	if full.Sign() == 0 {
		return Outcome{Verdict: result.AC, Message: message}, nil // A sample has no points to give a part of.
	}
	credit.Quo(credit, full)
	// No decimal is exactly a third of 100, so absolute points within a millionth count as full.
	slack := new(big.Rat)
	if unit == problem.Absolute {
		slack.SetFrac64(1, 1_000_000)
	}
	switch excess := new(big.Rat).Sub(credit, big.NewRat(1, 1)); {
	case new(big.Rat).Abs(excess).Cmp(slack) <= 0:
		return Outcome{Verdict: result.AC, Message: message}, nil
	case excess.Sign() > 0:
		return Outcome{}, p.failf(run, "gave %s points, and with points: %s the most is %s", text, unit, result.Points{Exact: full})
	case credit.Sign() == 0:
		return Outcome{Verdict: result.WA, Message: cmp.Or(message, "no points from the "+p.Role)}, nil
	}
	return Outcome{Verdict: result.PC, Credit: credit, Message: message}, nil
}
