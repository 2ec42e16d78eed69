package sandbox

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"syscall"
	"testing"
	"time"

	"queenside/judge/internal/blob"
	"queenside/judge/internal/testkit"
)

// Every attempt aims at something that the test itself made. Each must succeed
// where there are no walls, which shows that the check can fail.
func TestWalls(t *testing.T) {
	onEachTier(t, func(s stage) {
		dir := testkit.Dir(s, testkit.Files{"secret": "42", "tools/tool": "", "tools/hidden": "42", "tools/set/answer": "42"})
		in := func(name string) string { return filepath.Join(dir, name) }
		for _, name := range []string{"", "secret", "tools", "tools/tool"} {
			testkit.Must(s, os.Chmod(in(name), 0o777)) // Only a wall may be what refuses.
		}
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		testkit.Must(s, err)
		defer listener.Close()
		mailbox, err := net.ListenPacket("unixgram", in("tools/s"))
		testkit.Must(s, err)
		defer mailbox.Close()
		testkit.Must(s, os.Chmod(in("tools/s"), 0o777))

		neighbour := s.startNeighbour()
		view := View{Expose: []string{in("tools")}, Hide: []string{in("tools/set"), in("tools/hidden")}}
		for _, attempt := range [][]string{
			{"read", in("secret")},
			{"read", in("tools/set/answer")},
			{"read-text", in("tools/hidden")},
			{"read", fmt.Sprintf("/proc/%d/environ", os.Getpid())},
			{"write", in("new")},
			{"write", in("tools/tool")},
			{"write", ProgramDir + "/new"},
			{"chmod", in("tools/tool")},
			{"utime", in("tools/tool")},
			{"truncate", in("tools/tool")},
			{"truncate-by-open", in("tools/tool")},
			{"link-and-read", in("secret")},
			{"read", "/proc/" + neighbour + "/cwd/data"},
			{"remove", in("secret")},
			{"connect", strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)},
			{"send-datagram", in("tools/s")},
			{"signal", strconv.Itoa(os.Getpid())},
			{"signal", neighbour},
			{"signal-thread", neighbour},
			{"signal-by-file", neighbour},
			{"limit-parent"},
			{"share-memory"},
			{"fill", "16"},
			{"fill-without-names", "16"},
			{"multiply", strconv.Itoa(mostTasks + 8)},
		} {
			job := s.job(attempt...)
			job.View, job.Limits.Memory = view, 512<<20
			if s.pool.Tier() != None {
				job.Env = []string{"PATIENCE=30"}
			}
			usage, output := s.run(job)
			stopped := output == "refused\n" || output == "" && (usage.Crowded || usage.OutputCapped)
			if walled := s.pool.Tier() != None; walled && !stopped || !walled && output != "done\n" {
				s.Errorf("%v: %q; %+v", attempt, output, usage)
			}
			s.stillWorks()
		}
		job := s.job("read", in("tools/tool"))
		job.View = view
		if _, output := s.run(job); output != "done\n" {
			s.Errorf("reading what is exposed: %q", output)
		}
	})
}

// startNeighbour starts another run, with a file in its work folder, and returns its pid on the machine.
func (s stage) startNeighbour() string {
	ctx, cancel := context.WithCancel(context.Background())
	name, started, ended := uniqueName(), make(chan struct{}), make(chan struct{})
	job := s.job("linger", name)
	job.Files, job.Stdout = []File{{Path: "data", Content: blob.Of(nil)}}, onWrite(func() { close(started) })
	job.Limits.Wall = time.Hour
	go func() { _, _ = s.pool.Run(ctx, job); close(ended) }()
	s.Cleanup(func() { cancel(); <-ended })
	select {
	case <-started:
	case <-ended:
		s.Fatal("the neighbour did not start")
	}
	return pidsNamed(name)[0]
}

func TestTheInputCannotBeChanged(t *testing.T) {
	onEachTier(t, func(s stage) {
		if _, output := s.do("change-input"); output != "refused\n" {
			s.Errorf("got %q", output)
		}
	})
}

func TestTheWardenSurvivesSignals(t *testing.T) {
	onEachTier(t, func(s stage) {
		_, err := s.pool.Run(context.Background(), s.job("pester-parent"))
		if errors.Is(err, ErrLost) != (s.pool.Tier() == None) {
			s.Errorf("got %v", err)
		}
		s.stillWorks()
	})
}

func TestInheritedFilesDoNotReachPrograms(t *testing.T) {
	const leaked = 200
	testkit.Must(t, syscall.Dup3(1, leaked, 0))
	t.Cleanup(func() { syscall.Close(leaked) })
	onEachTier(t, func(s stage) {
		if _, output := s.do("read-descriptor", strconv.Itoa(leaked)); (output == "done\n") != (s.pool.Tier() == None) {
			s.Errorf("got %q", output)
		}
	})
}
