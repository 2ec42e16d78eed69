package clustertest

import (
	"database/sql"
	"fmt"
	"strings"
	"testing"

	_ "modernc.org/sqlite"

	"queenside/judge/internal/testkit"
)

// sent is a submission that the server has acknowledged.
type sent struct {
	id                    int64
	file, source, verdict string
}

// openLedger opens the site's database, and makes it note each write of a result. One that overwrote another would
// otherwise leave no trace.
func openLedger(t *testing.T, path string) *sql.DB {
	ledger, err := sql.Open("sqlite", path+"?_pragma=busy_timeout(30000)")
	testkit.Must(t, err)
	t.Cleanup(func() { testkit.Must(t, ledger.Close()) })
	_, err = ledger.Exec(`CREATE TABLE writes (submission INTEGER);
		CREATE INDEX writes_of_submission ON writes (submission);
		CREATE TRIGGER note_write AFTER UPDATE OF verdict ON judgings
		BEGIN INSERT INTO writes VALUES (new.submission); END`)
	testkit.Must(t, err)
	return ledger
}

// audit returns what is wrong with the results, as they would be after some SQL, which it takes back.
func audit(t *testing.T, ledger *sql.DB, acknowledged []sent, damage string) (faults []string) {
	const query = `SELECT
		(SELECT count(*) FROM judgings WHERE submission = ?1),
		(SELECT count(*) FROM writes WHERE submission = ?1),
		coalesce((SELECT CAST(content AS TEXT) FROM sources WHERE submission = ?1), ''),
		coalesce((SELECT j.verdict FROM submissions s JOIN judgings j ON j.id = s.judging WHERE s.id = ?1), ''),
		coalesce((SELECT r.report FROM submissions s JOIN reports r USING (judging) WHERE s.id = ?1), '')`
	view, err := ledger.Begin()
	testkit.Must(t, err)
	defer func() { testkit.Must(t, view.Rollback()) }()
	_, err = view.Exec(damage)
	testkit.Must(t, err)
	for _, want := range acknowledged {
		var judgings, writes int
		var source, verdict, report string
		testkit.Must(t, view.QueryRow(query, want.id).Scan(&judgings, &writes, &source, &verdict, &report))
		var fault string
		switch {
		case source != want.source:
			fault = "is not stored as it was sent"
		case verdict == "":
			fault = "has no result"
		case verdict != want.verdict:
			fault = fmt.Sprintf("has the wrong verdict %s, and not %s: %.600s", verdict, want.verdict, report)
		case !strings.Contains(report, `"`+want.file+`"`):
			fault = "has another's report"
		case judgings != 1 || writes != 1:
			fault = fmt.Sprintf("has %d judgings and %d results", judgings, writes)
		default:
			continue
		}
		faults = append(faults, fmt.Sprintf("submission %d %s", want.id, fault))
	}
	return faults
}

// showThatTheAuditCanFail does each kind of damage to results that have passed it.
func showThatTheAuditCanFail(t *testing.T, ledger *sql.DB, acknowledged []sent) {
	some := acknowledged[:2]
	for _, test := range []struct{ damage, want string }{
		{"DELETE FROM sources", "is not stored"},
		{"UPDATE judgings SET verdict = ''", "has no result"},
		{"UPDATE judgings SET verdict = 'JE'", "has the wrong verdict"},
		{"UPDATE reports SET report = (SELECT report FROM reports ORDER BY judging DESC)", "another's report"},
		{"UPDATE judgings SET verdict = verdict", "1 judgings and 2 results"},
		{"INSERT INTO judgings (submission) SELECT id FROM submissions", "2 judgings"},
	} {
		faults := audit(t, ledger, some, test.damage)
		if len(faults) != len(some) || !strings.Contains(faults[0], test.want) {
			t.Errorf("after %s, the audit finds %q", test.damage, faults)
		}
	}
}
