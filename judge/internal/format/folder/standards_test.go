package folder_test

import (
	"strings"
	"testing"
	"time"

	"queenside/judge/internal/engine/lang"
	"queenside/judge/internal/format/folder"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/clitest"
)

func TestHydroStatesStandardsAndOptionalLanguages(t *testing.T) {
	load := func(keys string) *problem.Problem {
		return mustLoad(t, threeCases, testkit.Files{"config.yaml": "time: 2s\n" + keys})
	}
	plain := load("langs: [cc, pas]")
	for keys, dialect := range map[string]string{
		"langs: [cc.cc14o2, pas]":                    "cpp14",
		"langs: [cc.cc98, cc.cc11, pas]":             "cpp11",
		"langs: [cc.cc14, cc, pas]":                  "",
		"langs: [cc, pas]\ntime_limit_rate: {kt: 2}": "",
	} {
		p := load(keys)
		if keepsDigest := p.Digest() == plain.Digest(); p.Dialect != dialect || !keepsDigest {
			t.Errorf("with %q, the dialect is %q, and the digest is kept: %t", keys, p.Dialect, keepsDigest)
		}
	}
	if !plain.Allows(lang.BuiltIn().Lineage("pascal")...) || plain.Allows(lang.BuiltIn().Lineage("ruby")...) {
		t.Errorf("%v should allow Pascal, and not Ruby", plain.Languages)
	}
	if got := load("time_limit_rate: {kt.jvm: 2}").LimitsFor("kotlin").Time; got != 4*time.Second {
		t.Errorf("Kotlin has %s", got)
	}
}

func TestHydrosStandardIsUsedAndImported(t *testing.T) {
	testkit.Slow(t)
	u := clitest.NewSolver(t, testkit.Files{
		"old/config.yaml": "time: 20s\nlangs: [cc.cc14o2, pas]", "old/1.in": "1 2\n", "old/1.out": "201402\n",
		"a.cpp": "#include <cstdio>\nint main() { std::printf(\"%ld\\n\", __cplusplus); }",
	}, "g++")
	u.WantsVerdict("AC", "old/", "a.cpp")
	u.WantsVerdict("WA", "old/", "a.cpp", "--language", "cpp17")
	u.Judge("import", "old/").Wants(0)
	if spec := u.Read("problems/old.yaml"); !strings.Contains(spec, "languages: [cpp14, pascal]") {
		t.Errorf("the spec is\n%s", spec)
	}
}

func TestLemonAndUOJStateStandards(t *testing.T) {
	const contest = `{"tasks": [{"sourceFileName": "echo", "standardInputCheck": true, "standardOutputCheck": true,
"comparisonMode": 1, "compilerConfiguration": {"g++": "C++14 O2", "gcc": "C11"}, "testCases": [
{"fullScore": 30, "timeLimit": 1000, "memoryLimit": 64, "inputFiles": ["1.in"], "outputFiles": ["1.out"]}]}]}`
	pkg := packageWith("data/1.in data/1.out", testkit.Files{"day.cdf": contest})
	tasks, err := folder.ParseLemon(pkg.FS, "day.cdf")
	testkit.Must(t, err)
	if got := folder.ReadLemon(pkg, "day.cdf", tasks, "echo").Dialect; got != "cpp14" {
		t.Errorf("LemonLime's task is in %q", got)
	}

	for checker, want := range map[string]string{"chk11.cpp": "cpp11", "chk.cpp": ""} {
		conf := testkit.Files{"problem.conf": "use_builtin_judger on\nn_tests 1\n"}
		p := mustLoad(t, "input1.txt output1.txt "+checker, conf)
		if got := p.Checker.Program.Program.Dialect; got != want {
			t.Errorf("UOJ's %s is in %q, want %q", checker, got, want)
		}
	}
}
