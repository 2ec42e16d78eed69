package cli_test

import (
	"database/sql"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/clitest"
	"queenside/judge/internal/testkit/fixture"
	"queenside/judge/internal/testkit/servetest"
)

// releasedContest is an organiser with a copy of a contest that release 1 served, and the secrets of its accounts.
func releasedContest(t *testing.T) (u *clitest.User, accounts map[string]servetest.Credentials) {
	t.Parallel()
	u = clitest.NewUser(t, nil)
	testkit.Must(t, os.CopyFS(u.Dir, os.DirFS("testdata/released/1/contest")))
	testkit.Must(t, json.Unmarshal([]byte(u.Read("credentials.json")), &accounts))
	return u, accounts
}

func TestAContestOfRelease1IsServedWhole(t *testing.T) {
	testkit.Need(t, "python3")
	u, accounts := releasedContest(t)
	clitest.NeedIsolation(u)
	s := &servetest.Server{User: u, Args: []string{"--workers-listen=127.0.0.1:0", "--no-local-worker"}}
	s.Start()
	if s.Ready.Jury.Name != "" {
		t.Errorf("the jury's account was made again, as %s", s.Ready.Jury.Name)
	}
	jury, one, two := s.LogIn(accounts["jury"]), s.LogIn(accounts["team01"]), s.LogIn(accounts["team02"])
	s.LogIn(servetest.Credentials{Token: accounts["team03"].Token}).Get("/api/v1/contest").Wants(401)
	s.Judge("accounts", "list", "--format=csv").
		Wants(0, "team01,Off by One,contestant,enabled", "team03,,contestant,disabled", "rack1,,worker")

	// The end is a minute later than the file says, by the extension.
	jury.Get("/api/v1/contest").Wants(200, `"title":"冬季赛 Winter Cup"`, `"rules":"ioi"`,
		`"start":"2026-12-26T01:41:55+08:00"`, `"end":"2026-12-26T01:53:55+08:00"`,
		`"id":"sum","title":"Two Numbers","label":"A"`, `"id":"echo"`, `"id":"python"`, `"id":"cpp"`).
		Lacks(`"id":"java"`)
	for i, result := range []string{
		`"WA","score":40`, `"AC","score":100`, `"WA","score":60`, `"CE","score":0`, `"RE","score":0`,
		`"AC","score":100`,
	} {
		jury.Get(fmt.Sprint("/api/v1/submissions/", i+1)).
			Wants(200, `"status":"done","verdict":`+result, `"outdated":false`)
	}
	one.Get("/api/v1/submissions/4").Wants(200, "SyntaxError")
	two.Get("/submissions/2").Wants(200, "print(sum(map(int, input().split())))  # 求和", "60 / 60")
	jury.Get("/submissions/1").Wants(200, "line 1: expected -4, got 4", "-5 1")
	jury.Get("/submissions/1").Wants(200, "Judgings", "replaced", "/jury/judgings/1")
	why := regexp.MustCompile(`id="why" href="([^"]+)"`).FindStringSubmatch(jury.Get("/submissions/1").Stdout)[1]
	jury.Get(why).Wants(200, "kept no outputs", `id="rejudge"`)
	jury.Get(why+"/answer").Wants(200, "-4")
	jury.Get("/jury/rejudges/1/undo").Wants(200, "3 results will change", "3 results that come back are outdated")
	jury.Get("/jury/rejudges/1").
		Wants(200, "problem: sum", "3 of 3 judged", "applied", "3 results changed", "started by jury")
	jury.WantsStandings("1 team01 1 2+0, 1 team02 1 1+0*")
	jury.Get("/jury/standings.csv").Wants(200,
		"rank,account,name,solved,penalty,score,sum,echo\r\n1,team01,Off by One,1,0,100,100,0\r\n"+
			"1,team02,第二队,1,0,100,100,0\r\n")
	jury.Get("/clarifications").Wants(200, "Can the sum be negative?", "Yes. A test was wrong.", "Answered by jury",
		"When is the break?", "One more minute.")
	two.Get("/clarifications").Wants(200, "One more minute.").Lacks("When is the break?")

	jury.Post("/api/v1/submissions/2/void").Wants(200)
	s.Judge("accounts", "rename", "team01", "first").Wants(0)
	jury.WantsStandings("1 first 1 2+0*, 2 team02 0 0+0")
	jury.Get("/jury/log").Wants(200, "Voided a submission of team02", "Started with contest.yaml").
		Lacks("The contest file now", "has joined")

	s.StartWorker(clitest.NewUser(t, nil), accounts["rack1"].Token)
	if id := jury.Submit(fixture.SumPython); id != 7 {
		t.Fatalf("the next submission has the number %d", id)
	}
	jury.AwaitVerdict(7, "AC")
}

