package cli_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"queenside/judge/cli"
	"queenside/judge/internal/testkit"
	"queenside/problems"
	"queenside/reference"
	"queenside/testcases"
)

// Started under the name "judge", the test binary is the command itself.
func TestMain(m *testing.M) {
	if filepath.Base(os.Args[0]) == "judge" {
		os.Exit(cli.Main(problems.Files, testcases.Files, reference.Files))
	}
	// Many tests only wait for a wall-clock limit, and would leave the cores idle.
	_ = flag.Set("test.parallel", strconv.Itoa(2*runtime.GOMAXPROCS(0)))
	if !testkit.Thorough() {
		defer bypassPythonShim()()
	}
	m.Run()
}

// bypassPythonShim saves asking a version manager for Python anew in each test, which would double what such a test costs.
func bypassPythonShim() (tidy func()) {
	python, _ := exec.Command("python3", "-c", "import sys; print(sys.executable, end='')").Output()
	bin, err := os.MkdirTemp("", "judge-test-")
	if err == nil && os.Chmod(bin, 0o755) == nil && os.Symlink(string(python), filepath.Join(bin, "python3")) == nil {
		_ = os.Setenv("PATH", bin+":"+os.Getenv("PATH"))
	}
	return func() { os.RemoveAll(bin) }
}

type files = testkit.Files

// user is someone in a folder of their own, with a cache of their own.
type user struct {
	testing.TB
	dir, cache string
	env        []string
}

func newUser(t testing.TB, have files) *user {
	t.Helper()
	return &user{TB: t, dir: testkit.Dir(t, have), cache: testkit.Cache(t), env: []string{"XDG_CONFIG_HOME=" + t.TempDir()}}
}

func (u *user) write(more files)        { testkit.Write(u, u.dir, more) }
func (u *user) read(path string) string { return testkit.Read(u, u.dir, path) }

func (u *user) command(args ...string) *exec.Cmd {
	self, err := os.Executable()
	testkit.Must(u, err)
	env := append(os.Environ(), "JUDGE_CACHE="+u.cache, "JUDGE_CACHE_SIZE=", "JUDGE_LANGUAGES=", "NO_COLOR=", "PWD="+u.dir)
	// A race must end a server too, whose exit code nobody may look at.
	env = append(env, "GORACE=halt_on_error=1 atexit_sleep_ms=0")
	return &exec.Cmd{Path: self, Args: append([]string{"judge"}, args...), Dir: u.dir, Env: append(env, u.env...)}
}

type outcome struct {
	testing.TB
	stdout, stderr string
	code           int
}

func (u *user) judge(args ...string) outcome {
	u.Helper()
	return u.finish(u.command(args...))
}

func (u *user) finish(command *exec.Cmd) outcome {
	u.Helper()
	var stdout, stderr bytes.Buffer
	command.Stdout, command.Stderr = &stdout, &stderr
	if err := command.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		u.Fatal(err)
	}
	return outcome{u.TB, stdout.String(), stderr.String(), command.ProcessState.ExitCode()}
}

// wants checks the exit code, and that each text is on stdout or stderr.
func (o outcome) wants(code int, texts ...string) outcome {
	o.Helper()
	if o.code != code {
		o.Fatalf("exit code %d, want %d\nstdout:\n%s\nstderr:\n%s", o.code, code, o.stdout, o.stderr)
	}
	for _, text := range texts {
		if !strings.Contains(o.stdout+o.stderr, text) {
			o.Errorf("the output lacks %q\nstdout:\n%s\nstderr:\n%s", text, o.stdout, o.stderr)
		}
	}
	return o
}

func (o outcome) lacks(texts ...string) outcome {
	o.Helper()
	for _, text := range texts {
		if strings.Contains(o.stdout+o.stderr, text) {
			o.Errorf("the output has %q\nstdout:\n%s\nstderr:\n%s", text, o.stdout, o.stderr)
		}
	}
	return o
}

func (o outcome) decode(value any) {
	o.Helper()
	if err := json.Unmarshal([]byte(o.stdout), value); err != nil {
		o.Fatalf("%v\nstdout:\n%s\nstderr:\n%s", err, o.stdout, o.stderr)
	}
}

// runReport is the JSON of `judge run`, as a user's script would declare it.
type runReport struct {
	Format                                        int
	Problem, Submission, Language, Sandbox, Fault string
	ProblemDigest                                 string `json:"problem_digest"`
	Verdict                                       string
	Score                                         *float64
	MaxScore                                      float64 `json:"max_score"`
	Build                                         struct {
		OK  bool
		Log string
	}
	Groups []struct {
		Name, Verdict string
		Score         float64
		MaxScore      float64 `json:"max_score"`
	}
	Cases []struct {
		Name, Group, Verdict, Message string
		CPU                           int `json:"cpu_ms"`
		Wall                          int `json:"wall_ms"`
		Memory                        int `json:"memory_kib"`
	}
}

// grades runs `judge run` with args, and checks the verdict and the exit code that goes with it.
func (u *user) grades(verdict string, args ...string) (report runReport) {
	u.Helper()
	got := u.judge(append([]string{"run", "--format", "json"}, args...)...)
	got.decode(&report)
	if report.Verdict != verdict {
		u.Fatalf("verdict %s, want %s\n%s%s", report.Verdict, verdict, got.stdout, got.stderr)
	}
	code, special := map[string]int{"AC": 0, "JE": 3}[verdict]
	if !special {
		code = 1
	}
	got.wants(code)
	return report
}

// refuses checks that input past a limit gives exit code 2 and each text, in a judge that may not have more than 512 MiB.
func (u *user) refuses(args []string, texts ...string) outcome {
	u.Helper()
	command := u.command(args...)
	if runtime.GOOS == "linux" && !testkit.Racing {
		link := filepath.Join(u.TempDir(), "judge")
		testkit.Must(u, os.Symlink(command.Path, link))
		command.Path, command.Args = "/bin/sh", append([]string{"sh", "-c", `ulimit -d 524288 && exec "$0" "$@"`, link}, args...)
	}
	return u.finish(command).wants(2, texts...)
}

// shellCommand returns a script for sh, with the judge on its PATH.
func (u *user) shellCommand(script string) *exec.Cmd {
	command, bin := u.command(), u.TempDir()
	testkit.Must(u, os.Symlink(command.Path, filepath.Join(bin, "judge")))
	command.Path, command.Args = "/bin/sh", []string{"sh", "-ec", `PATH="$0:$PATH"; ` + script, bin}
	return command
}

func (u *user) types(script string) outcome {
	u.Helper()
	return u.finish(u.shellCommand(script))
}
