package grade_test

import (
	"fmt"
	"strings"
	"testing"

	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/clitest"
)

// codeSpec has a hidden case for each code, whose answer is 1.
func codeSpec(language string, codes ...string) string {
	var spec strings.Builder
	fmt.Fprintf(&spec, "languages: [%s]\nlimits: {time: 10s}\ncases:\n", language)
	for _, code := range codes {
		fmt.Fprintf(&spec, "- {code: %q, stdout: 1}\n", code)
	}
	return spec.String()
}

func TestCasesThatCompileCount(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "gcc")
	// The linker names only the first few callers, and no message has the line of the macro's case.
	var codes []string
	var want strings.Builder
	for n := range 30 {
		call, verdict := "one(", "AC"
		switch {
		case n == 1:
			call, verdict = "ONE(", "RE"
		case n == 2:
			call, verdict = "one(0, ", "RE"
		case n%2 == 1:
			call, verdict = "absent(", "RE"
		}
		codes = append(codes, fmt.Sprintf(`printf("%%d", %s%d));`, call, n))
		fmt.Fprintf(&want, " %d:%s", n+1, verdict)
	}
	u := clitest.NewUser(t, testkit.Files{
		"problems/f.yaml": codeSpec("c", codes...),
		"part.c":          "int one(int n) { return 1; }\n#define ONE(n) unknown\n",
		"none.c":          "int other;\n",
		"broken.c":        "int one(int n) { return 1 }\n",
	})
	report := u.WantsVerdict("RE", "f", "part.c")
	u.WantsCases(report, want.String()[1:])
	u.WantsText(report.Cases[2].Message, "the case does not compile with the submission")
	u.WantsText(report.Cases[29].Message, "does not define absent")
	u.WantsCE([]string{"does not define"}, "f", "none.c")
	u.WantsCE([]string{"broken.c:1"}, "f", "broken.c")
}

func TestACompilerThatOverrunsIsNotTriedAgain(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "gcc")
	u := clitest.NewUser(t, testkit.Files{
		"problems/f.yaml": codeSpec("c", `printf("%d", one());`, `HUGE printf("1");`),
		"f.c":             "int one(void) { return 1; }\n#define HUGE __asm__(\".rept 99999999; nop; .endr\");\n",
		"languages.yaml":  "c: {build_memory: 128MiB}",
	})
	u.WantsCE([]string{"hidden cases do not compile"}, "f", "f.c")
}

func TestWronglyTypedFunctionsInCpp(t *testing.T) {
	testkit.Long(t)
	testkit.Need(t, "g++")
	u := clitest.NewUser(t, testkit.Files{
		"problems/f.yaml": codeSpec("cpp", `cout << half(string("a"));`, "cout << half(2);", `cout << half("b");`,
			"cout << Box().declared();", `cout << half(string("c"));`),
		"f.cpp": "#include <cstdio>\nusing namespace std;\nint left = 2, index[3];\n" +
			"template <class T> int half(T n) { return n / left; }\nstruct Box { int declared(); };\n",
		"problems/g.yaml": codeSpec("cpp", "cout << half(2)"),
	})
	u.WantsCases(u.WantsVerdict("RE", "f", "f.cpp"), "1:RE 2:AC 3:RE 4:RE 5:RE")
	u.WantsJE("end it with a semicolon", "g", "f.cpp")
}

func TestASubmissionsNamesWinOverTheDriversHeaders(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "gcc")
	u := clitest.NewUser(t, testkit.Files{
		"problems/f.yaml": codeSpec("c", `printf("%d", remove(3, 2));`,
			"#include <math.h>\n#include <stdlib.h>\n"+`printf("%d", getline() * y1 * abs(-1));`),
		"f.c": "int y1 = 1;\n#define abs(x) ((x) < 0 ? -(x) : (x))\nstatic int getline(void) { return 1; }\n" +
			"int remove(int a, int b) { return a - b; }\n",
	})
	u.WantsVerdict("AC", "f", "f.c")
}

func TestVerifyFindsCasesThatLeanOnTheReference(t *testing.T) {
	testkit.Slow(t)
	for _, l := range []struct{ language, tool, file, reference, leaning, name, own string }{
		{"python", "python3", "solution.py", "import math, queue\ndef helper(): return 1\ndef one(): return 1\n",
			"print(math.floor(one()))", "math", "import math\nqueue = [one()]\nprint(math.floor(queue[0] * helper()))"},
		{"javascript", "node", "solution.js",
			"const {inspect} = require('util');\nconst helper = () => 1;\nfunction one() { return 1; }\n",
			"console.log(inspect(one()))", "inspect", "console.log(require('util').inspect(one() * helper()))"},
		{"c", "gcc", "solution.c", "#include <stdbool.h>\nint helper() { return 1; }\nint one() { return 1; }\n",
			`bool b = one(); printf("%d", b);`, "bool",
			"#include <stdbool.h>\n" + `bool b = one(); printf("%d", b * helper());`},
		{"cpp", "g++", "solution.cpp",
			"#include <vector>\nusing namespace std;\nint helper() { return 1; }\nint one() { return 1; }\n",
			"vector<int> v(1); cout << one();", "vector", "std::vector<int> v(1); cout << one() * helper();"},
	} {
		t.Run(l.language, func(t *testing.T) {
			if l.language == "cpp" {
				testkit.Long(t)
			}
			testkit.Need(t, l.tool)
			t.Parallel()
			u := clitest.NewUser(t, testkit.Files{
				"problems/f.yaml": codeSpec(l.language, l.leaning), "reference/f/" + l.file: l.reference,
				"problems/f.md": "# One\n\nWrite `one`.\n",
			})
			u.Judge("verify").Wants(1, "has the name "+l.name+" only from")
			u.Write(testkit.Files{"problems/f.yaml": codeSpec(l.language, l.own)})
			u.Judge("verify").Wants(0, "uses the reference's helper").Lacks("the reference's one")
		})
	}
}
