package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/urfave/cli/v2"

	"queenside/judge/internal/engine/cache"
	"queenside/judge/internal/engine/grade"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/report"
	"queenside/judge/internal/sandbox"
)

// commandContext is one use of the command: its streams, its common flags, and what it has opened.
type commandContext struct {
	ctx     context.Context
	shipped fs.FS

	output         *watchedWriter
	stdout, stderr report.Terminal
	progress       *report.Progress

	// These come from the common flags.
	root, format, languageFile string
	config                     grade.Config
	// forSetter says that the command is one of settersSection.
	forSetter bool

	// grader is nil until it is started.
	grader *grade.Grader
}

func newCommandContext(ctx context.Context, shipped fs.FS) *commandContext {
	ctx, cancel := context.WithCancel(ctx)
	output := &watchedWriter{to: os.Stdout, onError: cancel}
	progress := report.NewProgress(os.Stderr, terminalColumns(os.Stderr))
	return &commandContext{
		ctx:      ctx,
		shipped:  shipped,
		output:   output,
		stdout:   report.Terminal{Writer: progress.Around(output)},
		stderr:   report.Terminal{Writer: progress.Around(os.Stderr)},
		progress: progress,
	}
}

func (c *commandContext) readCommonFlags(flags *cli.Context) error {
	c.stdout.Colored = usesColor(os.Stdout, flags.String("color"))
	c.stderr.Colored = usesColor(os.Stderr, flags.String("color"))
	c.root = flags.String("root")
	c.format = flags.String("format")
	c.languageFile = flags.String("languages")
	c.forSetter = flags.Command.Category == settersSection
	c.config = grade.Config{
		Sandbox: sandbox.Tier(flags.String("sandbox")),
		Jobs:    flags.Int("jobs"),
		Cache:   cache.Options{Uncached: flags.Bool("no-cache")},
		Notify:  c.note,
	}
	if flags.IsSet("jobs") && c.config.Jobs < 1 {
		return unusablef("--jobs must be at least 1")
	}
	return checkChoices(flags)
}

func (c *commandContext) wantsJSON() bool { return c.format == "json" }

// print writes a command's result as JSON, or else has asText show it.
func (c *commandContext) print(value any, asText func()) error {
	if c.wantsJSON() {
		return report.JSON(c.stdout, value)
	}
	asText()
	return nil
}

func (c *commandContext) note(message string) {
	c.stderr.Line(report.Toned(report.Faint, "judge: "+message))
}

func (c *commandContext) warnf(format string, args ...any) {
	c.stderr.Line(report.Toned(report.Caution, "judge: warning: "+fmt.Sprintf(format, args...)))
}

// startGrader starts the sandbox, unless it is running, and says what it cannot give programs.
func (c *commandContext) startGrader() (*grade.Grader, error) {
	if c.grader != nil {
		return c.grader, nil
	}
	grader, err := grade.New(c.config)
	if err != nil {
		return nil, err
	}
	c.grader = grader
	if c.grader.Sandbox.Tier() == sandbox.None && c.config.Sandbox == sandbox.Auto {
		c.warnf("running with sandbox none: programs have limits but are not isolated; `judge doctor` says why")
	}
	if err := grade.CheckStack(problem.DefaultLimits.Memory); err != nil {
		c.warnf("%v", err)
	}
	return c.grader, nil
}

// startGraderFor is startGrader for a command on one problem, which it returns completed.
func (c *commandContext) startGraderFor(p *problem.Problem) (*problem.Problem, error) {
	if _, err := c.startGrader(); err != nil {
		return nil, err
	}
	return c.complete(p)
}

// withCasesListed is for a command that looks at a problem's cases before it judges on them.
func (c *commandContext) withCasesListed(p *problem.Problem) (*problem.Problem, error) {
	if p.Listing == nil {
		return p, nil
	}
	return c.startGraderFor(p)
}

// complete works out what a package leaves open.
func (c *commandContext) complete(p *problem.Problem) (*problem.Problem, error) {
	if p.IsIncomplete() {
		c.progress.Start("preparing "+p.ID, 0)
	}
	return c.grader.Complete(c.ctx, p)
}

// startUntrustedGrader is startGrader for other people's code, which runs without isolation only on request.
func (c *commandContext) startUntrustedGrader() (*grade.Grader, error) {
	c.config.Untrusted = true
	grader, err := c.startGrader()
	if errors.Is(err, grade.ErrNoIsolation) {
		err = fmt.Errorf("%w; to run other people's code with your own rights, add --sandbox none", err)
	}
	return grader, err
}

func (c *commandContext) close() error {
	c.progress.Stop()
	if c.grader == nil {
		return nil
	}
	err := c.grader.Close()
	c.grader = nil
	return err
}
