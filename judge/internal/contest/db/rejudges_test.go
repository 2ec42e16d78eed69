package db

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pressly/goose/v3"

	"queenside/judge/internal/testkit"
)

// Release 1 marked a rejudge as applied even if a later one had been applied first, and it then changed nothing.
const rejudgesOfRelease1 = `
	INSERT INTO accounts VALUES (1, 'ann', '', 'contestant', x'00', x'00', 0, 1);
	INSERT INTO submissions VALUES (1, 1, 'sum', 'python', 'a.py', 0, 5);
	INSERT INTO rejudges VALUES (1, '', 'applied', 0, ''), (2, '', 'applied', 0, ''), (3, '', 'applied', 0, ''),
		(4, '', 'applied', 0, '');
	INSERT INTO judgings (id, submission, rejudge, replaces, verdict, outcome) VALUES
		(1, 1, NULL, NULL, 'WA', '{"verdict":"WA","score":0}'),
		(2, 1, 1, 1, 'RE', '{"verdict":"RE","score":0}'),
		(3, 1, 2, 1, 'TLE', '{"verdict":"TLE","score":0}'),
		(4, 1, 3, 3, 'AC', '{"verdict":"AC","score":0}'),
		(5, 1, 4, 4, 'MLE', '{"verdict":"MLE","score":0}')`

func TestARejudgeOfRelease1ReportsOnlyWhatItChanged(t *testing.T) {
	d, err := connect(filepath.Join(t.TempDir(), FileName))
	testkit.Must(t, err)
	defer d.Close()
	files, _ := fs.Sub(migrations, "migrations")
	provider, err := goose.NewProvider(goose.DialectSQLite3, d.writer, files)
	testkit.Must(t, err)
	_, err = provider.UpTo(t.Context(), 1)
	testkit.Must(t, err)
	testkit.Must(t, d.exec(rejudgesOfRelease1))
	testkit.Must(t, d.migrate(t.Context()))

	for id, want := range map[int64]string{1: "", 2: "WA to TLE", 3: "TLE to AC", 4: "AC to MLE"} {
		differences, err := (&Contest{DB: d, id: 1}).Differences(id)
		testkit.Must(t, err)
		var changes []string
		for _, difference := range differences {
			changes = append(changes, fmt.Sprint(difference.Old.Verdict, " to ", difference.New.Verdict))
		}
		if got := strings.Join(changes, ", "); got != want {
			t.Errorf("rejudge %d changed %q, want %q", id, got, want)
		}
	}
}
