package cli

import (
	"fmt"
	"math"

	"github.com/urfave/cli/v2"

	"queenside/judge/internal/contest/client"
	"queenside/judge/internal/model/result"
	"queenside/judge/internal/report"
)

func submitCommand(c *commandContext) *cli.Command {
	return &cli.Command{
		Name:      "submit",
		Usage:     "Submit to a live contest, and wait for the verdict",
		ArgsUsage: "PROBLEM FILE…",
		Description: "PROBLEM is an id or a letter. FILE may also be a folder or a zip.\n" +
			"The organisers give you the address and a token. It exits as `judge run` does.\n\n" +
			"  export JUDGE_SERVER=http://server:8080 JUDGE_TOKEN=…\n" +
			"  judge submit A mine.cpp\n" +
			"  judge submit B main.py helper.py\n" +
			"  judge submit A mine.cpp --try --input big.in\n" +
			"  judge submit wounded-queens mine.txt --language python --no-wait",
		Flags: append([]cli.Flag{
			&cli.StringFlag{
				Name:    "server",
				EnvVars: []string{"JUDGE_SERVER"},
				Value:   "http://127.0.0.1:8080",
				Usage:   "the contest's `URL`",
			},
			&cli.StringFlag{Name: "token", EnvVars: []string{"JUDGE_TOKEN"}, Usage: "your account's `TOKEN`"},
			&cli.StringFlag{Name: "language", Usage: "the source's `LANGUAGE`", DefaultText: "by its extension"},
			&cli.BoolFlag{Name: "no-wait", Usage: "end once the submission is stored", DisableDefaultText: true},
		}, tryFlags()...),
		Action: c.submit,
	}
}

func (c *commandContext) submit(flags *cli.Context) error {
	if err := arguments(flags, 2, math.MaxInt); err != nil {
		return err
	}
	if flags.String("token") == "" {
		return unusablef("give your account's token with --token, or in JUDGE_TOKEN")
	}
	if err := checkTryFlags(flags); err != nil {
		return err
	}
	if flags.Bool("try") {
		return c.try(flags)
	}
	status, err := c.sendSubmission(flags)
	if err != nil {
		return unusableIfRefused(err)
	}
	return exitByVerdict(status.Verdict, c.showStatus(status))
}

func exitByVerdict(verdict result.Verdict, otherwise error) error {
	switch {
	case verdict == result.JE:
		return shownError{exitJudgeFault}
	case verdict.Failed():
		return errFailed
	}
	return otherwise
}

func remoteOf(flags *cli.Context) client.Client {
	return client.Client{URL: flags.String("server"), Token: flags.String("token")}
}

func (c *commandContext) sendSubmission(flags *cli.Context) (client.Status, error) {
	upload, err := client.ReadUpload(flags.Args().Tail())
	if err != nil {
		return client.Status{}, unusable(err)
	}
	remote := remoteOf(flags)
	status, err := remote.Submit(c.ctx, flags.Args().First(), flags.String("language"), upload)
	if err != nil || flags.Bool("no-wait") {
		return status, err
	}
	c.progress.Start(fmt.Sprint("waiting for submission ", status.ID), 0)
	defer c.progress.Stop()
	return remote.Await(c.ctx, status.ID)
}

type statusJSON struct {
	Format int `json:"format"`
	client.Status
}

func (c *commandContext) showStatus(status client.Status) error {
	if c.wantsJSON() {
		return report.JSON(c.stdout, statusJSON{Format: result.Format, Status: status})
	}
	var note string
	switch {
	case status.Virtual:
		note = " (for your virtual run)"
	case status.Unranked:
		note = " (practice after the contest, not ranked)"
	}
	if status.Verdict == "" {
		c.stdout.Line(report.Text(fmt.Sprintf("submission %d is received%s", status.ID, note)))
		return nil
	}
	meaning := status.Verdict.Meaning()
	if status.Partial {
		meaning += " for only a part of the points"
	}
	c.stdout.Block(0, "", status.Build.Log.String())
	c.stdout.Line(
		report.Toned(report.ToneOf(status.Verdict), string(status.Verdict)),
		report.Toned(report.Strong, status.Score.String()),
		report.Text(fmt.Sprintf("%s; submission %d%s", meaning, status.ID, note)),
	)
	return nil
}
