package compare

import (
	"bytes"
	"math/big"
	"regexp"
	"slices"

	"queenside/judge/internal/model/problem"
)

// plainlyMatches states the rules with no thought for time or memory.
func plainlyMatches(rule problem.Checker, answer, output []byte) bool {
	if rule.Mode == problem.Exact {
		return bytes.Equal(answer, output)
	}
	if rule.IgnoreCase {
		answer, output = plainLower(answer), plainLower(output)
	}
	if rule.Mode == problem.Lines {
		return slices.EqualFunc(plainLines(answer), plainLines(output), bytes.Equal)
	}
	if rule.Mode == problem.WhiteDiff {
		linesOf := func(text []byte) [][]byte { return bytes.Split(bytes.TrimRight(text, " \t\r\n\v\f"), []byte("\n")) }
		return slices.EqualFunc(linesOf(answer), linesOf(output), func(want, got []byte) bool {
			return slices.EqualFunc(plainTokens(want), plainTokens(got), bytes.Equal)
		})
	}
	if rule.Spaces && !bytes.Equal(plainSpacing(answer), plainSpacing(output)) {
		return false
	}
	return slices.EqualFunc(plainTokens(answer), plainTokens(output), func(want, got []byte) bool {
		return bytes.Equal(want, got) || rule.Tolerance != nil && plainlyClose(rule.Tolerance, want, got)
	})
}

// plainSpacing returns text with an x for each token.
func plainSpacing(text []byte) (spacing []byte) {
	for _, char := range text {
		if bytes.IndexByte([]byte(" \t\n\r\v\f"), char) >= 0 {
			spacing = append(spacing, char)
		} else if !bytes.HasSuffix(spacing, []byte("x")) {
			spacing = append(spacing, 'x')
		}
	}
	return spacing
}

func plainLower(text []byte) []byte {
	lower := bytes.Clone(text)
	for i, char := range lower {
		if 'A' <= char && char <= 'Z' {
			lower[i] = char - 'A' + 'a'
		}
	}
	return lower
}

// plainTokens is bytes.Fields without its Unicode spaces.
func plainTokens(text []byte) [][]byte {
	return bytes.FieldsFunc(text, func(char rune) bool { return char == ' ' || '\t' <= char && char <= '\r' })
}

func plainLines(text []byte) [][]byte {
	all := bytes.Split(bytes.TrimRight(text, " \t\r\n"), []byte("\n"))
	for i, line := range all {
		all[i] = bytes.TrimRight(line, " \t\r")
	}
	return all
}

var (
	decimalSyntax = regexp.MustCompile(`^[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?$`)
	integerSyntax = regexp.MustCompile(`^[+-]?\d+$`)
)

func plainlyClose(bounds *problem.Tolerance, wantText, gotText []byte) bool {
	if !decimalSyntax.Match(wantText) || !decimalSyntax.Match(gotText) ||
		bounds.ExactIntegers && integerSyntax.Match(wantText) {
		return false
	}
	want, got := rational(string(wantText)), rational(string(gotText))
	gap := new(big.Rat).Sub(want, got)
	relative := new(big.Rat).Mul(bounds.Relative, want)
	return gap.Abs(gap).Cmp(bounds.Absolute) <= 0 || gap.Cmp(relative.Abs(relative)) <= 0
}
