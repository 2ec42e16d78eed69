package cli_test

import "testing"

var oneAcceptedTrial, oneRejectedTrial = []trial{{"only", "", "", "AC", ""}}, []trial{{"only", "", "", "WA", ""}}

func TestJuryProgramsIncludeHeaders(t *testing.T) {
	inEachSandbox(t, func(t *testing.T, sandbox string) {
		u := newSolver(t, files{
			"reference/trials/jury/check.c": `#include <stdio.h>
#include "beside.h"
  # include "own.h"
#include <shared.h>
#include "../../lib/outer.h"
int main(void) { return BESIDE + OWN + SHARED + INNER; }`,
			"reference/trials/jury/beside.h": "#define BESIDE 0",
			"reference/trials/beside.h":      "#error the nearer one comes first",
			"reference/trials/own.h":         "#define OWN 0",
			"reference/own.h":                "#error the nearer one comes first",
			"reference/shared.h":             "#pragma once\nenum { SHARED };",
			"reference/lib/outer.h":          "#pragma once\n#include \"inner.h\"\n#include \"shared.h\"",
			"reference/lib/inner.h":          "#include \"outer.h\"\n#define INNER 0",
		}, "gcc")
		const header = roomy + "checker: jury/check.c"
		u.tries(header, oneAcceptedTrial, "echo", sandbox)
		u.write(files{"reference/lib/inner.h": "#define INNER 1"})
		u.tries(header, oneRejectedTrial, "echo", sandbox)
	})
}

func TestJuryProgramsImportModules(t *testing.T) {
	u := newSolver(t, files{
		"reference/trials/check.py": `import sys, beside as b, \
    continued
from kit import (  # a comment (with brackets), and more
    first,  # another
    second,
)
if True: import kit.deep.third
sys.exit(b.n + continued.n + first.n + second.n + kit.deep.third.n)
`,
		"reference/trials/beside.py":  "from shared import n",
		"reference/continued.py":      "n = 0",
		"reference/shared.py":         "n = 0",
		"reference/kit/__init__.py":   "",
		"reference/kit/first.py":      "from .inner import n",
		"reference/kit/second.py":     "from . import inner\nn = inner.n",
		"reference/kit/inner.py":      "n = 0",
		"reference/kit/deep/third.py": "from ..outer import n",
		"reference/kit/outer.py":      "n = 0",
	}, "python3")
	const header = roomy + "checker: check.py"
	u.tries(header, oneAcceptedTrial, "echo")
	u.write(files{"reference/kit/outer.py": "n = 1"})
	u.tries(header, oneRejectedTrial, "echo")
}

func TestJuryProgramMayBeAFolder(t *testing.T) {
	u := newSolver(t, files{
		"reference/trials/check/main.js": `process.exit(require("./code.js"))`,
		"reference/trials/check/code.js": "module.exports = 1",
	}, "node")
	u.tries(roomy+"checker: {program: check}", oneRejectedTrial, "echo")
}

func TestOnlyTheJuryGetsNeighbours(t *testing.T) {
	const program = "import adder\n"
	u := newSolver(t, files{
		"reference/sum/adder.py": sumPython, "reference/sum/other.py": program,
		"adder.py": sumPython, "mine.py": program,
	}, "python3")
	u.grades("AC", "sum", "reference/sum/other.py")
	u.grades("RE", "sum", "mine.py")
}

func TestIncludesStayInsideTheSet(t *testing.T) {
	u := newSolver(t, files{
		"outside.h":                 "int main(void) { return 0; }",
		"set/reference/sum/check.c": `#include "../../../outside.h"`,
		"set/problems/sum.yaml":     sumSpec + "checker: check.c",
	}, "gcc")
	u.faults("outside.h: No such file", "sum", "echo", "--root=set")
}
