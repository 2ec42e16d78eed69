// Package servetest runs `judge serve` for a test, and visits it as contestants and the jury do.
package servetest

import (
	"bufio"
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/clitest"
)

// Server is an organiser with a running `judge serve`.
type Server struct {
	*clitest.User
	// Source is the contest file, or the folder of them. It is contest.yaml unless it is set.
	Source string
	Args   []string
	Stop   func(os.Signal) int
	Pid    int
	Ready  struct {
		URL, Workers string
		Jury         Credentials
	}
}

// Credentials are an account's secrets, as `judge accounts` prints them.
type Credentials struct{ Name, Password, Token string }

// Serve starts a parallel test of a contest.
func Serve(t *testing.T, contest string, have testkit.Files, args ...string) *Server {
	t.Helper()
	t.Parallel()
	testkit.Need(t, "python3")
	s := &Server{User: clitest.NewUser(t, ProblemSet), Args: args}
	clitest.NeedIsolation(s.User)
	s.Write(have)
	s.RestartWith(contest)
	return s
}

// ServeSite starts a parallel test of a site, whose contests are the files in the folder contests.
func ServeSite(t *testing.T, have testkit.Files, args ...string) *Server {
	t.Helper()
	t.Parallel()
	testkit.Need(t, "python3")
	s := &Server{User: clitest.NewUser(t, ProblemSet), Source: "contests", Args: args}
	clitest.NeedIsolation(s.User)
	s.Write(have)
	s.Start()
	return s
}

// Start starts the server. It keeps the addresses of an earlier start, which a connection may hold for a moment.
func (s *Server) Start() {
	s.Helper()
	source := cmp.Or(s.Source, "contest.yaml")
	args := append([]string{"serve", source, "--format=json", "--listen=127.0.0.1:0"}, s.Args...)
	if s.Ready.URL != "" {
		args = append(args, "--listen="+strings.TrimPrefix(s.Ready.URL, "http://"), "--workers-listen="+s.Ready.Workers)
	}
	for range 10 {
		command := s.Command(args...)
		stdout, err := command.StdoutPipe()
		testkit.Must(s, err)
		s.Stop = s.Background(command)
		s.Pid = command.Process.Pid
		if line, _ := bufio.NewReader(stdout).ReadBytes('\n'); json.Unmarshal(line, &s.Ready) == nil {
			return
		}
		s.Stop(os.Kill)
		time.Sleep(200 * time.Millisecond)
	}
	s.Fatalf("the server does not start:\n%s", s.Read("log"))
}

// RestartWith stops the server if it runs, and starts it with another contest file.
func (s *Server) RestartWith(contest string) {
	s.Helper()
	if s.Stop != nil {
		if code := s.Stop(os.Interrupt); code != 0 && code != 130 {
			s.Fatalf("the server stopped with code %d:\n%s", code, s.Read("log"))
		}
	}
	s.Write(testkit.Files{"contest.yaml": contest})
	s.Start()
}

// AddAccount runs `judge accounts add`.
func (s *Server) AddAccount(name string, more ...string) (made Credentials) {
	s.Helper()
	s.Judge(append([]string{"accounts", "add", name, "--format=json"}, more...)...).Wants(0).Decode(&made)
	return made
}

// StartWorker starts a worker on a machine of its own, which has no problems.
func (s *Server) StartWorker(machine *clitest.User, token string) (stop func(os.Signal) int) {
	return machine.Background(machine.Command("worker", s.Ready.Workers, "--token", token, "-j1"))
}

// Routes reads the server's own table.
func Routes(t *testing.T) (patterns []string) {
	route := regexp.MustCompile(`\{(?:pattern: )?"((?:GET|POST|PUT|PATCH|DELETE) /\S*)",`)
	for _, path := range WebSources(t) {
		for _, match := range route.FindAllStringSubmatch(testkit.Read(t, path), -1) {
			patterns = append(patterns, match[1])
		}
	}
	return patterns
}

// WebSources returns the paths of the Go files of the web server, without its tests.
func WebSources(t *testing.T) []string {
	paths, err := filepath.Glob(testkit.Checkout("judge/internal/contest/web/*.go"))
	testkit.Must(t, err)
	return slices.DeleteFunc(paths, func(path string) bool { return strings.HasSuffix(path, "_test.go") })
}
