package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"log/slog"
	"strings"

	"github.com/kballard/go-shellquote"
	"github.com/urfave/cli/v2"

	"queenside/judge/internal/base/printable"
	"queenside/judge/internal/base/watch"
	"queenside/judge/internal/contest/app"
	"queenside/judge/internal/contest/queue"
	"queenside/judge/internal/format"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/model/result"
	"queenside/judge/internal/report"
)

func clusterFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{
			Name:    "nats",
			EnvVars: []string{"JUDGE_NATS"},
			Usage:   "use the NATS cluster at this `URL` as the queue",
		},
		&cli.StringFlag{Name: "nats-creds", Usage: "the credentials `FILE` for that cluster"},
	}
}

func serveCommand(c *commandContext) *cli.Command {
	return &cli.Command{
		Name:      "serve",
		Usage:     "Run live contests",
		ArgsUsage: "[CONTEST.yaml... | FOLDER]",
		Description: "It serves the problem set that the contest file lies in, " +
			"or without a file the whole set for practice.\n" +
			"Several files, or a folder of them, make one site with one set of accounts. Edits need no restart.\n" +
			"The first start prints the jury's password. It can be stopped and started again, and loses nothing.\n" +
			"A contest file has lines such as these:\n\n" +
			"  title: Club Night\n" +
			"  rules: icpc\n" +
			"  start: 2027-01-10 19:00 +08:00\n" +
			"  duration: 2h\n" +
			"  problems: [wounded-queens, board-validity]\n\n" +
			"Examples:\n\n" +
			"  judge serve\n" +
			"  judge serve contest.yaml --listen :8080\n" +
			"  judge serve contests/ --listen :8080\n" +
			"  judge serve contest.yaml --data finals --listen :8080 --workers-listen :4222",
		Flags: append(clusterFlags(), dataFlag(),
			&cli.StringFlag{
				Name:  "listen",
				Value: "127.0.0.1:8080",
				Usage: "the `ADDRESS` of the pages; :8080 lets other machines in",
			},
			&cli.StringFlag{Name: "tls-cert", Usage: "serve HTTPS with this certificate `FILE`"},
			&cli.StringFlag{Name: "tls-key", Usage: "the certificate's key `FILE`"},
			&cli.StringFlag{Name: "public-url", Usage: "the `URL` at which people reach the pages through a proxy"},
			&cli.StringSliceFlag{
				Name:  "trusted-proxy",
				Usage: "believe X-Forwarded-For from this address or `NETWORK`, such as 10.0.0.0/24",
			},
			&cli.StringFlag{Name: "workers-listen", Usage: "let workers join at this `ADDRESS`, over TLS"},
			&cli.BoolFlag{
				Name:               "no-local-worker",
				Usage:              "leave all judging to workers that join",
				DisableDefaultText: true,
			},
		),
		Action: c.serve,
	}
}

// logger writes a line for each event, as JSON if results are.
func (c *commandContext) logger() *slog.Logger {
	if c.wantsJSON() {
		return slog.New(slog.NewJSONHandler(c.stderr, nil))
	}
	return slog.New(slog.NewTextHandler(c.stderr, nil))
}

func (c *commandContext) serve(flags *cli.Context) error {
	options, err := c.serveOptions(flags)
	if err != nil {
		return err
	}
	if options.Sources, err = app.SourcesAt(flags.Args().Slice()); err != nil {
		return unusable(err)
	}
	places := options.Sources.Places()
	if err := cmp.Or(checkDataFlag(flags, places[0]), c.takeRootOf(places...)); err != nil {
		return err
	}
	set, err := c.openSet()
	if err != nil {
		return err
	}
	options.Watched = new(watch.Files)
	options.OpenSet = func() (app.ProblemSet, error) { return c.openWatchedSet(options.Watched) }
	if options.LocalWorker {
		options.Grader, err = c.startUntrustedGrader()
	} else {
		options.Grader, err = c.startGrader()
	}
	if err != nil {
		return err
	}
	err = app.Run(c.ctx, options)
	c.warnIfOutsideSets(set, flags.Args().First(), err)
	return unusableIfRefused(err)
}

// openWatchedSet opens the set anew, so that it has the problems which have been added.
func (c *commandContext) openWatchedSet(watched *watch.Files) (app.ProblemSet, error) {
	set, err := format.OpenSet(c.root, c.shipped)
	if err != nil {
		return app.ProblemSet{}, unusable(err)
	}
	set.Watch(watched)
	ids, err := set.IDs()
	load := func(id string) (*problem.Problem, error) { return c.load(set, id) }
	return app.ProblemSet{IDs: ids, Load: load}, unusable(err)
}

