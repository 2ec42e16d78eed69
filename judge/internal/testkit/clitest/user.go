package clitest

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"

	"queenside/judge/internal/testkit"
)

// User is someone who runs the command in a folder of their own, with a cache of their own.
type User struct {
	testing.TB
	Dir, Cache string
	Env        []string
	process    *syscall.SysProcAttr
}

// NewUser returns a user whose folder holds some files.
func NewUser(t testing.TB, have testkit.Files) *User {
	t.Helper()
	return &User{
		TB:    t,
		Dir:   testkit.Dir(t, have),
		Cache: testkit.Cache(t),
		Env:   []string{"XDG_CONFIG_HOME=" + t.TempDir()},
	}
}

// In returns the same user for a subtest.
func (u *User) In(t testing.TB) *User {
	return &User{TB: t, Dir: u.Dir, Cache: u.Cache, Env: slices.Clone(u.Env), process: u.process}
}

// Write writes files into the user's folder.
func (u *User) Write(more testkit.Files) { testkit.Write(u, u.Dir, more) }

// Read returns the content of a file in the user's folder.
func (u *User) Read(path string) string { return testkit.Read(u, u.Dir, path) }

// Command returns a call of the judge that has not been started.
func (u *User) Command(args ...string) *exec.Cmd {
	u.Helper()
	own := []string{
		"JUDGE_CACHE=" + u.Cache, "JUDGE_CACHE_SIZE=", "JUDGE_LANGUAGES=", "NO_COLOR=",
		"PWD=" + u.Dir, "PATH=" + u.searchPath(),
		// A race must end a server too, whose exit code nobody may look at.
		"GORACE=halt_on_error=1 atexit_sleep_ms=0",
	}
	command := exec.Command(Executable(u), args...)
	command.Dir = u.Dir
	command.SysProcAttr = u.process
	command.Env = slices.Concat(os.Environ(), own, CoverageEnv(), u.Env)
	return command
}

// searchPath starts with the folder of the judge.
func (u *User) searchPath() string {
	return filepath.Dir(Executable(u)) + ":" + testkit.PathWithSystemPython()
}

// Judge runs the command to its end.
func (u *User) Judge(args ...string) Outcome {
	u.Helper()
	return u.Run(u.Command(args...))
}

// Run runs any command to its end.
func (u *User) Run(command *exec.Cmd) Outcome {
	u.Helper()
	var stdout, stderr bytes.Buffer
	command.Stdout, command.Stderr = &stdout, &stderr
	if err := command.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		u.Fatal(err)
	}
	return Outcome{TB: u.TB, Stdout: stdout.String(), Stderr: stderr.String(), Code: command.ProcessState.ExitCode()}
}

// ShellCommand returns a script for sh, with the judge on its PATH.
func (u *User) ShellCommand(script string) *exec.Cmd {
	command := u.Command()
	command.Path = "/bin/sh"
	command.Args = []string{"sh", "-ec", script}
	return command
}

// Shell runs a script with sh, with the judge on its PATH.
func (u *User) Shell(script string) Outcome {
	u.Helper()
	return u.Run(u.ShellCommand(script))
}

// JudgeAfter runs the command from a shell that has first run setUp, started through wrapper if there is one.
func (u *User) JudgeAfter(wrapper []string, setUp string, args ...string) Outcome {
	u.Helper()
	command := u.Command()
	shell := []string{"sh", "-ec", setUp + `; exec "$@"`, "sh", command.Path}
	command.Path = "/usr/bin/env"
	command.Args = slices.Concat([]string{"env"}, wrapper, shell, args)
	return u.Run(command)
}

// Background starts a command, and returns what signals it and gives its exit code. Its stderr goes to the file "log".
func (u *User) Background(command *exec.Cmd) (stop func(os.Signal) int) {
	log, err := os.OpenFile(filepath.Join(u.Dir, "log"), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	testkit.Must(u, err)
	defer log.Close()
	command.Stderr = log
	testkit.Must(u, command.Start())
	stop = func(signal os.Signal) int {
		if command.ProcessState == nil {
			_, _ = command.Process.Signal(signal), command.Wait()
		}
		return command.ProcessState.ExitCode()
	}
	u.Cleanup(func() { stop(os.Interrupt) })
	return stop
}

// InstallTool puts a shell script first on the user's PATH.
func (u *User) InstallTool(name, script string) {
	u.Helper()
	bin := filepath.Join(u.TempDir(), "bin")
	testkit.Write(u, bin, testkit.Files{name: "#!/bin/sh\n" + script + "\n"})
	testkit.Must(u, os.Chmod(filepath.Join(bin, name), 0o755))
	testkit.Must(u, os.Chmod(filepath.Dir(bin), 0o755))
	rest := u.searchPath()
	for _, variable := range u.Env {
		if path, isPath := strings.CutPrefix(variable, "PATH="); isPath {
			rest = path
		}
	}
	u.Env = append(u.Env, "PATH="+bin+":"+rest)
}

// WantsRefusal checks that input past a limit gives exit code 2 and each text.
// On Linux, the judge may not use more than 512 MiB for that.
func (u *User) WantsRefusal(args []string, texts ...string) Outcome {
	u.Helper()
	if runtime.GOOS == "linux" && !testkit.Racing {
		return u.JudgeAfter(nil, "ulimit -d 524288", args...).Wants(2, texts...)
	}
	return u.Judge(args...).Wants(2, texts...)
}

// WantsText checks that a text has each of the parts.
func (u *User) WantsText(text string, parts ...string) {
	u.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			u.Errorf("%q is not in:\n%.2000s", part, text)
		}
	}
}
