package grade

// This file runs a generator that writes the inputs of several cases at once, each to a file.

import (
	"context"
	"fmt"
	"strings"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/engine/cache"
	"queenside/judge/internal/engine/jury"
	"queenside/judge/internal/sandbox"
)

// generateOneOf returns one of the files. The generator runs at most once for them all.
func (j *JuryProgram) generateOneOf(ctx context.Context, args []string, name string) (*blob.Blob, error) {
	key := cache.Key("generate one of", j.identity, args, name)
	return j.grader.Cache.CachedFile(key, func() (*blob.Blob, error) {
		run := func() (map[string]*blob.Blob, error) { return j.generateFiles(ctx, args) }
		files, err := j.written.Get(blob.DigestOf(args), run)
		if err != nil {
			return nil, err
		}
		if file := files[withoutPadding(name)]; file != nil {
			return file, nil
		}
		cause := fmt.Sprintf("wrote no file named %.60q", name)
		return nil, &jury.Failure{Program: j.program.JuryProgram, Role: j.program.Role, Cause: cause}
	})
}

// withoutPadding makes 01 and 1 the same name.
func withoutPadding(name string) string { return strings.TrimLeft(name, "0") }

func (j *JuryProgram) generateFiles(ctx context.Context, args []string) (map[string]*blob.Blob, error) {
	files := map[string]*blob.Blob{}
	generator := *j.program
	generator.Job.Collect = func(work sandbox.Folder) error {
		return work.Walk(".", func(name string) error {
			file, err := work.Open(name)
			if err != nil {
				return err
			}
			defer file.Close()
			files[withoutPadding(name)], err = j.grader.Cache.AddFile(file)
			return err
		})
	}
	err := j.grader.onACore(ctx, func() error { return generator.Generate(ctx, args, nil) })
	return files, err
}
