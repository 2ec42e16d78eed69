package app_test

import (
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/servetest"
)

func TestNoNewsTellsOfAWithheldProblem(t *testing.T) {
	testkit.Slow(t)
	s := servetest.ServeSite(t, testkit.Files{
		"problems/riddle.yaml":  secretProblem,
		"contests/archive.yaml": servetest.OpenPractice,
		"contests/next.yaml":    timed("Next", time.Hour, "riddle"),
	})
	ann, jury := s.Join("ann").In("archive"), s.LogIn(s.Ready.Jury).In("archive")
	s.Write(testkit.Files{"problems/riddle.yaml": strings.Replace(secretProblem, "Okapi", "Tapir", 1)})
	jury.AwaitText("/problems/riddle", "Tapir")
	jury.Post("/clarifications", "problem", "riddle", "text", "Sort them first").Wants(303)
	jury.Post("/clarifications", "problem", "sum", "text", "Add them up").Wants(303)
	for _, path := range []string{"/", "/clarifications"} {
		ann.Get(path).Wants(200, "Add them up").Lacks("riddle", "Sort them")
	}
	ann.Get("/notices").Wants(200, "1")
	atRoot := *ann
	atRoot.Base = ""
	atRoot.Get("/api/contests/archive/clarifications").Wants(200, "Add them up").Lacks("Sort them")

	// A change that came before anybody could read the statement is no news afterwards either.
	s.Write(testkit.Files{"contests/next.yaml": timed("Next", -3*time.Hour, "riddle")})
	ann.AwaitText("/clarifications", "Sort them first")
	ann.Get("/notices").Wants(200, "2")
}

func TestABrokenFileKeepsItsProblemsSecretEverywhere(t *testing.T) {
	testkit.Slow(t)
	next := timed("Next", time.Hour, "riddle")
	s := servetest.ServeSite(t, testkit.Files{
		"problems/riddle.yaml":  secretProblem,
		"problems/draft.yaml":   secretProblem,
		"contests/archive.yaml": servetest.OpenPractice,
		"contests/listed.yaml":  servetest.OpenPractice + "problems: [sum, riddle, draft]\n",
		"contests/old.yaml":     timed("Old", -5*time.Hour, "sum, riddle, draft") + "after: practice\n",
		"contests/running.yaml": timed("Running", -time.Hour, "riddle") + "freeze: soon\n",
		"contests/next.yaml":    strings.Replace(next, "riddle", "sum", 1),
	})
	ann, jury := s.Join("ann"), s.LogIn(s.Ready.Jury)
	s.Write(testkit.Files{"contests/next.yaml": strings.Replace(next, "riddle", "sum, draft", 1) + "freeze: soon\n"})
	jury.In("next").AwaitText("/jury", "the contest stays as it was")
	for _, contest := range []string{"archive", "listed", "old"} {
		ann.In(contest).Get("/problems/riddle").Wants(404)
		ann.In(contest).Get("/problems/draft").Wants(404)
		jury.In(contest).Get("/jury").Wants(200, "riddle is withheld", "draft is withheld")
	}
	s.Write(testkit.Files{"contests/running.yaml": timed("Over", -3*time.Hour, "riddle")})
	ann.In("listed").AwaitText("/problems/riddle", "Okapi")
}

func TestAnArchiveHasOnlyWhatTheSetCanGive(t *testing.T) {
	testkit.Slow(t)
	s := servetest.ServeSite(t, testkit.Files{
		"problems/riddle.yaml":  "title: [",
		"problems/draft.yaml":   secretProblem,
		"contests/archive.yaml": servetest.OpenPractice,
		"contests/a.yaml":       timed("Old", -5*time.Hour, "sum"),
		"contests/next.yaml":    timed("Next", time.Hour, "riddle"),
	})
	ann, jury := s.Join("ann").In("archive"), s.LogIn(s.Ready.Jury)
	ann.Get("/").Wants(200, "Zebra sums", "Okapi")
	jury.In("archive").Get("/jury").Wants(200, "riddle.yaml")

	testkit.Must(t, os.Remove(filepath.Join(s.Dir, "problems", "draft.yaml")))
	awaitStatus(ann, "/problems/draft", 404)
	s.Write(testkit.Files{"problems/riddle.yaml": secretProblem})
	jury.In("archive").AwaitText("/problems/riddle", "Okapi")
	ann.Get("/problems/riddle").Wants(404)
}

func TestARefusalDoesNotNameAContestToAVisitor(t *testing.T) {
	testkit.Slow(t)
	s := servetest.ServeSite(t, testkit.Files{
		"contests/closed.yaml": timed("Alpha Cup", time.Hour, "sum"),
		"contests/public.yaml": timed("Alpha Cup", time.Hour, "sum") + "public: true\n",
	})
	for contest, isNamed := range map[string]bool{"closed": false, "public": true} {
		request, _ := http.NewRequest(http.MethodPost, s.Ready.URL+"/c/"+contest+"/clarifications", nil)
		request.Header.Set("Sec-Fetch-Site", "cross-site")
		response, err := http.DefaultClient.Do(request)
		testkit.Must(t, err)
		page, _ := io.ReadAll(response.Body)
		testkit.Must(t, response.Body.Close())
		if response.StatusCode != http.StatusForbidden || strings.Contains(string(page), "Alpha Cup") != isNamed {
			t.Errorf("the contest %s answers %s:\n%s", contest, response.Status, page)
		}
	}
	s.LogIn(servetest.Credentials{}).In("closed").Get("/problems/sum").Wants(303, "next=%2Fc%2Fclosed%2Fproblems")
}
