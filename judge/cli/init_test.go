package cli_test

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"

	"queenside/judge/internal/testkit"
)

// holdsOnly checks the paths of all files and folders beneath dir.
func holdsOnly(t *testing.T, dir string, want ...string) {
	t.Helper()
	var got []string
	testkit.Must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, err error) error {
		got = append(got, name)
		return err
	}))
	if !slices.Equal(got[1:], want) {
		t.Errorf("the folder holds %q, want %q", got[1:], want)
	}
}

// shell runs a script as GitHub Actions does, and without the user's own Git settings.
func (u *user) shell(script string, env ...string) outcome {
	u.Helper()
	testkit.Need(u, "bash", "git")
	command := exec.Command("bash", "-e", "-c", script)
	command.Dir = u.dir
	command.Env = slices.Concat(os.Environ(), []string{"GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_CONFIG_NOSYSTEM=1"}, env)
	return u.finish(command)
}

const commitEverything = "git init -q; git add .; git -c user.name=a -c user.email=a@example.com commit -qm a\n"

func TestInitMakesAnEmptySet(t *testing.T) {
	u := newUser(t, nil)
	u.judge("init", "deep/my set").wants(0, "made  deep/my set/problems/.gitkeep", "cd 'deep/my set' && judge new ID", "JUDGE_GIT_URL").lacks("kept")
	u.judge("verify", "--strict", "--root", "deep/my set").wants(0, "has no problems yet")
	u.judge("init", "--root", "other").wants(0, "made  other/problems/.gitkeep")
	u.judge("init", "a", "--root", "b").wants(2, "give one of them")
	u.judge("init", "a", "b").wants(2, "usage: judge init [DIR]")
}

func TestInitKeepsWhatIsThere(t *testing.T) {
	have := files{".github/workflows/judge.yml": "mine", "README.md": "mine", "problems/notes.txt": "mine"}
	u := newUser(t, have)
	u.judge("init").wants(0, "kept  .github/workflows/judge.yml", "made  testcases/.gitattributes").lacks("JUDGE_GIT_URL")
	var again struct {
		Format     int
		Root       string
		Made, Kept []string
	}
	u.judge("init", "--format", "json").wants(0, `"made": []`).decode(&again)
	if again.Format != 1 || again.Root != u.dir || !slices.Contains(again.Kept, "problems/.gitkeep") {
		t.Errorf("the second time, got %+v", again)
	}
	for name, content := range have {
		if u.read(name) != content {
			t.Errorf("%s was changed", name)
		}
	}
}

func TestInitLeavesNothingWhenItFails(t *testing.T) {
	u := newUser(t, files{"testcases": "mine"})
	u.judge("init").wants(2, "testcases is in the way")
	u.judge("init", "testcases/set").wants(2, "testcases is in the way")
	holdsOnly(t, u.dir, "testcases")

	u, outside := newUser(t, nil), t.TempDir()
	testkit.Must(t, os.Symlink(outside, filepath.Join(u.dir, "reference")))
	u.judge("init").wants(2, "reference is a link that leaves the set")
	holdsOnly(t, u.dir, "reference")
	holdsOnly(t, outside)
}

func TestInitSetSurvivesGit(t *testing.T) {
	const mixed = "1\r\n2\n"
	u := newUser(t, files{".gitattributes": "* text eol=crlf\n", ".gitignore": "*.out\n", "testcases/p/1.out": mixed})
	u.judge("init").wants(0)
	u.shell(commitEverything + "git clone -q -c core.autocrlf=true . copy; test -d copy/problems; test -d copy/reference").wants(0)
	if got := u.read("copy/testcases/p/1.out"); got != mixed {
		t.Errorf("the clone has %q, want %q", got, mixed)
	}
}

func TestInitWorkflowBuildsAndRunsTheJudge(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "go")
	u := newUser(t, nil)
	u.judge("init").wants(0)
	var workflow struct {
		Jobs map[string]struct{ Steps []struct{ Run string } }
	}
	testkit.Must(t, yaml.Unmarshal([]byte(u.read(".github/workflows/judge.yml")), &workflow))
	var steps []string
	for _, step := range workflow.Jobs["verify"].Steps {
		if step.Run != "" {
			steps = append(steps, "(\n"+step.Run+"\n)")
		}
	}
	script := strings.Join(steps, "\n")
	if strings.Contains(script, "${{") {
		t.Errorf("a value is pasted into shell code:\n%s", script)
	}

	const oddName = "source $(exit 1); 'x'"
	source := newUser(t, nil)
	source.dir = filepath.Join(source.dir, oddName)
	standIn := func(version string) files {
		return files{"go.mod": "module queenside\n", "cmd/judge/main.go": `package main
			import ("fmt"; "os")
			func main() { fmt.Println("` + version + `", os.Args[1:]) }`}
	}
	source.write(standIn("tagged"))
	source.shell(commitEverything + "git tag v1").wants(0)
	source.write(standIn("newest"))
	source.shell(commitEverything).wants(0)
	run := func(url, ref string) outcome {
		return u.shell(script, "RUNNER_TEMP="+t.TempDir(), "JUDGE_GIT_URL="+url, "JUDGE_GIT_REF="+ref)
	}
	run("", "").wants(1, "::error::The repository variable JUDGE_GIT_URL is not set")
	run(source.dir, "").wants(0, "newest [verify --strict --format github]")
	run(source.dir, "v1").wants(0, "tagged [verify")
}

func TestInitWorkflowPassesActionlint(t *testing.T) {
	testkit.Need(t, "actionlint")
	u := newUser(t, nil)
	u.judge("init").wants(0)
	u.types("actionlint .github/workflows/judge.yml").wants(0)
}
