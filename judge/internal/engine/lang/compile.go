package lang

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"queenside/judge/internal/base/unit"
	"queenside/judge/internal/engine/cache"
	"queenside/judge/internal/engine/describe"
	"queenside/judge/internal/model/message"
	"queenside/judge/internal/model/source"
	"queenside/judge/internal/sandbox"
)

// The folders of a build, within the work folder.
const sourceDir, outDir, preparedDir = "src", "out", "prepared"

// compilation is a request with all that has been worked out about it.
type compilation struct {
	Request
	toolchain  *toolchain
	staged     *staged
	main       string
	extraFlags []string // may hold placeholders
}

func (c compilation) command() []string { return slices.Concat(c.Language.Compile, c.Language.Check) }

func (c compilation) flags() []string {
	flags := c.Language.ownFlags()
	if c.Stdio {
		flags = append(flags, c.Language.StdioFlags...)
	}
	if c.Language.DefineFlag != "" {
		for _, name := range c.Defines {
			flags = append(flags, c.Language.DefineFlag+name)
		}
	}
	return flags
}

// job returns a run of one of the language's build commands.
func (c compilation) job(command []string) sandbox.Job {
	values := c.toolchain.values(c.flags())
	values["{out}"] = []string{sandbox.WorkDir + "/" + outDir}
	values["{prepared}"] = []string{sandbox.WorkDir + "/" + preparedDir}
	values["{flags}"] = slices.Concat(c.flags(), values.command(c.extraFlags))
	job := sandbox.Job{
		View:  c.toolchain.view("build", c.Hide),
		Files: []sandbox.File{{Path: sourceDir}, {Path: outDir}, {Path: preparedDir}},
		Dir:   sourceDir,
		Limits: sandbox.Limits{
			CPU:    c.Language.BuildTime,
			Wall:   2 * c.Language.BuildTime,
			Memory: c.Language.BuildMemory,
			Output: source.MaxBytes,
			Work:   4 * source.MaxBytes,
		},
	}
	if c.staged != nil {
		values["{sources}"] = asArguments(c.staged.sources...)
		values["{top_sources}"] = asArguments(c.staged.topSources()...)
		values["{main}"] = asArguments(c.main)
		job.Dir = c.staged.dir()
		job.Files = append(job.Files, inBox(job.Dir, c.staged.all())...)
	}
	job.Args = c.toolchain.resolve(values.command(command))
	job.Env = c.toolchain.environment(values, c.Language.BuildEnv)
	return job
}

func (b *Builder) compile(ctx context.Context, c compilation) (product, error) {
	// A failure is settled without the shortcut, which therefore changes no message and fails no source.
	if header, ok := b.precompiled(ctx, c); ok {
		shortcut := c
		shortcut.extraFlags = c.Language.Precompile.Flags
		made, err := b.compileWith(ctx, shortcut, header)
		if err != nil || !made.Failed || c.Throwaway {
			made.transient = made.Failed
			return made, err
		}
	}
	prepared, err := b.prepare(ctx, c)
	if err != nil {
		return product{}, err
	}
	return b.compileWith(ctx, c, prepared)
}

func (b *Builder) compileWith(ctx context.Context, c compilation, prepared cache.Folder) (made product, err error) {
	job := c.job(c.command())
	if prepared.Dir != "" {
		job.View.Expose = append(slices.Clip(job.View.Expose), prepared.Dir)
	}
	// Links to read-only files: the compiler can add to its copy, and change nobody else's.
	for _, name := range slices.Sorted(maps.Keys(prepared.Files)) {
		link := sandbox.File{Path: path.Join(preparedDir, name), Link: filepath.Join(prepared.Dir, name)}
		job.Files = append(job.Files, link)
	}
	var size unit.Bytes
	job.Collect = func(work sandbox.Folder) (err error) {
		made.files, size, err = b.collectOutput(work)
		return err
	}
	run, err := b.Sandbox.Run(ctx, job)
	if err != nil {
		return product{}, fmt.Errorf("run the %s compiler: %w", c.Language.Title, err)
	}
	if c.Script != nil && run.ExitCode == commandNotFound {
		return product{}, fmt.Errorf("%s needs a tool that this machine lacks: %.300q", c.Script.Build, run.Messages)
	}
	made.Log = message.Verbatim(strings.ToValidUTF8(string(run.Messages), "\uFFFD"))
	overrun := overrunOf(run, job.Limits, size)
	made.transient = !overrun.IsZero()
	made.Failed = made.transient || !run.ExitedCleanly()
	if made.Failed {
		made.files = nil
	}
	made.Log = withCause(made, overrun, run.ExitCode)
	return made, nil
}

// collectOutput caches the files that a compiler wrote, up to the limit. The size counts those beyond it too.
func (b *Builder) collectOutput(work sandbox.Folder) (files []source.File, size unit.Bytes, err error) {
	err = eachFile(work, outDir, func(name string, content fs.File) error {
		info, err := content.Stat()
		if err != nil {
			return err
		}
		size += unit.Bytes(info.Size())
		if size > source.MaxBytes {
			return nil
		}
		cached, err := b.Cache.AddFile(content)
		files = append(files, source.File{Path: name, Content: cached})
		return err
	})
	return files, size, err
}

// withCause returns a compiler's log, with why it failed where that does not say.
func withCause(made product, overrun message.Message, exitCode int) message.Message {
	if made.transient {
		return message.AppendLine(made.Log, message.New(message.CompilerOverran, overrun))
	}
	if made.Failed && made.Log.IsZero() {
		return message.AppendLine(made.Log, message.New(message.CompilerSilent, exitCode))
	}
	return made.Log
}

func overrunOf(run sandbox.Usage, limits sandbox.Limits, produced unit.Bytes) message.Message {
	overrun := describe.Overrun(run, limits)
	switch {
	case !overrun.IsZero():
		return overrun
	case produced > limits.Output, run.Signal == syscall.SIGXFSZ:
		return message.New(message.BuildTooLarge, limits.Output)
	case run.Signal != 0:
		return message.New(message.CompilerKilled, run.Signal)
	}
	return message.Message{}
}

// eachFile visits the files beneath dir, by their paths within it.
func eachFile(work sandbox.Folder, dir string, visit func(name string, content fs.File) error) error {
	return work.Walk(dir, func(name string) error {
		file, err := work.Open(name)
		if err != nil {
			return err
		}
		defer file.Close()
		return visit(strings.TrimPrefix(name, dir+"/"), file)
	})
}
