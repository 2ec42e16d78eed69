package hint

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"queenside/judge/internal/blob"
	"queenside/judge/internal/grade"
	"queenside/judge/internal/memo"
	"queenside/judge/internal/printable"
	"queenside/judge/internal/problem"
	"queenside/judge/internal/result"
)

// inquiry looks into one failed case by experiment.
type inquiry struct {
	ctx       context.Context
	entrant   *grade.Entrant
	c         problem.Case
	io        problem.IO
	code      code
	passedAny bool
}

func (q inquiry) hint(failure *result.Case) (string, error) {
	asJudged := grade.Staging{Stdin: q.io.Input == ""}
	if !asJudged.Stdin {
		asJudged.Files = []string{q.io.Input}
	}
	var first grade.Rehearsal
	// A run that passed a limit would only do so again.
	if failure.Verdict == result.WA || failure.Verdict == result.RE {
		var err error
		if first, err = q.entrant.Rehearse(q.ctx, q.c, asJudged); err != nil {
			return "", err
		}
	}
	// A program that passes a case has found its input.
	if !q.passedAny {
		if hint, err := q.tryOtherInputs(); hint != "" || err != nil {
			return hint, err
		}
	}
	var crash string
	if failure.Verdict == result.RE {
		crash = q.code.aboutCrash(failure.Stderr)
	}
	return q.aboutOutput(first, crash), nil
}

// tryOtherInputs offers the input where the program may be looking for it.
func (q inquiry) tryOtherInputs() (string, error) {
	named := q.code.inputFiles()
	if slices.Contains(named, q.io.Input) {
		return "", nil
	}
	places := named
	if q.io.Input != "" && len(named) == 0 {
		places = []string{""}
	}
	for _, place := range places {
		staging := grade.Staging{Stdin: place == ""}
		if place != "" {
			staging.Files = []string{place}
		}
		r, err := q.entrant.Rehearse(q.ctx, q.c, staging)
		if err != nil {
			return "", err
		}
		if at := slices.IndexFunc(r.Outputs, func(o grade.Output) bool { return o.Right }); at >= 0 {
			return q.wrongPlaces(place, r.Outputs[at].File), nil
		}
	}
	return "", nil
}

func (q inquiry) wrongPlaces(input, output string) string {
	var does, asked []string
	if input != q.io.Input {
		does, asked = append(does, "reads "+q.place(input, "input")), append(asked, placeAsked(q.io.Input, "input"))
	}
	if output != q.io.Output {
		does, asked = append(does, "writes "+q.place(output, "output")), append(asked, placeAsked(q.io.Output, "output"))
	}
	return fmt.Sprintf("it %s, but the problem asks for %s", strings.Join(does, " and "), strings.Join(asked, " and "))
}

func (q inquiry) place(file, direction string) string {
	if file != "" && !q.code.says(file) {
		return "another file"
	}
	return placeAsked(file, direction)
}

func placeAsked(file, direction string) string {
	if file == "" {
		return "standard " + direction
	}
	return "the file " + printable.Line(file)
}

func (q inquiry) aboutOutput(r grade.Rehearsal, crash string) string {
	var judged grade.Output
	var strays []grade.Output
	for _, output := range r.Outputs {
		if output.File == q.io.Output {
			judged = output
		} else if output.Size > 0 {
			strays = append(strays, output)
		}
	}
	right := slices.IndexFunc(strays, func(o grade.Output) bool { return o.Right })
	switch {
	case judged.Right:
		return despiteRightOutput(r, crash)
	case right >= 0:
		return q.wrongPlaces(q.io.Input, strays[right].File)
	case judged.Size == 0 && len(strays) > 0 && r.Finished && !q.passedAny:
		return q.wrongPlaces(q.io.Input, strays[len(strays)-1].File)
	case judged.Size == 0 && r.Finished && r.ExitCode == 0 && q.io.Output == "" && !q.passedAny && !q.code.isBlank:
		return "it prints nothing; a whole program is asked for, which reads the input and prints the answer"
	}
	return Join(crash, q.aboutText(string(judged.Text)))
}

