package cms_test

import (
	"fmt"
	"strings"
	"testing"

	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/clitest"
	"queenside/judge/internal/testkit/fixture"
	"queenside/judge/internal/testkit/servetest"
)

// terry asks for the doubles of two numbers. Its checker finds the official solution by its own name.
var terry = files{
	"task.yaml":             "%YAML 1.2\n---\nname: t\ndescription: Doubles\nmax_score: 6\n",
	"managers/generator.sh": script + `[ "$2" = 0 ] && echo 0 $((70 + $1))` + "\n",
	"managers/validator.sh": script + `read -r a b; [ $# = 0 ] && [ "$a" = 0 ]` + "\n",
	"managers/solution.c": `#include <stdio.h>
int main(void) { int a, b; return scanf("%d %d", &a, &b) != 2 || printf("%d %d\n", 2 * a, 2 * b) < 0; }
`,
	"managers/checker.py": `import json, os, platform, subprocess, sys
solution = sys.argv[0].replace("checker", "solution")
assert solution.endswith(".%s.%s" % (platform.system().lower(), platform.machine()))
os.chmod(solution, 0o555)
wanted = subprocess.check_output([solution], stdin=open(sys.argv[1]), text=True).split()
got = open(sys.argv[2]).read().split() + ["", ""]
cases = [{"correct": a == b, "message": "not " + a} for a, b in zip(wanted, got)]
print(json.dumps({"score": sum(c["correct"] for c in cases) / 2, "feedback": {"cases": cases}}))
`,
	"solutions/solution.sh":  script + "read -r a b; echo $((2 * a)) $((2 * b))\n",
	"solutions/zero.sh":      script + "echo 0 0\n",
	"statement/statement.md": "[An example](example.txt)\n", "statement/example.txt": "1 2\n",
	"statement/notes.txt": "",
}

func TestTerry(t *testing.T) {
	testkit.Slow(t)
	u := clitest.NewSolver(t, testkit.Under("t", terry), "gcc", "python3")
	u.Judge("verify", "./t").Wants(0)
	u.WantsPoints("AC", "6/6", "./t", "t/solutions/solution.sh")
	u.WantsPoints("PC", "3/6", "./t", "t/solutions/zero.sh")
	u.Judge("run", "./t", "t/solutions/zero.sh").Wants(1, "1 of the 2 cases", "case 2 (not 142)", "case 2 (not 146)")
	u.Judge("import", "./t").Wants(2, "Terry's protocol")

	// A change to the official solution must not be met with an earlier verdict.
	u.Write(files{"t/managers/solution.c": strings.Replace(terry["managers/solution.c"], "2 * b", "3 * b", 1)})
	u.Judge("verify", "./t").Wants(1, "solution.sh")

	for printed, cause := range map[string]string{`{}`: "no JSON with a score", `{"score": 2}`: "the most is 1"} {
		u.Write(files{"t/managers/checker.py": "print('" + printed + "')\n"})
		u.Judge("run", "./t").Wants(3, cause)
	}
}

func TestTerryOnARemoteWorker(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "gcc")
	s := servetest.Serve(t, servetest.Running("ioi")+"languages: [python]\n", testkit.Under("tasks/t", terry),
		"--root=tasks", "--workers-listen=127.0.0.1:0", "--no-local-worker")
	token, ann, jury := s.AddAccount("w", "--role=worker").Token, s.Join("ann"), s.LogIn(s.Ready.Jury)
	id := ann.SubmitTo("t", "print(0, 0)")

	// The official solution is in C, so the job needs a worker that defines that language as the server does.
	other := clitest.NewUser(t, files{"theirs.yaml": "c: {flags: -O0}\n"})
	other.Env = append(other.Env, "JUDGE_LANGUAGES=theirs.yaml")
	s.StartWorker(other, token)
	jury.AwaitText("/jury", "No worker has C as")
	s.StartWorker(clitest.NewUser(t, nil), token)
	ann.AwaitVerdict(id, "PC")

	page := fmt.Sprint("/submissions/", id)
	jury.Get(page).Wants(200, "not 142")
	ann.Get(page).Wants(200).Lacks("not 142")
}

func TestTerrysSettingsAndAttachments(t *testing.T) {
	p := load(t, terry)
	wantText(t, p.Title+" "+p.Limits.Time.String(), "Doubles 20s")
	if len(p.Attachments) != 1 || p.Attachments[0].Path != "example.txt" {
		t.Errorf("the attachments are %v", p.Attachments)
	}

	for want, have := range map[string]files{
		"needs a max_score": fixture.Merge(terry, files{"task.yaml": "name: t"}),
		"has no checker":    {"task.yaml": "max_score: 1", "managers/generator.py": ""},
	} {
		if _, err := loadAt(testkit.Dir(t, have)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
