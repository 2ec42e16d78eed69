package cli

import (
	"context"
	"errors"
	"time"

	"github.com/urfave/cli/v2"

	"queenside/judge/internal/authoring/verify"
	"queenside/judge/internal/base/diagnostic"
	"queenside/judge/internal/base/watch"
	"queenside/judge/internal/model/result"
	"queenside/judge/internal/report"
)

func verifyCommand(c *commandContext) *cli.Command {
	return &cli.Command{
		Name:      "verify",
		Usage:     "Check that problems are sound",
		ArgsUsage: "[PROBLEM…]",
		Description: "Checks the spec, the inputs, the answers, the jury's programs, every listed solution\n" +
			"and the time limit. It writes nothing in the set, and repeats only what an edit touched.\n" +
			"If no problem is named, it also checks the files in the set's folder contests/.\n\n" +
			"  judge verify sum\n" +
			"  judge verify contests/\n" +
			"  judge verify --strict --format github\n" +
			"  judge verify sum --watch",
		Flags: []cli.Flag{
			switchFlag("strict", "fail on warnings too"),
			switchFlag("watch", "verify again whenever a file is saved"),
			formatFlag("text", "json", "junit", "github"),
		},
		Action: c.verify,
	}
}

func (c *commandContext) verify(flags *cli.Context) error {
	names := flags.Args().Slice()
	options := verify.Options{Strict: flags.Bool("strict")}
	chosen, err := c.selectToVerify(names)
	if err != nil {
		return err
	}
	if !flags.Bool("watch") {
		return c.verifyOnce(chosen, options, nil)
	}
	if len(chosen.set.Paths()) == 0 {
		return unusablef("the shipped problems never change, so there is nothing to watch; " +
			"start a set with `judge init`")
	}
	return c.watch(chosen.set.Paths(), func(watched *watch.Files) error {
		current, err := c.selectToVerify(names)
		if err != nil {
			return err
		}
		current.set.Watch(watched)
		return c.verifyOnce(current, options, watched)
	})
}

// watch runs a command now, and again whenever a file that it has read changes, or one comes or goes beneath the paths.
// It ends when the judge fails or is interrupted.
func (c *commandContext) watch(paths []string, command func(*watch.Files) error) error {
	const pollInterval = 100 * time.Millisecond
	watched := new(watch.Files)
	for {
		for _, path := range paths {
			watched.AddNames(path)
		}
		err := command(watched)
		switch {
		case errors.As(err, new(unusableError)), errors.As(err, new(diagnostic.List)):
			c.exitCode(err) // A file that is broken now may be mended by the next save, so this only shows it.
		case err != nil && !errors.As(err, new(shownError)):
			return err
		}
		if err := c.close(); err != nil {
			return err
		}
		c.note("watching for changes; Ctrl-C ends")
		if err := watched.AwaitChange(c.ctx, pollInterval); err != nil {
			return err
		}
	}
}

func (c *commandContext) verifyOnce(chosen toVerify, options verify.Options, watched *watch.Files) error {
	verifyOne := func(ctx context.Context, id string) (result.Review, error) {
		return verify.Run(ctx, c.grader, chosen.set, id, options)
	}
	show := func(review result.Review) {
		switch c.format {
		case "text":
			c.stdout.Verified(review)
		case "github":
			c.stdout.Annotations(review)
		}
	}
	reviews, err := c.reviewAll("verifying", chosen.selection, verifyOne, show)
	if err != nil {
		return err
	}
	if reviews.Contests, err = c.verifyContests(chosen, watched); err != nil {
		return err
	}
	for _, review := range reviews.Contests {
		reviews.OK = reviews.OK && review.OK
		show(review)
	}
	if c.format == "junit" {
		err = report.JUnit(c.stdout, reviews, options.Strict)
	} else {
		err = c.print(reviews, func() { c.stdout.VerifiedAll(reviews) })
	}
	if err != nil {
		return err
	}
	return reviewOutcome(reviews)
}
