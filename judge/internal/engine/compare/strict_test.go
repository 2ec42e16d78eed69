package compare

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/model/problem"
)

func TestStrictLinesAgainstSplitting(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	draw := func() (content *blob.Blob, lines []string) {
		text := make([]byte, rng.IntN(5))
		for i := range text {
			text[i] = "a \r\r\n\n"[rng.IntN(6)]
		}
		for line := range strings.Lines(string(text)) {
			lines = append(lines, strings.TrimRight(line, "\r\n"))
		}
		return blob.Of(text), lines
	}
	for range 3000 {
		answer, wanted := draw()
		output, got := draw()
		difference, err := Outputs(problem.Checker{Mode: problem.StrictLines}, answer, output)
		if err != nil || difference.IsZero() != slices.Equal(wanted, got) {
			t.Fatalf("%q against %q: %v, %v", got, wanted, difference, err)
		}
	}
}
