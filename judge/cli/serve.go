package cli

import (
	"encoding/json"
	"errors"
	"log/slog"
	"path/filepath"

	"github.com/urfave/cli/v2"

	"queenside/judge/internal/contest"
	"queenside/judge/internal/format/native"
	"queenside/judge/internal/host"
	"queenside/judge/internal/problem"
	"queenside/judge/internal/queue"
	"queenside/judge/internal/report"
)

func dataFlag() cli.Flag {
	return &cli.StringFlag{Name: "data", Value: "contest-data", Usage: "the `DIR` that holds the accounts, submissions and results"}
}

func clusterFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "nats", EnvVars: []string{"JUDGE_NATS"}, Usage: "use the NATS cluster at this `URL` as the queue"},
		&cli.StringFlag{Name: "nats-creds", Usage: "the credentials `FILE` for that cluster"},
	}
}

func serveCommand(c *call) *cli.Command {
	return &cli.Command{
		Name:      "serve",
		Usage:     "Run a live contest",
		ArgsUsage: "[CONTEST.yaml]",
		Description: "Without a contest file, it serves the whole set for practice.\n\n" +
			"  judge serve\n" +
			"  judge serve contest.yaml --data finals --listen :8080 --workers-listen :4222",
		Flags: append(clusterFlags(), dataFlag(),
			&cli.StringFlag{Name: "listen", Value: "127.0.0.1:8080", Usage: "the `ADDRESS` of the pages"},
			&cli.StringFlag{Name: "tls-cert", Usage: "serve HTTPS with this certificate `FILE`"},
			&cli.StringFlag{Name: "tls-key", Usage: "the certificate's key `FILE`"},
			&cli.StringFlag{Name: "workers-listen", Usage: "let workers join at this `ADDRESS`, over TLS"},
			&cli.BoolFlag{Name: "no-local-worker", Usage: "leave all judging to workers that join", DisableDefaultText: true},
		),
		Action: c.serve,
	}
}

// logger writes a line for each event, as JSON if results are.
func (c *call) logger() *slog.Logger {
	if c.wantsJSON() {
		return slog.New(slog.NewJSONHandler(c.stderr, nil))
	}
	return slog.New(slog.NewTextHandler(c.stderr, nil))
}

func (c *call) serve(flags *cli.Context) error {
	if err := arguments(flags, 0, 1); err != nil {
		return err
	}
	options := host.Options{
		Listen: flags.String("listen"), Certificate: flags.String("tls-cert"), Key: flags.String("tls-key"), Log: c.logger(), OnReady: c.announce,
		Queue:       queue.Options{Dir: flags.String("data"), Listen: flags.String("workers-listen"), Cluster: flags.String("nats"), Credentials: flags.String("nats-creds")},
		LocalWorker: !flags.Bool("no-local-worker"),
	}
	switch remote := options.Queue.Listen != "" || options.Queue.Cluster != ""; {
	case options.Queue.Listen != "" && options.Queue.Cluster != "":
		return unusablef("with --nats, workers join that cluster; remove --workers-listen")
	case !remote && !options.LocalWorker:
		return unusablef("nothing would judge; add --workers-listen, or remove --no-local-worker")
	}
	chosen, rules, err := c.readContest(flags.Args().First())
	if err != nil {
		return err
	}
	options.Paths, options.Load = chosen.set.Paths(), func() ([]*problem.Problem, error) { return c.loadAll(chosen) }
	if options.LocalWorker {
		options.Grader, err = c.startGraderForStrangers()
	} else {
		options.Grader, err = c.startGrader()
	}
	if err != nil {
		return err
	}
	err = host.Run(c.ctx, rules, options)
	if errors.As(err, new(host.UnusableError)) {
		return unusable(err)
	}
	return err
}

// readContest takes the set that the file lies in, unless one is named.
func (c *call) readContest(path string) (chosen selection, rules contest.Contest, err error) {
	if root, ok := native.FindRoot(filepath.Dir(path)); ok && c.root == "" {
		c.root = root
	}
	if chosen, err = c.selectProblems(nil); err != nil {
		return chosen, rules, err
	}
	if rules = contest.Default; path != "" {
		rules, err = contest.Read(path, chosen.ids, c.config.Languages.IDs())
	}
	if len(rules.Problems) > 0 {
		chosen.ids = rules.Problems
	} else if err == nil && len(chosen.ids) == 0 {
		err = errors.New("the set has no problems to serve; `judge new ID` makes one")
	}
	return chosen, rules, unusable(err)
}

func (c *call) announce(ready host.Ready) {
	if c.wantsJSON() {
		_ = json.NewEncoder(c.stdout).Encode(ready) // The writer remembers its errors.
		return
	}
	c.stdout.Line(report.Text("Serving on"), report.Toned(report.Strong, ready.URL))
	if ready.Jury != nil {
		c.stdout.Line(report.Text("Log in as " + ready.Jury.Name + " with the password " + ready.Jury.Password + ", which is not shown again."))
		c.stdout.Line(report.Text("Add contestants with: judge accounts add NAME --data " + ready.Data))
	}
	if ready.Workers != "" {
		c.stdout.Line(report.Text("Workers join at " + ready.Workers + ", with a token from: judge accounts add NAME --role worker --data " + ready.Data))
	}
}
