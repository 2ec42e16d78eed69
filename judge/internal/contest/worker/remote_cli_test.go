package worker_test

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"queenside/judge/internal/contest/db"
	"queenside/judge/internal/model/result"
	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/clitest"
	"queenside/judge/internal/testkit/fixture"
	"queenside/judge/internal/testkit/servetest"
)

const (
	twoSums    = "cases: [{sample: true, stdin: 1 2, stdout: 3}, {stdin: 2 2, stdout: 4}]\n"
	sumsByFile = "print(sum(map(int, open('in.txt').read().split())), file=open('out.txt', 'w'))"
)

// everyKind has a problem of each kind that is judged in a way of its own, and two that differ only in their ids.
func everyKind() testkit.Files {
	set := testkit.Files{
		"problems/twin.yaml":       fixture.AmpleTime + twoSums,
		"problems/other-twin.yaml": fixture.AmpleTime + twoSums,
		"problems/files.yaml":      fixture.AmpleTime + twoSums + "io: {input: in.txt, output: out.txt}\n",

		"problems/checked.yaml":      fixture.AmpleTime + twoSums + "checker: {program: check.py, args: [half]}\n",
		"reference/checked/check.py": "import rule\nrule.decide()\n",
		"reference/rule.py": "import sys\ndef decide():\n" +
			"  print('points 0.5', sys.argv[4], file=sys.stderr); sys.exit(7)\n",

		"problems/folder.yaml":            fixture.AmpleTime + twoSums + "checker: {program: check}\n",
		"reference/folder/check/main.py":  "import words\nexit(words.NO)\n",
		"reference/folder/check/words.py": "NO = 'no'\n",

		"problems/talk.yaml":     fixture.AmpleTime + "interactor: talk.sh\ncases: [{stdin: 1 2}]\n",
		"reference/talk/talk.sh": fixture.Script(`cat "$1"; read sum; echo "ok heard $sum" >&2`),

		"problems/twice.yaml": fixture.AmpleTime + "passes: 2\nchecker: {program: check.sh, protocol: kattis}\n" +
			"cases: [{sample: true, stdin: 1 2}]\n",
		"reference/twice/check.sh": fixture.Script(`read sum; [ $sum = 4 ] && exit 42; ` +
			`echo 2 2 >"$3"nextpass.in; exit 42`),

		"problems/managed.yaml": fixture.AmpleTime + "interactor: {program: manage.sh, protocol: cms, processes: 2}\n" +
			"cases: [{stdin: 1 2}]\n",
		"reference/managed/manage.sh": fixture.Script(`cat >"$2"; read sum <"$1"; echo $sum 2 >"$4"; ` +
			`read sum <"$3"; echo 0.$sum; echo translate:partial >&2`),

		"problems/controlled.yaml": fixture.AmpleTime +
			"interactor: {program: control.sh, protocol: cms, controller: true}\ncases: [{stdin: 1 2}]\n",
		"reference/controlled/control.sh": fixture.Script(`ask() { echo START_SOLUTION; read to from; ` +
			`echo "$*" >&$to; eval "exec $to>&-"; read sum <&$from; }; ask $(cat input.txt); ask $sum 2; ` +
			`echo SCORE: 0.$sum >&2`),

		"problems/calls.yaml": fixture.AmpleTime + "languages: [python]\ncases: [{call: 'add(1, 2)', stdout: 3}]\n",

		"problems/broken.yaml":      fixture.AmpleTime + twoSums + "checker: check.sh\n",
		"reference/broken/check.sh": fixture.Script("echo FAIL no answer >&2; exit 3"),

		// The worker's machine has neither this header, nor the server's idea of what a .c file is.
		"problems/header.yaml":       fixture.AmpleTime + twoSums + "checker: check.c\n",
		"reference/header/check.c":   "#include \"testlib.h\"\nint main(void) { return VERDICT; }\n",
		"config/queenside/testlib.h": "#define VERDICT 0\n",
	}
	maps.Copy(set, testkit.Under("packages/kattis", testkit.Files{
		"problem.yaml":                  "problem_format_version: 2025-09\ntype: scoring\nlimits: {time_limit: 20}\n",
		"data/sample/1.in":              "1 2\n",
		"data/sample/1.ans":             "",
		"data/secret/1.in":              "2 2\n" + strings.Repeat("\n", 5000),
		"data/secret/1.ans":             "",
		"data/secret/1.files/extra.txt": "40",
		"data/secret/1.yaml":            "args: [one]\noutput_validator_args: [two]\n",
		"data/secret/test_group.yaml":   "max_score: unbounded\n",
		"include/python3/given.py":      "BONUS = 2\n",
		"output_validator/v.sh": fixture.Script(`cat >"$3"score.txt; echo "jury $4" >"$3"judgemessage.txt; ` +
			`exit 42`),
	}))
	return set
}

