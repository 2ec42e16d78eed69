package cli

import (
	"cmp"
	"os"
	"time"

	"github.com/urfave/cli/v2"

	"queenside/judge/internal/queue"
	"queenside/judge/internal/worker"
)

func workerCommand(c *call) *cli.Command {
	return &cli.Command{
		Name:        "worker",
		Usage:       "Judge for a contest that is served elsewhere",
		ArgsUsage:   "[ADDRESS]",
		Description: "ADDRESS is the server's --workers-listen. It needs no problems and no database.\n\n  JUDGE_TOKEN=… judge worker server:4222",
		Flags: append(clusterFlags(),
			&cli.StringFlag{Name: "token", EnvVars: []string{"JUDGE_TOKEN"}, Usage: "the `TOKEN` of an account with the role worker"},
			&cli.StringFlag{Name: "name", Usage: "the `NAME` that the jury sees", DefaultText: "this machine's"},
		),
		Action: c.worker,
	}
}

func (c *call) worker(flags *cli.Context) error {
	if (flags.String("nats") == "") == (flags.NArg() == 0) || flags.NArg() > 1 {
		return arguments(flags, 2, 1)
	}
	if _, err := c.openSet(); err != nil {
		return err
	}
	grader, err := c.startGraderForStrangers()
	if err != nil {
		return err
	}
	machine, _ := os.Hostname() // A worker can do without a name.
	w := &worker.Worker{Name: cmp.Or(flags.String("name"), machine), Grader: grader, Log: c.logger()}
	for waited := false; ; waited = true {
		if flags.NArg() == 1 {
			w.Line, err = queue.Join(flags.Args().First(), flags.String("token"))
		} else {
			w.Line, err = queue.JoinCluster(flags.String("nats"), flags.String("nats-creds"))
		}
		if !queue.IsAbsent(err) {
			break
		} else if !waited {
			w.Log.Warn("waiting for the server", "cause", err)
		}
		select {
		case <-c.ctx.Done():
			return nil
		case <-time.After(250 * time.Millisecond):
		}
	}
	if err != nil {
		return unusablef("cannot join: %w", err)
	}
	defer w.Line.Close()
	w.Log.Info("joined", "sandbox", grader.Pool.Tier(), "languages", grader.Languages.Installed())
	return w.Run(c.ctx)
}
