package jury

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/model/source"
	"queenside/judge/internal/sandbox"
)

// Validate returns what an input validator has against a case's input, or "" if that is valid.
func (p *Program) Validate(ctx context.Context, c problem.Case, args []string) (complaint string, err error) {
	if p.Groups != nil && !slices.Contains(p.Groups, c.Group) {
		return "", nil
	}
	job := p.Job
	job.Stdin = c.Input
	job.Args = slices.Concat(job.Args, p.Args, args)
	validCode := 0
	switch {
	case p.Protocol == problem.Kattis:
		validCode = kattisAccept
		p.addWorkFiles(&job, c)
	case p.Protocol == problem.CMS:
		job.AddFile(problem.ValidatedFile, c.Input)
	case c.Group != "":
		job.Args = append(job.Args, "--group", c.Group)
	}

	run, err := p.run(ctx, job)
	if err != nil {
		return "", err
	}
	if err := p.abnormal(run); err != nil {
		return "", err
	}
	if run.ExitCode == validCode {
		return "", p.unfinished(run)
	}
	if said := gist(run.Messages); said != "" {
		return strings.TrimPrefix(said, "FAIL "), nil
	}
	const format = "it exited with code %d, and under the %s protocol a valid input gets %d"
	return fmt.Sprintf(format, run.ExitCode, p.Protocol, validCode), nil
}

// addWorkFiles lays out the working folder as the Kattis format has it: the validator's own files, and the case's.
func (p *Program) addWorkFiles(job *sandbox.Job, c problem.Case) {
	files := c.Files
	if p.Program.Folder {
		files = source.Overlay(p.Program.Files, files)
	}
	for _, file := range files {
		job.AddFile(file.Path, file.Content)
	}
}
