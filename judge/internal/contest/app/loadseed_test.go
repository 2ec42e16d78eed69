package app_test

import (
	"cmp"
	"crypto/sha256"
	"database/sql"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"testing"
	"time"

	"queenside/judge/internal/contest/db"
	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/contest/rules"
	"queenside/judge/internal/model/result"
	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/contesttest"
)

const loadedGroups = 20

// madeUpResult is right for every third number.
func madeUpResult(number int64) (*result.Report, rules.Outcome) {
	verdict, points := result.WA, int64(0)
	if number%3 == 0 {
		verdict, points = result.AC, 100
	}
	report := &result.Report{Verdict: verdict, Build: result.Build{OK: true}}
	for i := range 20 {
		report.Cases = append(report.Cases, result.Case{Name: fmt.Sprint(i + 1), Sample: i == 0, Verdict: result.AC})
	}
	report.Cases[len(report.Cases)-1].Verdict = verdict
	outcome := rules.Outcome{Verdict: verdict, Solved: verdict == result.AC}
	outcome.Score = result.WholePoints(points)
	return report, outcome
}

// seedContest stores contestants, and results from the last 55 minutes. Each contestant is logged in, with their token
// as the session. Three results are stored as the server stores them, and the rest are copies, which is far quicker.
func seedContest(b *testing.B, dir string, contestants, results int) []record.Credentials {
	site, _, err := db.OpenOrCreate(b.Context(), dir)
	testkit.Must(b, err)
	defer site.Close()
	contest, err := site.Contest("contest", "contest.yaml")
	testkit.Must(b, err)
	accounts := make([]record.Account, contestants)
	for i := range accounts {
		accounts[i] = record.Account{Name: fmt.Sprint("team", i), FullName: fmt.Sprint("The team number ", i)}
		accounts[i].Group, accounts[i].Organisation = fmt.Sprint("region", i%loadedGroups), fmt.Sprint("School ", i/10)
	}
	teams := contesttest.StoreCrowd(b, site, accounts...)

	const originals = 3
	first := time.Now().Add(-55 * time.Minute)
	for i := range originals {
		entry := rules.Entry{Account: teams[i].ID, Problem: "p0", At: first}
		s := &record.Submission{Entry: entry, Language: "python", File: "main.py"}
		testkit.Must(b, contest.Submit(s, record.Receipt{}, []byte(distinctSum(-i))))
		report, outcome := madeUpResult(s.ID)
		_, err := contest.SetResult(db.Result{Judging: s.Judging, Report: report, Outcome: outcome})
		testkit.Must(b, err)
	}

	direct, err := sql.Open("sqlite", filepath.Join(dir, db.FileName))
	testkit.Must(b, err)
	defer direct.Close()
	tx, err := direct.Begin()
	testkit.Must(b, err)
	for _, team := range teams {
		hash := sha256.Sum256([]byte(team.Token))
		_, err := tx.Exec("INSERT INTO sessions VALUES (?, ?, ?)", hash[:], team.ID, first.AddDate(0, 0, 1).UnixMilli())
		testkit.Must(b, err)
	}
	insert, err := tx.Prepare(`INSERT INTO submissions (id, contest, account, problem, language, file, at, judging)
		SELECT ?1, contest, ?2, ?3, language, file, ?4, ?1 FROM submissions WHERE id = 1`)
	testkit.Must(b, err)
	defer insert.Close()
	random := rand.New(rand.NewPCG(1, 2))
	for id := originals + 1; id <= results; id++ {
		at := first.Add(55 * time.Minute / time.Duration(results) * time.Duration(id))
		problem := fmt.Sprint("p", random.IntN(loadedProblems))
		_, err := insert.Exec(id, teams[random.IntN(len(teams))].ID, problem, at.UnixMilli())
		testkit.Must(b, err)
	}
	_, err = tx.Exec(`
		INSERT INTO judgings (id, submission, verdict, outcome, format, at)
			SELECT s.id, s.id, verdict, outcome, format, s.at
			FROM submissions s JOIN judgings ON judgings.id = s.id % 3 + 1 WHERE s.id > 3;
		INSERT INTO sources
			SELECT id, content FROM submissions JOIN sources ON submission = 1 WHERE id > 3;
		INSERT INTO reports
			SELECT id, report FROM submissions s JOIN reports r ON r.judging = s.id % 3 + 1 WHERE id > 3`)
	testkit.Must(b, cmp.Or(err, tx.Commit()))
	return teams
}
