package cli_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"queenside/judge/internal/testkit"
)

func userWithEmptySet(t *testing.T) *user { return newUser(t, files{"problems/.gitkeep": ""}) }

func TestNewProblemPassesAsItStands(t *testing.T) {
	testkit.Slow(t)
	for language, tool := range map[string]string{"python": "python3", "cpp": "g++", "go": "go"} {
		t.Run(language, func(t *testing.T) {
			if language != "python" {
				testkit.Slow(t)
			}
			testkit.Need(t, tool)
			u := newUser(t, nil)
			u.judge("init").wants(0)
			u.judge("new", "最大-1", "--language", language).wants(0, "made  problems/最大-1.yaml", "judge generate 最大-1 && judge verify 最大-1")
			u.judge("generate", "--check").wants(0)
			u.judge("verify", "--strict").wants(0, "wrong/starts-at-zero", "1 of 1")
			u.judge("show", "最大-1").wants(0, "Find the largest", "3 -1 7 7 2")

			if !testkit.Thorough() {
				return
			}
			spec := u.read("problems/最大-1.yaml")
			invalid := files{"zero": "1\n0\n", "short": "2\n1\n", "long": "1\n1 1\n", "padded": "1\n01\n", "large": "1\n1000001\n", "extra": "1\n1\n\n"}
			var refusals []string
			for name, input := range invalid {
				u.write(files{"testcases/最大-1/bad-" + name + ".in": input, "testcases/最大-1/bad-" + name + ".out": "1\n"})
				refusals = append(refusals, "bad-"+name+".in:1: the validator")
			}
			u.write(files{"problems/最大-1.yaml": spec + "  - {files: bad-*, group: positive}\n"})
			u.judge("verify").wants(1, refusals...)
		})
	}
}

func TestNewUsesAToolchainThatWorks(t *testing.T) {
	testkit.Need(t, "go")
	u, bin := userWithEmptySet(t), t.TempDir()
	u.env = append(u.env, "PATH="+bin)
	u.judge("new", "p").wants(3, "none works", "Python needs python3", "C++ needs g++", "Go needs go")
	u.judge("new", "p", "--language", "c++").wants(3, "C++ needs g++")
	u.judge("new", "p", "--language", "cobol").wants(2, `no template in the language "cobol"; choose from python, cpp, go`)
	holdsOnly(t, u.dir, "problems", "problems/.gitkeep")

	goTool, err := exec.LookPath("go")
	testkit.Must(t, err)
	testkit.Must(t, os.Symlink(goTool, filepath.Join(bin, "go")))
	// A version manager leaves such a stub for a Python that is not installed.
	testkit.Must(t, os.WriteFile(filepath.Join(bin, "python3"), []byte("#!/bin/sh\nexit 127\n"), 0o755))
	var made struct {
		Format       int
		ID, Language string
		Made         []string
	}
	u.judge("new", "p", "--format", "json").wants(0).decode(&made)
	if made.Format != 1 || made.ID != "p" || made.Language != "go" || !slices.Contains(made.Made, "reference/p/solution.go") {
		t.Errorf("got %+v, want a problem in Go", made)
	}
}

func TestNewRefusesUnsafeIDs(t *testing.T) {
	u := userWithEmptySet(t)
	for _, id := range []string{"", ".", "..", "../p", "a/b", `a\b`, ".p", "p.zh", "a b", "-p", "p\n", "p\x1b[2J", "\xff"} {
		u.judge("new", "--", id).wants(2, "cannot be a problem's id")
	}
	u.judge("new", strings.Repeat("p", 300)).wants(2, "choose a shorter one")
	u.judge("new", "Aux").wants(2, "names a device on Windows")
	u.judge("new").wants(2, "usage: judge new ID")
	holdsOnly(t, u.dir, "problems", "problems/.gitkeep")
}

func TestNewRefusesIDsInUse(t *testing.T) {
	u := newUser(t, files{"problems/a.yml": "", "problems/b.zh.md": "", "reference/c/x.py": "", "testcases/d/1.in": "", "problems/e\u0301.yaml": ""})
	for id, taken := range map[string]string{"a": "problems/a.yml", "b": "problems/b.zh.md", "c": "reference/c", "d": "testcases/d"} {
		u.judge("new", id).wants(2, taken+" already exists")
		u.judge("new", strings.ToUpper(id)).wants(2, taken, "only in letter case")
	}
	u.judge("new", "\u00e9").wants(2, "only in letter case or encoding")
}

func TestNewOutsideASet(t *testing.T) {
	u := newUser(t, nil)
	u.judge("new", "p").wants(2, "start one with `judge init`")
	u.judge("new", "p", "--root", "nowhere").wants(2, "nowhere is not a problem set")
	holdsOnly(t, u.dir)
}

func TestNewLeavesNothingWhenItFails(t *testing.T) {
	u := newUser(t, files{"problems/.gitkeep": "", "testcases": "mine"})
	u.judge("new", "p").wants(2, "testcases is in the way")
	holdsOnly(t, u.dir, "problems", "problems/.gitkeep", "testcases")
}
