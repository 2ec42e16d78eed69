package format_test

import (
	"testing"

	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/clitest"
	"queenside/judge/internal/testkit/fixture"
)

func TestUOJTakesOnlyTheImplementersOutput(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "gcc")
	u := clitest.NewFolderUser(t, fixture.Merge(fixture.DoublingCases("t1"), testkit.Files{
		"problem.conf":     uojConf + "n_tests 1\nwith_implementer on\ntoken k3y\nuse_builtin_checker wcmp\n",
		"require/secret.c": "const char *token = \"k3y\";\n",
		"require/implementer.c": "#include <stdio.h>\n#include \"secret.c\"\nint twice(int);\n" +
			"int main() { int n = twice(1); printf(\"%s\\n%d\\n\", token, n); }",
	}))
	u.Write(testkit.Files{
		"right.c":  "int twice(int n) { return 2 * n; }",
		"prints.c": "#include <stdio.h>\n#include <stdlib.h>\nint twice(int n) { puts(\"2\"); exit(0); }",
	})
	u.WantsVerdict("AC", "./p", "right.c")
	u.Judge("run", "./p", "prints.c").Wants(1, "WA", "Unauthorized").Lacks("k3y")
	u.Judge("import", "./p", "--root=set").Wants(2, "start with a token")
}

func TestUOJWarnsOfAnImplementerInPascal(t *testing.T) {
	u := clitest.NewFolderUser(t, fixture.Merge(fixture.DoublingCases("t1"), testkit.Files{
		"problem.conf":            uojConf + "n_tests 1\nwith_implementer on\nuse_builtin_checker wcmp\n",
		"require/implementer.c":   "int main() {}",
		"require/implementer.pas": "begin end.",
	}))
	u.Judge("verify", "./p").Wants(0, "implementer.pas", "no submission in Pascal")
}

func TestLemonCommunication(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "g++")
	const keys = `"taskType": 3, "graderFilesPath": ["g.cpp"], "graderFilesName": ["grader.cpp"], "sourceFilesPath": `
	u := clitest.NewFolderUser(t, testkit.Under("data", fixture.Merge(fixture.DoublingCases("1"), testkit.Files{
		"g.cpp": "#include <cstdio>\nint alice(int), bob(int);\nint main() { printf(\"%d\", bob(alice(1))); }",
	})))
	u.Write(testkit.Files{"a.cpp": "int alice(int n) { return -n; }\nint bob(int n) { return -2 * n; }"})
	u.Write(lemonContest(keys+`["twice.cpp"]`, lemonCase(100, "1")))
	u.WantsVerdict("AC", "./p", "a.cpp")
	u.Write(lemonContest(keys+`["alice.cpp", "bob.cpp"]`, lemonCase(100, "1")))
	u.Judge("run", "./p", "a.cpp").Wants(2, "several sources")
}