func TestWhatALaterReleaseWroteIsRefusedUntouched(t *testing.T) {
	u, _ := releasedContest(t)
	u.Write(testkit.Files{"newer.yaml": "format: 2\nrules: novel\nteams: 3\n", "teams.csv": "id\nteam09\n"})
	u.ChangesNothing("serve", "newer.yaml", "--listen=127.0.0.1:0").
		Wants(2, "newer.yaml:1:", "format 2 is newer", "update the judge").Lacks("novel", "teams")

	database, err := sql.Open("sqlite", filepath.Join(u.Dir, "contest-data", "contest.db"))
	testkit.Must(t, err)
	_, err = database.Exec("INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, 1)")
	testkit.Must(t, err)
	testkit.Must(t, database.Close())
	for _, args := range []string{
		"serve contest.yaml --listen=127.0.0.1:0 --sandbox=none", "backup copy",
		"accounts list", "accounts add rack2 --role=worker", "accounts import teams.csv", "accounts reset jury",
		"accounts disable team01",
	} {
		u.ChangesNothing(strings.Fields(args)...).Wants(2, "contest.db", "format 999 is newer", "update the judge")
	}
}

// fieldsOf lists the path and the type of each value in some JSON. A null has no type to hold to.
func fieldsOf(path string, value any) (fields []string) {
	switch value := value.(type) {
	case map[string]any:
		for name, inner := range value {
			if strings.HasSuffix(path, "rows[].problems") {
				name = "{id}"
			}
			fields = append(fields, fieldsOf(path+"."+name, inner)...)
		}
	case []any:
		for _, item := range value {
			fields = append(fields, fieldsOf(path+"[]", item)...)
		}
	case string:
		return []string{path + " string"}
	case float64:
		return []string{path + " number"}
	case bool:
		return []string{path + " boolean"}
	}
	return fields
}

// partlyAccepted returns what the API says of a submission that is accepted for a part of the points.
func partlyAccepted(t *testing.T) clitest.Outcome {
	s := &servetest.Server{User: clitest.NewUser(t, nil), Args: []string{"--data=fresh"}}
	testkit.Must(t, os.CopyFS(s.Dir, os.DirFS(releasedScoring)))
	s.RestartWith(servetest.Running("ioi") + "problems: [best]")
	team := s.Join("team", "--data=fresh")
	team.AwaitVerdict(team.SubmitTo("best", "print(1)"), "AC")
	return team.Get("/api/v1/submissions/1").Wants(200, `"partial":true`)
}

// practised returns what the API says of a submission after the contest, as it is taken and afterwards.
func practised(t *testing.T) (created, stored clitest.Outcome) {
	s := &servetest.Server{User: clitest.NewUser(t, servetest.ProblemSet)}
	s.RestartWith(servetest.Timed("icpc", time.Now().Add(-2*time.Hour), time.Hour, 0) + "after: practice")
	team := s.Join("team")
	return team.Send("def (").Wants(201), team.Get("/api/v1/submissions/1").Wants(200)
}

func tryAs(v *servetest.Visitor, problem string) clitest.Outcome {
	return v.Post("/api/v1/runs", "problem", problem, "language", "python", "source", "print(3)").Wants(201)
}