// reportsOf returns what a contest has stored, without what is measured.
func reportsOf(s *servetest.Server, count int) (reports []*result.Report) {
	site, err := db.Open(s.Context(), filepath.Join(s.Dir, "contest-data"))
	testkit.Must(s, err)
	defer site.Close()
	database, err := site.Contest("contest", "contest.yaml")
	testkit.Must(s, err)
	for id := range count {
		submission, err := database.Submission(int64(id + 1))
		testkit.Must(s, err)
		report, err := database.Report(submission.Judging)
		testkit.Must(s, err)
		for i := range report.Cases {
			report.Cases[i].CPU, report.Cases[i].Wall, report.Cases[i].MemoryKiB = 0, 0, 0
		}
		reports = append(reports, report)
	}
	return reports
}

func TestLocalAndRemoteReportsAreEqual(t *testing.T) {
	testkit.Slow(t)
	const usesAllItIsGiven = "import given, os, sys\n" +
		"print(given.BONUS + len(sys.argv) + (int(open('extra.txt').read()) if os.path.exists('extra.txt') else 0))"
	type sending struct{ problem, source, verdict string }
	for root, sendings := range map[string][]sending{
		".": {
			{"twin", fixture.SumPython, "AC"}, {"other-twin", "print(3)", "WA"}, {"files", sumsByFile, "AC"},
			{"checked", fixture.SumPython, "PC"}, {"folder", fixture.SumPython, "WA"},
			{"talk", fixture.SumPython, "AC"}, {"twice", fixture.SumPython, "AC"},
			{"managed", fixture.SumPython, "PC"},
			{"controlled", fixture.SumPython, "PC"},
			{"calls", "def add(a, b): return a + b", "AC"},
			{"header", fixture.SumPython, "AC"}, {"broken", fixture.SumPython, "JE"},
		},
		"packages": {{"kattis", usesAllItIsGiven, "AC"}},
	} {
		t.Run(root, func(t *testing.T) {
			if root == "." { // It judges many problems twice.
				testkit.Slow(t)
			}
			t.Parallel()
			testkit.Need(t, "python3", "gcc")
			s := &servetest.Server{User: clitest.NewUser(t, everyKind()), Args: []string{"--root", root}}
			clitest.NeedIsolation(s.User)
			s.Env = append(s.Env, "XDG_CONFIG_HOME="+filepath.Join(s.Dir, "config"))
			s.RestartWith(servetest.OpenPractice)
			ann := s.Join("ann")
			sendAll := func() {
				var ids []int
				for _, sent := range sendings {
					ids = append(ids, ann.SubmitTo(sent.problem, sent.source))
				}
				for i, id := range ids {
					ann.AwaitVerdict(id, sendings[i].verdict)
					if ann.Status(id).Outdated {
						t.Errorf("a fresh result on %s is outdated", sendings[i].problem)
					}
				}
			}
			sendAll()
			s.Stop(os.Interrupt)
			s.Ready.URL, s.Args = "", append(s.Args, "--workers-listen=127.0.0.1:0", "--no-local-worker")
			s.Start()
			const rival = "rival: {extensions: [.c], tool: sh, run: 'sh {program}/{main}'}"
			machine := clitest.NewUser(t, testkit.Files{"theirs.yaml": rival})
			machine.Env = append(machine.Env, "JUDGE_LANGUAGES=theirs.yaml")
			s.StartWorker(machine, s.AddAccount("rack", "--role=worker").Token)
			sendAll()

			reports := reportsOf(s, 2*len(sendings))
			for i, sent := range sendings {
				local, remote := reports[i], reports[len(sendings)+i]
				if local.Problem != sent.problem || !reflect.DeepEqual(local, remote) {
					t.Errorf("on %s the reports differ:\n%+v\n%+v", sent.problem, local, remote)
				}
			}
			if root == "packages" {
				ann.Get(fmt.Sprint("/api/v1/submissions/", 2)).Wants(200, `"score":44`)
			} else if tries := strings.Count(machine.Read("log"), "the judge failed"); tries != 3 {
				t.Errorf("the broken checker was tried %d times, want 3", tries)
			}
		})
	}
}

func TestTheServerDecidesWhetherWorkersUsePyPy(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "pypy3")
	withoutPyPy := func(u *clitest.User) {
		u.Write(testkit.Files{"own.yaml": "pypy: {tool: no-such-pypy}"})
		u.Env = append(u.Env, "JUDGE_LANGUAGES=own.yaml")
	}
	const contest, which = servetest.OpenPractice + "languages: [python]", "import sys\nprint(sys.implementation.name)"
	s := servetest.Serve(t, contest, testkit.Under("packages/which", testkit.Files{
		"problem.yaml": "name: Which\n", ".timelimit": "20", "data/secret/1.in": "", "data/secret/1.ans": "pypy",
	}), "--root=packages", "--workers-listen=127.0.0.1:0", "--no-local-worker")
	ann, token, plain := s.Join("ann"), s.AddAccount("rack", "--role=worker").Token, clitest.NewUser(t, nil)
	withoutPyPy(plain)
	stop := s.StartWorker(plain, token)
	id, jury := ann.SubmitTo("which", which), s.LogIn(s.Ready.Jury)
	jury.AwaitText("/jury", "No worker has PyPy as")
	s.StartWorker(clitest.NewUser(t, nil), token)
	ann.AwaitVerdict(id, "AC")

	stop(os.Interrupt)
	withoutPyPy(s.User)
	s.RestartWith(contest)
	ann.AwaitVerdict(ann.SubmitTo("which", which), "WA")
}
