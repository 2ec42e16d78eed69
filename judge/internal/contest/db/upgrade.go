package db

import (
	"queenside/judge/internal/contest/rules"
	"queenside/judge/internal/model/result"
)

// resultFormat is that of the results that this release stores.
const resultFormat = 2

// OldResult is a judging's result as an earlier release stored it.
type OldResult struct {
	Problem string
	Report  result.Report
	Outcome rules.Outcome

	judging int64
}

// UpgradeResults lets upgrade change each old result, and stores it. One that is not done comes again in the next call.
func (d *Contest) UpgradeResults(upgrade func(*OldResult) (done bool)) error {
	var last int64
	for {
		results, err := d.oldResultsAfter(last)
		if err != nil || len(results) == 0 {
			return err
		}
		err = d.write(func(t *transaction) {
			for _, r := range results {
				done := upgrade(&r)
				t.exec("UPDATE judgings SET outcome = ?, digest = ?, format = iif(?, ?, format) WHERE id = ?",
					asJSON{r.Outcome}, r.Report.ProblemDigest, done, resultFormat, r.judging)
				t.exec("UPDATE reports SET report = ? WHERE judging = ?", asJSON{result.Stored(r.Report)}, r.judging)
			}
		})
		if err != nil {
			return err
		}
		last = results[len(results)-1].judging
	}
}

// oldResultsAfter returns a few at a time, since reports may be large.
func (d *Contest) oldResultsAfter(judging int64) ([]OldResult, error) {
	const query = `SELECT j.id, s.problem, r.report, j.outcome
		FROM judgings j
		JOIN submissions s ON s.id = j.submission
		JOIN reports r ON r.judging = j.id
		WHERE j.id > ? AND j.format < ? AND s.contest = ?
		ORDER BY j.id LIMIT 100`
	fields := func(r *OldResult) []any {
		return []any{&r.judging, &r.Problem, asJSON{&r.Report}, asJSON{&r.Outcome}}
	}
	return all(d, fields, query, judging, resultFormat, d.id)
}
