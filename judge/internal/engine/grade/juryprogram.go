package grade

import (
	"context"
	"slices"
	"strings"
	"time"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/base/memo"
	"queenside/judge/internal/base/printable"
	"queenside/judge/internal/engine/jury"
	"queenside/judge/internal/engine/lang"
	"queenside/judge/internal/engine/lang/imports"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/model/source"
	"queenside/judge/internal/sandbox"
)

// JuryProgram is a compiled checker, interactor, input validator or generator.
type JuryProgram struct {
	grader   *Grader
	program  *jury.Program
	identity blob.Digest
	// index is its place among the problem's input validators.
	index int
	// frame is put around what it prints as a generator.
	frame problem.InputFrame
	// written has the files that it left as a generator, by its arguments.
	written memo.Map[blob.Digest, map[string]*blob.Blob]
}

// CompileJuryProgram builds a program for a role. If the program is at fault, the error is a *jury.Failure.
func (g *Grader) CompileJuryProgram(
	ctx context.Context, p *problem.Problem, declared *problem.JuryProgram, role problem.Role,
) (*JuryProgram, error) {
	executable, err := g.buildJuryProgram(ctx, p, declared, role, nil)
	if err != nil {
		return nil, err
	}

	limits := juryLimits(p.JuryLimits)
	job := executable.Job(string(role), g.hidden(p), limits)
	job.Env = slices.Concat(job.Env, declared.Env)
	for _, file := range declared.Data {
		job.AddFile(file.Path, file.Content)
	}
	built := executable.Identity
	if declared.Helper != nil {
		built, err = g.addHelper(ctx, p, declared, role, executable, &job)
		if err != nil {
			return nil, err
		}
	}
	return &JuryProgram{
		grader: g,
		program: &jury.Program{
			JuryProgram: declared,
			Role:        role,
			Sandbox:     g.Sandbox,
			Job:         job,
			Crashed:     executable.Crashed,
		},
		identity: blob.DigestOf(
			built, limits, g.Sandbox.Tier(),
			declared.Args, declared.Protocol, declared.Points, declared.StdinAsOutput,
			declared.Groups, declared.Env, declared.Data,
		),
		index: slices.Index(p.Validators, declared),
		frame: p.InputFrame,
	}, nil
}

func (g *Grader) buildJuryProgram(
	ctx context.Context, p *problem.Problem, declared *problem.JuryProgram, role problem.Role, defines []string,
) (*lang.Executable, error) {
	detect := g.Languages.Detect
	if role == problem.RoleValidator {
		detect = g.Languages.DetectValidator
	}
	language, err := detect(declared.Program)
	if err != nil {
		return nil, &jury.Failure{Program: declared, Role: role, Cause: "is in no one known language"}
	}
	withTestlib := imports.WithTestlib(declared.Program)
	request := lang.Request{Program: withTestlib, Language: language, Hide: g.hidden(p), Defines: defines}
	build, err := g.build(ctx, request)
	if err != nil {
		return nil, err
	}
	executable := build.Executable
	if executable == nil {
		return nil, &jury.Failure{Program: declared, Role: role, Cause: whyNotBuilt(withTestlib, build.Log.String())}
	}
	return executable, nil
}

func juryLimits(stated problem.Limits) sandbox.Limits {
	return sandbox.Limits{
		CPU:    stated.Time,
		Wall:   stated.Time + time.Second,
		Memory: stated.Memory,
		Output: stated.Output,
		Work:   stated.Output,
	}
}

// testlibNotFound is what GCC and Clang say.
var testlibNotFound = memo.Regexp(`testlib\.h: No such file|'testlib\.h' file not found`)

func whyNotBuilt(program *source.Program, log string) string {
	if !imports.LacksTestlib(program) || !testlibNotFound().MatchString(log) {
		return "does not compile\n" + printable.Text(strings.TrimSpace(log))
	}
	cause := "includes testlib.h, which is not there; put one beside it"
	if shared := imports.SharedTestlib(); shared != "" {
		cause += ", or save it as " + printable.Line(shared) + " for all problems"
	}
	return cause
}

// Name returns the path of the program.
func (j *JuryProgram) Name() string { return j.program.Program.Name }

// Identity covers all that the program's behaviour depends on, but for its input.
func (j *JuryProgram) Identity() blob.Digest { return j.identity }
