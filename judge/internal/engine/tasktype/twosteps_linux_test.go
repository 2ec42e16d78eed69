package tasktype_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/clitest"
)

// stepKeeper is the keeper in two steps. The first line of its input is for the second step.
var stepKeeper = strings.NewReplacer("int main(void)", "int keep(void)", `puts("end");`, `return puts("end") < 0;`).
	Replace(keeper) + `
int main(int count, char **args) {
	char line[64];
	if (args[1][0] == '1') return freopen(args[2], "r", stdin) ? keep() : 1;
	FILE *next = fopen(args[2], "w");
	fputs(fgets(line, sizeof line, stdin), next);
	fclose(next);
	return keep();
}
`

func TestContainmentBetweenSteps(t *testing.T) {
	testkit.Slow(t)
	program := testkit.CompileC(t, stepKeeper)
	clitest.InSandboxes(t, []string{"full", "namespaces", "landlock"}, func(t *testing.T, sandbox string) {
		u := clitest.NewUser(t, nil)
		key := fmt.Sprint(" ", 1+rand.Int32N(1<<30))
		cases := []clitest.Case{
			steps("within a step", "leave,find"+key, "rest"+key, "AC", ""),
			steps("between steps", "find"+key, "leave"+key, "AC", ""),
		}
		cases[0].Stdout = ". /tmp /var/tmp /dev/shm end\n"
		writeTwoSteps(u, 10, cases)
		wantsSteps(u, cases, program, sandbox, "--jobs=1")

		cases = []clitest.Case{
			steps("the tests", ":", "cat "+u.Dir+"/task/tests/000.in; echo end", "AC", ""),
			steps("the input", "cp /dev/stdin input", "cat /dev/stdin input; echo end", "AC", ""),
		}
		writeTwoSteps(u, 10, cases)
		wantsSteps(u, cases, "stepper", sandbox, "--jobs=1")
	})
}
