package compare

import (
	"fmt"
	"io"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/iotest"

	"queenside/judge/internal/base/printable"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/testkit"
)

// rng makes the random choices of a test, the same ones in every run.
type rng struct{ *rand.Rand }

func pick[T any](d rng, choices ...T) T { return choices[d.IntN(len(choices))] }

func TestTextAgreesWithThePlainRules(t *testing.T) {
	holdToPlainRules(t, func(d rng) (problem.Checker, string, string) {
		whiteDiff := problem.Checker{Mode: problem.WhiteDiff}
		rule := pick(d, tokens, lines, exact, whiteDiff, near("1", "0.1"), exactIntegers(near("1", "0")))
		rule.IgnoreCase, rule.Spaces = d.IntN(3) == 0, rule.Mode == problem.Tokens && d.IntN(4) == 0
		var answer, output strings.Builder
		for range d.IntN(12) {
			want, got := d.fragments()
			answer.WriteString(want)
			output.WriteString(got)
		}
		return rule, answer.String(), output.String()
	})
}

// fragments returns a piece of an answer and of an output, which mostly match.
func (d rng) fragments() (want, got string) {
	spacing := func() string { return pick(d, " ", "  ", "\n", "\n", " \n", "\r\n", "\t \n", "\n\n", "\v", "\f", "") }
	text := func() string {
		return pick(
			d,
			"1",
			"0",
			"-",
			"+",
			".",
			"e1 ",
			"E",
			"a",
			"Z",
			"\x00",
			"\xff",
			"\u00a0",
			"LongerThanAWord",
			strings.Repeat("ab ", 30),
		)
	}
	switch d.IntN(16) {
	case 0:
		return text(), text()
	case 1:
		want = text()
		return want, string(plainLower([]byte(want)))
	case 2, 3:
		return spacing(), spacing()
	case 4, 5, 6, 7:
		want = spacing()
	default:
		want = text()
	}
	return want, want
}

func TestNumbersAgreeWithThePlainRules(t *testing.T) {
	holdToPlainRules(t, func(d rng) (problem.Checker, string, string) {
		bound := func() string { return pick(d, "0", "0", "0.1", "1e-6", "25e-10", "1e-15", "1e-20", "3", "1e25") }
		rule := near(bound(), bound())
		rule.Tolerance.ExactIntegers = d.IntN(4) == 0
		var answer, output string
		for range 1 + d.IntN(2) {
			want := d.number()
			answer += d.write(want) + pick(d, " ", "\n")
			output += d.write(d.nearTheEdge(want, rule.Tolerance)) + pick(d, " ", "\r\n")
		}
		return rule, answer, output
	})
}

func (d rng) number() *big.Rat {
	power := pick(d, 0, 0, -d.IntN(20), -d.IntN(20), d.IntN(30), d.IntN(700)-350)
	return rational(fmt.Sprintf("%s%de%d", pick(d, "", "-"), d.Uint64()>>d.IntN(65), power))
}

// nearTheEdge returns a number on, just inside or just outside one of the bounds around want.
func (d rng) nearTheEdge(want *big.Rat, bounds *problem.Tolerance) *big.Rat {
	gap := pick(d, bounds.Absolute, new(big.Rat).Mul(bounds.Relative, want))
	got := new(big.Rat).Mul(gap, big.NewRat(pick[int64](d, -1, 1), 1))
	nudge := rational(fmt.Sprintf("%de-%d", d.IntN(3)-1, d.IntN(25)))
	nudge.Mul(nudge, pick(d, gap, want, big.NewRat(1, 1)))
	return got.Add(got, nudge).Add(got, want)
}

// write spells a value exactly, in one of its many ways.
func (d rng) write(value *big.Rat) string {
	shift := pick(d, 0, 0, d.IntN(41)-20)
	shifted := new(big.Rat).Mul(value, rational(fmt.Sprintf("1e%d", -shift)))
	places, _ := shifted.FloatPrec()
	text := shifted.FloatString(places + pick(d, 0, 0, 1, 22))
	if shift != 0 {
		text += fmt.Sprintf(pick(d, "e%d", "E%+03d", "e%06d"), shift)
	}
	if value.Sign() >= 0 {
		text = pick(d, "", "", "+", "00") + text
	}
	return text
}

// reading returns text as content that may come in short reads.
func (d rng) reading(text string) reopened {
	whole := func(r io.Reader) io.Reader { return r }
	wrap := pick(d, whole, whole, whole, iotest.HalfReader, iotest.OneByteReader, iotest.DataErrReader)
	return func() io.Reader { return wrap(strings.NewReader(text)) }
}

func holdToPlainRules(t *testing.T, draw func(rng) (rule problem.Checker, answer, output string)) {
	rounds := testkit.Rounds(20_000)
	d, matches := rng{rand.New(rand.NewPCG(1, 2))}, 0
	for range rounds {
		rule, answer, output := draw(d)
		window := pick(d, 1+d.IntN(4), 1+d.IntN(40), bufferSize)
		difference, err := inEnglish(comparison{rule, d.reading(answer), d.reading(output), window}.difference())
		want := plainlyMatches(rule, []byte(answer), []byte(output))
		if err != nil || (difference == "") != want || difference != printable.Line(difference) {
			t.Fatalf("%+v with %v, window %d\nanswer %q\noutput %q\nmatch is %t, but got %q, %v",
				rule, rule.Tolerance, window, answer, output, want, difference, err)
		}
		if want {
			matches++
		}
	}
	if matches < rounds/5 || matches > rounds*4/5 {
		t.Errorf("%d of %d outputs matched, so one verdict was hardly tried", matches, rounds)
	}
}
