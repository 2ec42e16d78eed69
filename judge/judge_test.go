package judge_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"queenside/judge"
	"queenside/judge/internal/testkit"
)

// The example uses the default cache, which a test must not write to.
func TestMain(m *testing.M) {
	cache, err := os.MkdirTemp("", "judge-test-")
	if err == nil {
		err = testkit.ShareToolchains(cache)
	}
	if err != nil || os.Setenv("JUDGE_CACHE", cache) != nil {
		panic(err)
	}
	defer os.RemoveAll(cache)
	m.Run()
}

func TestAWrongAnswerIsAResultAndAFaultIsAnError(t *testing.T) {
	dir := testkit.Dir(t, testkit.Files{
		"sum.yaml":       "title: Sum\ncases: [{stdin: 1 2, stdout: 3}]",
		"broken.yaml":    "limits: {timr: 1s}\ncases: [{stdin: 1 2, stdout: 3}]",
		"wrong":          "#!/bin/sh\necho 4\n",
		"right.odd":      "",
		"languages.yaml": "odd: {extensions: .odd, tool: no-such-tool, run: '{tool} {main}'}",
	})
	if _, err := judge.Load(filepath.Join(dir, "broken.yaml")); err == nil || !strings.Contains(err.Error(), `broken.yaml:1:10: unknown key "timr"`) {
		t.Errorf("a broken spec: %v", err)
	}
	problem, err := judge.Load(filepath.Join(dir, "sum.yaml"))
	if testkit.Must(t, err); problem.ID() != "sum" || problem.Title() != "Sum" || len(problem.Digest()) != 64 {
		t.Errorf("%s, %s, %s", problem.ID(), problem.Title(), problem.Digest())
	}
	j, err := judge.New(judge.Options{LanguageFile: filepath.Join(dir, "languages.yaml")})
	testkit.Must(t, err)
	defer j.Close()

	result, err := j.Grade(context.Background(), problem, judge.Submission{Path: filepath.Join(dir, "wrong")})
	if testkit.Must(t, err); result.Verdict != "WA" || result.Score != 0 || result.Cases[0].Message != "line 1: expected 3, got 4" {
		t.Errorf("%+v", result)
	}
	if result, err = j.Grade(context.Background(), problem, judge.Submission{Path: filepath.Join(dir, "right.odd")}); result != nil || err == nil || !strings.Contains(err.Error(), "no-such-tool") {
		t.Errorf("a missing toolchain: %+v, %v", result, err)
	}
}
