package service_test

import (
	"crypto/rand"
	"database/sql"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/clitest"
	"queenside/judge/internal/testkit/servetest"
)

func noiseOf(mebibytes int) string {
	noise := make([]byte, mebibytes<<20)
	_, _ = rand.Read(noise)
	return string(noise)
}

// mebibytesIn returns the size of the server's files whose paths in its data folder start in some way.
func mebibytesIn(s *servetest.Server, start string) int64 {
	var total int64
	data := os.DirFS(filepath.Join(s.Dir, "contest-data"))
	_ = fs.WalkDir(data, ".", func(name string, _ fs.DirEntry, _ error) error {
		// The queue's files come and go, so an error is passed over.
		if info, err := fs.Stat(data, name); err == nil && strings.HasPrefix(name, start) {
			total += info.Size()
		}
		return nil
	})
	return total >> 20
}

func TestAnOutputTakesRoomOnce(t *testing.T) {
	testkit.Slow(t)
	s := servetest.Serve(t, servetest.Running("ioi"), maze)
	ann, bo := s.Join("ann"), s.Join("bo")
	large := noiseOf(2)
	for i := range 4 {
		ann.Upload(submissionsAPI, "maze", testkit.Files{"a.out": large}).Wants(201)
		ann.Upload(submissionsAPI, "maze", testkit.Files{"b.out": fmt.Sprint(i)}).Wants(201)
	}
	ann.AwaitVerdict(8, "WA")
	if got := unzipped(t, ann.Get("/submissions/8/file").Stdout); got != "carried-over/a.out="+large+"b.out=3" {
		t.Errorf("the last submission holds %.40q, and %d bytes in all", got, len(got))
	}
	s.Judge("backup", "contest-data/copy/").Wants(0)
	if size := mebibytesIn(s, "copy"); size != 2 {
		t.Errorf("the database has %d MiB, want 2", size)
	}

	database, err := sql.Open("sqlite", filepath.Join(s.Dir, "contest-data", "contest.db?_pragma=busy_timeout(9000)"))
	testkit.Must(t, err)
	defer database.Close()
	_, err = database.Exec("UPDATE output_files SET deflated_size = 2 << 30 WHERE submission = 1")
	testkit.Must(t, err)
	ann.Upload(submissionsAPI, "maze", testkit.Files{"a.out": "9001"}).Wants(413, "2 GiB in all")
	bo.Upload(submissionsAPI, "maze", testkit.Files{"a.out": "9001"}).Wants(201)
}

func TestADownloadOfOutputsIsALargeTransfer(t *testing.T) {
	testkit.Slow(t)
	s := servetest.Serve(t, servetest.Running("ioi"), maze)
	ann := s.Join("ann")
	page := wantsScore(ann, 25, "maze", testkit.Files{"a.out": "9001"})
	for range 4 {
		ann.Get(page + "/file").Wants(200)
	}
	for range 3 {
		s.WantsText(announce(ann, 2<<20), "100")
	}
	ann.Get(page+"/file").Wants(429, "under way")
	ann.Get(page).Wants(200)
}

func TestARejudgeOfLargeOutputsIsQueuedInParts(t *testing.T) {
	testkit.Long(t)
	const count, each = 12, 30
	contest := servetest.Running("ioi")
	s := servetest.Serve(t, contest, maze, "--workers-listen=127.0.0.1:0", "--no-local-worker")
	jury := s.LogIn(s.Ready.Jury)
	machine, token := clitest.NewUser(t, nil), s.AddAccount("w", "--role=worker").Token
	stop := s.StartWorker(machine, token)
	jury.Upload(submissionsAPI, "maze", testkit.Files{"a.out": noiseOf(each)}).Wants(201)
	for id := 2; id <= count; id++ {
		wantsScore(jury, 25, "maze", testkit.Files{"b.out": "9002"})
	}
	stop(os.Interrupt)
	s.RestartWith(contest) // The queue gives room back only after minutes, and starts empty.

	page := jury.Post("/jury/rejudges", "problem", "maze").Wants(303).Stderr
	testkit.Eventually(t, "a part is queued", func() bool { return mebibytesIn(s, "queue") >= each })
	time.Sleep(6 * time.Second) // Another sweep passes.
	if size := mebibytesIn(s, "queue"); size > 256+2*each {
		t.Errorf("the queue has %d MiB", size)
	}
	s.StartWorker(machine, token)
	jury.AwaitText(page, fmt.Sprintf("%d of %[1]d judged", count))
}
