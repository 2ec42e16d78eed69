package format_test

import (
	"strings"
	"testing"

	"queenside/judge/internal/engine/tasktype"
	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/clitest"
)

func hydroOutputs(config string) files {
	return with(bareFiles, files{"config.yaml": "type: submit_answer\n" + config})
}

func uojOutputs(more string) files {
	return with(uojFiles, files{"problem.conf": uojFiles["problem.conf"] + "submit_answer on\n" + more})
}

var (
	lemonOutputs = edited(lemonFiles, "mock.cdf", `"taskType": 0`, `"taskType": 1, "answerFileExtension": "ans"`)

	cmsOutputs = files{
		"task.yaml":        "name: p\ntitle: P\nn_input: 2\noutput_only: true\n",
		"input/input0.txt": "1\n", "output/output0.txt": "1\n", "input/input1.txt": "2\n", "output/output1.txt": "2\n",
	}

	kattisOutputs = files{
		"problem.yaml":     "problem_format_version: 2025-09\ntype: submit-answer\n",
		"data/secret/1.in": "1\n", "data/secret/1.ans": "1\n", "data/secret/2.in": "2\n", "data/secret/2.ans": "2\n",
	}
)

func TestWhatOtherJudgesCallTheOutputs(t *testing.T) {
	const inSubtasks = "subType: multi\nfilename: 'a#.txt'\nsubtasks:\n" +
		"- cases: [{input: 2.in, output: 2.out}]\n- cases: [{id: 7, input: 1.in, output: 1.out}]\n"
	for want, have := range map[string]files{
		"answer.txt":      hydroOutputs(""),
		"my1.out my2.out": hydroOutputs("subType: multi\nfilename: 'my#.out'\n"),
		"a1.txt a7.txt":   hydroOutputs(inSubtasks),
		"x.txt y.txt": with(hydroOutputs("subType: multi\n"),
			files{"1.in": "x.txt\r\n", "2.in": "y.txt"}),
		"output1.txt output2.txt":   uojOutputs("n_ex_tests 3\nn_sample_tests 1\n"),
		"output1.txt":               uojOutputs("output_file_id_2 1\n"),
		"1.ans 2.ans":               lemonOutputs,
		"secret-1.out secret-2.out": kattisOutputs,
	} {
		p, err := load(testkit.Dir(t, have))
		testkit.Must(t, err)
		got := strings.Join(tasktype.OutputNamesOf(p).Usual, " ")
		if got != want || !p.OutputOnly || len(p.Cases) != 2 || len(p.Warnings) > 0 {
			t.Errorf("got the outputs %s for %d cases, with %v; want %s", got, len(p.Cases), p.Warnings, want)
		}
	}
}

func TestOutputOnlyPackagesThatAreRefused(t *testing.T) {
	for want, have := range map[string]files{
		"which no file can be given": with(hydroOutputs("subType: multi\n"), files{"1.in": "\n"}),
		"output_gen":                 uojOutputs("output_gen_2 gen\n"),
		"interaction_mode":           uojOutputs("interaction_mode on\n"),
		"cannot go with interactive": edited(kattisOutputs, "problem.yaml",
			"submit-answer", "submit-answer multi-pass"),
	} {
		wantRefusal(t, testkit.Dir(t, have), want)
	}
}

func TestAnOnlineJudgeGivesOutOnlyItsDownloads(t *testing.T) {
	for _, have := range []files{
		with(kattisOutputs, files{"attachments/given.txt": "1"}),
		with(uojOutputs(""), files{"download/given.txt": "1"}),
		with(testkit.Under("testdata", hydroOutputs("")), files{"additional_file/given.txt": "1"}),
	} {
		p, err := load(testkit.Dir(t, have))
		testkit.Must(t, err)
		if inputs := tasktype.PublicInputs(p); len(inputs) > 0 || len(p.Attachments) != 1 {
			t.Errorf("contestants get %v and %v", inputs, p.Attachments)
		}
	}
}

func TestOutputOnlyPackagesAreJudgedAndImported(t *testing.T) {
	testkit.Slow(t)
	for name, c := range map[string]struct {
		have         files
		first, score string
	}{
		"cms":    {cmsOutputs, "output_000.txt", "50/100"},
		"hydro":  {hydroOutputs("subType: multi\nfilename: '#.out'\n"), "1.out", "50/100"},
		"uoj":    {uojOutputs(""), "output1.txt", "50/100"},
		"lemon":  {lemonOutputs, "1.ans", "30/100"},
		"kattis": {kattisOutputs, "secret/1.out", "0/100"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			u := clitest.NewUser(t, with(testkit.Under("p", c.have), files{
				"mine/" + c.first: "1\r\n", "set/problems/.gitkeep": "",
			}))
			u.Judge("run", "./p", "mine").Wants(1, c.score, "1 of 2 cases passed", "no output was handed in")
			u.Judge("import", "./p", "--root", "set", "--id", "p").Wants(0)
			u.Judge("show", "p", "--root", "set").Wants(0, "only the outputs")
			u.Judge("run", "p", "set/testcases/p", "--root", "set").Wants(0, "100/100")
		})
	}
}

func TestOneFileForAllCasesIsJudgedButNotImported(t *testing.T) {
	testkit.Slow(t)
	own := files{"mine.txt": "2\n", "problems/.gitkeep": ""}
	u := clitest.NewUser(t, with(testkit.Under("p", hydroOutputs("")), own))
	u.WantsCases(u.WantsVerdict("WA", "./p", "mine.txt"), "1:WA 2:AC")
	u.Judge("import", "./p").Wants(2, "one file on several cases")
}

func TestASubmitAnswerPackageWithoutData(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "python3")
	u := clitest.NewUser(t, files{
		"p/problem.yaml":                   kattisOutputs["problem.yaml"],
		"p/submissions/accepted/right.py":  "print(7)",
		"p/submissions/accepted/right.txt": "7",
		"p/submissions/wrong_answer/no.py": "print(8)",
		"mine.txt":                         "7\n",
	})
	u.Judge("verify", "./p").Wants(0, "there is no data", "right.py", "right.txt", "no.py")
	u.WantsVerdict("AC", "./p", "mine.txt")
}
