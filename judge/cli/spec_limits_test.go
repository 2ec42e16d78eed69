package cli_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"queenside/judge/internal/testkit"
)

// numbered joins a pattern, filled with each number below count.
func numbered(pattern string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, pattern, i)
	}
	return text.String()
}

func TestASpecPastALimitIsRefused(t *testing.T) {
	t.Parallel()
	const oneCase = "cases: [{stdin: 1, stdout: 2}]\n"
	for name, c := range map[string]struct{ spec, want string }{
		"marks":           {"cases: [" + strings.Repeat("1,", 2_000_000) + "]", "more than 300000 colons"},
		"depth":           {"cases: " + strings.Repeat("[", 200_000), "nested more than 100 deep"},
		"aliases":         {"a: &a [" + strings.Repeat("1,", 1000) + "]\nb: [" + strings.Repeat("*a,", 1001) + "]", "more than 1000000 values"},
		"keys":            {"{" + numbered("k%d,", 10_001) + "}", "more than 10000 keys"},
		"entries":         {"cases: [" + strings.Repeat("a,", 100_001) + "]", "more than 100000 cases"},
		"braces":          {"cases: [{generate: 'g {1..1000} {1..1000} {1..1000}'}]", "the braces make more than 100000 cases"},
		"many braces":     {"cases:\n" + strings.Repeat("- generate: g {1..99999}\n", 3000), "more than 100000 cases"},
		"long commands":   {"cases:\n- generate: g {1..99999} " + strings.Repeat("a ", 20_000), "longer than 4 MiB"},
		"random cases":    {"input: [{n: 1..5}]\ncases:\n" + strings.Repeat("- random: 100000\n", 3000), "more than 100000 cases"},
		"groups":          {"groups: [" + numbered("{name: g%d, points: 1},", 1001) + "]", "more than 1000 groups"},
		"solutions":       {oneCase + "solutions: [" + strings.Repeat("a,", 1001) + "]", "more than 1000 solutions"},
		"validators":      {oneCase + "validator: [" + strings.Repeat("a,", 101) + "]", "more than 100 validators"},
		"declared values": {oneCase + "input: [{" + numbered("a%d: 1..5,", 10_000) + "}]", "more than 1000 values"},
		"choices":         {oneCase + "input: [{a: {one_of: [" + numbered("a%d,", 1001) + "]}}]", "more than 1000 choices"},
		"characters":      {oneCase + "input: [{a: {length: 1, chars: " + strings.Repeat("a-z", 100_000) + "}}]", "more than 1000 characters"},
		"expression":      {oneCase + "input: [{a: 1.." + strings.Repeat("(", 100_000) + "}]", "at most 200 parts"},
		"wheres": {
			"input: [{repeat: 0, lines: [{" + numbered("a%d: 1..5,", 200) + "}]}]\ncases:\n" + strings.Repeat("- random: {where: {a1: 1}}\n", 1000),
			`the uses of "where" are more than 20000`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			newUser(t, files{"problems/p.yaml": c.spec}).refuses([]string{"generate"}, c.want)
		})
	}
}

func TestAFileOfAProblemPastItsSizeIsRefusedUnread(t *testing.T) {
	t.Parallel()
	for name, want := range map[string]string{
		"problems/p.yaml": "larger than 4 MiB", "problems/p.md": "larger than 16 MiB",
		"testcases/p/1.in": "larger than 16 GiB", "reference/p/solution.sh": "256 MiB",
	} {
		u := newUser(t, files{"problems/p.yaml": "title: P", "problems/p.md": "", "testcases/p/1.in": "", "testcases/p/1.out": "", "reference/p/solution.sh": ""})
		testkit.Must(t, os.Truncate(filepath.Join(u.dir, name), 17<<30))
		u.refuses([]string{"generate"}, name, want).lacks("link")
	}
}

func TestANewerFormatIsRefusedByEveryCommand(t *testing.T) {
	u := newSetter(t, "novelty: 1\ncases: [{stdin: 1, stdout: 5}]\nformat: 2\n", files{
		generated + "old.in": "1\n", "class/ann/p.sh": doubler, "./contest.yaml": "title: T\nrules: practice\nproblems: [p]\n",
	})
	const refusal = "problems/p.yaml:3:9: format 2 is newer than this judge, which reads format 1"
	for _, command := range []string{
		"generate", "generate --update-inline", "generate --check", "run p", "run problems/p.yaml", "show p", "list", "grade class",
		"stress p class/ann/p.sh --save x", "mutate p --save", "export p --to kattis --out out", "serve contest.yaml --listen 127.0.0.1:0 --data " + t.TempDir(),
	} {
		u.changesNothing(strings.Fields(command)...).wants(2, refusal).lacks("novelty")
	}
	u.changesNothing("verify").wants(1, refusal).lacks("novelty")
}

func TestASetterIsToldTheNextStep(t *testing.T) {
	u := newSetter(t, roomy+"input: [{n: 1..50}]\nsolutions: [{program: wrong.sh, expect: WA}]\ncases: [{stdin: 1, stdout: 2}]", files{"wrong.sh": shell("echo 2")})
	u.judge("verify").wants(1, "no case catches it; `judge stress p reference/p/wrong.sh --save NAME` looks for one")
	u.judge("stress", "p", "wrong.sh").wants(2, "did you mean reference/p/wrong.sh?")
	u.write(files{"problems/q.yaml.txt": "cases: [{stdin: 1, stdout: 2}]"})
	u.judge("run", "q").wants(2, "rename it to problems/q.yaml")
}
