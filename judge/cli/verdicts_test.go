package cli_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestHowARunEndsDecidesItsVerdict(t *testing.T) {
	inEachSandbox(t, func(t *testing.T, sandbox string) {
		newSolver(t, nil).tries("limits: {time: 20s, output: 2MiB}", []trial{
			{"debug line", "echo 3; echo debug >&2", "3", "AC", ""},
			{"long stderr", "head -c 5000000 /dev/zero >&2; echo 3", "3", "AC", ""},
			{"long stdout", "seq 200000 | tr -c '\\n' ' '; echo 3", "3", "AC", ""},
			{"short after long", "echo 4", "4", "AC", ""},
			{"leaves a file", "echo old > note; echo 3", "3", "AC", ""},
			{"finds no file", "ls -A; echo 3", "3", "AC", ""},
			{"reopens stdout", "echo 1 > /dev/stdout; echo 2 > /dev/stdout", "1 2", "AC", ""},
			{"at the cap", "head -c 2097151 /dev/zero | tr '\\0' ' '; printf 3", "3", "AC", ""},
			{"past the cap", "head -c 2097152 /dev/zero | tr '\\0' ' '; printf 3", "3", "OLE", "2 MiB"},
			{"floods", "yes", "3", "OLE", ""},
			{"ignores write errors", "trap '' PIPE XFSZ; while :; do printf '%9999s' x; done", "3", "OLE", ""},
			{"silent", "true", "3", "WA", "empty"},
			{"answers on stderr", "echo 3 >&2", "3", "WA", ""},
			{"not UTF-8", `printf '\377'`, "3", "WA", `\xff`},
			{"NUL after the answer", `printf '3\0'`, "3", "WA", ""},
			{"right but fails", "echo 3; exit 7", "3", "RE", "code 7"},
			{"exits like a kill", "exit 137", "3", "RE", "code 137"},
			{"kills itself", "kill -KILL $$", "3", "RE", "SIGKILL"},
			{"fakes a timeout", "kill -XCPU $$", "3", "RE", "SIGXCPU"},
			{"aborts", "kill -ABRT $$", "3", "RE", "aborted"},
			{"divides by zero", "kill -FPE $$", "3", "RE", "division by zero"},
			{"after all that", "echo 3", "3", "AC", ""},
		}, "obey", sandbox, "-j1")
	})
}

func TestAProgramNeedNotReadItsInput(t *testing.T) {
	inEachSandbox(t, func(t *testing.T, sandbox string) {
		big := strings.Repeat("1234567\n", 1<<19)
		u := newSolver(t, files{"problems/big.yaml": roomy, "testcases/big/1.in": big, "testcases/big/1.out": big, "deaf": "#!/bin/sh\nyes 1234567 | head -n 524288\n"})
		u.grades("AC", "big", "deaf", sandbox)
		u.grades("AC", "big", "echo", sandbox)
	})
}

func TestComparing(t *testing.T) {
	u := newSolver(t, nil)
	for checker, trials := range map[string][]trial{
		"tokens": {
			{"spacing", " 7\t8 \r\n\n", "7\n8", "AC", ""}, {"glued", "78", "7 8", "WA", "expected 7, got 78"},
			{"extra", "7 8", "7", "WA", ""}, {"short", "7", "7 8", "WA", ""}, {"case", "yes", "YES", "WA", ""}, {"zero", "07", "7", "WA", ""},
		},
		"lines": {{"ends", "7 8  \n\n", "7 8", "AC", ""}, {"inside", "7  8", "7 8", "WA", "whitespace"}},
		"exact": {{"same", "7 8", "7 8", "AC", ""}, {"end", "7 8 ", "7 8", "WA", "whitespace"}},
		"{tolerance: 1e-6}": {
			{"edge", "0.250001", "0.25", "AC", ""}, {"beyond", "0.2500011", "0.25", "WA", ""}, {"nan", "nan", "0.25", "WA", ""},
			{"inf", "inf", "inf", "AC", ""}, {"finite", "1e308", "inf", "WA", ""}, {"negated", "-inf", "inf", "WA", ""},
			{"integer", "5000000001", "5000000000", "AC", ""},
		},
		"{relative: 1e-6, exact_integers: true}": {{"integer", "5000000001 0.5", "5000000000 0.5", "WA", ""}, {"real", "5 0.5000001", "5 0.5", "AC", ""}},
	} {
		u.tries(roomy+"checker: "+checker, trials, "echo")
	}
}

