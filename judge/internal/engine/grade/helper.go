package grade

// This file lets a jury program start another, as Terry's start the official solution.

import (
	"cmp"
	"context"
	"path"
	"runtime"
	"slices"
	"strings"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/engine/jury"
	"queenside/judge/internal/engine/lang"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/model/source"
	"queenside/judge/internal/sandbox"
)

// terryName is what Terry calls a built program, such as checker.linux.x86_64.
func terryName(program *source.Program) string {
	base := path.Base(program.Name)
	machine := cmp.Or(map[string]string{"amd64": "x86_64", "arm64": "aarch64"}[runtime.GOARCH], runtime.GOARCH)
	return strings.TrimSuffix(base, path.Ext(base)) + "." + runtime.GOOS + "." + machine
}

// addHelper lays a program and its helper side by side in the working folder, and starts it from there.
// It finds the helper by its own path, and may change that file's mode.
func (g *Grader) addHelper(
	ctx context.Context, p *problem.Problem, declared *problem.JuryProgram, role problem.Role,
	own *lang.Executable, job *sandbox.Job,
) (identity blob.Digest, _ error) {
	asDeclared := &problem.JuryProgram{Program: declared.Helper, Place: declared.Place}
	helper, err := g.buildJuryProgram(ctx, p, asDeclared, role, p.Defines)
	if err != nil {
		return identity, err
	}
	if helper.Entry() == "" || own.Entry() == "" {
		cause := "cannot lie beside " + declared.Helper.Name + ", since both must be binaries or scripts"
		return identity, &jury.Failure{Program: declared, Role: role, Cause: cause}
	}

	name := terryName(declared.Program)
	for _, file := range source.Overlay(helper.FilesAs(terryName(declared.Helper)), own.FilesAs(name)) {
		job.AddFile(file.Path, file.Content)
	}
	job.Args[slices.Index(job.Args, sandbox.ProgramDir+"/"+own.Entry())] = sandbox.WorkDir + "/" + name
	return blob.DigestOf(own.Identity, helper.Identity), nil
}
