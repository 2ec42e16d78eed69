package judge_test

import (
	"path/filepath"
	"testing"

	"queenside/judge"
	"queenside/judge/internal/testkit"
)

func TestOutputsAreGraded(t *testing.T) {
	dir := testkit.Dir(t, testkit.Files{
		"p.yaml":   "output_only: true\ncases: [{name: a, stdin: 1, stdout: 2}, {name: b, stdin: 2, stdout: 4}]",
		"mine.zip": testkit.Zip(t, testkit.Files{"output_b.txt": "4\n"}),
	})
	problem, err := judge.Load(filepath.Join(dir, "p.yaml"))
	testkit.Must(t, err)
	j, err := judge.New(judge.Options{Sandbox: "none"})
	testkit.Must(t, err)
	defer j.Close()

	result, err := j.Grade(t.Context(), problem, judge.Submission{Path: filepath.Join(dir, "mine.zip")})
	testkit.Must(t, err)
	if result.Score != 50 || result.Language != "outputs" || result.Cases[1].Verdict != "AC" {
		t.Errorf("got %+v", result)
	}
}