func TestTextIsWhatWasTypedOrSaved(t *testing.T) {
	u := newSolver(t, files{
		"problems/text.yaml": "\ufeff" + strings.ReplaceAll(roomy+`checker: exact
cases:
  - {name: octal, stdin: 007, stdout: "007"}
  - {name: float, stdin: "2e5", stdout: 2e5}
  - {name: zeros, stdin: 2.50, stdout: "2.50"}
  - {name: no, stdin: "NO", stdout: NO}
  - {name: nothing, stdin: "null", stdout: null}
`, "\n", "\r\n"),
		"testcases/text/crlf-in.in": "a\r\nb\r\n", "testcases/text/crlf-in.out": "a\nb\n",
		"testcases/text/crlf-out.in": "a\n", "testcases/text/crlf-out.ans": "\ufeffa\r\n",
		"testcases/text/utf16.in": "a\n", "testcases/text/utf16.out": "\xff\xfea\x00\r\x00\n\x00",
		"problems/raw.yaml":  roomy + "binary: true\nchecker: exact",
		"testcases/raw/1.in": "a\r\n", "testcases/raw/1.out": "a\n", "testcases/raw/2.in": "\xff\x00\r", "testcases/raw/2.out": "\xff\x00\r",
	})
	u.ran(u.grades("AC", "text", "echo"), "octal:AC float:AC zeros:AC no:AC nothing:AC crlf-in:AC crlf-out:AC utf16:AC")
	u.ran(u.grades("WA", "raw", "echo"), "1:WA 2:AC")
}

func TestIncompleteProblemsAreNeverAccepted(t *testing.T) {
	u := newSolver(t, files{
		"problems/empty.yaml": roomy, "problems/no-input.yaml": sumSpec, "testcases/no-input/lost.out": "3",
		"problems/no-answer.yaml": sumSpec, "testcases/no-answer/lost.in": "3",
		"problems/typos.yaml": "limits:\n  timr: 1s\n  memory: 256\ncases: [{stdin: 1, stdout: 1}]\n",
	})
	u.judge("run", "empty", "echo").wants(2, "no cases")
	u.judge("run", "no-input", "echo").wants(2, "lost.out")
	u.judge("run", "no-answer", "echo").wants(2, "lost.in")
	u.judge("run", "typos", "echo").wants(2, "typos.yaml:2:3", `"time"`, "typos.yaml:3:11")
}

func TestFileIO(t *testing.T) {
	inEachSandbox(t, func(t *testing.T, sandbox string) {
		u := newSolver(t, files{"obey": "#!/bin/sh\n. ./q.in\n", "answer": "3"})
		const spaces = "head -c %s /dev/zero | tr '\\0' ' ' > q.out; echo 3 >> q.out"
		u.tries("limits: {time: 20s, memory: 8MiB, output: 32MiB}\nio: {input: q.in, output: q.out}", []trial{
			{"written", "echo 3 > q.out; echo chatter", "3", "AC", ""},
			{"not written", "echo 3", "3", "WA", "q.out was not written"},
			{"not written, nothing expected", "true", "", "WA", "q.out was not written"},
			{"stdin is empty", "cat > q.out", "", "AC", ""},
			{"a pipe", "mkfifo q.out", "3", "WA", "q.out"},
			{"a folder", "mkdir q.out", "3", "WA", "q.out"},
			{"a link to the answer", "ln -s '" + u.dir + "/answer' q.out", "3", "WA", "q.out"},
			{"larger than memory", fmt.Sprintf(spaces, "30000000"), "3", "AC", ""},
			{"oversized", fmt.Sprintf(spaces, "40000000"), "3", "OLE", ""},
			{"endless", "exec yes > q.out", "3", "OLE", ""},
			{"crashes", "echo 3 > q.out; exit 1", "3", "RE", ""},
		}, "obey", sandbox)
	})
}
