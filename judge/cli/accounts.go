package cli

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"queenside/judge/internal/blob"
	"queenside/judge/internal/db"
	"queenside/judge/internal/printable"
	"queenside/judge/internal/queue"
	"queenside/judge/internal/report"
	"queenside/judge/internal/result"
	"queenside/judge/internal/roster"
)

func accountsCommand(c *call) *cli.Command {
	return &cli.Command{
		Name:      "accounts",
		Usage:     "Add, list and reset a contest's accounts",
		ArgsUsage: "add NAME | import ROSTER | reset NAME | list",
		Description: "It works while the contest is served. A password and a token are shown only when they are made.\n\n" +
			"  judge accounts add ann --name 'Ann Li'\n" +
			"  judge accounts import class.xlsx > passwords.txt",
		Flags: []cli.Flag{
			dataFlag(), formatFlag("text", "json", "csv"),
			&cli.StringFlag{Name: "role", Value: string(db.Contestant), Usage: "the `ROLE` of new accounts: contestant, jury or worker"},
			&cli.StringFlag{Name: "name", Usage: "the `FULL NAME` to show in the standings"},
			&cli.StringFlag{Name: "encoding", Usage: "the `ENCODING` of a roster that is not UTF-8, such as gbk"},
		},
		Action: c.accounts,
	}
}

// openData makes no database where one is only to be read, since that would hide a slip in --data.
func (c *call) openData(flags *cli.Context, mustExist bool) (*db.DB, error) {
	if _, err := os.Stat(filepath.Join(flags.String("data"), db.FileName)); err != nil && mustExist {
		return nil, unusablef("%s holds no contest; name its folder with --data", flags.String("data"))
	}
	database, err := db.Open(c.ctx, flags.String("data"))
	return database, unusable(err)
}

func (c *call) accounts(flags *cli.Context) error {
	action, subject := flags.Args().Get(0), flags.Args().Get(1)
	count := map[string]int{"list": 1, "add": 2, "import": 2, "reset": 2}[action]
	role, err := choice(flags, "role", string(db.Contestant), string(db.Jury), string(db.Worker))
	if err := cmp.Or(arguments(flags, max(1, count), count), err); err != nil {
		return err
	}
	database, err := c.openData(flags, action == "list" || action == "reset")
	if err != nil {
		return err
	}
	defer database.Close()
	made := make([]db.Credentials, 1)
	switch action {
	case "list":
		return c.listAccounts(database)
	case "add":
		made, err = database.AddAccounts(db.Account{Name: subject, FullName: flags.String("name"), Role: db.Role(role)})
	case "reset":
		made[0], err = database.Reset(subject)
	default:
		made, err = c.importAccounts(flags, database, db.Role(role))
	}
	for i := 0; i < len(made) && err == nil; i++ {
		if made[i].Role == db.Worker {
			made[i].Token, err = queue.WorkerToken(flags.String("data"), made[i].Token)
		}
	}
	if errors.As(err, new(db.RefusedError)) {
		return unusable(err)
	} else if err != nil {
		return err
	}
	return c.showCredentials(made, action == "import")
}

// importAccounts leaves out those who have an account, so that a longer roster can be imported again.
func (c *call) importAccounts(flags *cli.Context, database *db.DB, role db.Role) ([]db.Credentials, error) {
	encoding, err := parsed(flags, "encoding", blob.ParseEncoding)
	if err != nil {
		return nil, err
	}
	people, err := roster.Read(flags.Args().Get(1), encoding)
	if err != nil {
		return nil, unusable(err)
	}
	existing, err := database.Accounts(0)
	if err != nil {
		return nil, err
	}
	taken := map[string]bool{}
	for _, account := range existing {
		taken[strings.ToLower(account.Name)] = true
	}
	var fresh []db.Account
	for _, person := range people {
		if !taken[strings.ToLower(person.ID)] {
			fresh = append(fresh, db.Account{Name: person.ID, FullName: person.Name, Role: role})
		}
	}
	if len(fresh) < len(people) {
		c.note(printable.Count(len(people)-len(fresh), "account") + " of the roster existed, and stayed the same")
	}
	return database.AddAccounts(fresh...)
}

func (c *call) showCredentials(made []db.Credentials, asList bool) error {
	rows := [][]string{{"name", "full name", "password", "token"}}
	for _, m := range made {
		rows = append(rows, []string{m.Name, m.FullName, m.Password, m.Token})
	}
	if !asList {
		return c.showAccounts(rows, made[0])
	}
	return c.showAccounts(rows, accountList[db.Credentials]{result.Format, append([]db.Credentials{}, made...)})
}

type accountList[T any] struct {
	Format   int `json:"format"`
	Accounts []T `json:"accounts"`
}

func (c *call) listAccounts(database *db.DB) error {
	accounts, err := database.Accounts(0)
	if err != nil {
		return err
	}
	rows := [][]string{{"name", "full name", "role"}}
	for _, a := range accounts {
		rows = append(rows, []string{a.Name, a.FullName, string(a.Role)})
	}
	return c.showAccounts(rows, accountList[db.Account]{result.Format, append([]db.Account{}, accounts...)})
}

func (c *call) showAccounts(rows [][]string, asJSON any) error {
	switch c.format {
	case "json":
		return report.JSON(c.stdout, asJSON)
	case "csv":
		return report.Spreadsheet(c.stdout, rows)
	}
	table := [][]report.Cell{report.Heading(rows[0]...)}
	for _, row := range rows[1:] {
		cells := make([]report.Cell, len(row))
		for i, text := range row {
			cells[i] = report.Text(text)
		}
		table = append(table, cells)
	}
	c.stdout.Table(table)
	return nil
}

func backupCommand(c *call) *cli.Command {
	return &cli.Command{
		Name:        "backup",
		Usage:       "Copy a contest's data, also while it is served",
		ArgsUsage:   "NEW-DIR",
		Description: "To restore it, serve the copy.\n\n  judge backup finals-at-noon --data finals",
		Flags:       []cli.Flag{dataFlag()},
		Action:      c.backup,
	}
}

func (c *call) backup(flags *cli.Context) error {
	if err := arguments(flags, 1, 1); err != nil {
		return err
	}
	database, err := c.openData(flags, true)
	if err != nil {
		return err
	}
	defer database.Close()
	if err = database.Backup(c.ctx, flags.Args().First()); errors.Is(err, fs.ErrExist) || errors.Is(err, fs.ErrNotExist) {
		return unusablef("%w; name a new folder in one that exists", err)
	} else if err != nil {
		return err
	}
	if err = queue.CopyCertificate(flags.String("data"), flags.Args().First()); err == nil {
		c.note("the copy is in " + flags.Args().First())
	}
	return err
}
