package sandbox

import (
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"syscall"
	"testing"

	"queenside/judge/internal/testkit"
)

// Every attempt aims at something that the test itself made. Each must succeed
// where there are no walls, which shows that the check can fail.
func TestWalls(t *testing.T) {
	onEachTier(t, func(s stage) {
		dir := testkit.Dir(s, testkit.Files{"secret": "42", "tools/tool": "", "tools/set/answer": "42"})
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

		want := "refused\n"
		if s.pool.Tier() == None {
			want = "done\n"
		}
		view := View{Expose: []string{in("tools")}, Hide: []string{in("tools/set")}}
		for _, attempt := range [][]string{
			{"read", in("secret")},
			{"read", in("tools/set/answer")},
			{"read", fmt.Sprintf("/proc/%d/environ", os.Getpid())},
			{"write", in("new")},
			{"write", in("tools/tool")},
			{"write", ProgramDir + "/new"},
			{"chmod", in("tools/tool")},
			{"utime", in("tools/tool")},
			{"truncate", in("tools/tool")},
			{"connect", strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)},
			{"send-datagram", in("tools/s")},
			{"signal", strconv.Itoa(os.Getpid())},
			{"limit-parent"},
			{"share-memory"},
			{"fill", "16"},
			{"multiply", strconv.Itoa(mostTasks + 8)},
		} {
			job := s.job(attempt...)
			job.View, job.Limits.Memory = view, 512<<20
			if usage, output := s.run(job); output != want {
				s.Errorf("%v: %q, want %q; %+v", attempt, output, want, usage)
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

func TestTheInputCannotBeChanged(t *testing.T) {
	onEachTier(t, func(s stage) {
		if _, output := s.do("change-input"); output != "refused\n" {
			s.Errorf("got %q", output)
		}
	})
}

func TestTheWardenSurvivesSignals(t *testing.T) {
	s := openStage(t, Full)
	for range 20 {
		s.do("pester-parent")
	}
	if b := s.pool.idle[0]; b.runs != 20 {
		t.Errorf("the box has had %d runs", b.runs)
	}
}

func TestInheritedFilesDoNotReachPrograms(t *testing.T) {
	const leaked = 200
	testkit.Must(t, syscall.Dup3(1, leaked, 0))
	defer syscall.Close(leaked)
	if _, output := openStage(t, Full).do("read-descriptor", strconv.Itoa(leaked)); output != "refused\n" {
		t.Errorf("got %q", output)
	}
}
