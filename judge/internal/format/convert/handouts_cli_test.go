package convert_test

import (
	"testing"

	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/clitest"
)

func TestAHandoutOfSeveralProblems(t *testing.T) {
	testkit.Slow(t)
	const spec = "cases: [{stdin: 1, stdout: 2, sample: true}, {stdin: covert, stdout: covert}]\n"
	u := clitest.NewUser(t, testkit.Files{
		"problems/a.yaml": spec, "problems/b.yaml": spec, "problems/b.md": "# B\n",
		"problems/c.yaml": "grader: {python: grader.py}\n" + spec, "reference/c/grader.py": "import solution\n",
	})
	u.Judge("export", "--to=handout", "--out=out").Wants(0, "c: the handout has the source of the grader")
	u.WantsListing("out/problems", "a.yaml", "b.md", "b.yaml", "c.yaml")
	u.Shell("find out -type f -exec cat {} +").Wants(0).Lacks("covert")
	u.Judge("show", "c", "--root=out").Wants(0)

	u.Judge("export", "b", "a", "b", "--to=handout", "--out=out", "--force", "--format=json").Wants(0, `"problems"`)
	u.WantsListing("out/problems", "a.yaml", "b.md", "b.yaml")
	u.ChangesNothing("export", "a", "b", "--out=package").Wants(2, "only a handout")

	u.Write(testkit.Files{"problems/d.yaml": "cases: [{stdin: 1, stdout: 2}]\n"})
	u.ChangesNothing("export", "--to=handout", "--out=out", "--force").Wants(2, "handout of d", "no sample")
	u.Write(testkit.Files{"problems/d.yaml": "casse: []\n"})
	u.ChangesNothing("export", "--to=handout", "--out=out", "--force").Wants(2, "d.yaml")
}
