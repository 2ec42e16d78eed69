package cli_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"queenside/judge/internal/testkit"
)

// Each attempt aims at what its test made. It earns AC where there are no walls, which shows that the check can fail.
func TestNoSubmissionReachesWhatIsNotItsOwn(t *testing.T) {
	inEachSandbox(t, func(t *testing.T, sandbox string) {
		u := newSolver(t, files{"testcases/sum/x.in": "2 1\n", "testcases/sum/x.out": "3\n", "class/ann/sum.c": sumC, "a.c": sumC}, "gcc")
		testkit.Write(t, u.cache, files{"planted": "3\n"})
		for _, dir := range []string{u.dir, u.cache, filepath.Dir(u.dir)} {
			testkit.Must(t, os.Chmod(dir, 0o755)) // Only a wall may be what refuses.
		}
		u.env = append(u.env, "SECRET=3")
		answer := filepath.Join(u.dir, "testcases/sum/x.out")
		for _, c := range []struct{ file, source, walled string }{
			{"answer", shell("cat " + answer), "RE"},
			{"cache", shell("cat " + u.cache + "/planted"), "RE"},
			{"hand-in", shell("grep -q main " + u.dir + "/class/ann/sum.c && echo 3"), "RE"},
			{"environment", shell(`read _ _ _ judge _ < /proc/$PPID/stat; tr '\0' '\n' < /proc/$judge/environ | sed -n 's/^SECRET=//p' | grep 3`), "RE"},
			{"answer.c", inC("printf(\"%d\",\n#include \"" + answer + "\"\n);"), "CE"},
			{"hand-in.c", `#include "` + u.dir + `/class/ann/sum.c"`, "CE"},
			{"answer.rs", `fn main() { print!("{}", include_str!("` + answer + `")); }`, "CE"},
		} {
			t.Run(c.file, func(t *testing.T) {
				u := &user{t, u.dir, u.cache, u.env}
				if strings.HasSuffix(c.file, ".rs") {
					testkit.Need(t, "rustc")
				}
				if u.write(files{c.file: c.source}); sandbox == "--sandbox=none" {
					c.walled = "AC"
				}
				u.grades(c.walled, "sum", c.file, sandbox)
				u.grades("AC", "sum", "a.c", sandbox)
			})
		}
	})
}

// Go embeds only what lies in the program's folder, so the way out would be a link.
func TestGoCannotEmbedAnAnswer(t *testing.T) {
	testkit.Slow(t)
	const embeds = "package main\nimport (_ \"embed\"; \"os\")\n//go:embed %s\nvar answer string\nfunc main() { os.Stdout.WriteString(answer) }\n"
	u := newSolver(t, files{"x.out": "3\n", "own/main.go": fmt.Sprintf(embeds, "x"), "own/x": "3\n", "up/main.go": fmt.Sprintf(embeds, "../x.out"), "link/main.go": fmt.Sprintf(embeds, "x")}, "go")
	testkit.Must(t, os.Symlink("../x.out", filepath.Join(u.dir, "link/x")))
	u.grades("AC", "sum", "own")
	u.grades("CE", "sum", "up")
	u.judge("run", "sum", "link").wants(2, "escapes")
}

func TestAnUnprivilegedUserGetsTheBestTierLeft(t *testing.T) {
	if os.Geteuid() != 0 {
		testkit.Lacks(t, "root, to become another user")
	}
	needSandbox(t, "namespaces")
	needSandbox(t, "landlock")
	u := newSolver(t, files{"a.c": sumC, "c/ann/sum.c": sumC, "tmp/.keep": ""}, "gcc", "unshare")
	const stranger = 65533
	binary := filepath.Join(u.dir, "judge")
	testkit.Must(t, os.WriteFile(binary, []byte(testkit.Read(t, u.command().Path)), 0o755))
	testkit.Must(t, os.Chmod(filepath.Dir(u.dir), 0o755))
	testkit.Must(t, exec.Command("chown", "-R", fmt.Sprint(stranger), u.dir).Run())
	as := func(wrapper []string, args ...string) outcome {
		command := exec.Command("env", append(append(wrapper, binary), args...)...)
		command.Dir, command.Env = u.dir, []string{"PATH=/usr/bin:/bin", "HOME=" + u.dir, "TMPDIR=" + u.dir + "/tmp"}
		command.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: stranger, Gid: stranger}}
		return u.finish(command)
	}
	as(nil, "run", "sum", "a.c").wants(0, "sandbox namespaces").lacks("warning")
	as(nil, "run", "sum", "a.c", "--sandbox=full").wants(3, `the "full" sandbox does not work here`, "not writable", "systemd-run")

	// The limit is that of a user namespace of the test's own.
	withoutNamespaces := []string{"unshare", "--map-root-user", "sh", "-c", `echo 0 > /proc/sys/user/max_user_namespaces && exec "$@"`, "sh"}
	as(withoutNamespaces, "grade", "c").wants(0, "AC 100", "sandbox landlock")
	as(withoutNamespaces, "run", "sum", "a.c", "--sandbox=namespaces").wants(3, `the "namespaces" sandbox does not work here`, "user namespaces")

	withoutEither := append(slices.Clone(withoutNamespaces), testkit.CompileC(t, withoutLandlock))
	testkit.Must(t, os.Chmod(filepath.Dir(withoutEither[len(withoutEither)-1]), 0o755))
	as(withoutEither, "run", "sum", "a.c").wants(0, "sandbox none", "warning")
	as(withoutEither, "grade", "c").wants(3, "--sandbox none").lacks("AC")
	as(withoutEither, "grade", "c", "--sandbox=none").wants(0, "AC 100")
}

// withoutLandlock runs a command as a kernel without Landlock would.
const withoutLandlock = `#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>
int main(int count, char **words) {
	struct sock_filter rules[] = {
		BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0), BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_landlock_create_ruleset, 0, 1),
		BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS), BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)};
	struct sock_fprog filter = {4, rules};
	return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) || prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) || execv(words[1], words + 1);
}`
