package marking_test

import (
	"os"
	"path/filepath"
	"testing"

	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/clitest"
	"queenside/judge/internal/testkit/fixture"
)

func TestAClassHandsInOutputs(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	both := testkit.Files{"1.out": "2\r\n", "output_2.txt": "31337\n"}
	u := clitest.NewUser(t, fixture.Merge(testkit.Under("c/ann/maze", both), testkit.Files{
		"problems/maze.yaml":    "output_only: true\n",
		"testcases/maze/1.in":   "1\n",
		"testcases/maze/1.out":  "2\n",
		"testcases/maze/2.in":   "2\n",
		"testcases/maze/2.out":  "31337\n",
		"problems/echo.yaml":    fixture.AmpleTime + "cases: [{stdin: 1, stdout: 1}]\n",
		"c/ann/echo":            fixture.Script("cat"),
		"c/ann/1.out":           "a sample of echo",
		"c/bob/maze.zip":        testkit.Zip(t, testkit.Under("my outputs", both)),
		"c/cat.zip":             testkit.Zip(t, both),
		"c/dan/maze/1.out":      "2\n",
		"c/dan/maze/2.out.txt":  "31337\n",
		"c/eve/maze":            fixture.Script("echo 2"),
		"c/fay/maze/1.out":      "2\n",
		"c/gus/echo/1.out":      "2\n",
		"c/hal/maze/2.out":      "7\n",
		"c/hal/maze/more/1.out": "2\n",
	}))
	clitest.NeedIsolation(u)
	link := filepath.Join(u.Dir, "c/fay/maze/2.out")
	testkit.Must(t, os.Symlink(filepath.Join(u.Dir, "testcases/maze/2.out"), link))

	u.WantsRanks(u.GradeClass(0, "c", "--feedback", "pages"),
		"1 ann 200, 2 bob 100, 2 cat 100, 4 dan 50, 4 hal 50, 6 eve 0, 6 fay 0, 6 gus 0")
	u.Judge("grade", "c", "--preflight").Wants(1, "there is no 2.out; not judged: dan/maze/2.out.txt",
		"maze takes only outputs, and there is only eve/maze", "fay/maze/2.out is a link").Lacks("there is no program")
	u.Shell("cat pages/*hal*").Wants(0, "maze").Lacks("31337")
}
