package app_test

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/fixture"
	"queenside/judge/internal/testkit/servetest"
)

func TestARenamedFileGetsItsDataOnlyIfItHasNone(t *testing.T) {
	testkit.Slow(t)
	s := servetest.ServeSite(t, testkit.Files{
		"problems/riddle.yaml": secretProblem,
		"contests/old.yaml":    timed("Alpha Cup", -time.Hour, "sum"),
		"contests/used.yaml":   timed("Used", -time.Hour, "sum"),
		"contests/longer.yaml": timed("Longer", -time.Hour, "sum"),
		"contests/other.yaml":  timed("Other", time.Hour, "riddle"),
	})
	ann, jury := s.Join("ann"), s.LogIn(s.Ready.Jury)
	ann.In("old").AwaitVerdict(ann.In("old").Submit(fixture.SumPython), "AC")
	ann.In("used").Post("/clarifications", "text", "Why?").Wants(303)
	jury.In("longer").Post("/jury/extend", "minutes", "7").Wants(303)
	jury.In("old").Post("/clarifications", "text", "Mind the signs").Wants(303)
	jury.Get("/jury/handover?from=old&to=other").Wants(400, "whose data is kept")

	path := func(name string) string { return filepath.Join(s.Dir, "contests", name) }
	s.Write(testkit.Files{"contests/new.yaml": s.Read("contests/old.yaml") + "# It has been edited too.\n"})
	testkit.Must(t, os.Remove(path("old.yaml")))
	jury.AwaitText("/contests", `<option value="old">old</select>`)
	ann.In("new").Post("/api/v1/runs", "problem", "sum", "language", "python", "source", "print(3)").Wants(201)
	for _, busy := range []string{"used", "longer"} {
		jury.Post("/jury/handover", "from", "old", "to", busy, "basis", "1 false []").Wants(409, "data of its own")
	}
	jury.Get("/jury/handover?from=old&to=other").Wants(200, "different times", "will not count: sum")
	jury.Post("/jury/handover", "from", "old", "to", "other", "basis", "1 false []").Wants(409, "Nothing was done")
	jury.Get("/jury/handover?from=old&to=new").Lacks("different times", "will not count")
	stream, err := ann.Client.Get(s.Ready.URL + "/c/new/events")
	testkit.Must(t, err)
	defer stream.Body.Close()
	jury.Ask("/jury/handover?from=old&to=new", "1 submission moves").Confirm().Wants(303)
	// An open page would otherwise go on listening to the contest that has been replaced.
	if events, err := io.ReadAll(stream.Body); err != nil || !strings.Contains(string(events), "data: changed") {
		t.Errorf("the stream ends with %v, after %q", err, events)
	}

	wantsTheData := func() {
		ann.In("new").Get("/api/v1/standings").Wants(200, `"solved":1`)
		ann.In("new").Get("/clarifications").Wants(200, "Mind the signs")
		ann.In("new").Get("/api/v1/runs/1").Wants(200)
		jury.In("new").Get("/jury/log").Wants(200, "Handed the data of old to new")
		jury.Get("/contests").Lacks("Kept, and not served")
	}
	wantsTheData()
	ann.In("new").AwaitVerdict(ann.In("new").Submit(servetest.WrongSum), "WA")
	s.Stop(os.Kill)
	s.Start()
	wantsTheData()

	s.Write(testkit.Files{"contests/old.yaml": timed("Another", -time.Hour, "sum")})
	ann.In("old").AwaitText("/api/v1/standings", `"solved":0`)
}

func TestAnArchivesNumbersOutlastNewProblemsAndRestarts(t *testing.T) {
	testkit.Slow(t)
	s := servetest.ServeSite(t, testkit.Files{"contests/archive.yaml": servetest.OpenPractice})
	ann := s.Join("ann").In("archive")
	s.Write(testkit.Files{"problems/a-riddle.yaml": secretProblem})
	s.Write(testkit.Files{"contests/past.yaml": timed("Past", -5*time.Hour, "a-riddle")})
	ann.AwaitText("/", "Okapi")
	for range 2 {
		ann.Get("/problems/1").Wants(200, "Zebra sums")
		ann.Get("/problems/2").Wants(200, "Okapi")
		s.Stop(os.Kill)
		s.Start()
	}
}

func TestDataFollowsItsFileWhenAnotherTakesItsName(t *testing.T) {
	testkit.Slow(t)
	s := servetest.ServeSite(t, testkit.Files{
		"contests/now.yaml":  timed("This week", -time.Hour, "sum"),
		"contests/next.yaml": timed("Next week", time.Hour, "sum"),
	})
	ann, jury := s.Join("ann"), s.LogIn(s.Ready.Jury)
	ann.In("now").AwaitVerdict(ann.In("now").Submit(fixture.SumPython), "AC")
	jury.In("next").Post("/clarifications", "text", "Bring a pencil").Wants(303)
	s.Stop(os.Kill)
	path := func(name string) string { return filepath.Join(s.Dir, "contests", name+".yaml") }
	testkit.Must(t, os.Rename(path("now"), path("old")))
	testkit.Must(t, os.Rename(path("next"), path("now")))
	s.Start()
	ann.In("old").Get("/api/v1/standings").Wants(200, `"solved":1`)
	ann.In("now").Get("/clarifications").Wants(200, "Next week", "Bring a pencil")
	jury.In("now").Get("/submissions/1").Wants(404)

	s.Stop(os.Kill)
	content := s.Read("contests/old.yaml")
	s.Write(testkit.Files{"contests/copy.yaml": content, "contests/old.yaml": content + "public: true\n"})
	s.Start()
	ann.In("old").Get("/api/v1/standings").Wants(200, `"solved":1`)
	jury.In("copy").Get("/submissions/1").Wants(404)
}
