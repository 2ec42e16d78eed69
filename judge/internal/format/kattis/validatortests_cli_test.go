package kattis_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/fixture"
)

func TestVerifyRunsTheCasesForValidators(t *testing.T) {
	testkit.Slow(t)
	u := newKattisUser(t, fixture.KattisCases(testkit.Files{
		"submissions/accepted/echo.sh": fixture.Echo,
		"input_validators/letter.sh": fixture.Script(`read x; [ $x != 0 ] || kill -ABRT $$; ` +
			`case $x in "$1") exit 43 ;; [a-z]) exit 42 ;; esac`),
		"data/invalid_input/digit.in":           "1\n",
		"data/invalid_input/aborts.in":          "0\n",
		"data/invalid_input/by/test_group.yaml": "input_validator_args: [q]\n",
		"data/invalid_input/by/flag.in":         "q\n",
		"data/valid_output/upper.in":            "b\n",
		"data/valid_output/upper.ans":           "b\n",
		"data/valid_output/upper.out":           "B\n",
		"data/invalid_output/strict.in":         "b\n",
		"data/invalid_output/strict.ans":        "b\n",
		"data/invalid_output/strict.out":        "B\n",
		"data/invalid_output/strict.yaml":       "output_validator_args: [case_sensitive]\n",
	}, "b"))
	u.Judge("verify", "p/", "--strict").Wants(0)
	u.WantsCases(u.WantsVerdict("AC", "p/", "echo"), "sample/1:AC secret/b:AC")

	u.Write(testkit.Files{
		"p/data/invalid_input/digit.in":    "d\n",
		"p/data/valid_output/upper.out":    "c\n",
		"p/data/invalid_output/strict.out": "b\n",
		"p/data/invalid_output/strict.in":  "7\n",
		"p/data/invalid_output/lone.in":    "b\n",
		"p/data/invalid_input/aborts.yaml": "args: {\n",
	})
	u.Judge("verify", "p/").Wants(1, "digit.in", "no input validator refuses it",
		"valid_output/upper should be accepted, but gets WA", "invalid_output/strict should be rejected",
		"refuses the input of the case invalid_output/strict", "there is no .ans file", "aborts.yaml")
	u.WantsVerdict("AC", "p/", "echo")
}

func TestVerifyRunsChecktestdataIfItIsThere(t *testing.T) {
	testkit.Slow(t)
	u := newKattisUser(t, fixture.KattisCases(testkit.Files{
		"submissions/accepted/echo.sh": fixture.Echo,
		"input_validators/format.ctd":  "[ab]\n",
		"data/testdata.yaml":           "input_validator_flags: n=5\n",
		"data/invalid_input/digit.in":  "1\n",
	}, "b"))
	// Debian has no package of the tool, so it is not in these folders.
	u.Env = append(u.Env, "PATH=/usr/bin:/bin")
	u.Judge("verify", "p/").Wants(0, "no checktestdata on PATH", "none of the input validators that could be run")

	// This stands in for the tool, with its exit codes, and takes a pattern for a script.
	u.InstallTool("checktestdata", `[ $# = 1 ] || exit 2; grep -q -f "$1"; code=$?; echo "code $code" >&2; exit $code`)
	u.Judge("verify", "p/", "--strict").Wants(0)
	u.Write(testkit.Files{"p/input_validators/format.ctd": "[a]\n"})
	u.Judge("verify", "p/").Wants(1, "refuses the input of the case secret/b: code 1")
	u.Write(testkit.Files{"p/input_validators/format.ctd": "[a\n"})
	u.Judge("verify", "p/").Wants(1, "format.ctd does not compile")
	u.Judge("import", "p/", "--root=set").Wants(0, "format.ctd is left out", "invalid_input/digit")
}

func TestVerifyGivesVIVATheInputAsAFile(t *testing.T) {
	testkit.Slow(t)
	u := newKattisUser(t, fixture.KattisCases(testkit.Files{
		"submissions/accepted/echo.sh": fixture.Echo,
		"input_validators/format.viva": "[ab]\n",
	}, "b", "c"))
	// This stands in for the tool, which only parses a script that comes alone, and complains on its standard output.
	u.InstallTool("viva.sh", `[ $# = 1 ] || grep -q -f "$1" "$2" || { echo "no match"; exit 1; }`)
	u.Judge("verify", "p/").Wants(1, "refuses the input of the case secret/c: no match").Lacks("case secret/b")
}

func TestAttachmentsAndTemplatesAreRead(t *testing.T) {
	p, err := read(t, files{
		".timelimit":                             "1",
		"attachments/tool.py":                    "",
		"attachments/gone.txt":                   "-> ../../outside",
		"attachments/more/a.txt":                 "",
		"attachments/templates/python2/start.py": "",
		"attachments/templates/python3/start.py": "",
	})
	testkit.Must(t, err)
	var names []string
	for _, file := range p.Attachments {
		names = append(names, file.Path)
	}
	if want := []string{"tool.py", "start.py", "python3-start.py"}; !slices.Equal(names, want) {
		t.Errorf("the attachments are %q, want %q", names, want)
	}
	if len(p.Warnings) != 2 {
		t.Errorf("the warnings are %v, want one for the link and one for the folder", p.Warnings)
	}
}

func TestFilesThatAreNotUsedAreNamed(t *testing.T) {
	for name, want := range map[string]string{
		"data/invalid_input/1.IN":        "1.IN",
		"data/invalid_input/1.in.txt":    "1.in.txt",
		"data/valid_output/1.out":        "1.out",
		"data/invalid_outptu/1.in":       "invalid_outptu",
		"attachments/templates/start.py": "start.py",
		"graders/grader.py":              "grading: custom",
	} {
		p, err := read(t, files{".timelimit": "1", name: ""})
		testkit.Must(t, err)
		if len(p.Warnings) != 1 || !strings.Contains(fmt.Sprint(p.Warnings), want) {
			t.Errorf("%s draws %v", name, p.Warnings)
		}
	}
}