// serveOptions refuses flags that do not go together.
func (c *commandContext) serveOptions(flags *cli.Context) (app.Options, error) {
	options := app.Options{
		Listen:         flags.String("listen"),
		Certificate:    flags.String("tls-cert"),
		Key:            flags.String("tls-key"),
		PublicURL:      flags.String("public-url"),
		TrustedProxies: flags.StringSlice("trusted-proxy"),
		Queue: queue.Options{
			Dir:         flags.String("data"),
			Listen:      flags.String("workers-listen"),
			Cluster:     flags.String("nats"),
			Credentials: flags.String("nats-creds"),
		},
		LocalWorker: !flags.Bool("no-local-worker"),
		Log:         c.logger(),
		OnReady:     c.announce,
	}
	switch {
	case options.Queue.Listen != "" && options.Queue.Cluster != "":
		return options, unusablef("with --nats, workers join that cluster; remove --workers-listen")
	case options.Queue.Credentials != "" && options.Queue.Cluster == "":
		return options, unusablef("--nats-creds is for a cluster; name that with --nats")
	case (options.Certificate == "") != (options.Key == ""):
		return options, unusablef("HTTPS needs both --tls-cert and --tls-key")
	case !options.Queue.TakesRemoteWorkers() && !options.LocalWorker:
		return options, unusablef("nothing would judge; add --workers-listen, or remove --no-local-worker")
	}
	return options, nil
}

func (c *commandContext) announce(ready app.Ready) error {
	if c.wantsJSON() {
		c.announceAsJSON(ready)
	} else {
		c.announceAsText(ready)
	}
	return c.flushOutput()
}

type readyJSON struct {
	Format int `json:"format"`
	app.Ready
}

// announceAsJSON writes one line, so that a script can read it while the server goes on.
func (c *commandContext) announceAsJSON(ready app.Ready) {
	if ready.IsNew {
		c.logger().Info(newContestNote(ready.Data))
	}
	for _, contest := range ready.Contests {
		if contest.Carried != nil {
			c.logger().Warn(carriedNote(contest), "contest", contest.ID)
		}
	}
	// The writer remembers its errors.
	_ = json.NewEncoder(c.stdout).Encode(readyJSON{Format: result.Format, Ready: ready})
}

// announceAsText says how the clock was read, since a wrong time zone would otherwise show only at the start.
func (c *commandContext) announceAsText(ready app.Ready) {
	if ready.IsNew {
		c.note(newContestNote(ready.Data))
	}
	say := func(format string, args ...any) { c.stdout.Line(report.Text(fmt.Sprintf(format, args...))) }
	data := shellquote.Join(ready.Data)
	c.stdout.Line(report.Text("Serving on"), report.Toned(report.Strong, ready.URL))
	for _, contest := range ready.Contests {
		state, name := contest.State, "The contest"
		if len(ready.Contests) > 1 {
			name += " " + contest.ID
		}
		say("%s has %s under %s rules, and %s.",
			name, printable.Count(len(state.Tasks), "problem"), state.Rules, state.Schedule(state.Now))
		if contest.Carried != nil {
			c.stdout.Line(report.Toned(report.Strong, carriedNote(contest)))
		}
	}
	if ready.PublicURL != "" {
		say("People reach it at %s, through your proxy.", ready.PublicURL)
	} else if ready.Loopback {
		say("Only this machine can reach it. For others, add --listen :8080")
	}
	if ready.Jury != nil {
		say("Log in as %s with the password %s, which is not shown again.", ready.Jury.Name, ready.Jury.Password)
		say("Add contestants with: judge accounts add NAME --data %s", data)
	}
	if ready.Workers != "" {
		say("Workers join at %s, with a token from: judge accounts add NAME --role worker --data %s",
			ready.Workers, data)
	}
}

// carriedNote says what became of the jury's changes when the contest file's times changed.
func carriedNote(contest app.ReadyContest) string {
	var sentences []string
	for _, sentence := range contest.State.Explain(*contest.Carried) {
		sentences = append(sentences, sentence.Error())
	}
	if contest.Carried.Other != nil {
		sentences = append(sentences, "The jury can choose otherwise on its page.")
	}
	return strings.Join(sentences, " ")
}
