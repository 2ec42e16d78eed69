package kattis_test

import (
	"testing"

	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/clitest"
	"queenside/judge/internal/testkit/fixture"
)

func TestABrokenOptionalToolchainSetsNoLimit(t *testing.T) {
	testkit.Slow(t)
	u := clitest.NewUser(t, testkit.Files{"right": fixture.Script("cat"), "broken.yaml": "csharp: {tool: 'false'}"})
	u.Write(testkit.Under("p", testkit.Files{
		"problem.yaml":                  "name: Echo\n",
		"data/secret/1.in":              "a\n",
		"data/secret/1.ans":             "a\n",
		"submissions/accepted/quick.sh": fixture.Script("cat"),
		"submissions/accepted/Echo.cs":  "class Echo {}",
	}))
	u.WantsVerdict("AC", "./p", "right", "--languages=broken.yaml")
	u.WantsJE("its own test program", "./p", "p/submissions/accepted/Echo.cs", "--languages=broken.yaml")
}
