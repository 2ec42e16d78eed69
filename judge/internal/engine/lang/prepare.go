package lang

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"time"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/base/unit"
	"queenside/judge/internal/engine/cache"
	"queenside/judge/internal/sandbox"
)

// This file does the work that many builds share. No submission takes part in it, and no submission's limit applies.

// prepare runs a language's one-time step, if it has one.
func (b *Builder) prepare(ctx context.Context, c compilation) (cache.Folder, error) {
	step := c.Language.Prepare
	if len(step.Command) == 0 {
		return cache.Folder{}, nil
	}
	c.staged = nil
	c.Stdio = false
	c.Defines = nil
	job := c.job(step.Command)
	key := blob.DigestOf(job.Args, job.Env, step, c.toolchain.identity)
	return b.prepared.Get(key, func() (cache.Folder, error) {
		return b.Cache.Folder(ctx, key, func(add cache.AddFunc) error {
			if b.Notify != nil {
				b.Notify("preparing the " + c.Language.Title + " toolchain, which happens once")
			}
			if err := b.fill(ctx, job, step.Keep, add); err != nil {
				return fmt.Errorf("prepare the %s toolchain: %w", c.Language.Title, err)
			}
			return nil
		})
	})
}

// fill runs a job, and adds the files that it leaves in {prepared} and that match keep.
func (b *Builder) fill(ctx context.Context, job sandbox.Job, keep string, add cache.AddFunc) error {
	const timeLimit = 15 * time.Minute
	job.Limits.CPU = timeLimit
	job.Limits.Wall = timeLimit
	job.Limits.Memory = 8 * unit.GiB
	job.Limits.Output = job.Limits.Work
	job.Collect = func(work sandbox.Folder) error {
		return eachFile(work, preparedDir, func(name string, content fs.File) error {
			if kept, _ := path.Match(keep, name); kept || keep == "" {
				return add(name, content)
			}
			return nil
		})
	}
	run, err := b.Sandbox.Run(ctx, job)
	if err == nil && !run.ExitedCleanly() {
		err = errors.New(strings.TrimSpace(overrunOf(run, job.Limits, 0).String() + " " + string(run.Messages)))
	}
	return err
}
