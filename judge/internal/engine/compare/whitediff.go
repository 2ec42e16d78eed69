package compare

// matchWhiteDiff requires the same tokens on each line. Empty lines count only before the last token.
func matchWhiteDiff(sides pair) *mismatch {
	const inLine = blank | feed
	answer, output := sides.answer, sides.output
	for {
		endsInToken := sides.skipSharedFromGap()
		parting := *sides.here(differs)
		if endsInToken && (!answer.atTokenEnd() || !output.atTokenEnd()) {
			return new(parting)
		}
		if !answer.at(inLine) && !output.at(inLine) {
			betweenLines := answer.atLineStart() || answer.atLineEnd() && output.atLineEnd()
			answer.skip(space)
			output.skip(space)
			return conclude(sides, new(parting), betweenLines)
		}
		answer.skip(inLine)
		output.skip(inLine)
	}
}

// skipSharedFromGap is skipShared from a place between tokens. It reports whether it last passed a byte of a token.
func (p pair) skipSharedFromGap() (endsInToken bool) {
	for {
		want := p.answer.window()
		shared := commonPrefix(want, p.output.window())
		if shared == 0 {
			return endsInToken
		}
		endsInToken = !space.has(want[shared-1])
		p.advance(shared, shared)
	}
}
