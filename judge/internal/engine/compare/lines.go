package compare

// matchExact requires the same bytes.
func matchExact(sides pair) *mismatch {
	sides.skipShared()
	return conclude(sides, sides.here(differs), sides.answer.atLineStart())
}

// matchStrictLines requires the same lines, but for CRs at their ends. The last needs no line break.
func matchStrictLines(sides pair) *mismatch {
	for {
		sides.skipShared()
		parting := *sides.here(differs)
		atLineStart := sides.answer.atLineStart()
		lacksLine := atLineStart && sides.answer.atEnd() != sides.output.atEnd()
		if lacksLine {
			return conclude(sides, &parting, atLineStart)
		}
		if !sides.answer.passLineEnd() || !sides.output.passLineEnd() {
			return new(parting)
		}
		if sides.answer.atEnd() || sides.output.atEnd() {
			const betweenLines = true
			return conclude(sides, &parting, betweenLines)
		}
	}
}

// passLineEnd moves to the next line, and reports whether there was nothing but CRs on the way.
func (c *cursor) passLineEnd() bool {
	char, ok := c.take()
	for ok && char == '\r' {
		char, ok = c.take()
	}
	return !ok || char == '\n'
}

// matchLines requires the same lines, but for blanks at their ends and empty
// lines at the very end. Two lines that part somewhere are the same only if both
// hold nothing but blanks from there on, so no run of blanks need be remembered.
func matchLines(sides pair) *mismatch {
	answer, output := sides.answer, sides.output
	for {
		sides.advance(sameLines(answer.window(), output.window()))
		sides.skipShared()
		parting := *sides.here(differs)
		atLineStart := answer.atLineStart()
		answer.skip(blank)
		output.skip(blank)
		if !answer.at(newline) || !output.at(newline) {
			return lastLines(sides, parting, atLineStart)
		}
	}
}

// sameLines is the loop of matchLines on the bytes at hand, where it needs no
// calls to a cursor. It returns how far on each side they are known to match.
func sameLines(want, got []byte) (i, j int) {
	for {
		shared := commonPrefix(want[i:], got[j:])
		i, j = i+shared, j+shared
		wantEnd, gotEnd := skipClass(want, i, blank), skipClass(got, j, blank)
		if wantEnd == len(want) || gotEnd == len(got) || want[wantEnd] != '\n' || got[gotEnd] != '\n' {
			return i, j
		}
		i, j = wantEnd+1, gotEnd+1
	}
}

// lastLines decides once the sides have no further line in common.
func lastLines(sides pair, parting mismatch, atLineStart bool) *mismatch {
	betweenLines := atLineStart || sides.answer.atLineEnd() && sides.output.atLineEnd()
	sides.answer.skip(blank | newline)
	sides.output.skip(blank | newline)
	return conclude(sides, &parting, betweenLines)
}

// conclude tells a missing or extra line from one that differs. A line that is
// only cut short counts as differing, because seeing both versions says more.
func conclude(sides pair, parting *mismatch, betweenLines bool) *mismatch {
	answerDone, outputDone := sides.answer.atEnd(), sides.output.atEnd()
	switch {
	case answerDone && outputDone:
		return nil
	case outputDone && betweenLines:
		return sides.here(endsEarly)
	case answerDone && betweenLines:
		return sides.here(goesOn)
	}
	return parting
}
