package jury

import (
	"context"
	"io"
	"slices"
)

// Generate runs a generator with args, and writes what it prints to w.
func (p *Program) Generate(ctx context.Context, args []string, w io.Writer) error {
	job := p.Job
	job.Args = slices.Concat(job.Args, args)
	job.Stdout = w
	_, err := p.runToSuccess(ctx, job)
	return err
}