func despiteRightOutput(r grade.Rehearsal, crash string) string {
	switch {
	case crash != "":
		return "the output is right, but the program ends with a non-zero exit code: " + crash
	case !r.Finished:
		return "the output is right, but the program crashes after writing it"
	case r.ExitCode != 0:
		return "the output is right, but the program ends with a non-zero exit code; it must return 0"
	}
	return "it failed a case that it passed when run again; look for an uninitialised variable or a random choice"
}

func (q inquiry) aboutText(got string) string {
	const mostRead = 1 << 20
	content, _ := blob.Head(q.c.Answer, mostRead) // What cannot be read is no evidence.
	answer := string(content)
	squeeze := func(text string) string { return strings.Join(strings.Fields(text), "") }
	switch {
	case squeeze(got) == "" || squeeze(answer) == "" || got == answer || q.c.Answer.Size() > mostRead:
	case squeeze(got) == squeeze(answer):
		return "only whitespace differs from the answer; look at the spaces and line breaks"
	case strings.EqualFold(squeeze(got), squeeze(answer)):
		return "only letter case differs from the answer"
	case slices.EqualFunc(strings.Fields(got), strings.Fields(answer), sameNumber):
		return "the numbers are right, but written in another way, as 1.0 is for 1; look at the decimals"
	case q.passedAny: // A prompt is printed every time.
	case wordsAfter(got, answer):
		return "the right answer is followed by other text; print only the answer"
	default:
		if prompt, ok := promptBefore(got, answer); ok && q.code.says(prompt) {
			return fmt.Sprintf("the right answer comes after a prompt, %q; print only the answer", printable.Clip(prompt, 60))
		} else if ok {
			return "the right answer comes after a prompt or other text; print only the answer"
		}
	}
	return ""
}

// sameNumber reports whether two words differ at most by zeros after a decimal point.
func sameNumber(a, b string) bool {
	return spareZeros().ReplaceAllString(a, "$1$2") == spareZeros().ReplaceAllString(b, "$1$2")
}

var spareZeros = memo.Regexp(`^(-?\d+)(?:\.0*|(\.\d*[1-9])0*)$`)

// promptBefore reports whether the answer's lines each end a line of the output, the last
// ending it all, with words before them. It returns the first of those.
func promptBefore(got, answer string) (prompt string, ok bool) {
	wanted := tidyLines(answer)
	for _, line := range slices.Backward(tidyLines(got)) {
		if len(wanted) > 0 {
			if before, ends := strings.CutSuffix(line, wanted[len(wanted)-1]); ends && !runsInto(before, line[len(before):]) {
				line, wanted, ok = before, wanted[:len(wanted)-1], true
			}
		}
		hasWords := strings.ContainsFunc(line, unicode.IsLetter)
		if !ok || !hasWords && strings.ContainsFunc(line, unicode.IsDigit) {
			return "", false
		} else if line != "" {
			prompt = strings.TrimSpace(line)
		}
	}
	return prompt, len(wanted) == 0 && strings.Trim(prompt, "-+.") != ""
}

// wordsAfter reports whether the output is the answer and then lines of words, which the answer has none of.
func wordsAfter(got, answer string) bool {
	lines, wanted := tidyLines(got), tidyLines(answer)
	return len(lines) > len(wanted) && slices.Equal(lines[:len(wanted)], wanted) && !slices.ContainsFunc(lines[len(wanted):], func(line string) bool {
		return !strings.ContainsFunc(line, unicode.IsLetter) || slices.Contains(wanted, line)
	})
}

func tidyLines(text string) (lines []string) {
	for line := range strings.Lines(text) {
		if words := strings.Fields(line); len(words) > 0 {
			lines = append(lines, strings.Join(words, " "))
		}
	}
	return lines
}

// runsInto reports whether the two would be one number or one word, as in -3 or INVALID.
func runsInto(before, after string) bool {
	last, _ := utf8.DecodeLastRuneInString(before)
	first, _ := utf8.DecodeRuneInString(after)
	if unicode.IsLetter(first) {
		return last <= unicode.MaxASCII && unicode.IsLetter(last)
	}
	return unicode.IsDigit(last) || last == '-' || last == '.' && strings.TrimRight(before[:len(before)-1], "0123456789") != before[:len(before)-1]
}
