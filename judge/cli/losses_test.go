package cli_test

// Nothing that a package says is lost without a word, in reading it or in converting it.

import (
	"os"
	"path/filepath"
	"testing"

	"queenside/judge/internal/testkit"
)

func TestScoringKeysCountInAnyVersion(t *testing.T) {
	groups := files{
		".timelimit":                     "20",
		"data/secret/g1/test_group.yaml": "max_score: 30", "data/secret/g1/1.in": "1\n", "data/secret/g1/1.ans": "1\n",
		"data/secret/g2/test_group.yaml": "max_score: 70", "data/secret/g2/2.in": "2\n", "data/secret/g2/2.ans": "3\n",
	}
	u := newSolver(t, together(testkit.Under("bare", groups), testkit.Under("mixed", groups), files{
		"bare/problem.yaml": "type: scoring", "mixed/problem.yaml": "problem_format_version: 2025-09\ntype: scoring", "mixed/data/secret/test_group.yaml": "on_reject: continue",
	}))
	u.scored(u.grades("WA", "bare/", "echo"), 30)
	u.judge("run", "mixed/", "echo").wants(1, "30/100", "legacy scoring keys, which are not used")
}

func TestCasesAndJuryProgramsNeverVanish(t *testing.T) {
	one := files{"1.in": "1\n", "1.out": "1\n"}
	kattis := files{"problem.yaml": "name: K", ".timelimit": "20", "data/secret/g1/1.in": "1\n", "data/secret/g1/1.ans": "1\n"}
	u := newSolver(t, together(
		testkit.Under("text", kattis), testkit.Under("dangling", kattis), testkit.Under("deep", one), testkit.Under("deep/subtask2", one),
		testkit.Under("both", one), testkit.Under("hidden", one), testkit.Under("set/a", kattis), testkit.Under("set/2020/a", kattis),
		files{
			"text/data/secret/g2/g1": "../g1", "hidden/checker.cpp": `#include "testlib.h"`, "hidden/testlib.h": "", "hidden/interactor.cpp": "",
			"both/config.yaml": "cases: [{input: 1.in, output: 1.out}]\nsubtasks: [{score: 100, cases: [{input: 1.in, output: 1.out}]}]",
		}))
	testkit.Must(t, os.Symlink("absent", filepath.Join(u.dir, "dangling/data/secret/group1.2")))
	u.judge("show", "text/").wants(2, "g2/g1", "a link that was saved as text")
	u.judge("show", "dangling/").wants(2, "group1.2", "leads nowhere")
	u.judge("show", "deep/").wants(0, "subtask2", "are not judged")
	u.judge("show", "both/").wants(0, "subtasks are not judged")
	u.judge("show", "hidden/").wants(2, "interactor.cpp", "seems to decide")
	u.judge("list", "--root=set", "--format=json").wants(0, `"id": "a"`, `"id": "a-again"`)
}

func TestExportKeepsOrNamesWhatDecides(t *testing.T) {
	u := newSolver(t, files{
		"problems/patient.yaml": "limits: {jury: {time: 200s, memory: 4GiB}}\ngroups: [{name: all, points: 100}]\ncases: [{sample: true, stdin: 1, stdout: 1}, {group: all, stdin: 2, stdout: 2}]",
	})
	u.judge("export", "patient", "--to=kattis", "--out=out").wants(0, "fails only a sample")
	u.mentions(u.read("out/problem.yaml"), "validation_time: 200", "validation_memory: 4096")
}
