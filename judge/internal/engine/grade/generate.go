package grade

import (
	"context"
	"io"
	"time"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/engine/cache"
	"queenside/judge/internal/engine/jury"
)

// Generate returns what a generator prints when given args. The result is cached.
// It runs the generator twice, and fails if the two outputs differ.
func (j *JuryProgram) Generate(ctx context.Context, args []string) (*blob.Blob, error) {
	key := cache.Key("generate", j.identity, j.frame, args)
	return j.grader.Cache.CachedFile(key, func() (*blob.Blob, error) {
		first, err := j.generateFile(ctx, args)
		if err != nil {
			return nil, err
		}
		// A generator that is seeded from the clock repeats itself within one second.
		waitForNextSecond(ctx)
		second, err := j.generateFile(ctx, args)
		if err == nil && first.Digest() != second.Digest() {
			const cause = "printed other bytes the second time; take its random seed from its arguments"
			err = &jury.Failure{Program: j.program.JuryProgram, Role: j.program.Role, Cause: cause}
		}
		return first, err
	})
}

func waitForNextSecond(ctx context.Context) {
	const coarseClock = 20 * time.Millisecond
	next := time.Now().Truncate(time.Second).Add(time.Second + coarseClock)
	select {
	case <-ctx.Done():
	case <-time.After(time.Until(next)):
	}
}

// generateOnce is Generate for a generator that another judge has already held to its seed.
func (j *JuryProgram) generateOnce(ctx context.Context, args []string) (*blob.Blob, error) {
	key := cache.Key("generate once", j.identity, j.frame, args)
	return j.grader.Cache.CachedFile(key, func() (*blob.Blob, error) { return j.generateFile(ctx, args) })
}

func (j *JuryProgram) generateFile(ctx context.Context, args []string) (*blob.Blob, error) {
	var output blob.Spool
	defer output.Close()
	if err := j.GenerateUncached(ctx, args, &output); err != nil {
		return nil, err
	}
	return j.grader.Cache.AddContent(&output)
}

// GenerateUncached leaves in a spool what a generator prints when given args.
func (j *JuryProgram) GenerateUncached(ctx context.Context, args []string, output *blob.Spool) error {
	return j.grader.onACore(ctx, func() error {
		// Closing empties the spool of what an earlier attempt wrote.
		if err := output.Close(); err != nil {
			return err
		}
		if _, err := io.WriteString(output, j.frame.Header); err != nil {
			return err
		}
		if err := j.program.Generate(ctx, args, output); err != nil {
			return err
		}
		_, err := io.WriteString(output, j.frame.Footer)
		return err
	})
}