// tried returns what the API says of a trial that has a transcript and an answer.
func tried(t *testing.T) []clitest.Outcome {
	s := &servetest.Server{User: clitest.NewUser(t, testkit.Files{
		"problems/p.yaml": "passes: 2\nchecker: {program: check.py, protocol: kattis}\n" +
			"cases: [{sample: true, stdin: 1, stdout: 3}]\n",
		"reference/p/check.py": "raise SystemExit(42)\n",
	})}
	s.RestartWith(servetest.OpenPractice)
	team := s.Join("team")
	tryAs(team, "p")
	team.AwaitText("/api/v1/runs/1", `"done"`)
	return []clitest.Outcome{team.Get("/api/v1/runs/1").Wants(200, `"transcript":`, `"answer":"3`)}
}

func TestTheRoutesAndFieldsAreThoseListed(t *testing.T) {
	testkit.Slow(t)
	s := servetest.Serve(t, servetest.Timed("icpc", time.Now().Add(-time.Hour), 2*time.Hour, 90*time.Minute),
		testkit.Files{"problems/zoo.yaml": "output_only: true\ncases: [{stdin: 1, stdout: 1}]\n"})
	ann, jury := s.Join("ann"), s.LogIn(s.Ready.Jury)
	ann.AwaitVerdict(ann.Submit("def ("), "CE")
	created := ann.Send(fixture.SumPython).Wants(201)
	ann.AwaitVerdict(2, "AC")
	s.AddAccount("guest", "--group=a", "--organisation=School", "--unofficial")
	partial := partlyAccepted(t)
	taken, unranked := practised(t)

	found := map[string]bool{}
	for _, route := range servetest.Routes(t) {
		found[route] = true
	}
	for route, answers := range withOwnClocks(t, map[string][]clitest.Outcome{
		"GET /api/v1/contest":      {ann.Get("/api/v1/contest")},
		"POST /api/v1/submissions": {created, taken, ann.Send("")},
		"GET /api/v1/submissions/{id}": {
			ann.Get("/api/v1/submissions/1"), ann.Get("/api/v1/submissions/9"), partial, unranked,
			jury.Post("/api/v1/submissions/1/void", "reason", "It is empty"),
		},
		"POST /api/v1/runs":     {tryAs(ann, "sum")},
		"GET /api/v1/runs/{id}": tried(t),
		"GET /api/v1/standings": {
			jury.Get("/api/v1/standings"), jury.Get("/api/v1/standings?view=public&page=1"),
		},
	}) {
		for _, answer := range answers {
			var body any
			answer.Decode(&body)
			for _, field := range fieldsOf(route+" ", body) {
				found[field] = true
			}
		}
	}
	for _, match := range regexp.MustCompile(`TYPE (queenside_\w+ \w+)`).
		FindAllStringSubmatch(ann.Get("/metrics").Stdout, -1) {
		found["GET /metrics "+match[1]] = true
	}

	list := readList(t, "routes.txt")
	listed := slices.DeleteFunc(strings.Split(list, "\n"), func(line string) bool {
		return line == "" || line[0] == '#'
	})
	for _, line := range listed {
		if !found[line] {
			t.Errorf("this was released, and is no longer served: %s", line)
		}
	}
	for _, line := range slices.Sorted(maps.Keys(found)) {
		if !slices.Contains(listed, line) {
			t.Errorf("add this to testdata/unreleased/routes.txt: %s", line)
		}
	}

	// A field that is left out when it is empty could escape the requests above.
	description := ann.Get("/api/v1/openapi.json").Stdout
	for _, source := range servetest.WebSources(t) {
		if name := filepath.Base(source); name == "forecast.go" || name == "standingspush.go" { // Only pages get these.
			continue
		}
		for _, match := range regexp.MustCompile("`json:\"(\\w+)").FindAllStringSubmatch(testkit.Read(t, source), -1) {
			name := match[1]
			if !regexp.MustCompile(`\.`+name+`\b`).
				MatchString(list) || !strings.Contains(description, `"`+name+`": {`) {
				t.Errorf("%s has the field %s, which routes.txt or openapi.json lacks", source, name)
			}
		}
	}
}
