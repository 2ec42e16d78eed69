package grade_test

import (
	"testing"

	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/clitest"
)

const graderWithSecrets = `#include <stdio.h>
int twice(int n);
// BEGIN SECRET
#include "twice.h"
static const char *password = "hush1";
// END SECRET
static const int secret_number = 0x70FFEE;
static const char *output_secret =
	"hush2";
int main(void) { printf("%s %x %s %d\n", password, secret_number, output_secret, twice(21)); }
`

func TestABuildsMessagesHaveNoSecretOfTheGrader(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "gcc")
	const spec = "grader: {c: [grader.c, twice.h]}\ncases: [{stdin: '', stdout: hush1 70ffee hush2 42}]"
	const twice = "int twice(int n) { return 2 * n; }\n"
	u := clitest.NewSetter(t, spec, testkit.Files{"grader.c": graderWithSecrets, "twice.h": ""})
	u.Write(testkit.Files{
		"warned.c":  "#warning mine\n" + twice,
		"prying.c":  "float password, secret_number;\n#define output_secret x[]\n#include \"grader.c\"\n" + twice,
		"lacking.c": "int thrice;\n",
	})
	u.Judge("run", "p", "warned.c", "--format=json").Wants(0, "#warning mine")
	u.Judge("run", "p", "prying.c").Wants(1, "CE", "*password =", "secret_number =").Lacks("hush", "70FFEE")
	u.Judge("run", "p", "lacking.c").Wants(1, "CE", "twice")
}
