package cli

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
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
		Usage:     "Make and manage a contest's accounts",
		ArgsUsage: "add NAME | import ROSTER | reset NAME | disable NAME | enable NAME | list",
		Description: "It works while the contest is served. A password and a token are shown only when they are made.\n" +
			"A roster is a .csv or .xlsx file with a column headed id, and perhaps one headed name.\n" +
			"A disabled account cannot log in and is not ranked, but its submissions are kept.\n\n" +
			"  judge accounts add team01 --name 'Off by One'\n" +
			"  judge accounts import teams.xlsx --format csv >> passwords.csv\n" +
			"  judge accounts reset jury\n" +
			"  judge accounts disable team01",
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
	action, name := flags.Args().Get(0), flags.Args().Get(1)
	count := map[string]int{"list": 1, "add": 2, "import": 2, "reset": 2, "disable": 2, "enable": 2}[action]
	if err := arguments(flags, max(1, count), count); err != nil {
		return err
	}
	// This comes first, so that a roster at fault leaves no data folder behind.
	wanted, err := wantedAccounts(flags)
	if err != nil {
		return unusable(err)
	}
	database, err := c.openData(flags, wanted == nil)
	if err != nil {
		return err
	}
	defer database.Close()
	switch action {
	case "add":
		err = c.addAccount(flags, database, wanted[0])
	case "import":
		err = c.importAccounts(flags, database, wanted)
	case "reset":
		err = c.resetAccount(flags, database, name)
	case "disable", "enable":
		err = c.disableAccount(database, name, action == "disable")
	default:
		err = c.listAccounts(database)
	}
	if errors.As(err, new(db.RefusedError)) {
		return unusable(err)
	}
	return err
}

// wantedAccounts returns those to add or import, and nil for the other actions.
func wantedAccounts(flags *cli.Context) (wanted []db.Account, _ error) {
	action, subject := flags.Args().Get(0), flags.Args().Get(1)
	role, roleErr := choice(flags, "role", string(db.Contestant), string(db.Jury), string(db.Worker))
	encoding, encodingErr := parsed(flags, "encoding", blob.ParseEncoding)
	switch err := cmp.Or(roleErr, encodingErr); {
	case err != nil:
		return nil, err
	case flags.IsSet("name") && action != "add":
		return nil, errors.New("--name is only for `judge accounts add`")
	case action == "add":
		wanted = []db.Account{{Name: subject, FullName: flags.String("name"), Role: db.Role(role)}}
	case action == "import":
		people, err := roster.Read(subject, encoding)
		if err != nil {
			return nil, err
		}
		for _, person := range people {
			wanted = append(wanted, db.Account{Name: person.ID, FullName: person.Name, Role: db.Role(role)})
		}
	case flags.IsSet("role"):
		return nil, errors.New("--role is only for `judge accounts add` and `import`")
	}
	return wanted, db.CheckAccounts(wanted)
}

func (c *call) addAccount(flags *cli.Context, database *db.DB, wanted db.Account) error {
	made, err := database.AddAccounts(wanted)
	if err != nil {
		return err
	}
	return c.showCredentials(flags, made[0])
}

func (c *call) resetAccount(flags *cli.Context, database *db.DB, name string) error {
	made, err := database.Reset(name)
	if err != nil {
		return err
	}
	return c.showCredentials(flags, made)
}

// importAccounts leaves out those who have an account, so that a longer roster can be imported again.
func (c *call) importAccounts(flags *cli.Context, database *db.DB, wanted []db.Account) error {
	existing, err := database.Accounts()
	if err != nil {
		return err
	}
	taken := map[string]bool{}
	for _, account := range existing {
		taken[strings.ToLower(account.Name)] = true
	}
	fresh := slices.DeleteFunc(slices.Clone(wanted), func(a db.Account) bool { return taken[strings.ToLower(a.Name)] })
	if len(fresh) < len(wanted) {
		c.note(printable.Count(len(wanted)-len(fresh), "account") + " of the roster existed, and stayed the same")
	}
	made, err := database.AddAccounts(fresh...)
	if err != nil {
		return err
	}
	rows, err := handOut(flags, made)
	if err != nil {
		return err
	}
	return c.showAccounts(rows, accountList[db.Credentials]{result.Format, append([]db.Credentials{}, made...)})
}

// handOut completes the tokens of workers, and returns the table to show.
func handOut(flags *cli.Context, made []db.Credentials) (rows [][]string, err error) {
	rows = [][]string{{"name", "full name", "password", "token"}}
	for i := range made {
		m := &made[i]
		if m.Role == db.Worker {
			if m.Token, err = queue.WorkerToken(flags.String("data"), m.Token); err != nil {
				return nil, err
			}
		}
		rows = append(rows, []string{m.Name, m.FullName, m.Password, m.Token})
	}
	return rows, nil
}

func (c *call) showCredentials(flags *cli.Context, one db.Credentials) error {
	made := []db.Credentials{one}
	rows, err := handOut(flags, made)
	if err != nil {
		return err
	}
	return c.showAccounts(rows, struct {
		Format int `json:"format"`
		db.Credentials
	}{result.Format, made[0]})
}

func (c *call) disableAccount(database *db.DB, name string, disabled bool) error {
	account, err := database.SetDisabled(name, disabled)
	if err != nil {
		return err
	}
	return c.showAccounts(accountRows(account), struct {
		Format int `json:"format"`
		db.Account
	}{result.Format, account})
}

type accountList[T any] struct {
	Format   int `json:"format"`
	Accounts []T `json:"accounts"`
}

func (c *call) listAccounts(database *db.DB) error {
	accounts, err := database.Accounts()
	if err != nil {
		return err
	}
	return c.showAccounts(accountRows(accounts...), accountList[db.Account]{result.Format, append([]db.Account{}, accounts...)})
}

func accountRows(accounts ...db.Account) [][]string {
	rows := [][]string{{"name", "full name", "role", "state"}}
	for _, a := range accounts {
		state := "enabled"
		if a.Disabled {
			state = "disabled"
		}
		rows = append(rows, []string{a.Name, a.FullName, string(a.Role), state})
	}
	return rows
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
