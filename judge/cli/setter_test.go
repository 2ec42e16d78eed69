package cli_test

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"queenside/judge/internal/testkit"
)

func shell(commands string) string { return "#!/bin/sh\n" + commands + "\n" }

// doubler is the reference of the problem "p", which every setter has.
var doubler = shell("read n; echo $((2 * n))")

// newSetter starts a parallel test whose user has the problem "p". A bare name in have is one of its programs.
func newSetter(t *testing.T, spec string, have files) *user {
	t.Helper()
	t.Parallel()
	u := newUser(t, files{"problems/p.yaml": spec, "reference/p/solution.sh": doubler, "reference/p/gen.sh": shell(`echo "$@"`)})
	if !strings.Contains(spec, "gen.sh") {
		testkit.Must(t, os.Remove(filepath.Join(u.dir, "reference/p/gen.sh")))
	}
	u.edit(have)
	return u
}

func (u *user) edit(have files) {
	for name, content := range have {
		if !strings.Contains(name, "/") {
			name = "reference/p/" + name
		}
		u.write(files{name: content})
	}
}

// snapshot has the content and the modification time of everything in the user's folder.
func (u *user) snapshot() map[string]string {
	u.Helper()
	state := map[string]string{}
	testkit.Must(u, filepath.WalkDir(u.dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		info, err := entry.Info()
		name, _ := filepath.Rel(u.dir, path)
		state[name] = fmt.Sprintf("%q at %d", u.read(name), info.ModTime().UnixNano())
		return err
	}))
	return state
}

// changesNothing runs the command, and checks that it left every file alone.
func (u *user) changesNothing(args ...string) outcome {
	u.Helper()
	before := u.snapshot()
	got := u.judge(args...)
	if after := u.snapshot(); !maps.Equal(before, after) {
		u.Errorf("%v changed files\nbefore: %v\nafter:  %v\n%s%s", args, before, after, got.stdout, got.stderr)
	}
	return got
}

// holds checks the content of files.
func (u *user) holds(want files) {
	u.Helper()
	for name, content := range want {
		if got := u.read(name); got != content {
			u.Errorf("%s holds %q, want %q", name, got, content)
		}
	}
}

// lists checks the names in a folder.
func (u *user) lists(folder string, want ...string) {
	u.Helper()
	entries, err := os.ReadDir(filepath.Join(u.dir, folder))
	testkit.Must(u, err)
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	if !slices.Equal(names, want) {
		u.Errorf("%s has %q, want %q", folder, names, want)
	}
}

// verifyReport is the JSON of `judge verify`, as a user's script would declare it.
type verifyReport struct {
	Format   int
	OK       bool
	Problems []struct {
		ID       string
		OK       bool
		Findings []struct {
			Severity, File, Message string
			Line                    int
		}
	}
}

// findings returns each as "severity file:line: message".
func (r verifyReport) findings() (lines []string) {
	for _, p := range r.Problems {
		for _, f := range p.Findings {
			lines = append(lines, fmt.Sprintf("%s %s:%d: %s", f.Severity, f.File, f.Line, f.Message))
		}
	}
	return lines
}

// finds verifies the set, and checks that its findings start as wanted, in order.
func (u *user) finds(code int, want ...string) {
	u.Helper()
	var report verifyReport
	got := u.changesNothing("verify", "--format=json")
	got.wants(code).decode(&report)
	if found := report.findings(); !slices.EqualFunc(found, want, strings.HasPrefix) || report.OK != (code == 0) {
		u.Errorf("ok is %t, with the findings\n%s\nwant\n%s", report.OK, strings.Join(found, "\n"), strings.Join(want, "\n"))
	}
}
