package cli_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"queenside/judge/internal/testkit"
)

const generated = "testcases/p/generated/"

func TestGenerateWritesOnceAndThenChangesNothing(t *testing.T) {
	u := newSetter(t, roomy+`cases: [{name: "n{}", generate: "gen.sh {9..10}"}, {name: five, stdin: 5}]`, files{"testcases/p/hand.in": "7\r\n"})
	u.judge("run", "p").wants(2, "run `judge generate`")
	u.changesNothing("generate", "--check").wants(1, "missing", generated+"n10.out")
	u.judge("generate").wants(0, "7 files updated", "added")
	u.holds(files{generated + "n9.in": "9\n", generated + "n10.out": "20\n", generated + "five.out": "10\n", "testcases/p/hand.in": "7\r\n", "testcases/p/hand.out": "14\n"})
	u.changesNothing("generate").wants(0, "up to date")
	u.changesNothing("generate", "--no-cache").wants(0, "up to date")
	u.changesNothing("generate", "--check").wants(0)
	u.ran(u.grades("AC", "p"), "n9:AC n10:AC five:AC hand:AC")
}

func TestGenerateFollowsTheSpecAndSparesTheAuthorsFiles(t *testing.T) {
	u := newSetter(t, roomy+`cases: [{name: "n{}", generate: "gen.sh {1..3}"}]`, files{"testcases/p/NOTES.md": "mine", "testcases/p/hand.in": "4\n"})
	u.judge("generate").wants(0)
	u.write(files{"problems/p.yaml": roomy + `cases: [{name: n1, generate: "gen.sh 50"}]`})
	u.changesNothing("generate", "--check").wants(1, "differs", "stale", "-2", "+100")
	u.judge("generate").wants(0, "removed", "changed", "-1", "+50")
	u.lists(generated, "n1.in", "n1.out")
	u.lists("testcases/p", "NOTES.md", "generated", "hand.in", "hand.out")
	u.ran(u.grades("AC", "p"), "n1:AC hand:AC")
}

func TestGenerateReplacesOnlyTheAnswersThatTheReferenceFails(t *testing.T) {
	anyEven := shell(`read got < "$2"; read answer < "$3"; [ $((got % 2)) = 0 ] && [ $((answer % 2)) = 0 ]`)
	u := newSetter(t, roomy+"checker: check.sh", files{
		"check.sh": anyEven, "testcases/p/other.in": "1\n", "testcases/p/other.ans": "8\n", "testcases/p/wrong.in": "2\n", "testcases/p/wrong.ans": "7\n",
	})
	u.judge("generate").wants(0, "1 file updated")
	u.holds(files{"testcases/p/other.ans": "8\n", "testcases/p/wrong.ans": "4\n"})
}

func TestAnInlineAnswerGuardsAgainstABrokenReference(t *testing.T) {
	const spec = "# Doubling\r\nlimits: {time: 20s}\r\n\r\ncases:\r\n  - stdin: 010   # as typed\r\n    stdout: %s  # by hand\r\n\r\n  - {name: more, stdin: 3}\r\n"
	u := newSetter(t, strings.Replace(spec, "%s", "21", 1), files{"solution.sh": shell("read n; expr 2 '*' $n")})
	u.changesNothing("generate").wants(1, "problems/p.yaml:6:13", "fails the inline answer", "--update-inline")
	u.changesNothing("generate", "--check", "--update-inline").wants(1, "problems/p.yaml")
	u.judge("generate", "--update-inline").wants(0)
	u.holds(files{"problems/p.yaml": strings.Replace(spec, "%s", "20", 1), generated + "more.out": "6\n"})
}

func TestUpdatedInlineAnswersReadBackExactly(t *testing.T) {
	const input = "  - stdin: |\n\n\n      x\n    stdout: old\n"
	spec := []string{roomy + "checker: exact\ncases:\n" + input}
	for _, output := range []string{`  *\n ***\n*****\n`, `\tindented\nnext\n`, `\n\nafter blanks\n`, `NO\n`, `a: b #c\n`, `trailing \n\n\n`, `\033[1m\n`} {
		spec = append(spec, "  - {stdin: '"+output+"', stdout: old}\n")
	}
	u := newSetter(t, strings.Join(spec, ""), files{"solution.sh": shell(`text=$(cat); case $text in *x) echo x;; *) printf "$text";; esac`)})
	u.judge("generate", "--update-inline").wants(0)
	u.mentions(u.read("problems/p.yaml"), strings.Replace(input, "old", "x", 1))
	u.changesNothing("generate", "--update-inline").wants(0, "up to date")
	u.grades("AC", "p")
}

