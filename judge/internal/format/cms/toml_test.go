package cms_test

import (
	"fmt"
	"strings"
	"testing"

	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/clitest"
	"queenside/judge/internal/testkit/fixture"
)

const tomlLimits = "time_limit = 1.5\nmemory_limit = 64\n"

var inTOML = files{
	"task.toml": tomlLimits, "statement/t.input0.txt": "1\n", "gen/hard.txt": "2\n", "gen/GEN": "left over\n",
	"gen/generator.py": "", "gen/tree.py": "", "gen/validator.py": "", "sol/solution.c": "",
}

func loadTOML(t *testing.T, have files) (*problem.Problem, error) {
	t.Helper()
	return loadAt(testkit.Dir(t, testkit.Under("t", fixture.Merge(inTOML, have))))
}

func TestGenTOMLNumbersAndGroupsCasesAsTaskMakerDoes(t *testing.T) {
	p, err := loadTOML(t, files{"gen/gen.toml": `N = 9
P = 1e3
samples = 1
[subtask.zero]
score = 0
include = ["samples"]
[subtask.small]
N = 3
score = 40.5
repeat = 2
testcases = ["$N $#", { args = ["$P", "a b"], generator = "tree", repeat = 1, group_name = "trees" }]
copy = ["gen/hard.txt"]
[group.random]
testcases = ["$N $#"]
[subtask.mixed]
score = 9.5
include = ["trees", "random"]
validator_args = "$N $SUBTASK_NAME#"
[subtask.all]
score = 50
include = ["*"]
`})
	testkit.Must(t, err)
	var got []string
	for _, c := range p.Cases {
		line := c.Group + ":" + c.Name
		if c.Generator != nil && c.Repeats == "" {
			line += fmt.Sprintf("%.1s%q", c.Generator.Program.Files[0].Path, c.Generator.Args)
		}
		if c.Sample {
			line += "!"
		}
		got = append(got, line)
	}
	wantText(t, strings.Join(got, " "), `zero:000! small:002 small:003g["3" "3"] small:004g["3" "4"] `+
		`small:005t["1000" "a b"] mixed:001g["9" "1"] mixed:mixed/005 `+
		`all:all/000 all:all/001 all:all/002 all:all/003 all:all/004 all:all/005`)
	wantText(t, scoreOf(p, "1 0 1 1 1 1"), "40.5/100")
	wantText(t, fmt.Sprint(p.Limits.Time, p.IO, p.Validators[2].Args, len(p.Warnings)), "1.5s { } [9 mixed] 0")
}

func TestSubtasksKeepTheirOrderInEveryFormOfTOML(t *testing.T) {
	const body = `{ score = 50, testcases = ["1"] }`
	for _, text := range []string{
		"subtask = { z = " + body + ", a = " + body + " }",
		"[subtask]\nz = " + body + "\n'a' = " + body,
		"subtask.z.score = 50\nsubtask.a = " + body + "\n[[subtask.z.testcases]]\nargs = '1'",
	} {
		p, err := loadTOML(t, files{"gen/gen.toml": text})
		testkit.Must(t, err)
		wantText(t, p.Cases[0].Group+p.Cases[1].Group, "za")
	}
}

func TestOneSubtaskInTOMLScoresItsWorstCase(t *testing.T) {
	const one = "[subtask.a]\nscore = 100\ntestcases = ['1', '2']\nincludes = []"
	for settings, want := range map[string]string{"": "0/100", "score_type = 'sum'": "50/100"} {
		p, err := loadTOML(t, files{"gen/gen.toml": one, "task.toml": tomlLimits + settings})
		testkit.Must(t, err)
		wantText(t, scoreOf(p, "0 1"), want)
		if !strings.Contains(p.Warnings.Error(), `"subtask.a.includes" is taken for a constant`) {
			t.Errorf("got %v", p.Warnings)
		}
	}
}

func TestRefusalsOfTOML(t *testing.T) {
	const start = "[subtask.a]\nscore = 100\n"
	for text, want := range map[string]string{
		"":                                               "has no subtask",
		"\n[subtask":                                     "gen.toml:2:",
		"\x1b[1m" + start:                                "colour codes",
		"[subtask.a]\ntestcases = ['1']":                 "needs a score",
		start + "testcases = ['$M']":                     `"$M" has no value`,
		start + "testcases = [1]":                        `"subtask.a.testcases.0": expected a list`,
		start + "include = ['b']":                        `includes "b"`,
		start + "copy = ['../x']":                        "inside the package",
		"a = " + strings.Repeat("[", 1e5):                "not TOML",
		start + "generator = 'x'\ntestcases = ['1']":     "gen/x.*: is missing",
		"samples = 1\n" + start + "testcases = ['1']":    `no subtask includes the group "samples"`,
		start + "repeat = 60000\ntestcases = ['1', '2']": "more than 100000 cases",
	} {
		_, err := loadTOML(t, files{"gen/gen.toml": text})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %.300v, want %q", err, want)
		}
	}
}

func TestATaskInTOMLIsMadeAndVerified(t *testing.T) {
	testkit.Slow(t)
	const cases = "samples = 1\n[subtask.small]\nscore = 30\ninclude = ['samples']\n" +
		"[subtask.large]\nN = 70\nscore = 70\ninclude = ['*']\ntestcases = ['$N']\n"
	u := clitest.NewSolver(t, testkit.Under("t.v2", files{
		"task.toml": tomlLimits, "gen/gen.toml": cases, "statement/t.v2.input0.txt": "1\n",
		"gen/generator.sh": script + "echo $1\n",
		"gen/validator.sh": script + `read -r n <"$1"; [ -s gen.toml ] && [ $n -lt 100 ] && [ $2$n != small70 ]` + "\n",
		"sol/solution.sh":  script + "read -r n; echo $n\n",
		"sol/one.sh":       script + "# @check-accepted: small\n# @check-wrong-answer: large\necho 1\n",
	}))
	u.Judge("verify", "t.v2/task.toml", "--strict").Wants(0)
	u.WantsPoints("WA", "30/100 small:30 large:0", "./t.v2", "t.v2/sol/one.sh")

	u.Write(files{"t.v2/gen/gen.toml": strings.Replace(cases, "'samples'", "'large'", 1)})
	u.Judge("verify", "./t.v2").Wants(1, "validator.sh refuses the input of the case 001")
}
