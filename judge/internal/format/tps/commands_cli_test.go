package tps_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/clitest"
	"queenside/judge/internal/testkit/servetest"
)

func TestAHandoutOfATaskWithSecretsHasThePublicFiles(t *testing.T) {
	u := newUser(t, testkit.Files{
		"public/files": "public 1.in\n", "public/1.in": "1\n", "statement/index.md": "Double.\n",
	})
	u.Judge("export", "set/p", "--to=handout", "--out=out").Wants(0, "no sample")
	u.WantsText(u.Read("out/attachments/p/1.in"), "1\n")
	u.Shell("find out -type f -exec cat {} +").Wants(0, "Double.").Lacks("word")
}

func TestAGeneratorOpensAFileWhoseNameItPutsTogether(t *testing.T) {
	u := newUser(t, testkit.Files{
		"gen/gen.py":  "import sys\nprint(open('n' + sys.argv[1] + '.txt').read())\n",
		"gen/n2.txt":  "2",
		"gen/n30.txt": "3",
	})
	u.WantsVerdict("AC", "set/p", "set/p/solution/small.cpp")
	u.Write(testkit.Files{"set/p/gen/n30.txt": "30", "elsewhere.txt": ""})
	u.WantsVerdict("WA", "set/p", "set/p/solution/small.cpp")

	testkit.Must(t, os.Symlink("../../../elsewhere.txt", filepath.Join(u.Dir, "set/p/gen/n4.txt")))
	u.Judge("show", "set/p").Wants(2, "n4.txt", "no link may leave it")
}

func TestExportsFarDownCountIfNothingElseIsFound(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	u := clitest.NewUser(t, testkit.Files{
		"set/day1/a/a-CMS.zip": testkit.Zip(t, testkit.Under("a", export)),
		"set/day1/a/a.zip":     testkit.Zip(t, testkit.Files{"1.in": "1\n", "1.out": "2\n"}),
	})
	u.Judge("list", "--root=set").Wants(0, "a-CMS")
	u.Write(testkit.Under("set/b", export))
	u.Judge("list", "--root=set").Wants(0, "Twice")
	u.Judge("show", "a-CMS", "--root=set").Wants(2)
}

func TestImportOfAnOutputOnlyTask(t *testing.T) {
	u := newUser(t, outputOnly("@subtask small\ngen 2\n@subtask full\ngen 30\n"))
	u.Write(testkit.Files{"mine/output_01.txt": "4\n", "mine/output_02.txt": "61\n"})
	u.Judge("import", "set/p", "--root=own").Wants(0)
	u.WantsPoints("PC", "65/100 small:30 full:35", "--root=own", "p", "mine")
}

func TestImportOfACheckerAfterTheManager(t *testing.T) {
	u := newUser(t, withManager(`, "has_checker": true`, `printf("%d\n", got);`))
	u.Judge("import", "set/p", "--root=own").Wants(0)
	wantsScores(u, "--root=own", "p")
	u.Judge("verify", "--root=own").Wants(0)

	spec := u.Read("own/problems/p.yaml")
	u.Write(testkit.Files{"own/problems/p.yaml": strings.Replace(spec, "checker:", "#", 1)})
	u.Judge("show", "--root=own", "p").Wants(2, `"prints_output: true" needs a "checker:"`)
}

func TestAContestOnARemoteWorker(t *testing.T) {
	testkit.Long(t)
	u := newUser(t, merged(withManager(`, "has_checker": true, "python_enabled": true`, `printf("%d\n", got);`),
		testkit.Files{"grader/py/stub.py": "import twice\nprint(twice.twice(int(input())))\n"}))
	u.Write(testkit.Under("set/listed", merged(twice, listedByScript, testkit.Files{
		"problem.json": settings("Batch", `, "python_enabled": true`),
	})))
	clitest.NeedIsolation(u)
	s := &servetest.Server{User: u, Args: []string{"--root=set", "--workers-listen=127.0.0.1:0", "--no-local-worker"}}
	s.RestartWith(servetest.Running("ioi"))
	s.StartWorker(clitest.NewUser(t, nil), s.AddAccount("machine", "--role=worker").Token)
	ann := s.Join("ann")
	for _, id := range []string{"p", "listed"} {
		for value, verdict := range map[string]string{"2 * n": "AC", "2 * n + 1": "PC", "2 * n * (n < 9)": "WA"} {
			submission := ann.SubmitTo(id, "def twice(n): return "+value)
			ann.AwaitVerdict(submission, verdict)
			ann.Get(fmt.Sprint("/submissions/", submission)).Wants(200).Lacks("zero is never right", "1-01")
		}
	}
}