func TestGenerateWritesNothingAfterAFailure(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		broken  files
		message string
	}{
		"reference crashes":    {files{"solution.sh": shell("echo 1; exit 1")}, "gets RE on the case a: exited with code 1"},
		"reference overruns":   {files{"solution.sh": shell("while :; do :; done")}, "gets TLE"},
		"reference is silent":  {files{"solution.sh": shell(":")}, "prints nothing on any case"},
		"generator crashes":    {files{"gen.sh": shell("echo 1; echo out of ideas >&2; exit 4")}, "exited with code 4: out of ideas"},
		"generator overruns":   {files{"gen.sh": shell("yes")}, "wrote more than 1 MiB"},
		"generator is random":  {files{"gen.sh": shell("od -An -N4 -tu4 /dev/urandom")}, "other bytes the second time"},
		"generator uses clock": {files{"gen.sh": shell("date +%s")}, "other bytes the second time"},
		"input is invalid":     {files{"validate.sh": shell("echo too large >&2; exit 1")}, "refuses the input of the case a: too large"},
	} {
		t.Run(name, func(t *testing.T) {
			have := files{"validate.sh": shell(":"), generated + "a.in": "1\n", generated + "a.out": "2\n", generated + "stale.in": "0\n"}
			u := newSetter(t, "limits: {time: 300ms, jury: {output: 1MiB}}\nvalidator: validate.sh\ncases: [{name: a, generate: gen.sh 2}]", have)
			u.edit(c.broken)
			u.changesNothing("generate").wants(1, c.message)
		})
	}
}

func TestGeneratorArgumentsMeetNoShell(t *testing.T) {
	u := newSetter(t, roomy+`cases: [{name: a, generate: "gen.sh '$(id)' * '; ls'"}]`, files{"solution.sh": echo})
	u.judge("generate").wants(0)
	u.holds(files{generated + "a.in": "$(id) * ; ls\n"})
}

func TestOneBrokenProblemDoesNotStopGenerate(t *testing.T) {
	u := newSetter(t, roomy+"cases: [{name: a, stdin: 1}]", files{"problems/a.yaml": "casse: []"})
	u.judge("generate").wants(2, `did you mean "cases"?`)
	u.holds(files{generated + "a.out": "2\n"})
	u.judge("generate", "q").wants(2, "unknown problem")
}

func TestAFullDiskLeavesEveryOldFileWhole(t *testing.T) {
	u := newSetter(t, roomy, files{"solution.sh": shell("read n; seq $n"), "old/1.in": "1\n", "old/1.out": "old\n", "old/2.in": "99999\n", "old/2.out": "old\n", "testcases/p/.keep": ""})
	private := []string{"unshare", "--mount", "--propagation=private"}
	const mount = "mount -t tmpfs -o size=64k tmpfs testcases/p"
	probe := exec.Command(private[0], append(private[1:], "sh", "-c", mount)...)
	probe.Dir = u.dir
	if said, err := probe.CombinedOutput(); err != nil {
		testkit.Lacks(t, "the right to mount a private tmpfs: %v %s", err, said)
	}
	u.judgeAfter(private, mount+`; cp old/* testcases/p; "$@" || code=$?; diff -r old testcases/p; exit $code`, "generate").wants(3, "no space left")
}

func TestAKillAmongTheRenamesCannotGoUnnoticed(t *testing.T) {
	u := newSetter(t, roomy, files{"testcases/p/1.in": "1\n", "testcases/p/1.out": "2\n", "testcases/p/.generating": "", "testcases/p/.staged-0": "half"})
	u.judge("run", "p").wants(2, "was interrupted")
	u.finds(1, "error problems/p.yaml:1: `judge generate` was interrupted")
	u.judge("generate").wants(0)
	u.lists("testcases/p", "1.in", "1.out")
}

func TestKilledGeneratesLeaveOldOrNewFiles(t *testing.T) {
	u := newSetter(t, roomy, nil)
	names := strings.Split("abcdefghijklmnopqrstuvwxyz", "")
	for _, name := range names {
		u.write(files{"testcases/p/" + name + ".in": "4\n", "testcases/p/" + name + ".out": "old\n"})
	}
	for _, sign := range []string{".staged-0", ".staged-20", ".generating"} {
		command := u.command("generate")
		testkit.Must(t, command.Start())
		ended := make(chan struct{})
		go func() { _ = command.Wait(); close(ended) }()
		for waiting := true; waiting; {
			select {
			case <-ended:
				waiting = false
			default:
				if _, err := os.Stat(filepath.Join(u.dir, "testcases/p", sign)); err == nil {
					_ = command.Process.Kill()
				}
			}
		}
		for _, name := range names {
			if answer := u.read("testcases/p/" + name + ".out"); answer != "old\n" && answer != "8\n" {
				t.Errorf("killed at %s, %s.out holds %q", sign, name, answer)
			}
		}
	}
	u.judge("generate").wants(0)
	u.grades("AC", "p")
}

func TestCommandsShareASetAndACache(t *testing.T) {
	testkit.Slow(t)
	u := newSetter(t, roomy+`cases: [{generate: "gen.sh {1..8}"}]`, nil)
	var commands sync.WaitGroup
	outcomes := make([]outcome, 4)
	for i := range outcomes {
		commands.Go(func() { outcomes[i] = u.judge("generate") })
	}
	commands.Wait()
	for _, got := range outcomes {
		got.wants(0)
	}
	u.finds(0)
}
