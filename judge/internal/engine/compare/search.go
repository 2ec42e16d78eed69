package compare

// This file has what the checkers contains and regex share. Their answers are held whole, and the output is streamed.

import (
	"bytes"
	"fmt"
	"strconv"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/base/printable"
	"queenside/judge/internal/base/unit"
	"queenside/judge/internal/model/message"
	"queenside/judge/internal/model/problem"
)

// CheckAnswer says why a mode cannot judge by an answer, or returns nil.
func CheckAnswer(mode problem.Mode, answer blob.Opener) (err error) {
	switch mode {
	case problem.Numbers:
		err = checkHasNumber(answer)
	case problem.Contains:
		_, err = readSought(answer, maxFragment, mode)
	case problem.Regex:
		_, err = readPattern(answer)
	}
	return err
}

func readSought(answer blob.Opener, limit unit.Bytes, mode problem.Mode) ([]byte, error) {
	text, err := blob.Head(answer, int64(limit)+1)
	switch {
	case err != nil:
		return nil, err
	case len(text) > int(limit):
		return nil, fmt.Errorf("the answer is larger than %s, the most that the checker %s takes; shorten it",
			limit, mode)
	case len(bytes.TrimFunc(text, isSpace)) == 0:
		return nil, fmt.Errorf("the answer is blank, so the checker %s would accept any output; "+
			"write one, or give the case the checker tokens", mode)
	}
	return text, nil
}

func isSpace(char rune) bool { return char <= ' ' && space.has(byte(char)) }

// shownSought returns the start of a fragment or a pattern, for a message.
func shownSought(text string) message.Message {
	clipped := printable.Clip(text, 4*reach)
	if printable.Line(clipped) != clipped {
		return message.Verbatim(printable.Line(strconv.Quote(clipped)))
	}
	return message.Verbatim(`"` + clipped + `"`)
}
