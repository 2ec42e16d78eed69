package cli_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"queenside/judge/internal/testkit"
)

// diary is a file in which programs, run without walls, note each of their runs.
type diary string

func (d diary) program(name, commands string) string {
	return shell(fmt.Sprintf("echo %s >> '%s'; %s", name, d, commands))
}

// reruns verifies, and checks which programs ran for that.
func (u *user) reruns(d diary, want string, flags ...string) {
	u.Helper()
	testkit.Must(u, os.WriteFile(string(d), nil, 0o600))
	u.judge(append([]string{"verify", "--strict", "--sandbox=none"}, flags...)...).wants(0)
	if got := strings.Join(slices.Sorted(strings.FieldsSeq(testkit.Read(u, string(d)))), " "); got != want {
		u.Errorf("%q ran, want %q", got, want)
	}
}

func TestVerifyRerunsOnlyWhatAnEditTouched(t *testing.T) {
	d := diary(filepath.Join(t.TempDir(), "diary"))
	const double, header = "read n; echo $((2 * n))", "validator: v.sh\nsolutions: [s.sh]\ncases:\n- {name: a, generate: gen.sh}\n"
	u := newSetter(t, roomy+header, files{
		"solution.sh": d.program("reference", double), "s.sh": d.program("s", double), "gen.sh": d.program("gen", "echo 1"),
		"v.sh": d.program("v", "grep -qx '[0-9]'"), generated + "a.in": "1\n", generated + "a.out": "2\n",
	})
	u.cache = t.TempDir() // It is cleared, so it must not share the other tests' toolchains.
	const everything = "gen gen reference s v v"
	u.reruns(d, everything)
	u.reruns(d, "")
	u.edit(files{"s.sh": d.program("s", double+" # edited")})
	u.reruns(d, "s")
	u.write(files{"problems/p.yaml": "title: Other\n" + roomy + header + "- {stdin: 2, stdout: 4}\n"})
	u.reruns(d, "reference s v")
	u.write(files{"problems/p.yaml": "limits: {time: 19s}\n" + header})
	u.reruns(d, "reference s")
	u.reruns(d, everything, "--no-cache")
	u.judge("cache", "clear").wants(0)
	u.reruns(d, everything)
}

func TestTheCacheHidesNoEdit(t *testing.T) {
	testkit.Need(t, "gcc")
	sound := files{
		"problems/p.yaml": roomy + "checker: c.sh\nsolutions: [s.c]\n", "testcases/p/a.in": "1\n", "testcases/p/a.out": "2\n", "./languages.yaml": "c: {flags: -O1}",
		"s.c": "#include <stdio.h>\n#include \"two.h\"\nint main(void) { printf(\"%d\\n\", TWO); }", "two.h": "#ifndef TWO\n#define TWO 2\n#endif",
		"c.sh": shell(`cmp -s "$2" "$3"`), "solution.sh": doubler,
	}
	u := newSetter(t, "", sound)
	for name, broken := range (files{
		"two.h": "#define TWO 3", "c.sh": shell("exit 1"), "testcases/p/a.in": "2\n", "testcases/p/a.out": "3\n", "./languages.yaml": "c: {flags: -DTWO=3}",
	}) {
		u.judge("verify").wants(0)
		u.edit(files{name: broken})
		u.judge("verify").wants(1)
		u.edit(sound)
	}
}

func TestASmallerTestSetIsJudgedAsItNowIs(t *testing.T) {
	u := newSetter(t, roomy, nil)
	for i := range 30 {
		u.write(files{fmt.Sprintf("testcases/p/%d.in", i): fmt.Sprintln(i), fmt.Sprintf("testcases/p/%d.out", i): fmt.Sprintln(2 * i)})
	}
	u.finds(0)
	testkit.Must(t, os.RemoveAll(filepath.Join(u.dir, "testcases/p")))
	u.write(files{"testcases/p/1.in": "5\n", "testcases/p/1.out": "10\n"})
	u.finds(0)
	u.ran(u.grades("AC", "p"), "1:AC")
}

func TestDamagedEntriesAreRebuilt(t *testing.T) {
	testkit.Need(t, "gcc")
	u := newSetter(t, roomy+"solutions: [s.c]\ncases: [{name: a, generate: gen.sh 1}]", files{"s.c": spinC("0")})
	u.judge("generate").wants(0)
	for _, damage := range []func(string) string{
		func(text string) string { return text[:len(text)/2] },
		func(text string) string {
			return strings.NewReplacer(`"AC"`, `"WA"`, "2\n", "3\n", "\x7fELF", "junk").Replace(text)
		},
	} {
		u.finds(0)
		testkit.Must(t, filepath.WalkDir(u.cache, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || !entry.Type().IsRegular() {
				return err
			}
			return os.WriteFile(path, []byte(damage(testkit.Read(t, path))), 0o600)
		}))
		u.finds(0)
		u.changesNothing("generate").wants(0)
	}
}

func TestTheCacheIsShownBoundedAndCleared(t *testing.T) {
	u := newSetter(t, roomy+`cases: [{generate: "gen.sh {1..40}"}]`, nil)
	u.cache = t.TempDir()
	size := func(args ...string) int {
		var report struct{ Bytes int }
		u.judge(append([]string{"cache", "--format=json"}, args...)...).wants(0).decode(&report)
		return report.Bytes
	}
	u.env = append(u.env, "JUDGE_CACHE_SIZE=64KiB")
	u.judge("generate").wants(0)
	if got := size(); got == 0 || got > 64<<10 {
		t.Errorf("the cache has %d bytes, under a bound of 64 KiB", got)
	}
	u.judge("cache").wants(0, u.cache, "of at most 64 KiB")
	if got := size("clear"); got != 0 {
		t.Errorf("the cleared cache has %d bytes", got)
	}
	u.judge("cache", "wipe").wants(2, "show|clear")
}
