package stress

import (
	"bytes"
	"compress/flate"
	"context"
	"slices"

	"queenside/judge/internal/blob"
	"queenside/judge/internal/input"
	"queenside/judge/internal/problem"
)

// Rich returns up to count large and varied cases, each of at most mostBytes. Being
// hardest to compress is the measure: the same value a million times tests little.
func (l *Lab) Rich(ctx context.Context, count int, mostBytes int64) (cases []problem.Case) {
	const candidates = 24
	variety := map[blob.Digest]int{}
	var drawn []problem.Case
	for attempt := 0; l.problem.Input != nil && attempt < candidates && ctx.Err() == nil; attempt++ {
		text, err := l.problem.Input.Random(l.Seed, []input.Size{input.Largest, input.Mixed}[attempt%2], attempt)
		content := blob.Of(text)
		isStored := slices.ContainsFunc(l.problem.Cases, func(c problem.Case) bool { return c.Input.Digest() == content.Digest() })
		if err != nil || content.Size() > mostBytes || isStored || variety[content.Digest()] > 0 {
			continue
		}
		var packed bytes.Buffer
		packer, _ := flate.NewWriter(&packed, flate.BestSpeed) // Writing to memory cannot fail.
		_, _ = packer.Write(text)
		_ = packer.Close()
		variety[content.Digest()], drawn = packed.Len(), append(drawn, problem.Case{Input: content})
	}
	slices.SortStableFunc(drawn, func(a, b problem.Case) int { return variety[b.Input.Digest()] - variety[a.Input.Digest()] })
	for i := 0; i < len(drawn) && len(cases) < count; i++ {
		if valid, _ := l.isValid(ctx, drawn[i]); valid {
			if ok, _ := l.prepare(ctx, &drawn[i]); ok {
				cases = append(cases, drawn[i])
			}
		}
	}
	return cases
}
