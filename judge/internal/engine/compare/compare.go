// Package compare holds the built-in comparers: tokens, lines, exact, and the
// equals of testlib's standard checkers.
//
// A comparison is two passes. The first decides: it streams both sides through
// fixed buffers, skips the bytes they share in bulk, and remembers nothing but
// where they part. The second runs only for a wrong output: it reads both sides
// again to put that place into words. So a right output never pays for line
// numbers, and no line, token or run of blanks is ever held whole. Only the
// standard checkers hold a token, as testlib does, and uncmp the numbers.
// The checkers contains and regex hold the answer, which they search for, and
// values holds both sides if their tokens differ.
package compare

import (
	"errors"
	"slices"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/model/message"
	"queenside/judge/internal/model/problem"
)

// Outputs says nothing when output counts as answer, and otherwise describes the
// first difference, in one printable line. An error is a read error or an
// answer that a standard checker cannot take, never a mismatch.
func Outputs(rule problem.Checker, answer, output blob.Opener) (difference message.Message, err error) {
	return newComparison(rule, answer, output).difference()
}

// comparison is one output to be held to one answer.
type comparison struct {
	rule           problem.Checker
	answer, output blob.Opener
	window         int // the most bytes read at once; tests shrink it to hit its edges
}

func newComparison(rule problem.Checker, answer, output blob.Opener) comparison {
	return comparison{rule: rule, answer: answer, output: output, window: bufferSize}
}

// mismatch is the place where an output stops counting as the answer.
type mismatch struct {
	kind           kind
	answer, output int64            // offsets
	note           *message.Message // why two tokens did not pass; nil if there is no more to say
}

type kind int

const (
	differs   kind = iota // both sides have something there
	endsEarly             // only the answer has
	goesOn                // only the output has
	spacing               // either has whitespace that the other lacks
	badAnswer             // the answer is not what the mode compares
	unordered             // no one place is wrong, and the note says all
	agrees                // no mismatch after all
)

func (c comparison) difference() (message.Message, error) {
	switch c.rule.Mode {
	case problem.Numbers:
		return c.numbersDifference()
	case problem.Contains:
		return c.containsDifference()
	case problem.Regex:
		return c.regexDifference()
	}
	found, err := c.firstMismatch()
	if found == nil || err != nil {
		return message.Message{}, err
	}
	return c.describe(*found)
}

// firstMismatch returns nil when the output counts as the answer.
func (c comparison) firstMismatch() (*mismatch, error) {
	answer, output := c.open(c.answer), c.open(c.output)
	answer.foldCase = c.ignoresCase()
	output.foldCase = c.ignoresCase()
	found := c.match(pair{answer: answer, output: output})
	// To a matcher a failed read looks like the end, so its result is void then.
	if err := errors.Join(answer.close(), output.close()); err != nil {
		return nil, err
	}
	return found, nil
}

func (c comparison) match(sides pair) *mismatch {
	switch mode := c.rule.Mode; {
	case mode == problem.Exact:
		return matchExact(sides)
	case mode == problem.Lines:
		return matchLines(sides)
	case mode == problem.StrictLines:
		return matchStrictLines(sides)
	case mode == problem.WhiteDiff:
		return matchWhiteDiff(sides)
	case mode.IsStandard():
		return matchStandard(sides, mode)
	case c.rule.Spaces:
		return matchSpaced(sides, newTolerance(c.rule.Tolerance))
	default:
		return matchTokens(sides, newTolerance(c.rule.Tolerance))
	}
}

func (c comparison) ignoresCase() bool { return c.rule.IgnoreCase && c.rule.Mode != problem.Exact }

func (c comparison) byLine() bool {
	modes := []problem.Mode{
		problem.Lines, problem.Exact, problem.StrictLines, problem.WhiteDiff, tokensByLine, wholeLines,
	}
	return slices.Contains(modes, c.rule.Mode)
}

// pair is the two sides, read in step.
type pair struct{ answer, output *cursor }

// here returns a mismatch at the present place of both sides.
func (p pair) here(kind kind) *mismatch {
	return &mismatch{kind: kind, answer: p.answer.offset(), output: p.output.offset()}
}

func (p pair) advance(inAnswer, inOutput int) {
	p.answer.advance(inAnswer)
	p.output.advance(inOutput)
}

// skipShared moves to the first byte that differs, or to the end of either side.
func (p pair) skipShared() {
	for {
		shared := commonPrefix(p.answer.window(), p.output.window())
		if shared == 0 {
			return
		}
		p.advance(shared, shared)
	}
}
