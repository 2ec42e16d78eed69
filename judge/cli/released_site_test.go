package cli_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
	"time"

	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/clitest"
	"queenside/judge/internal/testkit/servetest"
)

const releasedStandings = "1 team01 1 2+0, 1 team02 1 1+0*"

func TestAContestOfRelease1BecomesOneOfASite(t *testing.T) {
	testkit.Slow(t)
	u, accounts := releasedContest(t)
	clitest.NeedIsolation(u)
	u.Write(testkit.Files{"contests/winter.yaml": u.Read("contest.yaml"), "contests/all.yaml": servetest.OpenPractice})
	u.Judge("serve", "contests", "--listen=127.0.0.1:0").Wants(2, "only the file that it belongs to")

	s := &servetest.Server{User: u, Source: "contests/winter.yaml"}
	s.Start()
	one := s.LogIn(accounts["team01"])
	s.Stop(os.Interrupt)
	s.Source = "contests"
	s.Start()
	s.LogIn(accounts["jury"]).In("winter").WantsStandings(releasedStandings)
	one.In("winter").Get("/submissions/1").Wants(200)
	one.In("winter").Get("/clarifications").Wants(200, "One more minute.")
	one.In("all").Get("/submissions/1").Wants(404)
	one.In("all").Get("/clarifications").Wants(200).Lacks("One more minute.")
}

func TestAnUpgradeOfRelease1MayBeKilledAtAnyMoment(t *testing.T) {
	testkit.Slow(t)
	u, accounts := releasedContest(t)
	clitest.NeedIsolation(u)
	copyData := func(name string) string {
		testkit.Must(t, os.CopyFS(filepath.Join(u.Dir, name), os.DirFS(filepath.Join(u.Dir, "contest-data"))))
		return "--data=" + name
	}
	began := time.Now()
	u.Judge("accounts", "list", copyData("timed")).Wants(0)
	whole := time.Since(began)

	random := rand.New(rand.NewPCG(1, 2))
	for round := range 4 {
		data := copyData(fmt.Sprint("killed", round))
		for range 5 {
			stop := u.Background(u.Command("accounts", "list", data))
			time.Sleep(time.Duration(random.Int64N(int64(whole))) / 2)
			stop(os.Kill)
		}
		s := &servetest.Server{User: u, Args: []string{data}}
		s.Start()
		jury := s.LogIn(accounts["jury"])
		jury.WantsStandings(releasedStandings)
		jury.Get("/api/v1/contest").Wants(200, `"end":"2026-12-26T01:53:55+08:00"`)
		s.Stop(os.Kill)
	}
}
