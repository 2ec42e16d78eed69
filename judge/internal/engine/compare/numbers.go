package compare

import (
	"bytes"
	"errors"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/model/message"
)

// checkHasNumber refuses an answer of words alone. A blank one asks for an output without numbers.
func checkHasNumber(answer blob.Opener) error {
	scanner := &numberScanner{cursor: comparison{window: bufferSize}.open(answer)}
	hasNumber := scanner.next(countNames)
	if err := scanner.close(); err != nil || hasNumber {
		return err
	}
	start, err := blob.Head(answer, bufferSize)
	if err != nil || len(bytes.TrimFunc(start, isSpace)) == 0 {
		return err
	}
	return errors.New("the answer has no number, so the checker numbers would accept any other words; " +
		`give the case the checker contains, or the answer "" if it only must print no number`)
}

// numberMismatch is the first number that is wrong, missing or one too many.
type numberMismatch struct {
	mismatch
	// position counts from 1.
	position  int64
	want, got string
}

// firstWrongNumber accepts an output that is right by either rule for names.
// Otherwise it goes by the rule under which the output stays right for longer.
func (c comparison) firstWrongNumber() (*numberMismatch, error) {
	withoutNames, err := c.matchNumbers(skipNames)
	if withoutNames == nil || err != nil {
		return nil, err
	}
	withNames, err := c.matchNumbers(countNames)
	if withNames == nil || withNames.position > withoutNames.position {
		return withNames, err
	}
	return withoutNames, err
}

func (c comparison) matchNumbers(names nameRule) (*numberMismatch, error) {
	answer := &numberScanner{cursor: c.open(c.answer)}
	output := &numberScanner{cursor: c.open(c.output)}
	found := wrongNumberIn(answer, output, names, newTolerance(c.rule.Tolerance))
	if err := errors.Join(answer.close(), output.close()); err != nil {
		return nil, err
	}
	return found, nil
}

// wrongNumberIn counts every number of the answer, so that none of them can go unchecked.
func wrongNumberIn(answer, output *numberScanner, names nameRule, bounds *tolerance) *numberMismatch {
	for position := int64(1); ; position++ {
		isWanted := answer.next(countNames)
		isThere := output.next(names)
		found := mismatch{kind: differs, answer: answer.start, output: output.start}
		switch {
		case !isWanted && !isThere:
			return nil
		case !isThere:
			found = mismatch{kind: endsEarly, answer: answer.start, output: output.offset()}
		case !isWanted:
			found = mismatch{kind: goesOn, answer: answer.offset(), output: output.start}
		case answer.hasValueOf(output):
			continue
		case bounds != nil:
			accepted, note := bounds.judge(&answer.value, &output.value)
			if accepted {
				continue
			}
			found.note = new(note)
		}
		return &numberMismatch{mismatch: found, position: position, want: answer.shown(), got: output.shown()}
	}
}

func (c comparison) numbersDifference() (message.Message, error) {
	found, err := c.firstWrongNumber()
	if found == nil || err != nil {
		return message.Message{}, err
	}
	if found.kind == endsEarly {
		return message.New(message.NumbersTooFew, found.want, found.position), nil
	}
	inOutput, locateErr := c.locate(c.output, found.output)
	wanted, answerErr := c.countNumbers(c.answer, countNames)
	printed, outputErr := c.countNumbers(c.output, skipNames)

	difference := message.New(message.NumberDiffers, inOutput.line, found.want, found.position, found.got)
	if found.kind == goesOn {
		difference = message.New(message.NumbersTooMany, inOutput.line, found.got, found.position)
	}
	switch {
	case printed > wanted:
		difference = message.New(message.WithRemark, difference, message.New(message.PromptsCount))
	case found.note != nil:
		difference = message.New(message.WithRemark, difference, *found.note)
	}
	return difference, errors.Join(locateErr, answerErr, outputErr)
}

func (c comparison) countNumbers(content blob.Opener, names nameRule) (count int64, _ error) {
	scanner := &numberScanner{cursor: c.open(content)}
	for scanner.next(names) {
		count++
	}
	return count, scanner.close()
}
