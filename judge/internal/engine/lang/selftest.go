package lang

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/base/printable"
	"queenside/judge/internal/base/unit"
	"queenside/judge/internal/model/source"
	"queenside/judge/internal/sandbox"
)

// SelfTest builds and runs a program that is known to be right. When a submission
// fails to build or crashes, this tells a broken program from a broken toolchain.
func (b *Builder) SelfTest(ctx context.Context, language *Language) error {
	language = cmp.Or(language.unscripted, language)
	test := func() (struct{}, error) { return struct{}{}, b.selfTest(ctx, language) }
	_, err := b.selfTests.GetRecent(language, maxToolchainAge, test)
	return err
}

func (b *Builder) selfTest(ctx context.Context, language *Language) error {
	found, err := b.toolchain(ctx, language)
	if err != nil {
		return err
	}
	if err := b.checkReadable(found.libraries); err != nil {
		return err
	}
	if language.SelfTest == "" {
		return nil
	}
	file := source.File{Path: "self-test" + language.Extensions[0], Content: blob.Of([]byte(language.SelfTest))}
	request := Request{Program: &source.Program{Files: []source.File{file}}, Language: language, Stdio: true}
	// It bypasses the cache, since the question is whether the toolchain works now.
	build, err := b.build(ctx, request, b.compileGenerously)
	if err != nil {
		return err
	}
	if build.Executable == nil {
		return &BrokenError{Language: language, step: "build", details: build.Log.String()}
	}
	return b.runSelfTest(ctx, build.Executable)
}

func (b *Builder) runSelfTest(ctx context.Context, executable *Executable) error {
	var output strings.Builder
	job := executable.Job(sandbox.Submission, nil, generousLimits)
	job.Stdin = blob.Of([]byte("1 2\n"))
	job.Stdout = &output
	run, err := b.Sandbox.Run(ctx, job)
	if err != nil {
		return err
	}
	if run.ExitedCleanly() && strings.TrimSpace(output.String()) == "3" {
		return nil
	}
	printed := printable.Clip(output.String(), 200)
	details := fmt.Sprintf("given 1 2, it should print 3, and printed %q\n%s", printed, run.Messages)
	return &BrokenError{Language: executable.Language, step: "run", details: details}
}

// BrokenError means that a language's tool is installed, and fails its self-test.
type BrokenError struct {
	Language      *Language
	step, details string
}

func (e *BrokenError) Error() string {
	return fmt.Sprintf("the %s toolchain cannot %s its own test program: %s",
		e.Language.Title, e.step, printable.Clip(strings.TrimSpace(e.details), 1000))
}

// compileGenerously lifts limits that were set for smaller programs than the self-test.
func (b *Builder) compileGenerously(ctx context.Context, c compilation) (product, error) {
	language := *c.Language
	language.BuildTime = max(language.BuildTime, generousLimits.CPU)
	language.BuildMemory = max(language.BuildMemory, generousLimits.Memory)
	c.Language = &language
	return b.compile(ctx, c)
}

var generousLimits = sandbox.Limits{
	CPU:    20 * time.Second,
	Wall:   time.Minute,
	Memory: unit.GiB,
	Output: unit.MiB,
	Work:   16 * unit.MiB,
}

// ruleOutFault returns nil if a failed build can only be the program's fault.
func (b *Builder) ruleOutFault(ctx context.Context, language *Language) error {
	// Without mounts the compiler works on the disk, which may have filled since the self-test.
	if !b.Sandbox.Tier().WorksInMemory() {
		if err := checkDiskSpace(os.TempDir()); err != nil {
			return err
		}
	}
	return b.SelfTest(ctx, language)
}

func checkDiskSpace(dir string) error {
	const minFree = 64 * unit.MiB
	var disk unix.Statfs_t
	isKnown := unix.Statfs(dir, &disk) == nil
	free := unit.Bytes(disk.Bavail) * unit.Bytes(disk.Bsize)
	if isKnown && free < minFree {
		return fmt.Errorf("the disk of %s is nearly full, with %s free, so the build cannot be trusted", dir, free)
	}
	return nil
}

// Describe returns where a language's tool really is, and the first line that it says about its version.
func (b *Builder) Describe(ctx context.Context, language *Language) (tool, version string, err error) {
	found, err := b.toolchain(ctx, language)
	if err != nil || found.tool == "" {
		return "", "", err
	}
	c := compilation{Request: Request{Language: language}, toolchain: found}
	job := c.job(append([]string{"{tool}"}, language.Version...))
	run, err := b.Sandbox.Run(ctx, job)
	if err != nil || !run.ExitedCleanly() {
		return found.tool, "", err
	}
	version, _, _ = strings.Cut(strings.TrimSpace(string(run.Messages)), "\n")
	return found.tool, version, nil
}
